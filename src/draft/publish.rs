//! Making a draft one of the archive's rulesets.

use super::admission;
use crate::catalogue::{Evidence, Game, Kind, RulesetFile};
use crate::rules::Ruleset;
use crate::sorting::Arrange;
use crate::store::{Change, Logged, Origin, Saved, Store, StoreError};

/// What a draft is called where a ruleset's name would stand. No ruleset may have this name.
pub const DRAFT: &str = "draft";

#[derive(Debug, thiserror::Error)]
pub enum PublishError {
    #[error("{0}")]
    Refused(String),
    /// A draft does not say which revision it began from, so this may be news to its author.
    #[error(
        "{} published revision {} of “{}” on {}: “{}”. Yours would take its place, though it \
         stays in the history. Publish again to go ahead, or choose another name.",
        .0.author, .0.revision, .0.id, &.0.revised_at[..10], .0.reason
    )]
    Unseen(Box<Logged>),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Where a draft is to go.
#[derive(Debug)]
pub struct Destination<'a> {
    pub game: &'a str,
    /// One of the game's rulesets, which gets a new revision, or a new name.
    pub name: &'a str,
    /// Whether the game's pages are to show it first.
    pub first: bool,
    /// The revision by someone else that the curator has been told of, and means to replace.
    pub replaces: Option<u32>,
}

/// What is wrong with the evidence that a ruleset cites for a game.
pub async fn objections(
    store: &Store,
    game: &Game,
    ruleset: &Ruleset,
) -> Result<Vec<String>, StoreError> {
    // Games that share a ruleset share the evidence for it.
    let mut alike = store.ids_linking(Kind::Game, Kind::Ruleset, &game.rulesets).await?;
    alike.push(game.slug.clone());
    let held = store.get_each::<Evidence>(ruleset.evidence()).await?;
    Ok(admission::objections(ruleset, &held, &alike))
}

/// Publishes a draft that [`Review`](super::Review) found sound, and gives its revision. Earlier
/// revisions are kept, so games played under them still replay.
pub async fn publish(
    store: &Store,
    change: Change,
    to: &Destination<'_>,
    text: &str,
    ruleset: &Ruleset,
) -> Result<u32, PublishError> {
    let (name, refuse) = (to.name, |why: String| Err(PublishError::Refused(why)));
    admission::check_name(name).map_err(PublishError::Refused)?;
    let author = change.author.clone();
    let mut edit = store.edit(change).await?;
    let Some(mut game) = edit.get::<Game>(to.game).await?.map(|held| held.record) else {
        return refuse(format!("The archive has no game “{}”.", to.game));
    };
    let objections = objections(store, &game, ruleset).await?;
    if !objections.is_empty() {
        return refuse(objections.join(" "));
    }
    let former = edit.get::<RulesetFile>(name).await?.map_or(0, |held| held.revision);
    if !game.rulesets.iter().any(|own| own == name) {
        if former > 0 {
            return refuse(format!(
                "Another game has a ruleset called “{name}”, or this one once had. Choose another name."
            ));
        }
        game.rulesets.push(name.to_owned());
    }
    let latest = store.log(Kind::Ruleset, name).await?.into_iter().next();
    let theirs = latest.filter(|it| it.origin != Origin::BuiltIn.name() && it.author != author);
    if let Some(theirs) = theirs.filter(|it| Some(it.revision) != to.replaces) {
        return Err(PublishError::Unseen(Box::new(theirs)));
    }
    // Prose alone cannot be played, so it gives way to rules that can.
    let usual = edit.get::<RulesetFile>(&game.rulesets[0]).await?;
    let usual = usual.and_then(|file| Ruleset::parse(&file.text).ok());
    let first = to.first || (usual.is_some_and(|it| it.is_prose()) && !ruleset.is_prose());
    game.rulesets.arrange_by_key(|own| !(first && own == name));
    let (name, text) = (name.to_owned(), text.to_owned());
    let saved = edit.save(&RulesetFile { name, text, playable: ruleset.is_playable() }).await?;
    edit.save(&game).await?;
    edit.commit().await?;
    Ok(former + u32::from(saved != Saved::Unchanged))
}

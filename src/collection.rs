//! The built-in collection: the files under `data/`, and how they reach an archive.

use std::collections::BTreeMap;
use std::path::Path;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::accounts::checksum;
use crate::catalogue::{Evidence, Game, Kind, Record, Revised, RulesetFile, Source};
use crate::formats::import::TomlAsJson;
use crate::rules::Ruleset;
use crate::sorting::Arrange;
use crate::store::{Change, Edit, OpenError, Origin, Store, StoreError};
use crate::upgrade::parse_stored;

static DATA: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");

/// A line for each record: its day, a digest of its JSON, its kind and its id.
const DATES: &str = include_str!("../data/dates.txt");

/// Records that a release ships.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Collection {
    pub sources: Vec<Source>,
    pub games: Vec<Game>,
    pub evidence: Vec<Evidence>,
    /// Every revision of every ruleset, each ruleset's in order.
    pub rulesets: Vec<RulesetFile>,
}

/// Opens an archive, and brings the built-in collection and the typed references in it up to date.
pub async fn open_archive(path: &Path) -> Result<Store, OpenError> {
    let store = Store::open(path).await?;
    let failed = |cause| OpenError::new(path, cause);
    Collection::built_in().load(&store).await.map_err(failed)?;
    parse_stored(&store).await.map_err(failed)?;
    Ok(store)
}

impl Collection {
    /// The collection of this release.
    pub fn built_in() -> Self {
        let mut all = Self::default();
        for (name, text) in [Kind::Source, Kind::Game, Kind::Evidence].into_iter().flat_map(files) {
            let part = TomlAsJson::new(text)
                .and_then(|file| serde_json::from_str(&file.json).map_err(|it| file.fault(it)));
            let part: Self = part.unwrap_or_else(|fault| panic!("{name}: {fault}"));
            all.sources.extend(part.sources);
            all.games.extend(part.games);
            all.evidence.extend(part.evidence);
        }
        // `name.toml` is a ruleset's first revision, and `name.2.toml` its second. A released file is
        // never edited, so a revision's number means the same in every archive.
        let mut rulesets: Vec<_> = files(Kind::Ruleset)
            .map(|(stem, text)| {
                let (name, revision) = stem.split_once('.').unwrap_or((stem, "1"));
                (name, revision.parse::<u32>().ok(), text)
            })
            .collect();
        rulesets.arrange_by(Ord::cmp);
        all.rulesets.extend(rulesets.into_iter().map(|(name, _, text)| RulesetFile {
            name: name.to_owned(),
            playable: Ruleset::names_a_mechanism(text),
            text: text.to_owned(),
        }));
        all
    }

    /// Adds and updates records. One that an import or a curator has made or changed keeps its
    /// words, though a game still gains the rulesets that it has never had.
    /// With nothing to do it takes no write lock, so a command can start beside a long import.
    pub async fn load(&self, store: &Store) -> Result<(), StoreError> {
        let store = &store.for_curators();
        let all = self.with_free_names(store).await?;
        let mut edit = None;
        load_each(store, &mut edit, &all.sources).await?;
        load_each(store, &mut edit, &all.rulesets).await?;
        load_each(store, &mut edit, &all.games).await?;
        load_each(store, &mut edit, &all.evidence).await?;
        for (slug, name) in all.rulesets_never_listed(store).await? {
            let edit = begun(store, &mut edit).await?;
            edit.made_at = None;
            add_ruleset(edit, slug, name).await?;
        }
        match edit {
            Some(edit) => edit.commit().await,
            None => Ok(()),
        }
    }

    /// The collection, with another name for each ruleset whose own the archive has given to other
    /// rules. Links cite a ruleset by name and revision, so two cannot share one history.
    async fn with_free_names(&self, store: &Store) -> Result<Self, StoreError> {
        let mut all = self.clone();
        for revisions in all.rulesets.chunk_by_mut(|a, b| a.name == b.name) {
            while is_taken(store, &revisions[0]).await? {
                let taken = revisions[0].name.clone();
                let listed = all.games.iter_mut().flat_map(|game| &mut game.rulesets);
                let names = listed.chain(revisions.iter_mut().map(|file| &mut file.name));
                names.filter(|name| **name == taken).for_each(|name| name.push_str("-built-in"));
            }
        }
        Ok(all)
    }

    /// Each game that the archive holds, with each of its built-in rulesets that no revision lists.
    /// One that a curator has taken off the game is in an earlier revision, and so stays off.
    async fn rulesets_never_listed(&self, store: &Store) -> Result<Vec<(&str, &str)>, StoreError> {
        let games = || self.games.iter().filter(|game| !game.rulesets.is_empty());
        let slugs: Vec<_> = games().map(|game| game.slug.clone()).collect();
        let mut listed = BTreeMap::<String, Vec<String>>::new();
        for revision in store.revision_texts(Kind::Game, &slugs).await? {
            let game: Game = serde_json::from_str(&revision.body)?;
            listed.entry(game.slug).or_default().extend(game.rulesets);
        }
        let mut missing = Vec::new();
        for (game, listed) in games().filter_map(|game| Some((game, listed.get(&game.slug)?))) {
            let names = game.rulesets.iter().filter(|name| !listed.contains(name));
            missing.extend(names.map(|name| (game.slug.as_str(), name.as_str())));
        }
        Ok(missing)
    }
}

/// Whether a ruleset's name belongs to one that began in the archive, with other rules.
async fn is_taken(store: &Store, file: &RulesetFile) -> Result<bool, StoreError> {
    let log = store.log(Kind::Ruleset, &file.name).await?;
    if log.last().is_none_or(|first| first.origin == Origin::BuiltIn.name()) {
        return Ok(false);
    }
    let first = store.get_even_withdrawn::<RulesetFile>(&file.name, Some(1)).await?;
    Ok(first.is_some_and(|first| first.text != file.text))
}

/// Lists a ruleset on a game. It goes first if a reader can do more with it than with the game's
/// first, so prose gives way to it and the archive's own playable rules do not.
async fn add_ruleset(edit: &mut Edit, slug: &str, name: &str) -> Result<(), StoreError> {
    let game = edit.get::<Game>(slug).await?.map(|held| held.record);
    let Some(mut game) = game.filter(|game| game.rulesets.iter().all(|own| own != name)) else {
        return Ok(());
    };
    let uses = |file: Option<Revised<RulesetFile>>| {
        let ruleset = Ruleset::parse(&file?.text).ok()?;
        Some((ruleset.is_playable(), !ruleset.is_prose()))
    };
    let is_first = match game.rulesets.first() {
        Some(usual) => uses(edit.get(name).await?) > uses(edit.get(usual).await?),
        None => true,
    };
    game.rulesets.insert(if is_first { 0 } else { game.rulesets.len() }, name.to_owned());
    edit.save(&game).await.map(drop)
}

/// The edit that loads the collection, which is begun when it is first needed.
async fn begun<'a>(store: &Store, edit: &'a mut Option<Edit>) -> Result<&'a mut Edit, StoreError> {
    match edit {
        Some(edit) => Ok(edit),
        None => {
            let reason = format!("The collection of release {}", env!("CARGO_PKG_VERSION"));
            let change = Change { origin: Origin::BuiltIn, author: "Ludarium".to_owned(), reason };
            Ok(edit.insert(store.edit(change).await?))
        }
    }
}

async fn load_each<T: Record + PartialEq>(
    store: &Store,
    edit: &mut Option<Edit>,
    records: &[T],
) -> Result<(), StoreError> {
    if store.has_each_built_in(records).await? {
        return Ok(());
    }
    let edit = begun(store, edit).await?;
    for record in records {
        edit.made_at = day_of(record)?.map(|day| format!("{day}T00:00:00Z"));
        edit.save_built_in(record).await?;
    }
    Ok(())
}

/// The day on which this version of a record was written, so that every archive cites it alike.
fn day_of<T: Record>(record: &T) -> Result<Option<&'static str>, StoreError> {
    let digest = checksum(serde_json::to_string(record)?);
    let version = format!(" {} {} {}", &digest[..8], T::KIND.name(), record.id());
    Ok(DATES.lines().find_map(|line| line.strip_suffix(&version)))
}

/// The name, without `.toml`, and the text of each file of a kind.
fn files(kind: Kind) -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = DATA.get_dir(kind.plural()).into_iter().flat_map(Dir::files);
    files.filter_map(|file| {
        Some((file.path().file_name()?.to_str()?.strip_suffix(".toml")?, file.contents_utf8()?))
    })
}

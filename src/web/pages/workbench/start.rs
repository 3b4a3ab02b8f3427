//! Where a draft starts: from the game's own rules, from another game's, or from nothing.

use askama::Template;

use crate::catalogue::{Facet, Filter, Game, Kind, Revised, RulesetFile, Sort};
use crate::draft::{Draft, mechanisms};
use crate::drawing;
use crate::reconstruction::find_ruleset;
use crate::rules::Ruleset;
use crate::sorting::Arrange;
use crate::store::Store;
use crate::web::http::{Parameters, RequestContext, Site, WebError, WebResult, page};
use crate::web::widgets::game::{Heading, Setup};

/// The most games that are offered to start from.
const OFFERED: usize = 24;

#[derive(Template)]
#[template(path = "workbench/start.html")]
struct StartPage<'a> {
    site: &'a Site,
    entry: &'a Game,
    heading: Heading<'a>,
    lenders: Vec<Setup>,
}

impl StartPage<'_> {
    fn link(&self, pairs: &[(&str, &str)]) -> String {
        let parameters: Parameters = pairs.iter().copied().collect();
        parameters.link(&self.site.game_page(&self.entry.slug, "workbench"))
    }
}

/// What a new draft may draw on. A curator sees more, but would publish it along with the draft.
fn usable(context: &RequestContext, entry: &Game) -> Store {
    if entry.restricted { context.store.clone() } else { context.store.for_public() }
}

/// The text of the draft that the address asks to start, if it asks for one.
pub async fn chosen(context: &RequestContext, entry: &Game) -> WebResult<Option<String>> {
    let draft = if let Some(slug) = context.parameters.get("from") {
        let lender = context.find_for_play(slug).await?;
        let is_own = lender.slug == entry.slug;
        let store = if is_own { context.store.clone() } else { usable(context, entry) };
        let refusal =
            format!("{} is restricted, so no public game can borrow its rules.", lender.title());
        let lender = store.get::<Game>(slug).await?.ok_or(WebError::Declined(refusal))?;
        let (name, revision) = (context.parameters.get("ruleset"), context.revision()?);
        let file = find_ruleset(&store, &lender, name, revision).await?;
        if entry.rulesets.contains(&file.name) {
            return Ok(Some(file.record.text));
        }
        file.text.parse::<Draft>().map_err(WebError::internal)?.borrowed_from(lender.title())
    } else if let Some(name) = context.parameters.get("mechanism") {
        let key = if name == "none" { "" } else { name };
        let known: Vec<_> = mechanisms().into_iter().map(|(name, _)| name).collect();
        if !known.iter().any(|known| known == key) {
            let names = known[..known.len() - 1].join(", ");
            return Err(WebError::bad_parameter("mechanism", name, &format!("{names} or none")));
        }
        Draft::plain(key)
    } else {
        return Ok(None);
    };
    let evidence = evidence(&usable(context, entry), entry).await?;
    Ok(Some(draft.made_for(entry.title(), evidence.first().map(String::as_str)).to_string()))
}

/// The ids of the first of a game's evidence records, the most trusted first.
pub async fn evidence(store: &Store, entry: &Game) -> WebResult<Vec<String>> {
    let filter = Filter { sort: Some(Sort::Confidence), ..Filter::by(Facet::Game, &entry.slug) };
    let index = store.index().await?;
    let found = store.select(&index, Kind::Evidence, &filter).await?.entries;
    Ok(found.iter().take(OFFERED).map(|entry| entry.id.clone()).collect())
}

pub async fn offer(context: &RequestContext, entry: &Revised<Game>) -> WebResult {
    let store = usable(context, entry);
    // A dump brings hundreds of rulesets that are prose alone, and have nothing to lend.
    let lends = |file: &RulesetFile| {
        file.playable || Ruleset::parse(&file.text).is_ok_and(|it| !it.is_prose())
    };
    let names: Vec<_> = store.all().await?.into_iter().filter(lends).map(|it| it.name).collect();
    let slugs = store.ids_linking(Kind::Game, Kind::Ruleset, &names).await?;
    let mut games = store.get_each::<Game>(slugs).await?;
    games.retain(|game| game.slug != entry.slug);
    games.arrange_by_key(|game| (std::cmp::Reverse(similarity(entry, game)), game.slug.clone()));
    let lenders = Setup::defaults(context, games, OFFERED).await?;
    let own = Setup::first(context, std::slice::from_ref(entry)).await?;
    let heading = Heading::of(&context.site, entry, own.as_ref(), "workbench");
    page(&StartPage { site: &context.site, entry, heading, lenders })
}

/// Whether two games are related, and how many classes and peoples they share.
fn similarity(a: &Game, b: &Game) -> (bool, usize, usize) {
    let shared = |a: &[String], b: &[String]| a.iter().filter(|value| b.contains(value)).count();
    let related = a.related.contains(&b.slug) || b.related.contains(&a.slug);
    (related, shared(&a.classes, &b.classes), shared(&a.peoples, &b.peoples))
}

use actix_web::HttpResponse;
use askama::Template;

use crate::catalogue::atlas::Place;
use crate::catalogue::{Entry, Facet, FacetCount, Filter, Index, Kind};
use crate::drawing::{self, Picture};
use crate::sorting::Arrange;
use crate::web::http::{RequestContext, Site, WebResult, page};
use crate::web::widgets::families::Family;
use crate::web::widgets::game::Setup;
use crate::web::widgets::play::Panel;

/// How many games of a family are pictured, and how many more are named.
const PICTURED: usize = 4;
const NAMED: usize = 24;

/// The facets that lead in to the games: each with its heading, and the most values to name.
/// Classes are not among them, since an import brings its own, which mean little to a visitor.
const WAYS_IN: [(Facet, &str, usize); 3] = [
    (Facet::People, "By people", 24),
    (Facet::Rule, "By rule", 24),
    (Facet::Region, "By region", 12),
];

/// How many more of a facet's values a reader can unfold.
const FOLDED: usize = 60;

/// The values of a facet that have most games, in the order of their names.
struct WayIn<'a> {
    facet: Facet,
    heading: &'static str,
    values: Vec<FacetCount<'a>>,
    /// The next, which are folded away.
    folded: Vec<FacetCount<'a>>,
    /// How many are left to the list of games.
    others: usize,
}

/// A family of games as the page shows it. Those of the Americas come first.
struct Shelf<'a> {
    family: Family<'a>,
    pictured: Vec<Setup>,
    /// The others, under a few words: each one's slug and name.
    named: Vec<(&'static str, Vec<(&'a str, &'a str)>)>,
    /// How many of the pictured games are of the Americas.
    american: usize,
}

#[derive(Template)]
#[template(path = "home.html")]
struct HomePage<'a> {
    site: &'a Site,
    shelves: Vec<Shelf<'a>>,
    ways_in: Vec<WayIn<'a>>,
    /// How many games, evidence records and sources there are.
    totals: [usize; 3],
}

impl HomePage<'_> {
    /// The game to start in one click: of the first family, the one with most rules to show.
    fn featured(&self) -> Option<&Setup> {
        let Shelf { pictured, american, .. } = self.shelves.first()?;
        pictured.iter().take(*american.max(&1)).max_by_key(|setup| setup.game().rules().count())
    }

    fn playable(&self) -> usize {
        self.shelves.iter().map(|shelf| shelf.family.games.len()).sum()
    }

    fn picture(&self, setup: &Setup) -> Option<Picture> {
        let play = setup.game().start(0)?;
        Some(drawing::viewed(&*play, 0, play.view(0, None).pieces).described(""))
    }
}

pub async fn show(context: RequestContext) -> WebResult {
    let index = context.store.index().await?;
    let mut shelves = Vec::new();
    for family in Family::all(&index) {
        shelves.push(shelf(&context, &index, family).await?);
    }
    let totals = [Kind::Game, Kind::Evidence, Kind::Source].map(|kind| index.entries(kind).len());
    let facets = index.select(Kind::Game, &Filter::default(), None).facets();
    page(&HomePage { site: &context.site, shelves, ways_in: ways_in(&facets), totals })
}

async fn shelf<'a>(
    context: &RequestContext,
    index: &'a Index,
    family: Family<'a>,
) -> WebResult<Shelf<'a>> {
    let is_american = |entry: &Entry| {
        let within = index.places(entry).filter(|place| is_in_the_americas(place)).count();
        2 * within > index.places(entry).count()
    };
    let mut best = family.games.clone();
    best.arrange_by_key(|entry| (!is_american(entry), std::cmp::Reverse(entry.evidence)));
    best.truncate(PICTURED);
    let pictured = Setup::defaults(context, context.store.fetch(&best).await?, PICTURED).await?;
    let is_pictured = |entry: &Entry| pictured.iter().any(|setup| setup.entry.slug == entry.id);
    let others = |american: bool| -> Vec<_> {
        let others = family
            .games
            .iter()
            .copied()
            .filter(|it| !is_pictured(it) && is_american(it) == american);
        others
            .take(NAMED)
            .map(|it| (it.id.as_str(), index.distinct_label(Facet::Game, &it.id)))
            .collect()
    };
    let mut named = vec![("Also in the Americas", others(true)), ("Elsewhere", others(false))];
    named.retain(|(_, games)| !games.is_empty());
    let american = best.iter().filter(|entry| is_american(entry)).count();
    Ok(Shelf { family, pictured, named, american })
}

/// From Alaska to Greenland and Cape Horn, without the islands of the Pacific.
fn is_in_the_americas(place: &Place) -> bool {
    let west = if place.latitude > 45.0 { -170.0 } else { -126.0 };
    (west..-32.0).contains(&place.longitude)
}

fn ways_in<'a>(facets: &[(Facet, Vec<FacetCount<'a>>)]) -> Vec<WayIn<'a>> {
    let way = |(facet, heading, most): (Facet, &'static str, usize)| {
        let (_, all) = facets.iter().find(|(found, _)| *found == facet)?;
        let by_name = |skipped, taken| {
            let mut values: Vec<_> = all.iter().skip(skipped).take(taken).copied().collect();
            values.arrange_by_key(|value| facet.key(value.label));
            values
        };
        let others = all.len().saturating_sub(most + FOLDED);
        Some(WayIn {
            facet,
            heading,
            values: by_name(0, most),
            folded: by_name(most, FOLDED),
            others,
        })
    };
    WAYS_IN.into_iter().filter_map(way).collect()
}

/// Answers "ok" if the archive can be read.
pub async fn health(context: RequestContext) -> WebResult {
    context.store.index().await?;
    Ok(HttpResponse::Ok().content_type("text/plain").body("ok\n"))
}

//! The sources that a game's evidence comes from.

use askama::Template;

use crate::catalogue::{Facet, FacetCount, Filter, Kind, Source};
use crate::web::http::{Parameters, RequestContext, WebResult};

const SHOWN: usize = 12;
/// How many are named at the top of the game's entry.
const NAMED: usize = 3;

#[derive(Debug, Template)]
#[template(path = "catalogue/game_sources.html")]
pub struct GameSources {
    /// Those that most of the game's records cite.
    shown: Vec<CitedSource>,
    pub total: usize,
    /// The link to the list of them all.
    all: String,
}

#[derive(Debug)]
pub struct CitedSource {
    pub label: String,
    pub link: String,
    source: Source,
    /// How many of the game's records cite it, and the link to them.
    records: usize,
    records_link: String,
}

impl GameSources {
    pub async fn of(context: &RequestContext, slug: &str) -> WebResult<Self> {
        let (site, index) = (&context.site, context.store.index().await?);
        let facets = index.select(Kind::Evidence, &Filter::by(Facet::Game, slug), None).facets();
        let counts = facets.iter().find(|(facet, _)| *facet == Facet::Source);
        let counts = counts.map_or(&[][..], |(_, counts)| counts);
        let slugs: Vec<_> = counts.iter().take(SHOWN).map(|it| it.value.to_owned()).collect();
        let of_game = Parameters::default().and("game", slug);
        let cited = |source: Source| {
            let FacetCount { value, label, count } =
                *counts.iter().find(|it| it.value == source.slug)?;
            Some(CitedSource {
                label: label.to_owned(),
                link: site.source(value),
                records: count,
                records_link: site.page("/evidence", &of_game.with("source", value)),
                source,
            })
        };
        let sources = context.store.get_each::<Source>(&slugs).await?;
        Ok(Self {
            shown: sources.into_iter().filter_map(|source| cited(source.record)).collect(),
            total: counts.len(),
            all: site.page("/sources", &of_game),
        })
    }

    pub fn named(&self) -> &[CitedSource] {
        &self.shown[..self.shown.len().min(NAMED)]
    }
}

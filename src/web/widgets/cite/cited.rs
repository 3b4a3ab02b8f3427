//! How a game, an evidence record or a source is cited.

use super::metadata::Metadata;
use super::{Cite, linked_data};
use crate::catalogue::{Evidence, Game, Revised, Source};
use crate::formats::citation::Work;
use crate::web::http::{Parameters, Site};

/// What a record's page needs in order to be cited.
#[derive(Debug)]
pub struct Cited {
    pub block: Cite,
    /// For the page's `<head>`.
    pub head: Metadata,
    pub link: String,
}

impl Cited {
    pub fn game(site: &Site, game: &Revised<Game>) -> Self {
        let link = site.game(&game.slug);
        let work = Work::game(game, &site.absolute(&link));
        let data = linked_data::game(&work, game);
        let mut block = Cite::new("Cite this entry", work);
        block.evidence = Some((site.clone(), Parameters::default().and("game", &game.slug)));
        Self::new(site, link, None, block, &data)
    }

    pub fn evidence(
        site: &Site,
        record: &Revised<Evidence>,
        games: &[Revised<Game>],
        sources: &[Revised<Source>],
    ) -> Self {
        let link = site.evidence(&record.id);
        let names: Vec<_> = games.iter().map(|game| game.title()).collect();
        let work = Work::evidence(record, &names, &site.absolute(&link));
        let data = linked_data::evidence(site, &work, record, games, sources);
        let mut block = Cite::new("Cite this record", work);
        block.advice = Some("The address names this revision, which will never change.");
        Self::new(site, link, Some(record.revision), block, &data)
    }

    pub fn source(site: &Site, source: &Revised<Source>) -> Self {
        let work = Work::source(source);
        let data = linked_data::source(site, &work, source);
        let advice = "The archive has this reference only as it was typed, so no style applies.";
        let mut block = Cite::new("Cite this source", work);
        block.advice = block.work.as_typed.then_some(advice);
        Self::new(site, site.source(&source.slug), Some(source.revision), block, &data)
    }

    fn new(
        site: &Site,
        link: String,
        revision: Option<u32>,
        mut block: Cite,
        data: &serde_json::Value,
    ) -> Self {
        let pin = revision.map(|revision| format!("revision={revision}&")).unwrap_or_default();
        block.download = Some(format!("{link}/cite?{pin}format="));
        Self { head: Metadata::new(&block.work, site.absolute(&link), data), block, link }
    }
}

//! How a game, an evidence record or a source is cited.

use super::metadata::Metadata;
use super::{Cite, linked_data};
use crate::catalogue::{Evidence, Game, Revised, Source};
use crate::formats::citation::Work;
use crate::web::http::{Parameters, Pinned, Site};

/// What a record's page needs in order to be cited.
#[derive(Debug)]
pub struct Cited {
    pub block: Cite,
    /// For the page's `<head>`.
    pub head: Metadata,
    pub link: String,
}

const PINNED: &str = "The address names this revision, which will never change.";

impl Cited {
    pub fn game(site: &Site, game: &Revised<Game>) -> Self {
        let (link, work) = (site.game(&game.slug), site.entry_work(game));
        let data = linked_data::game(site, game);
        let mut block = Cite::new("Cite this entry", work).with_terms(site);
        block.advice = Some(PINNED);
        block.evidence = Some((site.clone(), Parameters::default().and("game", &game.slug)));
        Self::new(site, link, &revision(game), block, &data)
    }

    /// One revision of a ruleset under its settings, with a block that [`Setup`] has made.
    ///
    /// [`Setup`]: crate::web::widgets::game::Setup
    pub fn rules(site: &Site, game: &Revised<Game>, pins: &Parameters, block: Cite) -> Self {
        Self::new(site, site.game(&game.slug), pins, block, &linked_data::game(site, game))
    }

    pub fn evidence(site: &Site, record: &Revised<Evidence>, pinned: &Pinned) -> Self {
        let work = pinned.work(site, record);
        let data = linked_data::evidence(site, &work, record, &pinned.games, &pinned.sources);
        let mut block = Cite::new("Cite this record", work).with_terms(site);
        block.advice = Some(PINNED);
        Self::new(site, site.evidence(&record.id), &pinned.parameters, block, &data)
    }

    pub fn source(site: &Site, source: &Revised<Source>) -> Self {
        let work = Work::source(source);
        let data = linked_data::source(site, &work, source);
        let advice = "The archive has this reference only as it was typed, so no style applies.";
        let mut block = Cite::new("Cite this source", work);
        block.advice = block.work.as_typed.then_some(advice);
        Self::new(site, site.source(&source.slug), &revision(source), block, &data)
    }

    fn new(
        site: &Site,
        link: String,
        pins: &Parameters,
        mut block: Cite,
        data: &serde_json::Value,
    ) -> Self {
        block.download = Some(pins.clone().and("format", "").link(&format!("{link}/cite")));
        Self { head: Metadata::new(&block, site.absolute(&link), data), block, link }
    }
}

fn revision<T>(record: &Revised<T>) -> Parameters {
    Parameters::default().and("revision", record.revision)
}

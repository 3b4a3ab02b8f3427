//! The top of each of a game's pages: its names, and the way to its other pages.

use askama::Template;

use super::Setup;
use crate::catalogue::Game;
use crate::web::http::Site;

#[derive(Debug, Template)]
#[template(path = "games/heading.html")]
pub struct Heading<'a> {
    site: &'a Site,
    entry: &'a Game,
    /// Each page's name and link, and whether it is this one.
    tabs: Vec<(&'static str, String, bool)>,
    /// Whether the page is of a visitor's draft.
    drafted: bool,
    /// The way back to the workbench with that draft.
    edit: Option<String>,
}

impl<'a> Heading<'a> {
    pub fn new(setup: &'a Setup, current: &str) -> Self {
        Self::of(&setup.site, &setup.entry, Some(setup), current)
    }

    /// The heading of the workbench, whose draft has no setup while it has faults.
    pub fn drafting(site: &'a Site, entry: &'a Game, setup: Option<&Setup>) -> Self {
        Self { drafted: true, edit: None, ..Self::of(site, entry, setup, "workbench") }
    }

    pub fn of(site: &'a Site, entry: &'a Game, setup: Option<&Setup>, current: &str) -> Self {
        let playable = setup.is_some_and(|setup| setup.game().is_playable());
        let lots = setup.is_some_and(|setup| !setup.game().ruleset().lots.is_empty());
        let calculable = setup.is_some_and(|setup| !setup.is_prose());
        let pages = [
            ("", "About", true),
            ("play", "Play", playable),
            ("throws", if lots { "Throws" } else { "Counts" }, calculable),
            ("simulate", "Simulate", playable),
            ("odds", "Odds", playable),
            ("compare", "Compare", playable),
            ("related", "Related", calculable),
            ("lots", "Your own lots", lots),
            ("kit", "Make it", playable),
            ("workbench", "Workbench", true),
        ];
        let draft = setup.filter(|setup| setup.reconstruction.is_draft());
        let path = |page| site.game_page(&entry.slug, page);
        let edit = draft.map(|setup| setup.naming().link(&path("workbench")));
        let link = |page| match (page, setup) {
            ("workbench", _) => edit.clone().unwrap_or_else(|| path(page)),
            (_, Some(setup)) => setup.link(page),
            (_, None) => path(page),
        };
        let offered = pages.into_iter().filter(|(.., offered)| *offered && !entry.play_off);
        let tabs = offered.map(|(page, name, _)| (name, link(page), page == current)).collect();
        Self { site, entry, tabs, drafted: draft.is_some(), edit }
    }
}

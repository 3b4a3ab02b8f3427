//! An evidence record's page.

use actix_web::web::Path;
use askama::Template;

use super::reproduction::Gallery;
use crate::catalogue::{
    Evidence, Facet, Game, Kind, MarkedPage, Note, PageRange, Reference, Revised, Source, Statement,
};
use crate::formats::citation::evidence_title;
use crate::store::Linked;
use crate::web::http::query::Revision;
use crate::web::http::{Pinned, RequestContext, Site, WebResult, Withdrawn, page};
use crate::web::widgets::cite::Cited;
use crate::web::widgets::game::Setup;
use crate::web::widgets::mini_map::MiniMap;
use crate::web::widgets::play::Panel;

/// The fields that show their notes beside them.
const ANNOTATED: [&str; 5] = ["location", "date", "rules", "confidence", "source"];

#[derive(Template)]
#[template(path = "catalogue/evidence.html")]
struct EvidencePage<'a> {
    site: &'a Site,
    cited: Cited,
    gallery: Gallery,
    mini_map: MiniMap,
    /// The first of its games that has a ruleset.
    setup: Option<Setup>,
    record: &'a Revised<Evidence>,
    /// Whether a later revision has replaced the one shown.
    outdated: bool,
    /// Whether any of its games or sources is shown otherwise than it now is.
    has_former_names: bool,
    /// The record as it is now, whose notices stand on its old revisions too.
    current: &'a Evidence,
    /// Its games and sources as they are now, whose notices and restrictions hold too.
    current_games: Vec<Revised<Game>>,
    current_sources: Vec<Revised<Source>>,
    /// The same as this revision was cited with them.
    games: Vec<Revised<Game>>,
    sources: Vec<Revised<Source>>,
    /// Those of its games and sources that are withdrawn.
    withdrawn: Vec<(Kind, String)>,
    /// The slugs of its sources that have been merged into others, each with the one that was kept.
    merged: Vec<(String, Revised<Source>)>,
}

impl<'a> EvidencePage<'a> {
    fn title(&self) -> String {
        let games: Vec<_> = self.games.iter().map(|game| game.title()).collect();
        evidence_title(&games)
    }

    fn is_restricted(&self) -> bool {
        self.current.restricted
            || self.current_games.iter().any(|game| game.restricted)
            || self.current_sources.iter().any(|source| source.restricted)
    }

    fn is_withdrawn(&self, kind: Kind, id: &str) -> bool {
        self.withdrawn.contains(&(kind, id.to_owned()))
    }

    fn kept_for(&self, kind: Kind, slug: &str) -> Option<&Revised<Source>> {
        self.merged
            .iter()
            .find(|(own, _)| kind == Kind::Source && own == slug)
            .map(|(_, kept)| kept)
    }

    /// Its games' notices, and then its own.
    fn notices(&self) -> Vec<&Statement> {
        let of_games = self.current_games.iter().flat_map(|game| &game.notices);
        let mut notices = Vec::new();
        for notice in of_games.chain(&self.current.notices).chain(&self.record.notices) {
            if !notices.contains(&notice) {
                notices.push(notice);
            }
        }
        notices
    }

    fn source(&self, slug: &str) -> Option<&Revised<Source>> {
        self.sources.iter().find(|source| source.slug == slug)
    }

    /// The content's pages, each with its address in an online edition if it has one.
    fn content(&self) -> Vec<(MarkedPage<'_>, Option<String>)> {
        let link = |page: &str| {
            let mut cited = self.record.sources.iter();
            let cited = cited.find(|it| ranges(it).iter().any(|range| range.has(page)))?;
            self.source(&cited.source)?.page_link(page)
        };
        let linked = |page: MarkedPage<'a>| {
            let address = page.label.as_deref().and_then(link);
            (page, address)
        };
        MarkedPage::all_in(&self.record.content).into_iter().map(linked).collect()
    }

    /// The links by which a reference can be read online, each with its words.
    fn online(&self, cited: &Reference) -> Vec<(String, String)> {
        let Some(source) = self.source(&cited.source) else { return Vec::new() };
        let page = |PageRange { first, .. }| {
            Some((source.page_link(&first)?, format!("Read page {first} online")))
        };
        let pages: Vec<_> = ranges(cited).into_iter().filter_map(page).collect();
        let whole = source.link().filter(|_| pages.is_empty());
        pages
            .into_iter()
            .chain(whole.map(|url| (url.to_owned(), "Read it online".to_owned())))
            .collect()
    }

    /// The notes on a field, or with "" those on the record as a whole.
    fn notes(&self, field: &str) -> Vec<&Note> {
        let place = |note: &Note| ANNOTATED.into_iter().find(|f| note.about.as_deref() == Some(f));
        self.record.notes.iter().filter(|note| place(note).unwrap_or("") == field).collect()
    }
}

fn ranges(cited: &Reference) -> Vec<PageRange> {
    cited.pages.as_deref().map(PageRange::all_in).unwrap_or_default()
}

/// An evidence record
#[utoipa::path(get, path = "/evidence/{id}", params(Revision), responses((status = OK, body = Revised<Evidence>)))]
pub async fn show(context: RequestContext, id: Path<String>) -> WebResult {
    let revision = context.revision()?;
    let store = &context.store;
    let Some((record, linked)) = store.get_with_linked(&id, revision).await? else {
        return Err(Withdrawn::or_missing(&context, Kind::Evidence, &id, revision).await?);
    };
    let html = async {
        let current = match revision {
            Some(_) => &context.find::<Evidence>(&id, None).await?,
            None => &record,
        };
        let Linked { games, sources, withdrawn } = linked;
        let mut merged = Vec::new();
        if !withdrawn.is_empty() || sources.len() < record.sources.len() {
            for Reference { source, .. } in &record.sources {
                merged.extend(store.keeper_of(source).await?.map(|kept| (source.clone(), kept)));
            }
        }
        let stands = |game: &&Revised<Game>| !withdrawn.contains(&(Kind::Game, game.slug.clone()));
        let setup = Setup::first(&context, games.iter().filter(stands)).await?;
        let pinned = Pinned::of(&context, &record, &games, &sources).await?;
        page(&EvidencePage {
            setup,
            site: &context.site,
            gallery: Gallery::of(&context, &record).await?,
            mini_map: MiniMap::of_evidence(&context, &record),
            cited: Cited::evidence(&context.site, &record, &pinned),
            outdated: current.revision > record.revision,
            has_former_names: pinned.is_outdated,
            current_games: games,
            current_sources: sources,
            games: pinned.games,
            sources: pinned.sources,
            record: &record,
            current,
            withdrawn,
            merged,
        })
    };
    context.reply().json(|| &record).or_else(html).await
}

//! An evidence record's page.

use actix_web::web::Path;
use askama::Template;

use super::reproduction::Gallery;
use crate::catalogue::{Evidence, Facet, Game, Kind, Note, Record, Revised, Source, Statement};
use crate::formats::citation::evidence_title;
use crate::web::http::query::Revision;
use crate::web::http::{RequestContext, Site, WebResult, page};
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
    /// The record as it is now, whose notices stand on its old revisions too.
    current: &'a Evidence,
    games: Vec<Revised<Game>>,
    sources: Vec<Revised<Source>>,
    /// Those of its games and sources that are not withdrawn.
    standing: Vec<(Kind, String)>,
}

impl EvidencePage<'_> {
    fn title(&self) -> String {
        let games: Vec<_> = self.games.iter().map(|game| game.title()).collect();
        evidence_title(&games)
    }

    fn is_restricted(&self) -> bool {
        self.current.restricted
            || self.games.iter().any(|game| game.restricted)
            || self.sources.iter().any(|source| source.restricted)
    }

    fn is_withdrawn(&self, kind: Kind, id: &str) -> bool {
        !self.standing.contains(&(kind, id.to_owned()))
    }

    /// Its games' notices, and then its own.
    fn notices(&self) -> Vec<&Statement> {
        let of_games = self.games.iter().flat_map(|game| &game.notices);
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

    /// The notes on a field, or with "" those on the record as a whole.
    fn notes(&self, field: &str) -> Vec<&Note> {
        let place = |note: &Note| ANNOTATED.into_iter().find(|f| note.about.as_deref() == Some(f));
        self.record.notes.iter().filter(|note| place(note).unwrap_or("") == field).collect()
    }
}

/// An evidence record
#[utoipa::path(get, path = "/evidence/{id}", params(Revision), responses((status = OK, body = Revised<Evidence>)))]
pub async fn show(context: RequestContext, id: Path<String>) -> WebResult {
    let revision = context.revision()?;
    let record = context.find::<Evidence>(&id, revision).await?;
    let html = async {
        let store = &context.store;
        let current = match revision {
            Some(_) => &context.find::<Evidence>(&id, None).await?,
            None => &record,
        };
        let slugs: Vec<_> = record.sources.iter().map(|cited| &cited.source).collect();
        let standing_games = store.get_each::<Game>(&record.games).await?;
        let standing_sources = store.get_each::<Source>(&slugs).await?;
        let standing = (standing_games.iter().map(|it| (Kind::Game, it.slug.clone())))
            .chain(standing_sources.iter().map(|it| (Kind::Source, it.slug.clone())));
        let standing: Vec<_> = standing.collect();
        let (mut games, mut sources) = (standing_games.clone(), standing_sources);
        if standing.len() < record.links().len() {
            games = store.get_each_even_withdrawn(&record.games).await?;
            sources = store.get_each_even_withdrawn(&slugs).await?;
        }
        page(&EvidencePage {
            setup: Setup::first(&context, &standing_games).await?,
            site: &context.site,
            gallery: Gallery::of(&context, &record).await?,
            mini_map: MiniMap::of_evidence(&context, &record),
            cited: Cited::evidence(&context.site, &record, &games, &sources),
            games,
            sources,
            record: &record,
            outdated: current.revision > record.revision,
            current,
            standing,
        })
    };
    context.reply().json(|| &record).or_else(html).await
}

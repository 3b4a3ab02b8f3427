//! A game's entry as one of its revisions has it.

use actix_web::web::Path;
use askama::Template;

use crate::catalogue::{Facet, Game, Kind, Revised, Statement};
use crate::web::http::{RequestContext, Site, WebError, WebResult};
use crate::web::widgets::cite::Cited;

#[derive(Template)]
#[template(path = "history/old_game.html")]
struct OldGamePage<'a> {
    site: &'a Site,
    cited: Cited,
    game: &'a Revised<Game>,
    /// Whether a later revision has replaced the one shown.
    outdated: bool,
    /// The notices that have been added since, which stand on old revisions too.
    notices: Vec<Statement>,
    related: Vec<Revised<Game>>,
}

/// One revision of a game's entry
#[utoipa::path(get, path = "/games/{slug}/history/{revision}", responses((status = OK, body = Revised<Game>)))]
pub async fn show(context: RequestContext, path: Path<(String, String)>) -> WebResult {
    let (slug, revision) = &*path;
    let revision = revision.parse().map_err(|_| {
        WebError::NotFound(format!("“{revision}” is not the number of a revision."))
    })?;
    let game = context.find::<Game>(slug, Some(revision)).await?;
    let current = context.find::<Game>(slug, None).await?;
    let (outdated, mut notices) = (current.revision > revision, current.record.notices);
    notices.retain(|notice| !game.notices.contains(notice));
    let related = context.store.get_each(&game.related).await?;
    let (site, cited) = (&context.site, Cited::game(&context.site, &game));
    let page = OldGamePage { site, cited, game: &game, outdated, notices, related };
    context.reply().json(|| &game).page(&page)
}

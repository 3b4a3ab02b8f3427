use actix_web::HttpResponse;
use askama::Template;

use crate::catalogue::Kind;
use crate::drawing::{self, Picture};
use crate::web::http::{RequestContext, Site, WebResult, page};
use crate::web::widgets::game::Setup;
use crate::web::widgets::play::Panel;

/// The most playable games that the page pictures.
const PICTURED: usize = 20;

#[derive(Template)]
#[template(path = "home.html")]
struct HomePage<'a> {
    site: &'a Site,
    playable: Vec<Setup>,
    /// How many games, evidence records and sources there are.
    totals: [usize; 3],
}

impl HomePage<'_> {
    /// The game to start in one click: the one with most rules to show.
    fn featured(&self) -> Option<&Setup> {
        self.playable.iter().max_by_key(|setup| setup.game().rules().count())
    }

    fn picture(&self, setup: &Setup) -> Option<Picture> {
        let play = setup.game().start(0)?;
        Some(drawing::viewed(&*play, 0, play.view(0, None).pieces).described(""))
    }
}

pub async fn show(context: RequestContext) -> WebResult {
    let index = context.store.index().await?;
    let entries = index.entries(Kind::Game).iter().filter(|entry| entry.playable);
    let games = context.store.fetch(&entries.take(PICTURED).collect::<Vec<_>>()).await?;
    let playable = Setup::defaults(&context, games, usize::MAX).await?;
    let totals = [Kind::Game, Kind::Evidence, Kind::Source].map(|kind| index.entries(kind).len());
    page(&HomePage { site: &context.site, playable, totals })
}

/// Answers "ok" if the archive can be read.
pub async fn health(context: RequestContext) -> WebResult {
    context.store.index().await?;
    Ok(HttpResponse::Ok().content_type("text/plain").body("ok\n"))
}

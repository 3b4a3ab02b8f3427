//! Playing a game. The server keeps nothing: each request brings the whole game in its address.

mod json;

use actix_web::web::Path;
use askama::Template;

use self::json::PlayJson;
use crate::analysis::{Level, Policy};
use crate::web::http::query::{Played, Reconstructed};
use crate::web::http::{RequestContext, Site, WebResult, redirect};
use crate::web::widgets::cite::Cite;
use crate::web::widgets::figures::Origin;
use crate::web::widgets::game::{Heading, Rules, SettingsFields, Setup};
use crate::web::widgets::play::{Address, Chances, Order, Panel, played};

#[derive(Template)]
#[template(path = "games/play.html")]
struct PlayPage<'a> {
    site: &'a Site,
    setup: &'a Setup,
    panel: Panel<'a>,
    chances: Chances,
    cite: Cite,
}

/// A game in play, after any move that `do` asks for
#[utoipa::path(get, path = "/games/{slug}/play", params(Reconstructed, Played), responses((status = OK, body = PlayJson)))]
pub async fn show(context: RequestContext, slug: Path<String>) -> WebResult {
    let setup = Setup::load(&context, &slug).await?;
    let mut play = played(&context, setup.game())?;
    let address = Address::read(&context, &*play)?;

    if let Some(order) = Order::read(&context.parameters, &*play)? {
        // A busy server delays a computer that has choices to make, rather than letting it play worse.
        let thinks = setup.game().has_choices() && address.seats.has_computer();
        let solution = if thinks { setup.solve(&context, Policy::Best).await?.ok() } else { None };
        let seen = play.step_count();
        if let Order::Make(made) = order {
            play.apply(made)?;
        }
        address.seats.play_computer(&mut *play, Level::Perfect, solution.as_deref())?;
        if !context.wants_json {
            // A script asks to be shown each step that it has not yet seen.
            let parameters = address.parameters(&setup, &play.written(play.step_count()));
            let shown = context.parameters.get("shown").map(|_| parameters.with("shown", seen));
            let link = shown.unwrap_or(parameters).link(&setup.path("play"));
            return redirect(&format!("{link}#play"));
        }
    }

    let last = play.step_count();
    let link = address.parameters(&setup, &play.written(last)).link(&setup.path("play"));
    let at = context.parameters.number("at", 0..=last)?.unwrap_or(last);
    let chances = Chances::of(&context, &setup, &*play, at, &link).await?;
    let tables = chances.story.iter().filter_map(|story| story.chart.table.as_ref());
    let json =
        || setup.stamp(PlayJson::new(&*play, &address, &chances, context.site.absolute(&link)));
    let figures = || {
        let figures = chances.story.iter().filter_map(|story| story.chart.figure());
        (Origin::of_game(&setup, "play", &link), figures.collect())
    };
    let reply =
        context.reply().tables(&setup.file_stem("play"), tables).json(json).figures(figures);
    let shown = context.parameters.number("shown", 0..=usize::MAX)?;
    let cite = setup.cite("a played game", &link, &[format!("seed {}", address.seed)]);
    let panel = Panel::new(&setup, address, play).showing(at, shown, &chances);
    reply.page(&PlayPage { site: &context.site, setup: &setup, panel, chances, cite })
}

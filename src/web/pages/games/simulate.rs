//! The simulator's page.

use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::web::Path;
use askama::Template;
use serde::Serialize;
use utoipa::ToSchema;

use super::odds::length_chart;
use crate::analysis::{
    AnalysisError, Level, Limits, Odds, Policy, Sample, Sampling, Simulation, Solved, has_chance,
    length_unit,
};
use crate::drawing::{self, Picture};
use crate::rules::chance::fresh_seed;
use crate::rules::mechanism::Places;
use crate::rules::play::side_name;
use crate::web::http::query::{Reconstructed, Sampled};
use crate::web::http::{RequestContext, Site, WebError, WebResult};
use crate::web::widgets::cite::Cite;
use crate::web::widgets::figures::{
    Cell, Chart, Figure, FigureLink, Origin, Scale, Sheet, decimal, grouped,
};
use crate::web::widgets::game::{Heading, SettingsFields, Setup};

const USUAL_GAMES: u64 = 10_000;
const MOST_GAMES: u64 = 1_000_000;
/// The most throws in all the games of one request.
const MOST_THROWS: u64 = 200_000_000;
/// A game with a diagram is slower, and slower still with a search. It is played as many times as
/// this many nodes allow.
const USUAL_SLOW_GAMES: u64 = 1000;
const MOST_NODES: u64 = 10_000_000;
const LEVELS: &str = "computer.levels";
const HEAT_KEY: &str = "The larger and darker a spot, the more often play stops there.";

#[derive(Serialize, ToSchema)]
struct SimulationJson<'a> {
    #[serde(flatten)]
    #[schema(value_type = SampleSchema)]
    sample: &'a Sample,
    /// The exact odds under the same policy, where the game can be solved.
    exact: Option<Odds>,
}

/// What the description of the API says of a [`Sample`].
#[derive(Serialize, ToSchema)]
#[schema(as = Sample)]
struct SampleSchema {
    #[serde(flatten)]
    simulation: Simulation,
    /// The whole turns of all the games, in a game with pieces on named places.
    turns: Option<u64>,
    /// `turns`, in a game without chance: its lengths and their mean are in whole turns.
    length_unit: Option<String>,
    /// The level at which each side did play, if levels were asked for.
    levels: Option<Vec<Level>>,
}

#[derive(Template)]
#[template(path = "games/simulate.html")]
struct SimulatePage<'a> {
    site: &'a Site,
    setup: &'a Setup,
    sampling: Sampling,
    /// As it was typed. A blank one is fresh each time.
    seed: &'a str,
    /// Those that were asked for, if any were.
    levels: Vec<Level>,
    report: Result<SimulationReport, AnalysisError>,
    link: String,
    cite: Cite,
}

struct SimulationReport {
    sample: Sample,
    /// None if the sides do not all choose as a solution does.
    exact: Option<Result<Odds, AnalysisError>>,
    results: Sheet,
    lengths: Chart,
    events: Sheet,
    stops: Sheet,
    /// The board shaded by the stops, or for a game without places a chart of them.
    heat: Result<Picture, Chart>,
}

/// Many games played by chance
#[utoipa::path(get, path = "/games/{slug}/simulate", params(Reconstructed, Sampled), responses((status = OK, body = SimulationJson)))]
pub async fn show(context: RequestContext, slug: Path<String>) -> WebResult {
    let setup = Setup::load(&context, &slug).await?;
    let game = setup.game().clone();
    let places = game.mechanism().ok_or(AnalysisError::NoMechanism)?.places(game.ruleset());
    let (levels, has_diagram) =
        (levels(&context, game.sides())?, game.ruleset().definition().has_diagram);
    let usual = if has_diagram { USUAL_SLOW_GAMES } else { USUAL_GAMES };
    let games = context.parameters.number("games", 1..=MOST_GAMES)?.unwrap_or(usual);
    let sampling = Sampling {
        policy: context.policy(Policy::Random)?,
        detail: true,
        most_throws: MOST_THROWS,
        limits: Limits::REQUEST,
        ..Sampling::new(games, context.seed()?.unwrap_or_else(fresh_seed))
    };

    let (asked, abandoned) = (levels.clone(), context.abandoned.clone());
    let key = format!("simulation {sampling:?} {asked:?}");
    let sample = context.calculate_once(setup.game(), key, move |_| {
        // No saved solution is used, so that a cited link gives the same games at every archive.
        sampling.sample_unless(&abandoned, &game, &asked, has_diagram.then_some(MOST_NODES), None)
    });
    let sampled = match Arc::unwrap_or_clone(sample.await?) {
        Ok(sample) => exact(&context, &setup, &sample).await.map(|exact| Ok((sample, exact)))?,
        Err(cause) => Err(cause),
    };

    let Sampling { seed, policy, .. } = sampling;
    let games = sampled.as_ref().map_or(games, |(sample, _)| sample.simulation.games);
    let parameters = setup.pinned().and("games", games).and("seed", seed);
    let played = Level::list(sampled.as_ref().map_or(&levels, |(sample, _)| &sample.levels));
    let (parameters, choices) = if levels.is_empty() {
        (parameters.and("policy", policy.name()), format!("{} choices", policy.name()))
    } else {
        (parameters.and(LEVELS, &played), format!("levels {played}"))
    };
    let link = parameters.link(&setup.path("simulate"));
    let report =
        sampled.map(|(sample, exact)| SimulationReport::new(&setup, &places, sample, exact, &link));
    let reply = match &report {
        Ok(report @ SimulationReport { sample, exact, results, events, stops, lengths, .. }) => {
            let json = SimulationJson { sample, exact: exact.clone().and_then(Result::ok) };
            let tables = [results, events, stops].into_iter().chain(&lengths.table);
            let figures = || (Origin::of_game(&setup, "simulate", &link), report.figures());
            let reply = context.reply().json(|| setup.stamp(json)).figures(figures);
            let notes = [
                ("Seed", seed.to_string()),
                ("Simulated", format!("{games} games, {choices}")),
                ("Settings", setup.reconstruction.version()),
            ];
            reply.noted_tables(&setup.file_stem("simulate"), &notes, tables)
        }
        Err(cause) => {
            let error = WebError::Unworkable(cause.in_words(setup.game()));
            context.reply().failed(error).status(StatusCode::UNPROCESSABLE_ENTITY)
        }
    };
    let particulars = format!("{games} games, seed {seed}, {choices}");
    let cite = setup.cite("a simulation", &link, &[particulars]);
    reply.page(&SimulatePage {
        site: &context.site,
        setup: &setup,
        sampling,
        seed: context.parameters.typed("seed"),
        levels,
        report,
        link,
        cite,
    })
}

/// The exact odds of the play that was sampled, if the solver plays in that way.
async fn exact(
    context: &RequestContext,
    setup: &Setup,
    sample: &Sample,
) -> WebResult<Option<Result<Solved, AnalysisError>>> {
    let all_are = |level| sample.levels.iter().all(|it| *it == level);
    let is_alike = all_are(Level::Random) || all_are(Level::Perfect) || !setup.game().has_choices();
    // Without chance the solver ignores the limit on quiet turns, which these games obey.
    if !is_alike || !has_chance(setup.game()) {
        return Ok(None);
    }
    Ok(Some(setup.report(context, sample.simulation.policy, None).await?.map(|(solved, _)| solved)))
}

/// The level of each side, or none. A form that changes the number of sides sends a list of the old
/// length, so the last level stands for any that are missing.
fn levels(context: &RequestContext, sides: u8) -> WebResult<Vec<Level>> {
    let named = context.parameters.all(LEVELS).flat_map(|list| list.split(','));
    let levels: Result<Vec<Level>, _> = named.map(|name| name.trim().parse()).collect();
    let mut levels = levels.map_err(WebError::BadRequest)?;
    if let Some(last) = levels.last().copied() {
        levels.resize(sides.into(), last);
    }
    Ok(levels)
}

impl SimulatePage<'_> {
    /// Each side with the level that its menu shows. Empty where the form offers a policy.
    fn menus(&self) -> Vec<(String, Level)> {
        let game = self.setup.game();
        let is_offered = game.ruleset().definition().has_diagram || !self.levels.is_empty();
        let usual =
            if self.sampling.policy == Policy::Best { Level::Perfect } else { Level::Random };
        let menu =
            |side| (game.side_title(side), *self.levels.get(usize::from(side)).unwrap_or(&usual));
        (0..game.sides()).filter(|_| is_offered && game.has_choices()).map(menu).collect()
    }
}

impl SimulationReport {
    fn who_played(&self) -> Option<String> {
        let each = (0..).zip(&self.sample.levels);
        let each: Vec<_> =
            each.map(|(side, it)| format!("{} {}", side_name(side), it.name())).collect();
        (!each.is_empty()).then(|| format!("The computer’s levels: {}.", each.join(", ")))
    }

    fn games(&self) -> u64 {
        self.sample.simulation.games
    }

    fn mean_turns(&self) -> Option<f64> {
        Some(
            self.sample.turns.filter(|_| self.sample.length_unit.is_none())? as f64
                / self.games() as f64,
        )
    }

    fn figures(&self) -> Vec<Figure> {
        let stops = match &self.heat {
            Ok(board) => Some(Figure::picture("stops", "Where play stops", board).noted(HEAT_KEY)),
            Err(chart) => chart.figure(),
        };
        // The page has no chart of lengths if no game ended.
        let lengths =
            self.sample.simulation.mean_throws.as_ref().and_then(|_| self.lengths.figure());
        lengths.into_iter().chain(stops).collect()
    }

    fn new(
        setup: &Setup,
        places: &Places,
        sample: Sample,
        exact: Option<Result<Solved, AnalysisError>>,
        link: &str,
    ) -> Self {
        let (game, Sample { simulation, detail, .. }) = (setup.game(), &sample);
        let solved = exact.as_ref().and_then(|exact| exact.as_ref().ok());
        let exactly = solved.map(|solved| solved.odds.results()).unwrap_or_default();
        let results = simulation.results().into_iter().map(|(name, games, share)| {
            let exact = exactly.iter().find(|(result, _)| *result == name);
            let exact = Cell::or_blank(exact.map(|(_, chance)| Cell::percent(*chance)));
            let [value, low, high] = [share.value, share.low, share.high].map(Cell::percent);
            let cells = [value].into_iter().chain(has_chance(game).then_some(exact));
            Cell::row(name, cells.chain([low, high, Cell::count(games)]))
        });
        let mut headings = vec!["Result", "Share", "Exact", "95% from", "95% to", "Games"];
        headings.retain(|heading| has_chance(game) || *heading != "Exact");
        let results = Sheet::new("results", "How the games ended", &headings, results);

        let stops = detail.as_ref().map_or(&[][..], |detail| &detail.heat);
        let events = detail.iter().flat_map(|detail| &detail.events).map(|rate| {
            let rule = rate.rule.as_ref().zip(rate.rule_title.as_ref()).map(|(id, title)| {
                Cell::text(title).linked(format!("{}#rule-{id}", setup.link("")))
            });
            let (per_game, count) = (Cell::decimal(rate.per_game, 3), Cell::count(rate.count));
            Cell::row(rate.label, [rule.unwrap_or_default(), per_game, count])
        });
        let headings = ["Event", "Rule", "Per game", "In all"];
        let events = Sheet::new("events", "How often each event happens", &headings, events);

        let (what, number) = (places.heading, &places.number);
        let places =
            || stops.iter().enumerate().filter_map(|(at, times)| Some((number(at)?, *times)));
        let per_game = |times: u64| times as f64 / simulation.games as f64;
        let row = |(at, times): (String, u64)| {
            Cell::row(at, [Cell::decimal(per_game(times), 3), Cell::count(times)])
        };
        let heat = drawing::heat(game, stops).ok_or_else(|| {
            let labels = places().map(|(count, _)| count).collect();
            let title = "How often a side comes to each count, per game";
            let chart = Chart::new(title, what, labels, Scale::Plain);
            chart.columns(places().map(|(_, times)| per_game(times))).offered_at(link, "stops")
        });
        let headings = [what, "Stops per game", "In all"];
        let stops = Sheet::new("stops", "Where play stops", &headings, places().map(row));
        let exact_lengths = solved.map(|solved| &solved.lengths);
        Self {
            results: results.offered_at(link),
            lengths: length_chart(game, &simulation.histogram(24), exact_lengths, link),
            events: events.offered_at(link),
            stops: stops.offered_at(link),
            heat,
            exact: exact.map(|exact| exact.map(|solved| solved.odds)),
            sample,
        }
    }
}

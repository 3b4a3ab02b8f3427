//! The simulator's page.

use actix_web::http::StatusCode;
use actix_web::web::Path;
use askama::Template;
use serde::Serialize;
use utoipa::ToSchema;

use super::odds::length_chart;
use crate::analysis::{AnalysisError, Limits, Odds, Policy, Sample, Sampling, Simulation, Solved};
use crate::drawing::{self, Picture};
use crate::rules::chance::fresh_seed;
use crate::rules::mechanism::Places;
use crate::web::http::query::{Reconstructed, Sampled};
use crate::web::http::{RequestContext, Site, WebResult};
use crate::web::widgets::cite::Cite;
use crate::web::widgets::figures::{
    Cell, Chart, Figure, FigureLink, Origin, Scale, Sheet, decimal, grouped,
};
use crate::web::widgets::game::{Heading, SettingsFields, Setup};

const USUAL_GAMES: u64 = 10_000;
const MOST_GAMES: u64 = 1_000_000;
/// The most throws in all the games of one request.
const MOST_THROWS: u64 = 200_000_000;
const HEAT_KEY: &str = "The larger and darker a spot, the more often play stops there.";

#[derive(Serialize, ToSchema)]
struct SimulationJson<'a> {
    #[serde(flatten)]
    #[schema(value_type = Simulation)]
    sample: &'a Sample,
    /// The exact odds under the same policy, where the game can be solved.
    exact: Option<Odds>,
}

#[derive(Template)]
#[template(path = "games/simulate.html")]
struct SimulatePage<'a> {
    site: &'a Site,
    setup: &'a Setup,
    sampling: Sampling,
    report: Result<SimulationReport, AnalysisError>,
    link: String,
    cite: Cite,
}

struct SimulationReport {
    sample: Sample,
    exact: Result<Odds, AnalysisError>,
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
    let games = context.parameters.number("games", 1..=MOST_GAMES)?.unwrap_or(USUAL_GAMES);
    let sampling = Sampling {
        policy: context.policy(Policy::Random)?,
        detail: true,
        most_throws: MOST_THROWS,
        limits: Limits::REQUEST,
        ..Sampling::new(games, context.seed()?.unwrap_or_else(fresh_seed))
    };

    let sampled = context.calculate(move |cache| {
        let sample = sampling.sample(&game)?;
        let solution = cache.solution(&game, sampling.policy);
        Ok((sample, solution.map(|solution| solution.report(&mut { Limits::REQUEST }))))
    });
    let sampled: Result<_, AnalysisError> = sampled.await?;

    let Sampling { seed, policy, .. } = sampling;
    let parameters = setup.pinned().and("games", games).and("seed", seed);
    let link = parameters.and("policy", policy.name()).link(&setup.path("simulate"));
    let report =
        sampled.map(|(sample, exact)| SimulationReport::new(&setup, &places, sample, exact, &link));
    let reply = match &report {
        Ok(report @ SimulationReport { sample, exact, results, events, stops, lengths, .. }) => {
            let json = SimulationJson { sample, exact: exact.as_ref().ok().copied() };
            let tables = [results, events, stops].into_iter().chain(&lengths.table);
            let figures = || (Origin::of_game(&setup, "simulate", &link), report.figures());
            let reply = context.reply().json(|| setup.stamp(json)).figures(figures);
            reply.tables(&setup.file_stem("simulate"), tables)
        }
        Err(cause) => {
            context.reply().failed(cause.clone()).status(StatusCode::UNPROCESSABLE_ENTITY)
        }
    };
    let particulars = format!("{games} games, seed {seed}, {} choices", policy.name());
    let cite = setup.cite("a simulation", &link, &[particulars]);
    reply.page(&SimulatePage { site: &context.site, setup: &setup, sampling, report, link, cite })
}

impl SimulationReport {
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
        exact: Result<Solved, AnalysisError>,
        link: &str,
    ) -> Self {
        let (game, Sample { simulation, detail }) = (setup.game(), &sample);
        let exactly = exact.as_ref().map(|solved| solved.odds.results()).unwrap_or_default();
        let results = simulation.results().into_iter().map(|(name, games, share)| {
            let exact = exactly.iter().find(|(result, _)| *result == name);
            let exact = Cell::or_blank(exact.map(|(_, chance)| Cell::percent(*chance)));
            let [value, low, high] = [share.value, share.low, share.high].map(Cell::percent);
            Cell::row(name, [value, exact, low, high, Cell::count(games)])
        });
        let headings = ["Result", "Share", "Exact", "95% from", "95% to", "Games"];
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
        let exact_lengths = exact.as_ref().ok().map(|solved| &solved.lengths);
        Self {
            results: results.offered_at(link),
            lengths: length_chart(game, &simulation.histogram(24), exact_lengths, link),
            events: events.offered_at(link),
            stops: stops.offered_at(link),
            heat,
            exact: exact.map(|solved| solved.odds),
            sample,
        }
    }
}

//! The part of a comparison that the solver cannot take, by simulation.

use serde::Serialize;
use utoipa::ToSchema;

use crate::analysis::{
    Comparison, Estimate, Estimated, EstimatedQuestion, Figures, Level, Policy, Question,
};
use crate::reconstruction::Cache;
use crate::rules::Game;
use crate::web::widgets::figures::{Cell, decimal, percent};

/// How many answers, besides those in force, one request simulates.
const MOST_ANSWERS: usize = 12;

pub const HEADINGS: [&str; 7] =
    ["First player wins", "95% from", "95% to", "Mean length", "95% from", "95% to", "Games"];

#[derive(Serialize, ToSchema)]
#[schema(as = SimulatedComparison)]
pub struct Simulated {
    pub seed: u64,
    pub level: Level,
    pub current: Estimated,
    /// Those of which not every answer can be solved.
    pub questions: Vec<EstimatedQuestion>,
    /// The second set of settings, if either set cannot be solved.
    pub second: Option<Estimated>,
}

impl Simulated {
    /// None if everything was solved, or the game in force cannot be simulated either.
    pub fn of(
        cache: &Cache,
        game: &Game,
        policy: Policy,
        exact: &Comparison,
        second: Option<(&Game, &Figures)>,
    ) -> Option<Self> {
        let is_open = |question: &&Question| {
            let mut unsolved = question.answers.iter().filter(|it| it.figures.odds.is_none());
            unsolved.any(|answer| game.varied(&question.name, &answer.value).is_ok())
        };
        let open: Vec<_> = exact.questions.iter().filter(is_open).collect();
        let is_unsolved = exact.current.odds.is_none();
        let second = second.filter(|(_, figures)| is_unsolved || figures.odds.is_none());
        if !is_unsolved && open.is_empty() && second.is_none() {
            return None;
        }
        let (current, mut allowed) = (cache.estimate(game, policy)?, 0..MOST_ANSWERS);
        let question = |question: &Question| {
            EstimatedQuestion::new(game, question, |value| {
                let varied = game.varied(&question.name, value).ok()?;
                if varied.settings() == game.settings() {
                    return Some(current);
                }
                allowed.next().and_then(|_| cache.estimate(&varied, policy))
            })
        };
        Some(Self {
            questions: open.into_iter().map(question).collect(),
            second: second.and_then(|(second, _)| cache.estimate(second, policy)),
            seed: current.seed,
            level: current.level,
            current,
        })
    }
}

/// A row's figures, under [`HEADINGS`].
pub fn cells(figures: Option<&Estimated>) -> Vec<Cell> {
    let Some(figures) = figures else { return vec![Cell::or_blank(None); HEADINGS.len()] };
    let three = |it: Estimate| [it.value, it.low, it.high];
    let wins = three(figures.first_wins).map(Cell::percent);
    let length = three(figures.mean_throws).map(|it| Cell::decimal(it, 1));
    wins.into_iter().chain(length).chain([Cell::count(figures.games)]).collect()
}

/// The first player's chance and the length, each with its interval.
pub fn in_words(figures: &Option<Estimated>) -> [(String, String); 2] {
    let written = |of: fn(&Estimated) -> Estimate, write: fn(f64) -> String| {
        let Some(it) = figures.as_ref().map(of) else { return ("–".to_owned(), String::new()) };
        (write(it.value), format!("{} to {}", write(it.low), write(it.high)))
    };
    [
        written(|it| it.first_wins, |chance| percent(chance, 1)),
        written(|it| it.mean_throws, |length| decimal(length, 1)),
    ]
}

//! Sampling whole games. Each game has its own stream of random numbers, and results are only
//! added up, so a seed gives the same result on any number of threads.

mod detail;
mod run;
mod steps;
#[cfg(test)]
#[path = "../../../tests/simulator/mod.rs"]
mod tests;
mod visits;

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use serde::Serialize;
use utoipa::ToSchema;

use detail::{Counted, EventCounter};
pub use detail::{Detail, EventRate};
use run::{Simulator, Totals};
use steps::{ByLookup, ByRules};
use visits::Visits;

use super::graph::Graph;
use super::{
    AnalysisError, Bin, Estimate, Level, Limits, Policy, Solution, cannot_end, unit_without_throws,
};
use crate::rules::Game;
use crate::rules::mechanism::each_mechanism;
use crate::rules::play::side_name;

/// A game that has not ended after this many throws, or without chance turns, is unfinished.
pub const MOST_THROWS: u32 = 100_000;
/// So is one that has made this many other steps: choices, and the attempts that follow a throw.
pub const MOST_OTHER_STEPS: u32 = 3 * MOST_THROWS;

/// What to sample.
#[derive(Debug, Clone, Copy)]
pub struct Sampling {
    pub games: u64,
    pub seed: u64,
    pub threads: usize,
    pub policy: Policy,
    /// Whether to count events and places too, which is slower.
    pub detail: bool,
    /// The most throws, or without chance turns, that all the games together may take.
    pub most_throws: u64,
    /// The limits on the solve that the policy `best` needs.
    pub limits: Limits,
}

/// What a sample of games came to.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Simulation {
    pub games: u64,
    pub seed: u64,
    pub policy: Policy,
    pub wins: Vec<u64>,
    pub draws: u64,
    pub called_off: u64,
    pub unfinished: u64,
    /// In all the games together.
    pub throws: u64,
    /// Each side's share of the games.
    pub win_rates: Vec<Estimate>,
    /// Over the games that ended. In a game without chance it is of whole turns, as `lengths` are.
    pub mean_throws: Option<Estimate>,
    /// How many games ended after each number of throws.
    pub lengths: BTreeMap<usize, u64>,
    #[serde(flatten)]
    pub detail: Option<Detail>,
}

/// A simulation under any mechanism. Its JSON is that of a [`Simulation`].
#[derive(Debug, Clone, Serialize)]
pub struct Sample {
    /// Without its own detail, which can name only the events of [`EventKind`](crate::rules::EventKind).
    #[serde(flatten)]
    pub simulation: Simulation,
    #[serde(flatten)]
    pub detail: Option<Counted>,
    /// The whole turns of all the games, under a mechanism that came after the first release.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns: Option<u64>,
    /// `turns`, in a game without chance, or `rounds`, in one with secrets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length_unit: Option<&'static str>,
    /// The level at which each side did play, if levels were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub levels: Vec<Level>,
}

impl Sampling {
    /// This many games from a seed, on one thread, with random choices and no limit but the usual.
    pub fn new(games: u64, seed: u64) -> Self {
        let (policy, limits) = (Policy::Random, Limits::COMMAND);
        Self { games, seed, threads: 1, policy, detail: false, most_throws: u64::MAX, limits }
    }

    pub fn run(&self, game: &Game) -> Result<Simulation, AnalysisError> {
        self.run_at(game, &[])
    }

    /// As [`Sampling::run`], with the computer at a level for each side in place of the policy.
    /// Where the game cannot be solved, `perfect` plays as `strong`.
    pub fn run_at(&self, game: &Game, levels: &[Level]) -> Result<Simulation, AnalysisError> {
        let Sample { simulation, detail, .. } = self.sample(game, levels, None)?;
        Ok(Simulation { detail: detail.map(Detail::of), ..simulation })
    }

    /// With a budget of `nodes`, it plays only as many of the games as that allows.
    pub(crate) fn sample(
        &self,
        game: &Game,
        levels: &[Level],
        nodes: Option<u64>,
    ) -> Result<Sample, AnalysisError> {
        self.sample_unless(&AtomicBool::new(false), game, levels, nodes, None)
    }

    /// The same, but once `stop` is set it ends soon, with fewer games. Best choices go by the
    /// `saved` solution, if there is one.
    pub(crate) fn sample_unless(
        &self,
        stop: &AtomicBool,
        game: &Game,
        levels: &[Level],
        nodes: Option<u64>,
        saved: Option<Solution>,
    ) -> Result<Sample, AnalysisError> {
        let any = game.mechanism().ok_or(AnalysisError::NoMechanism)?;
        if cannot_end(game) {
            return Err(AnalysisError::CannotEnd);
        }
        let solution = self.solution(game, levels, saved)?;
        let (solution, simulator) = (solution.as_ref(), Simulator::new(self, game, nodes, stop));
        let able = |level: &Level| match level {
            Level::Perfect if solution.is_none() && game.has_choices() => Level::Strong,
            level => *level,
        };
        let levels: Vec<_> = levels.iter().map(able).collect();
        // A table has no turns, which the later mechanisms report.
        let may_look_up = levels.is_empty() && nodes.is_none() && game.engine().is_some();
        let lookup = (may_look_up && !self.detail).then(|| self.lookup(game, solution));
        let (totals, detail) = match lookup.flatten() {
            Some(lookup) => (simulator.run::<()>(&lookup)?.0, None),
            None => each_mechanism!(any, |mechanism| {
                let rules = ByRules::new(game, mechanism, solution, &levels);
                if self.detail {
                    let explore =
                        || Graph::of(game, mechanism, None, &mut self.table(), false).ok();
                    let graph = (may_look_up && solution.is_none()).then(explore).flatten();
                    let lookup = graph.as_ref().and_then(|graph| ByLookup::new(graph, None));
                    let (totals, counter) = match graph.zip(lookup) {
                        Some((graph, lookup)) => {
                            let (totals, visits) = simulator.run::<Visits>(&lookup)?;
                            (totals, visits.events(game, mechanism, &graph, &lookup))
                        }
                        None => simulator.run::<EventCounter>(&rules)?,
                    };
                    let counted = counter.counted(game, totals.games);
                    (totals, Some(counted))
                } else {
                    (simulator.run::<()>(&rules)?.0, None)
                }
            }),
        };
        let turns = game.engine().is_none().then_some(totals.effort.turns);
        let mut simulation = self.report(game, totals);
        if !levels.is_empty() {
            let is_random = levels.iter().all(|level| *level == Level::Random);
            simulation.policy = if is_random { Policy::Random } else { Policy::Best };
        }
        let length_unit = unit_without_throws(game);
        Ok(Sample { simulation, detail, turns, length_unit, levels })
    }

    /// The solution, if the choices go by one. The policy `best` cannot do without it.
    fn solution(
        &self,
        game: &Game,
        levels: &[Level],
        saved: Option<Solution>,
    ) -> Result<Option<Solution>, AnalysisError> {
        let afresh = || Solution::new(game, Policy::Best, &mut { self.limits });
        let solve = || saved.map_or_else(afresh, Ok);
        if !game.has_choices() {
            Ok(None)
        } else if levels.is_empty() {
            let solution = (self.policy == Policy::Best).then(solve).transpose();
            solution.map_err(|cause| AnalysisError::NoBest(Box::new(cause)))
        } else {
            Ok(levels
                .iter()
                .any(|level| level.goes_by_solution(game))
                .then(solve)
                .and_then(Result::ok))
        }
    }

    fn lookup<'a>(&self, game: &Game, solution: Option<&'a Solution>) -> Option<ByLookup<'a>> {
        match solution.and_then(Solution::graph) {
            Some((graph, choices)) => ByLookup::new(graph, choices),
            None => ByLookup::new(&Graph::explore(game, None, &mut self.table()).ok()?, None),
        }
    }

    /// The limits on a table of positions that these games are enough to repay.
    fn table(&self) -> Limits {
        const WORK_PER_GAME: u64 = 100;
        let work = self.games.saturating_mul(WORK_PER_GAME);
        Limits { positions: ByLookup::MOST_POSITIONS, work, spent: 0 }
    }

    fn report(&self, game: &Game, totals: Totals) -> Simulation {
        let wins = totals.wins[..game.sides().into()].to_vec();
        Simulation {
            games: totals.games,
            seed: self.seed,
            policy: self.policy,
            win_rates: wins.iter().map(|won| Estimate::proportion(*won, totals.games)).collect(),
            wins,
            draws: totals.draws,
            called_off: totals.called_off,
            unfinished: totals.unfinished,
            throws: totals.throws,
            mean_throws: Estimate::mean(&totals.lengths),
            lengths: (0..).zip(totals.lengths).filter(|(_, games)| *games > 0).collect(),
            detail: None,
        }
    }
}

impl Simulation {
    /// Each side's wins, and each other result that came up: its name, its games and their share.
    pub fn results(&self) -> Vec<(String, u64, Estimate)> {
        let wins = (0..).zip(&self.wins).map(|(side, n)| (format!("{} wins", side_name(side)), *n));
        let rare = [("Called off", self.called_off), ("Unfinished", self.unfinished)];
        let others = [("Draw", self.draws)].into_iter().chain(rare.into_iter().filter(|r| r.1 > 0));
        let all = wins.chain(others.map(|(name, games)| (name.to_owned(), games)));
        all.map(|(name, games)| (name, games, Estimate::proportion(games, self.games))).collect()
    }

    /// The lengths in about this many bins. Unfinished games are in the last.
    pub fn histogram(&self, bins: usize) -> Vec<Bin> {
        let share = |games: &u64| *games as f64 / self.games as f64;
        Bin::gather(self.lengths.iter().map(|(length, games)| (*length, share(games))), bins)
    }
}

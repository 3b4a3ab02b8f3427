//! Exact odds, for any mechanism with two sides.
//!
//! The positions that can be reached are listed by running the game's own rules. With chance they
//! are solved by iteration, and without it backwards from the ends. Where a game without chance has
//! too many to list, a search may still prove its result. A game with secrets has a solver of its own,
//! and so has a large race.

mod backward;
mod eliminate;
mod iterate;
mod iterated;
pub(crate) mod large;
mod layers;
mod length;
mod mixed;
mod odds;
mod proof;
mod report;
mod table;
#[cfg(test)]
#[path = "../../../tests/strategy/mod.rs"]
mod tests;

use backward::Backward;
use iterated::Iterated;
use large::{LargeReport, Saved};
pub use length::Lengths;
use mixed::Mixed;
pub use odds::Odds;
use proof::Proof;
pub use report::{Report, Solved};
pub(super) use table::Guidance;
use table::{Table, Valued};

use super::graph::{Graph, roots_of};
use super::{AnalysisError, Policy, Verdict, has_chance};
use crate::rules::Game;
use crate::rules::mechanism::{Position, each_mechanism};
use crate::rules::play::AnyState;

/// How large a solve may grow.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub positions: usize,
    /// Roughly, how many times a step from one position to another may be followed.
    pub work: u64,
    /// How much of that has been done. Each solve adds to it, so several can share one allowance.
    pub spent: u64,
}

impl Limits {
    pub const COMMAND: Self = Self { positions: 3_000_000, work: 20_000_000_000, spent: 0 };
    pub const REQUEST: Self = Self { positions: 250_000, work: 1_000_000_000, spent: 0 };

    pub(super) fn spend(&mut self, work: usize) -> Result<(), AnalysisError> {
        self.spent = self.spent.saturating_add(work as u64);
        self.afford(0.0)
    }

    /// Fails if this much more work would pass the limit.
    fn afford(&self, work: f64) -> Result<(), AnalysisError> {
        let passes = self.spent as f64 + work >= self.work as f64;
        if passes { Err(AnalysisError::TooSlow(self.work)) } else { Ok(()) }
    }
}

/// The odds from every position that a game can reach; or, where a search has proved the result of
/// a game without chance, from those that the proof needed.
#[derive(Debug)]
pub struct Solution {
    table: Box<dyn Table>,
    policy: Policy,
}

impl Solution {
    /// Solves a game from its start.
    pub fn new(game: &Game, policy: Policy, limits: &mut Limits) -> Result<Self, AnalysisError> {
        Self::from_states(game, None, policy, limits)
    }

    /// Solves a game from each of some positions that its engine made.
    pub fn from_positions(
        game: &Game,
        positions: &[Position],
        policy: Policy,
        limits: &mut Limits,
    ) -> Result<Self, AnalysisError> {
        let states: Vec<_> = positions.iter().map(Position::state).collect();
        Self::from_states(game, Some(&states), policy, limits)
    }

    /// Solves a game from each of some of its states, or with none from its start.
    pub(crate) fn from_states(
        game: &Game,
        states: Option<&[&AnyState]>,
        policy: Policy,
        limits: &mut Limits,
    ) -> Result<Self, AnalysisError> {
        if game.sides() > 2 {
            return Err(AnalysisError::TooManySides(game.sides()));
        } else if game.has_secrets() {
            let table = Box::new(Mixed::new(game, states, policy == Policy::Best, limits)?);
            return Ok(Self { table, policy });
        }
        let (graph, is_best) = (Graph::explore(game, states, limits), policy == Policy::Best);
        let table: Box<dyn Table> = match graph {
            _ if has_chance(game) || !is_best => {
                Box::new(Iterated::new(graph?, is_best && game.has_choices(), limits)?)
            }
            Ok(graph) => Box::new(Backward::new(graph)),
            Err(cause) => prove(game, states, limits).ok_or(cause)?,
        };
        Ok(Self { table, policy })
    }

    /// It has no lengths, so the mean in its odds is NaN, which JSON writes as null.
    pub(crate) fn saved(saved: Saved) -> Self {
        Self { table: Box::new(saved), policy: Policy::Best }
    }

    /// The report from a state, if this is a saved solution.
    pub(crate) fn large_report(&self, state: &AnyState) -> Option<LargeReport> {
        self.table.large_report(state)
    }

    pub fn positions(&self) -> usize {
        self.table.positions()
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        const WITHOUT_GRAPH: usize = 250;
        let listed = |graph: &Graph| graph.bytes() + graph.len() * size_of::<Odds>();
        self.graph().map_or(self.positions() * WITHOUT_GRAPH, |(graph, _)| listed(graph))
    }

    /// The odds from the first position that it was solved from.
    pub fn at_start(&self) -> Odds {
        self.table.odds(0)
    }

    /// The result from that position, if this is best play in a game without chance.
    pub(crate) fn verdict(&self) -> Option<Verdict> {
        Some(Verdict::new(self.at_start(), self.table.method()?, self.positions()))
    }

    /// A state's place in the solution, if its odds are known.
    pub(crate) fn find(&self, state: &AnyState) -> Option<Found<'_>> {
        let numbered = self.table.number(state).map(|node| Found::Node(&*self.table, node));
        numbered.or_else(|| self.table.valued(state).map(Found::Valued))
    }

    /// In a game with secrets, how often each option is taken at each position.
    pub(super) fn mixes(&self) -> &[Vec<f64>] {
        self.table.mixes()
    }

    /// The same at one state, whatever its secret.
    pub(super) fn mix(&self, state: &AnyState) -> Option<&[f64]> {
        self.mixes().get(self.table.number(state)?).map(Vec::as_slice)
    }

    /// What it has to say of the choice in a state, if it is a proof.
    pub(super) fn guidance(&self, state: &AnyState) -> Option<Guidance> {
        self.table.guidance(state)
    }

    /// The odds from a position, if it can be reached.
    pub fn at(&self, position: &Position) -> Option<Odds> {
        self.find(position.state()).map(|it| it.odds())
    }

    /// The odds after each option that is open at a position.
    pub fn options(&self, position: &Position) -> Vec<Odds> {
        self.find(position.state()).map(|it| it.options()).unwrap_or_default()
    }

    /// The options at a position than which none is better for the side that chooses.
    pub fn best_options(&self, position: &Position) -> Vec<u8> {
        self.find(position.state()).map(|it| it.best_options()).unwrap_or_default()
    }

    /// The option that best play takes at a position.
    pub fn choice(&self, position: &Position) -> Option<u8> {
        self.find(position.state())?.choice()
    }

    /// Its positions, and the option that best play takes at each.
    pub(super) fn graph(&self) -> Option<(&Graph, Option<&[u8]>)> {
        self.table.graph()
    }

    /// The full report from the first position that it was solved from.
    pub fn report(&self, limits: &mut Limits) -> Solved {
        let [error_bound, mean_throws_error_bound] = self.table.error_bounds();
        Solved {
            policy: self.policy,
            odds: self.at_start(),
            error_bound,
            mean_throws_error_bound,
            positions: self.positions(),
            lengths: self.table.lengths(limits),
        }
    }
}

fn prove(game: &Game, states: Option<&[&AnyState]>, limits: &mut Limits) -> Option<Box<dyn Table>> {
    each_mechanism!(game.mechanism()?, that lacks_chance, |own| {
        Box::new(Proof::new(game, own, &roots_of(own, states), limits)?)
    })
}

/// One position of a solution.
pub enum Found<'a> {
    Node(&'a dyn Table, usize),
    Valued(Valued),
}

impl Found<'_> {
    pub fn odds(&self) -> Odds {
        match self {
            Self::Node(table, node) => table.odds(*node),
            Self::Valued(valued) => valued.odds,
        }
    }

    /// The odds after each option. A proof gives none unless it knows them all.
    pub fn options(&self) -> Vec<Odds> {
        match self {
            Self::Node(table, node) => table.options(*node),
            Self::Valued(valued) => valued.choice.iter().flat_map(|it| it.1.clone()).collect(),
        }
    }

    pub fn best_options(&self) -> Vec<u8> {
        match self {
            Self::Node(table, node) => table.best_options(*node),
            Self::Valued(Valued { choice: None, .. }) => Vec::new(),
            Self::Valued(Valued { choice: Some((side, options)), .. }) => {
                table::greatest(options.iter().map(|odds| odds.value(*side).to_bits()))
            }
        }
    }

    pub fn choice(&self) -> Option<u8> {
        match self {
            Self::Node(table, node) => table.choice(*node),
            Self::Valued(_) => self.best_options().first().copied(),
        }
    }
}

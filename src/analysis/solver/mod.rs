//! Exact odds, for any mechanism with two sides.
//!
//! The positions that can be reached are listed by running the game's own rules. They are then
//! solved in layers, the endgame first; within a layer, where play can go round in circles, by
//! iteration from below. What the chances fall short of 1 bounds the error that is left.

mod eliminate;
mod iterate;
mod layers;
mod length;
mod odds;

use serde::Serialize;
use utoipa::ToSchema;

pub use length::Lengths;
pub use odds::Odds;

use super::graph::{Graph, Node};
use super::{AnalysisError, Policy};
use crate::rules::Game;
use crate::rules::mechanism::Position;
use crate::rules::play::AnyState;

/// Choices whose values are closer than this are equal.
const TIE: f64 = 1e-11;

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

/// The odds from every position that a game can reach.
#[derive(Debug)]
pub struct Solution {
    graph: Graph,
    odds: Vec<Odds>,
    /// The option taken at each position that has a choice, under best play.
    choices: Option<Vec<u8>>,
    policy: Policy,
    error_bound: f64,
    throws_error_bound: f64,
}

/// What `solve` reports: the odds from one position.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Solved {
    pub policy: Policy,
    #[serde(flatten)]
    pub odds: Odds,
    /// No chance here is further than this from the true one.
    pub error_bound: f64,
    pub mean_throws_error_bound: f64,
    pub positions: usize,
    pub lengths: Lengths,
}

impl Solved {
    /// The mean length, to seven places or as far as its error bound reaches.
    pub fn mean_throws_in_full(&self) -> String {
        let places = (-self.mean_throws_error_bound.log10()).ceil().clamp(0.0, 7.0);
        super::decimal(self.odds.mean_throws, places as usize)
    }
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
        }
        let graph = Graph::explore(game, states, limits)?;
        let layers = layers::of(&graph)?;
        let values = (policy == Policy::Best && game.has_choices())
            .then(|| iterate::values(&graph, &layers, limits))
            .transpose()?;
        let choices = values.as_ref().map(|values| {
            let first_best = |node| best(&graph, node, |after| values[after].middle()).next();
            (0..graph.len()).map(|node| first_best(node).unwrap_or(0)).collect::<Vec<_>>()
        });
        let odds = iterate::odds(&graph, &layers, choices.as_deref(), limits)?;

        let worst = |of: &dyn Fn(usize) -> f64| (0..graph.len()).map(of).fold(0.0, f64::max);
        let longest = worst(&|node| odds[node].mean_throws);
        // Each step of a game can add a rounding error in the last place.
        let rounding = 8.0 * f64::EPSILON * (1.0 + longest);
        let shortfall = worst(&|node| odds[node].shortfall()) + rounding;
        let misjudged = values
            .map_or(0.0, |values| worst(&|node| values[node].furthest_from(odds[node].value(0))));
        let throws_error_bound = shortfall * longest / (1.0 - shortfall);
        let error_bound = shortfall + misjudged;
        Ok(Self { graph, odds, choices, policy, error_bound, throws_error_bound })
    }

    pub fn positions(&self) -> usize {
        self.graph.len()
    }

    /// The odds from the first position that it was solved from.
    pub fn at_start(&self) -> Odds {
        self.odds[0]
    }

    /// A state's place in the solution, if it can be reached.
    pub(crate) fn find(&self, state: &AnyState) -> Option<Found<'_>> {
        Some(Found { solution: self, node: self.graph.number(state)? })
    }

    /// The odds from a position, if it can be reached.
    pub fn at(&self, position: &Position) -> Option<Odds> {
        self.find(position.state()).map(Found::odds)
    }

    /// The odds after each option that is open at a position.
    pub fn options(&self, position: &Position) -> Vec<Odds> {
        self.find(position.state()).map(Found::options).unwrap_or_default()
    }

    /// The options at a position than which none is better for the side that chooses.
    pub fn best_options(&self, position: &Position) -> Vec<u8> {
        self.find(position.state()).map(Found::best_options).unwrap_or_default()
    }

    /// The option that best play takes at a position.
    pub fn choice(&self, position: &Position) -> Option<u8> {
        self.find(position.state())?.choice()
    }

    /// Its positions, and the option that best play takes at each.
    pub(super) fn graph(&self) -> (&Graph, Option<&[u8]>) {
        (&self.graph, self.choices.as_deref())
    }

    /// The full report from the first position that it was solved from.
    pub fn report(&self, limits: &mut Limits) -> Solved {
        Solved {
            policy: self.policy,
            odds: self.at_start(),
            error_bound: rounded_up(self.error_bound),
            mean_throws_error_bound: rounded_up(self.throws_error_bound),
            positions: self.positions(),
            lengths: Lengths::of(&self.graph, self.choices.as_deref(), limits),
        }
    }
}

/// One position of a solution.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    solution: &'a Solution,
    node: usize,
}

impl Found<'_> {
    pub fn odds(self) -> Odds {
        self.solution.odds[self.node]
    }

    pub fn options(self) -> Vec<Odds> {
        let Solution { graph, odds, .. } = self.solution;
        let Node::Choose { .. } = graph.node(self.node) else { return Vec::new() };
        graph.successors(self.node).iter().map(|after| odds[*after as usize]).collect()
    }

    pub fn best_options(self) -> Vec<u8> {
        let Solution { graph, odds, .. } = self.solution;
        best(graph, self.node, |after| odds[after].value(0)).collect()
    }

    pub fn choice(self) -> Option<u8> {
        Some(self.solution.choices.as_ref()?[self.node])
    }
}

/// A bound to one figure, so that it is still a bound when it is printed.
fn rounded_up(bound: f64) -> f64 {
    let power = bound.max(f64::EPSILON).log10().floor();
    format!("{}e{power}", (bound / 10_f64.powf(power)).ceil()).parse().unwrap_or(bound)
}

/// The best options at a node, given each position's value to the first side.
fn best(graph: &Graph, node: usize, value: impl Fn(usize) -> f64) -> impl Iterator<Item = u8> {
    let (options, sign) = match graph.node(node) {
        Node::Choose { side, .. } => (graph.successors(node), if side == 0 { 1.0 } else { -1.0 }),
        _ => (&[][..], 1.0),
    };
    let worth = move |after: &u32| sign * value(*after as usize);
    let most = options.iter().map(&worth).fold(f64::MIN, f64::max);
    (0..).zip(options).filter_map(move |(n, after)| (worth(after) >= most - TIE).then_some(n))
}

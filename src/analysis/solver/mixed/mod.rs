//! Solving a game with secrets. No single choice is best in one, because the other side could count
//! on it, so each side has a *mix*: a chance for each option.
//!
//! Each round is a matrix game whose entries are the values of the positions that follow it, and
//! these are iterated until they settle (Shapley's method). With the mixes fixed, the game is one
//! of chance, and is solved as such.

mod listing;
mod matrix;
mod round;

use listing::Listing;
use round::Round;

use super::iterate::settle;
use super::iterated::{Iterated, rounded_up};
use super::layers::{self, Layers};
use super::table::Table;
use super::{Lengths, Limits, Odds};
use crate::analysis::graph::{Graph, Node};
use crate::analysis::{AnalysisError, Method};
use crate::rules::Game;
use crate::rules::mechanism::each_mechanism;
use crate::rules::play::AnyState;

/// Values need only be close enough to choose mixes by. The bounds that follow are what is reported.
const CLOSE_ENOUGH: f64 = 1e-13;

#[derive(Debug)]
pub struct Mixed {
    odds: Iterated,
    /// By node. A finished game's is empty.
    mixes: Vec<Vec<f64>>,
    /// The most that either side could gain, from any position, by playing in any other way.
    regret: f64,
}

impl Mixed {
    /// With the best mixes, or with even ones.
    pub fn new(
        game: &Game,
        roots: Option<&[&AnyState]>,
        is_best: bool,
        limits: &mut Limits,
    ) -> Result<Self, AnalysisError> {
        let any = game.mechanism().ok_or(AnalysisError::NoMechanism)?;
        let listing =
            each_mechanism!(any, that keeps_secrets, |own| Listing::new(own, roots, limits)?);
        let Listing { numbers, nodes, mut rounds } = listing.ok_or(AnalysisError::NoMechanism)?;
        let mut graph = Graph::weighted(numbers, nodes);
        graph.weigh(steps(graph.len(), &rounds));
        let mut regret = 0.0;
        if is_best {
            let layers = layers::of(&graph)?;
            find_mixes(&graph, &layers, &mut rounds, limits)?;
            regret = most_regret(&graph, &layers, &rounds, limits)?;
            graph.weigh(steps(graph.len(), &rounds));
        }
        let mut mixes = vec![Vec::new(); graph.len()];
        for Round { node, mix, guesses, .. } in rounds {
            mixes[node] = mix;
            guesses.into_iter().for_each(|guess| mixes[guess.node] = guess.mix);
        }
        Ok(Self { odds: Iterated::new(graph, false, limits)?, mixes, regret })
    }
}

/// For each node, the nodes that can follow it under any mixes, with their chances under these.
fn steps(nodes: usize, rounds: &[Round]) -> Vec<Vec<(u32, f64)>> {
    let mut steps = vec![Vec::<(u32, f64)>::new(); nodes];
    for round in rounds {
        steps[round.node].extend(round.guesses.first().map(|first| (first.node as u32, 1.0)));
        for guess in &round.guesses {
            let own = &mut steps[guess.node];
            for (node, chance) in round.steps(guess) {
                match own.iter_mut().find(|(known, _)| *known == node) {
                    Some((_, sum)) => *sum += chance,
                    None => own.push((node, chance)),
                }
            }
        }
    }
    steps
}

/// The first side's value of each finished game, and this for every other position.
fn first_values(graph: &Graph, otherwise: f64) -> Vec<f64> {
    let value = |node| match graph.node(node) {
        Node::Over(ending) => Odds::certain(ending).value(0),
        _ => otherwise,
    };
    (0..graph.len()).map(value).collect()
}

/// Settles each layer in turn. `update` is given a round's number, and says how far its value moved.
fn sweep(
    graph: &Graph,
    layers: &Layers,
    starts: &[usize],
    limits: &mut Limits,
    mut update: impl FnMut(usize) -> f64,
) -> Result<(), AnalysisError> {
    /// A round is this much more work than following its steps once.
    const WEIGHT: u64 = 8;
    let mut lighter =
        Limits { work: limits.work / WEIGHT, spent: limits.spent / WEIGHT, ..*limits };
    let mut at_node = |node| starts.binary_search(&node).map_or(0.0, &mut update);
    let settled = layers.iter().try_for_each(|it| settle(graph, it, &mut lighter, &mut at_node));
    limits.spent = lighter.spent.saturating_mul(WEIGHT);
    settled.map_err(|_| AnalysisError::TooSlow(limits.work))
}

fn starts(rounds: &[Round]) -> Vec<usize> {
    rounds.iter().map(|round| round.node).collect()
}

fn find_mixes(
    graph: &Graph,
    layers: &Layers,
    rounds: &mut [Round],
    limits: &mut Limits,
) -> Result<(), AnalysisError> {
    let mut values = first_values(graph, 0.5);
    sweep(graph, layers, &starts(rounds), limits, |number| {
        let value = rounds[number].improve(&values);
        (std::mem::replace(&mut values[rounds[number].node], value) - value).abs() - CLOSE_ENOUGH
    })
}

/// Closes in from both sides on what the mixes assure, each against the best replies to it. The
/// true value lies between, and so does the value of the mixes against each other.
fn most_regret(
    graph: &Graph,
    layers: &Layers,
    rounds: &[Round],
    limits: &mut Limits,
) -> Result<f64, AnalysisError> {
    let (mut lows, mut highs) = (first_values(graph, 0.0), first_values(graph, 1.0));
    sweep(graph, layers, &starts(rounds), limits, |number| {
        let round = &rounds[number];
        let (low, high) = (round.assured(0, &lows), 1.0 - round.assured(1, &highs));
        let risen = low - std::mem::replace(&mut lows[round.node], low);
        risen.max(std::mem::replace(&mut highs[round.node], high) - high)
    })?;
    Ok(rounds.iter().map(|round| highs[round.node] - lows[round.node]).fold(0.0, f64::max))
}

impl Table for Mixed {
    fn positions(&self) -> usize {
        self.odds.positions()
    }

    fn number(&self, state: &AnyState) -> Option<usize> {
        self.odds.number(state)
    }

    fn odds(&self, node: usize) -> Odds {
        self.odds.odds(node)
    }

    fn options(&self, _: usize) -> Vec<Odds> {
        Vec::new()
    }

    fn best_options(&self, _: usize) -> Vec<u8> {
        Vec::new()
    }

    fn mixes(&self) -> &[Vec<f64>] {
        &self.mixes
    }

    fn method(&self) -> Option<Method> {
        None
    }

    fn error_bounds(&self) -> [f64; 2] {
        let [chances, lengths] = self.odds.error_bounds();
        [rounded_up(chances + self.regret), lengths]
    }

    fn lengths(&self, limits: &mut Limits) -> Lengths {
        self.odds.lengths(limits)
    }
}

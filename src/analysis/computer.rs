//! The computer as a player.

use super::solver::{Found, Solution};
use crate::rules::chance::Streams;
use crate::rules::mechanism::Next;
use crate::rules::play::{AnyPlay, Move, Play};

/// The computer's move: a throw, or one of the best choices. Without a solution, any choice.
///
/// Among equals it picks by the game's seed, so that it does not always guess the same heap.
pub fn computer_move(play: &Play<'_>, solution: Option<&Solution>) -> Move {
    let found = solution.and_then(|solution| solution.find(play.position().state()));
    pick(play.next(), found, play.seed(), play.steps().len())
}

/// As [`computer_move`], under any mechanism.
pub fn next_move(play: &dyn AnyPlay, solution: Option<&Solution>) -> Move {
    let found = solution.and_then(|solution| solution.find(&*play.state(play.step_count())));
    pick(play.next(), found, play.seed(), play.step_count())
}

fn pick(next: Next, found: Option<Found<'_>>, seed: u64, steps: usize) -> Move {
    let Next::Choose { options, .. } = next else { return Move::Throw };
    let best = found.map(Found::best_options).filter(|best| !best.is_empty());
    let open = best.unwrap_or_else(|| (0..options).collect());
    // Throws take their streams from 0 upwards, and choices theirs from the other end.
    let mut random = Streams::new(seed).stream(u64::MAX - steps as u64);
    Move::Choose(open[Streams::below(&mut random, open.len() as u64) as usize])
}

//! A guess at who is ahead, for the computer's search.
//!
//! In a race home a piece is worth the throws that it still needs, as a debt. Where only captures
//! win, it is worth having. Either way it is worth less while an opponent's throw could take it.

use super::alone::Prospect;
use super::course::{HAND, HOME, LOST, Status};
use super::meeting::Captured;
use super::{MOST_SETS, PieceRace, State, Win};
use crate::rules::chance::Table;

/// How much of a throw is wasted if one piece cannot use it, and its side has others that may.
const WASTED: f32 = 0.4;
/// No piece is held to need more throws than this, though it may never get home.
const MOST_THROWS: f32 = 200.0;
const MOST_SWEEPS: usize = 60;
/// How much of a threat counts against the side that is to move, which may yet escape it, and
/// against the others.
const THREAT_TO_MOVER: f32 = 0.35;
const THREAT: f32 = 0.9;
/// From a lead, in standard deviations, to the logarithm of the odds.
const STEEPNESS: f32 = 1.5;

#[derive(Debug, Clone, Default)]
pub struct Weights {
    sets: Vec<SetWeights>,
    mean_points: f32,
}

#[derive(Debug, Clone)]
struct SetWeights {
    /// For each node, what a piece there is worth, and what its capture would cost.
    worth: Vec<f32>,
    at_stake: Vec<f32>,
    /// For each place and then each node, the chance that a piece's next throw captures there.
    strikes: Vec<f32>,
}

impl PieceRace {
    pub(super) fn weights(&self, table: &Table, prospects: &[Vec<Vec<Prospect>>]) -> Weights {
        let counts = table.counts.iter().zip(table.probabilities());
        let mean: f64 = counts.map(|((count, _), chance)| f64::from(count.points) * chance).sum();
        let sets = self.sets().zip(prospects).map(|(set, it)| self.set_weights(set, it)).collect();
        Weights { sets, mean_points: (mean as f32).max(0.1) }
    }

    fn set_weights(&self, set: u8, prospects: &[Vec<Prospect>]) -> SetWeights {
        let course = self.course(set);
        let worth: Vec<f32> = if self.win == Win::Capture {
            let having = |status| match status {
                Status::Running | Status::Carrying => 1.0,
                Status::Waiting => 0.85,
                Status::Captive => 0.25,
                Status::Done => 0.0,
            };
            course.nodes.iter().map(|node| having(node.status)).collect()
        } else {
            self.throws_to_go(set, prospects).into_iter().map(|throws| -throws).collect()
        };
        let at_stake = course.nodes.iter().zip(&worth).map(|(node, own)| {
            let Some(place) = node.standing() else { return 0.0 };
            let fate = match self.meeting.captured {
                Captured::Hand => HAND,
                Captured::Out => LOST,
                Captured::Carried(_) => course.piles[usize::from(place)].captive,
            };
            (own - worth[usize::from(fate)]).max(0.0)
        });
        let mut strikes = vec![0.0; self.diagram.len() * worth.len()];
        for (node, prospects) in prospects.iter().enumerate() {
            for Prospect { chance, struck, .. } in prospects {
                struck
                    .iter()
                    .for_each(|it| strikes[usize::from(*it) * worth.len() + node] += chance);
            }
        }
        SetWeights { at_stake: at_stake.collect(), worth, strikes }
    }

    /// The mean throws that take a piece home from each node, if it makes the best of each.
    fn throws_to_go(&self, set: u8, prospects: &[Vec<Prospect>]) -> Vec<f32> {
        let course = self.course(set);
        let wasted = if self.pieces > 1 { WASTED } else { 1.0 };
        let earns = |end: u8| {
            course.node(end).place.is_some_and(|it| self.meeting.again[usize::from(it)].is_some())
        };
        let mut to_go = vec![0.0_f32; prospects.len()];
        for _ in 0..MOST_SWEEPS {
            let mut change = 0.0_f32;
            for node in (0..to_go.len()).rev().filter(|node| *node != usize::from(HOME)) {
                let (mut sum, mut leaving) = (0.0, 0.0);
                for Prospect { chance, is_blank, ends, .. } in &prospects[node] {
                    let onward =
                        ends.iter().map(|it| to_go[usize::from(*it)] + f32::from(!earns(*it)));
                    let best = onward.reduce(f32::min);
                    sum += chance * best.unwrap_or(if *is_blank { 1.0 } else { wasted });
                    leaving += best.map_or(0.0, |_| *chance);
                }
                let throws = match course.nodes[node].status {
                    Status::Captive | Status::Done => to_go[usize::from(HAND)],
                    _ => (sum / leaving).min(MOST_THROWS),
                };
                change = change.max((throws - std::mem::replace(&mut to_go[node], throws)).abs());
            }
            if change < 1e-3 {
                break;
            }
        }
        to_go
    }

    /// A side's lead, as the logarithm of its odds against a rival. A lead counts for more as less
    /// of the game is left, and among several rivals the foremost counts most.
    pub(super) fn lead(&self, state: &State, side: u8) -> f32 {
        let mut standings = [0.0_f32; MOST_SETS as usize];
        for set in self.sets() {
            standings[usize::from(self.side_of(set))] += self.standing(state, set);
        }
        let own = standings[usize::from(side)];
        let over = |rival: u8| {
            let theirs = standings[usize::from(rival)];
            STEEPNESS * (own - theirs) / (1.0 + own.abs() + theirs.abs()).sqrt()
        };
        if self.sides == 2 {
            return over(1 - side);
        }
        let rivals = (0..self.sides).filter(|rival| *rival != side);
        let odds: f32 = rivals.map(|rival| (-over(rival).clamp(-60.0, 60.0)).exp()).sum();
        -(odds / f32::from(self.sides - 1)).ln()
    }

    #[inline]
    fn standing(&self, state: &State, set: u8) -> f32 {
        let weights = &self.weights.sets[usize::from(set)];
        let feared = if set == state.set { THREAT_TO_MOVER } else { THREAT };
        let pieces = self.pieces_of(state, set).iter().map(|node| {
            let at_stake = weights.at_stake[usize::from(*node)];
            let place = self.course(set).node(*node).place.filter(|_| at_stake > 0.0);
            let danger = place.map_or(0.0, |place| self.danger(state, set, place));
            weights.worth[usize::from(*node)] - feared * danger * at_stake
        });
        match self.win {
            Win::Capture => pieces.sum(),
            Win::AllHome => pieces.sum::<f32>() + self.throws_in_hand(state, set),
            Win::FirstHome => pieces.fold(-MOST_THROWS, f32::max) + self.throws_in_hand(state, set),
        }
    }

    /// Roughly, the chance that an opponent's next throw can capture on a place.
    #[inline]
    fn danger(&self, state: &State, set: u8, place: u8) -> f32 {
        let mut danger = 0.0;
        for foe in self.sets().filter(|foe| self.side_of(*foe) != self.side_of(set)) {
            let SetWeights { strikes, worth, .. } = &self.weights.sets[usize::from(foe)];
            let strikes = &strikes[usize::from(place) * worth.len()..];
            let groups = self.pieces_of(state, foe).chunk_by(u8::eq);
            danger += groups.map(|group| strikes[usize::from(group[0])]).sum::<f32>();
        }
        danger.min(1.0)
    }

    /// What the turn is worth to the set that has it. Having it at all is half a turn's lead.
    #[inline]
    fn throws_in_hand(&self, state: &State, set: u8) -> f32 {
        if set != state.set {
            return 0.0;
        }
        let held: f32 = state.held.all().iter().copied().map(f32::from).sum();
        let owed = f32::from(state.throws) + f32::from(state.earned);
        held / self.weights.mean_points + owed - f32::from(self.throwing.in_a_turn) / 2.0
    }
}

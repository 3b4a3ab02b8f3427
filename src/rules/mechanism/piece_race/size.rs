//! About how many positions a race has, so that a solve which is plainly too large is never begun.

use super::alone::Prospect;
use super::course::{HAND, HOME, LOST, Status};
use super::meeting::{Capture, Captured, Stacks};
use super::throws::Spend;
use super::{PieceRace, State};
use crate::rules::chance::Table;

/// About how many throws that earn another a side can save.
const SAVED: usize = 14;

#[derive(Debug, Clone, Default)]
pub struct Size {
    /// For each set, how many of the nodes that a piece can reach hold one piece, and how many hold
    /// any number.
    nodes: Vec<(usize, usize)>,
    /// The stages of a turn at which one arrangement of the pieces can be met.
    stages: f64,
}

impl PieceRace {
    pub(super) fn size(&self, table: &Table, prospects: &[Vec<Vec<Prospect>>]) -> Size {
        let nodes = self.sets().zip(prospects).map(|(set, it)| self.reachable(set, it)).collect();
        let counts = || table.counts.iter().map(|(count, _)| count).filter(|it| it.points > 0);
        let earning = counts().filter(|count| count.again).count();
        let runs = if self.throwing.spend == Spend::Saved { ways(earning + 1, SAVED) } else { 1.0 };
        // Only a throw that leaves a choice is a position of its own, and about half do.
        let choices =
            if self.pieces > 1 || runs > 1.0 { counts().count() as f64 / 2.0 } else { 0.0 };
        Size { nodes, stages: f64::from(self.throwing.in_a_turn) * runs * (1.0 + choices) }
    }

    fn reachable(&self, set: u8, prospects: &[Vec<Prospect>]) -> (usize, usize) {
        let course = self.course(set);
        let mut open = course.start.clone();
        if self.meeting.capture != Capture::None {
            open.push(if self.meeting.captured == Captured::Hand { HAND } else { LOST });
        }
        let mut seen = vec![false; course.nodes.len()];
        while let Some(node) = open.pop().map(usize::from) {
            if !std::mem::replace(&mut seen[node], true) {
                open.extend(prospects[node].iter().flat_map(|prospect| &prospect.ends));
            }
        }
        // A last piece that comes home ends the game.
        seen[usize::from(HOME)] &= self.pieces > 1;
        let nodes = || course.nodes.iter().zip(&seen).filter(|(_, seen)| **seen).map(|(it, _)| it);
        let is_single =
            |status| status == Status::Waiting || self.meeting.stacks == Stacks::Forbidden;
        let single = nodes().filter(|node| node.place.is_some() && is_single(node.status)).count();
        (single, nodes().count() - single)
    }

    /// Each set's arrangements of the pieces that it has left, as if no other were in their way.
    pub(super) fn positions_from(&self, state: &State) -> f64 {
        let arrangements = |(set, (single, shared)): (u8, &(usize, usize))| {
            let is_left = |node: &&u8| self.course(set).node(**node).status != Status::Done;
            let pieces = self.pieces_of(state, set).iter().filter(is_left).count();
            let with = |alone: usize| choose(*single, alone) * ways(*shared, pieces - alone);
            (0..=pieces.min(*single)).map(with).sum::<f64>().max(1.0)
        };
        let boards: f64 = self.sets().zip(&self.size.nodes).map(arrangements).product();
        // A piece alone is never carried. Piles make several boards of each one without them.
        let piles = if self.meeting.carried_along().is_some() { 1 + self.pieces } else { 1 };
        boards * piles as f64 * self.courses.len() as f64 * self.size.stages
    }
}

fn choose(from: usize, taken: usize) -> f64 {
    (0..taken).map(|at| (from - at) as f64 / (at + 1) as f64).product()
}

/// The ways to put like things in boxes.
fn ways(boxes: usize, things: usize) -> f64 {
    if boxes == 0 { f64::from(things == 0) } else { choose(boxes + things - 1, things) }
}

//! What each throw does for a piece that has the board to itself. The evaluation and the count of
//! positions both start from this, and it comes from the real moves, so no rule is written twice.

use super::course::{LOST, Status};
use super::{PieceRace, State};
use crate::rules::chance::{Count, Table};

/// One count's moves from one node.
pub struct Prospect {
    pub chance: f32,
    /// Whether the count is nothing, so that no other piece could use it either.
    pub is_blank: bool,
    pub ends: Vec<u8>,
    /// The places on which some move would capture.
    pub struck: Vec<u8>,
}

impl PieceRace {
    /// For each node of a set's course, a prospect for each count.
    pub(super) fn prospects(&self, set: u8, table: &Table) -> Vec<Vec<Prospect>> {
        let (course, chances) = (self.course(set), table.probabilities());
        let empty = State { pieces: [LOST; _], set, ..State::opening(self) };
        let prospect = |node: u8, count: Count, chance: f64| {
            let (mut state, mut ends, mut struck) = (empty, Vec::new(), Vec::new());
            if course.node(node).status != Status::Done {
                self.shift(&mut state, set, (1, |_| true), node);
                self.take_throw(&mut state, count, &mut ());
                self.each_walk(&state, |walk| {
                    ends.push(walk.end(course));
                    struck.extend(self.places_struck(course, walk));
                });
            }
            for list in [&mut ends, &mut struck] {
                list.sort_unstable();
                list.dedup();
            }
            Prospect { chance: chance as f32, is_blank: count.points == 0, ends, struck }
        };
        let of_node = |node: usize| {
            let counts = table.counts.iter().zip(&chances);
            counts.map(|((count, _), it)| prospect(node as u8, *count, *it)).collect()
        };
        (0..course.nodes.len()).map(of_node).collect()
    }
}

//! What each throw does for a piece that has the board to itself. The evaluation, the count of
//! positions and the check for a way home start from this, and it comes from the real moves, so no
//! rule is written twice.

use std::mem::replace;

use super::course::{HOME, LOST, Status};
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
        let chances = table.probabilities();
        let of_node = |node: usize| {
            let counts = table.counts.iter().zip(&chances);
            counts.map(|((count, _), it)| self.prospect(set, node as u8, *count, *it)).collect()
        };
        (0..self.course(set).nodes.len()).map(of_node).collect()
    }

    /// Whether some run of throws brings one of a set's pieces home.
    pub(super) fn can_get_home(&self, set: u8) -> bool {
        let mut open = self.course(set).start.clone();
        let mut seen = [false; 256];
        open.retain(|node| *node != HOME);
        while let Some(node) = open.pop().filter(|_| !seen[usize::from(HOME)]) {
            for points in self.throwing.possible.each() {
                let count = Count { points: points.into(), ..Count::default() };
                let ends = self.prospect(set, node, count, 0.0).ends.into_iter();
                open.extend(ends.filter(|end| !replace(&mut seen[usize::from(*end)], true)));
            }
        }
        seen[usize::from(HOME)]
    }

    fn prospect(&self, set: u8, node: u8, count: Count, chance: f64) -> Prospect {
        let (course, mut ends, mut struck) = (self.course(set), Vec::new(), Vec::new());
        let mut state = State { pieces: [LOST; _], set, ..State::opening(self) };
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
    }
}

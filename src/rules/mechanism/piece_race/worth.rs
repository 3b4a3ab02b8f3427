//! A rough measure of who is ahead, for the computer's search.

use super::course::{HAND, LOST, Status};
use super::{PieceRace, State, Win};

impl PieceRace {
    /// In a race home, a piece is worth the steps that it has made. Otherwise it is worth having.
    pub(super) fn weigh_nodes(&mut self) {
        for course in &mut self.courses {
            let to_go = course.steps_to_go();
            let whole = f32::from(to_go[usize::from(HAND)].unwrap_or(0));
            for (number, node) in course.nodes.iter_mut().enumerate() {
                node.worth = match (self.win, node.status) {
                    _ if number == usize::from(LOST) => 0.0,
                    (Win::Capture, Status::Captive) => 3.0,
                    (Win::Capture, Status::Waiting) => 9.0,
                    (Win::Capture, _) => 10.0,
                    _ => to_go[number].map_or(0.0, |steps| whole - f32::from(steps)),
                };
            }
        }
    }

    /// What a side's pieces are worth, less the mean of the others'.
    pub(super) fn lead(&self, state: &State, side: u8) -> f32 {
        let worth = |set: u8| {
            let pieces = self.pieces_of(state, set).iter();
            let sum: f32 = pieces.map(|node| self.course(set).node(*node).worth).sum();
            if self.side_of(set) == side { sum } else { -sum / f32::from(self.sides - 1) }
        };
        self.sets().map(worth).sum()
    }
}

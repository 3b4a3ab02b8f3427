//! Showing a field.

use super::drawing::Pitch;
use super::{Field, FieldState};
use crate::rules::mechanism::{Layer, Moment, Places, Present, Score};
use crate::rules::{Board, Shape, Terms};

impl Present for Field {
    fn score(&self, state: &FieldState, side: u8, _: &Terms) -> Score {
        let yards = self.yards_to_go(state.ball, side);
        Score::of(side, format!("{yards} yards to go · {} playing", state.team), None)
    }

    fn prompt(&self, _: &FieldState, _: &str) -> Option<String> {
        Some("The ball is in play".to_owned())
    }

    fn fixtures(&self, board: &Board) -> Vec<Shape> {
        Pitch { board, field: self }.lines()
    }

    fn pieces(&self, moment: &Moment<'_, Self>, _: Option<u8>) -> Option<Layer> {
        let pitch = Pitch { board: &moment.play.game().ruleset().board, field: self };
        Some(pitch.play(moment.state, moment.steps).into())
    }

    fn places(&self, board: &Board) -> Places {
        let (pitch, field) = (Pitch { board, field: self }, self.clone());
        let points = (-self.reach..self.reach).map(|ball| pitch.ball_at(ball));
        // The first place is in a goal.
        let yards =
            move |at| (at > 0).then(|| field.yards_to_go(at as i16 - field.reach, 0).to_string());
        Places {
            heading: "Yards from the first side's goal",
            number: Box::new(yards),
            points: Some((points.collect(), (110.0 / f32::from(self.reach)).clamp(5.0, 20.0))),
        }
    }
}

//! Drawing a field: the goals, the ball, and the sides around it.

use super::{Field, FieldState};
use crate::rules::figure::{scatter, short};
use crate::rules::play::{Step, side_name};
use crate::rules::{Board, Hook, Shape};

/// The most players drawn for a side.
const MOST_DRAWN: u16 = 9;

/// The first side drives to the right.
pub struct Pitch<'a> {
    pub board: &'a Board,
    pub field: &'a Field,
}

impl Pitch<'_> {
    /// How far each goal line is from the middle.
    fn half(&self) -> f32 {
        self.board.size[0] / 2.0 - 42.0
    }

    /// Where the ball is after gaining this many stretches to the right.
    pub fn ball_at(&self, ball: i16) -> [f32; 2] {
        if ball.abs() == self.field.reach {
            return [f32::from(ball.signum()) * (self.half() + 16.0), 0.0];
        }
        let (stretch, length) = (f32::from(self.field.stretch), f32::from(self.field.length));
        [2.0 * self.half() * f32::from(ball) * stretch / length, 0.0]
    }

    /// The goals and the measures. The field is drawn far wider than it is, so that it can be seen.
    pub fn lines(&self) -> Vec<Shape> {
        let (half, edge) = (self.half(), self.board.size[1] / 2.0);
        let post = (edge - 50.0).min(25.0 + f32::from(self.field.goal_width) * 0.45);
        let marks = (1 - self.field.reach..self.field.reach).take(200);
        let mark = |ball| format!("M{} {}v6", short(self.ball_at(ball)[0]), edge - 37.0);
        let marks: String = marks.map(mark).collect();
        let halfway = Shape::path(format!("M0 {}V{}", 40.0 - edge, edge - 40.0));
        let scale = Shape::path(format!("M{} {}H{half}{marks}", -half, edge - 34.0));
        let mut shapes = vec![
            halfway.lined("white", 1.5).faded(0.8),
            scale.lined("ink", 1.0).faded(0.6),
            Shape::text(format!("{} yards", self.field.length)).at([0.0, edge - 17.0]),
        ];
        let stake = |y| Shape::circle(5.5).filled("wood").lined("dark-wood", 2.0).at([0.0, y]);
        let labels = [format!("{}’s goal →", side_name(0)), format!("← {}’s goal", side_name(1))];
        for (side, way) in [(0, 1.0), (1, -1.0)] {
            let line = Shape::path(format!("M0 {}V{post}", -post)).lined("side", 4.0);
            let goal = Shape::group([line, stake(-post), stake(post)]);
            shapes.push(goal.at([way * half, 0.0]).of_side(side));
            let label = Shape::text(&labels[usize::from(side)]);
            shapes.push(label.at([way * (half - 20.0), 20.0 - edge]));
        }
        shapes
    }

    /// The sides and the ball. Before the first stroke the sides stand in their two lines.
    pub fn play(&self, state: &FieldState, steps: &[Step<FieldState>]) -> Vec<Shape> {
        let (ball, last) = (self.ball_at(state.ball), steps.last());
        let (mut chance, mut pieces) = (scatter(0, steps.len()), self.board.pieces.iter().cycle());
        let (crowd, loose) = (state.team.min(MOST_DRAWN), if last.is_some() { 1.0 } else { 0.0 });
        let gap = ((self.board.size[1] - 110.0) / f32::from(crowd.max(2) - 1)).min(30.0);
        let mut shapes = Vec::new();
        for player in 0..crowd {
            let plain = || Shape::circle(6.0).filled("side");
            let figure = pieces.next().map_or_else(plain, |piece| Shape::group(piece.clone()));
            let across = gap * (f32::from(player) - f32::from(crowd - 1) / 2.0);
            for (side, behind) in [(0, -1.0), (1, 1.0)] {
                let away = behind * (26.0 + loose * 14.0 * chance());
                let x = ball[0].clamp(-self.half(), self.half()) + away;
                let placed =
                    Shape::group([figure.clone()]).at([x, across + loose * 6.0 * chance()]);
                shapes.push(Shape { mirrored: side == 1, ..placed }.of_side(side));
            }
        }
        let plain = Shape::group([Shape::circle(6.0).filled("ink")]);
        let figure = Shape::figure_or(&self.board.marker, plain);
        let from = last.map(|step| self.ball_at(step.before.ball));
        let hook = from.filter(|from| *from != ball).map(|from| Hook::Moved(vec![from, ball]));
        shapes.push(Shape { hook, ..figure.at(ball) });
        shapes
    }
}

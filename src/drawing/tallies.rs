//! A count, as the sticks that keep it.

use super::Picture;
use crate::rules::figure::short;
use crate::rules::{Game, Shape};

const WIDTH: f32 = 300.0;
const HEIGHT: f32 = 18.0;
/// With more to win than this, single sticks could not be told apart, and a bar stands for them.
const MOST_STICKS: u16 = 120;

/// `held` sticks in bundles of five, with a faint one for each still wanted to make `whole`.
pub fn tallies(game: &Game, held: u16, whole: u16) -> Picture {
    let whole = whole.max(1);
    let (held, left) = (held.min(whole), -WIDTH / 2.0 + 3.0);
    let gap = ((WIDTH - 6.0) / (f32::from(whole) * 1.2)).min(9.0);
    let bar = whole > MOST_STICKS;
    let sticks = |from: u16, to: u16| {
        let x = |count| short(left + (WIDTH - 6.0) * f32::from(count) / f32::from(whole));
        let stick = |n: u16| format!("M{}-7v14", short(left + gap * f32::from(n + n / 5)));
        if bar { format!("M{} 0H{}", x(from), x(to)) } else { (from..to).map(stick).collect() }
    };
    let width = if bar { 6.0 } else { short((gap * 0.6).min(4.0)) };
    let shapes = vec![
        Shape::path(sticks(held, whole)).lined("stone", width).faded(0.3),
        Shape::path(sticks(0, held)).lined(&game.ruleset().board.tally_colour, width),
    ];
    Picture::new(game, "tallies", [WIDTH, HEIGHT], shapes)
}

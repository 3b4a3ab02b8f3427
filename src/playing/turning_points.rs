//! The steps of a game that moved its chances most.

use crate::analysis::{Odds, percent};
use crate::rules::play::{AnyPlay, side_name};
use crate::sorting::Arrange;

/// How many turning points a finished game names.
const MOST: usize = 3;

#[derive(Debug)]
pub struct TurningPoint {
    /// The step, counted from 1.
    pub number: usize,
    pub what: String,
    pub change: String,
}

/// In the order of play. `odds` are those at the start, and after each step.
pub fn turning_points(play: &dyn AnyPlay, odds: &[Odds]) -> Vec<TurningPoint> {
    let swing = |number: &usize| (odds[*number].value(0) - odds[number - 1].value(0)).abs();
    let mut numbers: Vec<_> = (1..odds.len()).filter(|number| swing(number) > 1e-9).collect();
    numbers.arrange_by(|a, b| swing(b).total_cmp(&swing(a)));
    numbers.truncate(MOST);
    numbers.sort_unstable();
    let point = |number: usize| {
        let sentences = play.tell(number - 1);
        let what: Vec<_> = sentences.into_iter().map(|sentence| sentence.text).collect();
        let (before, after) = (odds[number - 1], odds[number]);
        let side = usize::from(after.value(0) < before.value(0));
        let [from, to] = [before, after].map(|odds| percent(odds.wins[side], 0));
        let change = format!("{}’s chance went from {from} to {to}.", side_name(side as u8));
        TurningPoint { number, what: what.join(" "), change }
    };
    numbers.into_iter().map(point).collect()
}

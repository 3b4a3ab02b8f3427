//! How a game without chance stands, in words. Its chances are all or nothing.

use crate::analysis::{Advice, Method, Solution};
use crate::rules::play::AnyPlay;
use crate::words::counted;

/// An estimate within this of an even chance looks even.
const EVEN: f64 = 0.1;

/// "a win for Blue in 3 turns" or "a draw", under best play after this many steps, if that is known.
pub fn from_position(play: &dyn AnyPlay, steps: usize, solution: &Solution) -> Option<String> {
    let odds = solution.find(&*play.state(steps))?.odds();
    let Some(side) = (0..2).find(|side| odds.wins[usize::from(*side)] > 0.5) else {
        return Some("a draw".to_owned());
    };
    // A proof may have passed over a quicker win.
    let is_exact = solution.verdict()?.method == Some(Method::Backward);
    let (name, within) = (play.game().side_title(side), if is_exact { "in" } else { "within" });
    Some(match odds.mean_throws as u32 {
        0 => format!("a win for {name}"),
        1 => format!("a win for {name} in 1 turn"),
        turns => format!("a win for {name} {within} {turns} turns"),
    })
}

/// "wins in 3 turns", "draws" or "looks good". The search's scores are not chances, so none is shown.
pub fn of_option(advice: &Advice, option: usize) -> Option<String> {
    let chance = *advice.chances.get(option)?;
    Some(match advice.turns.get(option).copied().flatten() {
        Some(turns) if chance > 0.5 => format!("wins in {}", counted(turns, "turn")),
        Some(turns) => format!("loses in {}", counted(turns, "turn")),
        None if advice.is_exact => "draws".to_owned(),
        None if chance > 0.5 + EVEN => "looks good".to_owned(),
        None if chance < 0.5 - EVEN => "looks bad".to_owned(),
        None => "looks even".to_owned(),
    })
}

//! The choices of a game that cost their makers most.

use super::Seats;
use crate::analysis::{Advice, Level, Solution, advise, advise_within};
use crate::rules::play::{Action, AnyPlay, Move};
use crate::sorting::Arrange;

/// How many mistakes a game names.
const MOST: usize = 3;
/// A first look at all of a game's choices shares among them the nodes of this many hints.
const FIRST_LOOK: u64 = 5;
/// How many of those are then looked at as closely as for a hint.
const SECOND_LOOK: usize = 2 * MOST;
/// A smaller cost is not worth telling, and as an estimate may be no cost at all.
const LEAST_EXACT: f64 = 0.0005;
const LEAST_ESTIMATED: f64 = 0.005;

#[derive(Debug, Clone, PartialEq)]
pub struct Mistake {
    /// The step, counted from 1. The choice was open after one step fewer.
    pub number: usize,
    pub made: Move,
    pub better: Move,
    /// The chance of winning that it gave away.
    pub cost: f64,
    pub is_exact: bool,
}

/// The worst choices that people made, the costliest first.
pub fn costliest(play: &dyn AnyPlay, seats: &Seats, solution: Option<&Solution>) -> Vec<Mistake> {
    let choice = |steps: usize| {
        let step = play.step(steps);
        let Action::Chose(option) = step.action else { return None };
        (!seats.is_computer(step.player) && !play.was_forced(steps)).then_some((steps, option))
    };
    let choices: Vec<_> = (0..play.step_count()).filter_map(choice).collect();
    let budget = FIRST_LOOK * Level::Strong.nodes(play.game()) / choices.len().max(10) as u64;
    let mut suspects: Vec<_> = choices
        .into_iter()
        .filter_map(|(steps, option)| {
            Some((advise_within(play, steps, solution, budget)?.cost(option), steps, option))
        })
        .collect();
    suspects.arrange_by(|a, b| b.0.total_cmp(&a.0));
    suspects.truncate(SECOND_LOOK);
    let judge = |(_, steps, option)| Mistake::of(steps, option, &advise(play, steps, solution)?);
    let mut mistakes: Vec<_> = suspects.into_iter().filter_map(judge).collect();
    mistakes.arrange_by(|a, b| b.cost.total_cmp(&a.cost));
    mistakes.truncate(MOST);
    mistakes
}

impl Mistake {
    fn of(steps: usize, option: u8, advice: &Advice) -> Option<Self> {
        let (cost, is_exact) = (advice.cost(option), advice.is_exact);
        let (made, better) = (Move::Choose(option), Move::Choose(advice.best()));
        let least = if is_exact { LEAST_EXACT } else { LEAST_ESTIMATED };
        (cost >= least).then_some(Self { number: steps + 1, made, better, cost, is_exact })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::analysis::{Limits, Policy, choose};
    use crate::rules::{Game, Ruleset};

    #[test]
    fn only_peoples_choices_are_judged_and_exactly_where_there_is_a_solution() {
        let ruleset = Ruleset::parse(include_str!("../../data/rulesets/royal-game-of-ur.toml"));
        let game = Game::new(&Arc::new(ruleset.unwrap()), [("pieces", "2")]).unwrap();
        let solution = Solution::new(&game, Policy::Best, &mut { Limits::REQUEST }).unwrap();
        let mut play = game.start(1).unwrap();
        while let Some(player) = play.player() {
            let level = [Level::Random, Level::Perfect][usize::from(player)];
            play.apply(choose(&*play, level, Some(&solution))).unwrap();
        }
        let review = |letters, solution| {
            costliest(&*play, &Seats::parse(letters, &game, false).unwrap(), solution)
        };
        assert_eq!(review("cp", Some(&solution)), []);
        let (exact, estimated) = (review("pc", Some(&solution)), review("pc", None));
        assert!(exact.len() == MOST && exact.is_sorted_by(|a, b| a.cost >= b.cost), "{exact:?}");
        assert!(exact.iter().all(|it| it.is_exact && play.step(it.number - 1).made == it.made));
        let worst = estimated.iter().find(|it| it.number == exact[0].number).unwrap();
        assert!(!worst.is_exact && worst.better == exact[0].better, "{estimated:?}");
    }
}

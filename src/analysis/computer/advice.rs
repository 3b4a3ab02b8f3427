//! What each option of a choice is worth: exactly where the game is solved, and else as an estimate.

use super::model::Model;
use super::{Level, calibration};
use crate::analysis::Solution;
use crate::rules::chance::Streams;
use crate::rules::mechanism::{Next, StateMachine, each_mechanism};
use crate::rules::play::AnyPlay;

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The chooser's chance of winning after each option. The sides share a game that none wins.
    pub chances: Vec<f64>,
    pub is_exact: bool,
}

impl Advice {
    /// The first option than which none is better.
    pub fn best(&self) -> u8 {
        let most = self.chances.iter().copied().fold(0.0, f64::max);
        self.chances.iter().position(|chance| *chance >= most).unwrap_or(0) as u8
    }

    /// How much of the best chance an option gives away.
    pub fn cost(&self, option: u8) -> f64 {
        self.chances[usize::from(self.best())] - self.chances[usize::from(option)]
    }
}

/// Advice on the choice that is due after this many steps, if one is. An estimate needs a game with
/// a diagram, and the first for each game takes some tenths of a second.
pub fn advise(play: &dyn AnyPlay, steps: usize, solution: Option<&Solution>) -> Option<Advice> {
    advise_within(play, steps, solution, Level::Strong.nodes())
}

/// As [`advise`], searching about this many nodes.
pub fn advise_within(
    play: &dyn AnyPlay,
    steps: usize,
    solution: Option<&Solution>,
    budget: u64,
) -> Option<Advice> {
    let (game, state) = (play.game(), play.state(steps));
    each_mechanism!(game.mechanism()?, |mechanism| {
        let own = state.downcast_ref()?;
        let Next::Choose { side, options } = mechanism.next(own) else { return None };
        if let Some(found) = solution.and_then(|solution| solution.find(&*state)) {
            // A forced move is solved as the position that it leads to.
            let odds = if options == 1 { vec![found.odds()] } else { found.options() };
            let chances = odds.iter().map(|odds| odds.value(side)).collect();
            return Some(Advice { chances, is_exact: true });
        } else if !game.ruleset().definition().has_diagram {
            return None;
        }
        let mut model = Model::new(game, mechanism);
        model.scale = *game.worth_scale().get_or_init(|| calibration::scale(&model));
        let mut random = Streams::new(0).stream(u64::MAX);
        let chances = model.search(model.choice(own)?, budget, &mut random, &mut 0);
        Some(Advice { chances: chances.into_iter().map(f64::from).collect(), is_exact: false })
    })
}

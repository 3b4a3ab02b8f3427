//! How the sides of a game with secrets mix their choices.

use rand::{Rng, RngExt};
use serde::Serialize;
use utoipa::ToSchema;

use super::Solution;
use crate::rules::Game;
use crate::rules::mechanism::{Next, StateMachine, each_mechanism};
use crate::rules::play::AnyState;

/// Chances that differ by less than this are even.
const EVEN: f64 = 1e-9;

/// The mixes for the next choices from a position.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Mixes {
    /// The hiding, unless that has been done, and then the next guess.
    pub choices: Vec<Mix>,
    /// Whether every option is as likely as any other, wherever the game can go.
    pub always_even: bool,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Mix {
    pub side: u8,
    /// Whether the other side is not told what was chosen.
    pub secret: bool,
    pub options: Vec<MixedOption>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct MixedOption {
    pub label: String,
    pub chance: f64,
}

impl Mixes {
    /// None unless the game has secrets, and is not over.
    pub fn new(game: &Game, solution: &Solution, state: &AnyState) -> Option<Self> {
        let choices = each_mechanism!(game.mechanism()?, that keeps_secrets, |own| {
            let mut state = *state.downcast_ref()?;
            let mut choices = vec![Mix::new(own, solution, &state)?];
            if !own.keeps_secret(&state) {
                own.choose(&mut state, 0, &mut ());
                choices.extend(Mix::new(own, solution, &state));
            }
            choices
        })?;
        let is_even = |mix: &Vec<f64>| mix.iter().all(|chance| (chance - mix[0]).abs() < EVEN);
        Some(Self { choices, always_even: solution.mixes().iter().all(is_even) })
    }

    pub fn in_words(&self) -> &'static str {
        if self.always_even {
            "At every point of the game each option is taken equally often."
        } else {
            "Some options are taken more often than others, and the mixes can change with the score."
        }
    }
}

impl Mix {
    fn new<M: StateMachine>(mechanism: &M, solution: &Solution, state: &M::State) -> Option<Self> {
        let Next::Choose { side, .. } = mechanism.next(state) else { return None };
        let option = |(option, chance): (u8, &f64)| MixedOption {
            label: mechanism.option(state, option),
            chance: *chance,
        };
        let options = (0..=u8::MAX).zip(solution.mix(state)?).map(option).collect();
        Some(Self { side, secret: !mechanism.keeps_secret(state), options })
    }
}

/// An option, each as often as a mix has it.
pub(super) fn draw(mix: &[f64], random: &mut impl Rng) -> u8 {
    let mut left: f64 = random.random();
    let is_passed = |chance: &&f64| {
        left -= **chance;
        left >= 0.0
    };
    mix.iter().take_while(is_passed).count().min(mix.len() - 1) as u8
}

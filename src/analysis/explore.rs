//! Counting the boards of a game without chance, turn by turn.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::Serialize;

use super::grouped;
use super::turns::{Choice, Stepper, TurnEnds};
use crate::rules::Game;
use crate::rules::mechanism::{StateMachine, each_mechanism};

/// How many steps may be taken in all, for each position that may be held at once.
const STEPS_PER_POSITION: usize = 30;

/// What there is after each whole turn. A finished game is not carried on.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Exploration {
    /// How many different boards: what stands on each place, and what each side holds.
    pub boards: Vec<u64>,
    /// How many sequences of moves lead to them. None where they are past counting, as they are
    /// once a turn can go round in circles.
    pub sequences: Vec<Count>,
}

type Count = Option<u64>;

/// Positions, each with the number of sequences that lead to it.
type Layer<S> = IndexMap<S, Count, FxBuildHasher>;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExploreError {
    #[error(
        "Boards are counted only in a game without chance, and this one has throws or secrets. Use “solve” or “simulate”."
    )]
    HasChance,
    #[error(
        "Turn {turn} is past the limit of {} positions at once, or of {} steps in all.{}",
        grouped(*.limit as u64),
        grouped((STEPS_PER_POSITION * *.limit) as u64),
        if *.turn > 1 { format!(" Ask for no more than {}.", .turn - 1) } else { String::new() }
    )]
    TooLarge { turn: usize, limit: usize },
}

impl Exploration {
    /// Holding no more than `limit` positions at once.
    pub fn of(game: &Game, turns: usize, limit: usize) -> Result<Self, ExploreError> {
        let any = game.mechanism().ok_or(ExploreError::HasChance)?;
        let ends = TurnEnds::of(game);
        let counted = each_mechanism!(any, that lacks_chance, |own| {
            Self::count(Stepper::new(own, ends), turns, limit)
        });
        counted.unwrap_or(Err(ExploreError::HasChance))
    }

    fn count<M: StateMachine>(
        mut stepper: Stepper<'_, M>,
        turns: usize,
        limit: usize,
    ) -> Result<Self, ExploreError> {
        let (mechanism, mut found) = (stepper.mechanism, Self::default());
        let mut layer = Layer::from_iter([(mechanism.canonical(&mechanism.start()), Some(1))]);
        let mut steps = STEPS_PER_POSITION * limit;
        for turn in 1..=turns {
            layer = after_turn(&mut stepper, layer, limit, &mut steps)
                .ok_or(ExploreError::TooLarge { turn, limit })?;
            let boards: FxHashSet<_> = layer.keys().map(|it| mechanism.layout(it)).collect();
            found.boards.push(boards.len() as u64);
            found.sequences.push(layer.values().copied().fold(Some(0), sum));
        }
        Ok(found)
    }
}

fn sum(one: Count, other: Count) -> Count {
    one?.checked_add(other?)
}

/// The positions one whole turn on, unless they are past the limits. `steps` are those left.
fn after_turn<M: StateMachine>(
    stepper: &mut Stepper<'_, M>,
    mut within: Layer<M::State>,
    limit: usize,
    steps: &mut usize,
) -> Option<Layer<M::State>> {
    // Each position within the turn is listed once, so that a turn which cycles comes to an end.
    let (mut after, mut starts, mut leads) = (Layer::default(), vec![0], Vec::new());
    while let Some((&state, _)) = within.get_index(starts.len() - 1) {
        if let Some(choice) = Choice::at(stepper.mechanism, &state) {
            *steps = steps.checked_sub(choice.options.into())?;
            for option in 0..choice.options {
                let (state, has_ended) = stepper.take_canonical(choice, option);
                let entry = if has_ended { after.entry(state) } else { within.entry(state) };
                leads.push((entry.index() as u32, has_ended));
                entry.or_insert(Some(0));
            }
        }
        starts.push(leads.len());
        if within.len() + after.len() > limit {
            return None;
        }
    }

    // A position hands its sequences on when all that lead to it have done so.
    let from = |number: usize| {
        leads[starts[number]..starts[number + 1]].iter().map(|(to, ends)| (*to as usize, *ends))
    };
    let mut awaited = vec![0_u32; within.len()];
    leads.iter().filter(|(_, ends)| !ends).for_each(|(to, _)| awaited[*to as usize] += 1);
    let mut ready: Vec<_> = (0..within.len()).filter(|number| awaited[*number] == 0).collect();
    while let Some(number) = ready.pop() {
        for (to, has_ended) in from(number) {
            if has_ended {
                after[to] = sum(after[to], within[number]);
            } else {
                within[to] = sum(within[to], within[number]);
                awaited[to] -= 1;
                ready.extend((awaited[to] == 0).then_some(to));
            }
        }
    }
    let circling = (0..within.len()).filter(|number| awaited[*number] > 0);
    circling.flat_map(from).filter(|(_, ends)| *ends).for_each(|(to, _)| after[to] = None);
    Some(after)
}

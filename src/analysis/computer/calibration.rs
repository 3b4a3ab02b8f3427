//! Turning a mechanism's guess into an honest chance. A lead that is safe in one game is nothing in
//! another, so the computer plays the game against itself, and fits the guess to who won.

use super::model::{Model, chance_of};
use super::rollouts;
use crate::rules::chance::Streams;
use crate::rules::mechanism::{Next, StateMachine};

const MOST_GAMES: u64 = 600;
const NODES: u64 = 600_000;
/// One position in this many is kept. Those of one game say much the same.
const EVERY: usize = 5;
/// The scales that are tried are this far apart, from 0 up.
const STEP: f32 = 0.05;
const STEPS: u8 = 80;

/// The scale under which the chances were nearest the results, by least squares. With no finished
/// game to go by it is 0, and every side's chance is the same.
pub fn scale<M: StateMachine>(model: &Model<'_, M>) -> f32 {
    let (mechanism, streams, mut nodes) = (model.mechanism, Streams::new(0), 0);
    let sides = mechanism.sides();
    let mut results = Vec::new();
    for game in 0..MOST_GAMES {
        let (mut state, mut random, mut seen) =
            (mechanism.start(), streams.stream(game), Vec::new());
        let side = (game % u64::from(sides)) as u8;
        for steps in 0.. {
            if matches!(mechanism.next(&state), Next::Over(_)) {
                let result = model.glance(&state, side);
                results.extend(seen.into_iter().map(|worth| (worth, result)));
                break;
            } else if nodes > NODES {
                break;
            } else if steps % EVERY == 0 {
                seen.push(mechanism.worth(&state, side));
            }
            state = rollouts::step(model, &state, &mut random, &mut nodes);
        }
    }
    let error = |scale: f32| {
        let miss =
            |(worth, result): &(f32, f32)| f64::from(chance_of(scale * worth, sides) - result);
        results.iter().map(|it| miss(it).powi(2)).sum::<f64>()
    };
    let tried = (0..=STEPS).map(|step| f32::from(step) * STEP).map(|scale| (error(scale), scale));
    tried.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, scale)| scale)
}

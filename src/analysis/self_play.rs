//! The score between two computers, for a game without chance that is out of the solver's reach.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::computer::Computer;
use super::turns::Choice;
use super::{Estimate, Level};
use crate::rules::Game;
use crate::rules::chance::Streams;
use crate::rules::mechanism::{Ending, Next, StateMachine, each_mechanism};
use crate::rules::play::MOST_MOVES;

/// In this many choices at the start of a game, any option that looks nearly the best may be taken.
pub(super) const VARIED_CHOICES: usize = 10;

/// What some games of the computer against itself came to. No two of them are the same.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SelfPlay {
    /// At which both sides played.
    pub level: Level,
    pub seed: u64,
    pub games: u64,
    pub wins: [u64; 2],
    /// Among them, any game that was stopped at the limit on moves.
    pub draws: u64,
    /// The first side's share of the points, a draw being half a win.
    pub first_score: Estimate,
}

impl SelfPlay {
    pub const SEED: u64 = 1;

    /// Plays until it has this many different games, or has tried twice as many, or has searched
    /// `nodes`. The same arguments always give the same figures. None for a game with chance, or if
    /// no game was finished.
    pub fn of(game: &Game, level: Level, games: u64, nodes: u64) -> Option<Self> {
        let any = game.mechanism()?;
        let level = if level == Level::Perfect { Level::Strong } else { level };
        let (streams, mut spent) = (Streams::new(Self::SEED), 0);
        let (mut seen, mut wins) = (FxHashSet::default(), [0; 2]);
        for number in 0..games.saturating_mul(2) {
            if seen.len() as u64 == games {
                break;
            }
            let random = &mut streams.stream(number);
            let played = each_mechanism!(any, that lacks_chance, |own| {
                play(game, own, level, random, (&mut spent, nodes))
            })?;
            let Some((options, winner)) = played else { break };
            if let (true, Some(side)) = (seen.insert(options), winner) {
                wins[usize::from(side)] += 1;
            }
        }
        let games = seen.len() as u64;
        let draws = games - wins[0] - wins[1];
        let first_score = Estimate::share(wins[0] as f64 + draws as f64 / 2.0, games);
        (games > 0).then_some(Self { level, seed: Self::SEED, games, wins, draws, first_score })
    }
}

/// One game's options and its winner, unless the nodes run out.
fn play<M: StateMachine>(
    game: &Game,
    mechanism: &M,
    level: Level,
    random: &mut impl rand::Rng,
    (spent, most): (&mut u64, u64),
) -> Option<(Vec<u8>, Option<u8>)> {
    let (computer, mut state) = (Computer::new(game, mechanism, None), mechanism.start());
    let (mut taken, mut choices) = (Vec::new(), 0);
    while let Some(choice) = Choice::at(mechanism, &state).filter(|_| taken.len() < MOST_MOVES) {
        if *spent > most {
            return None;
        }
        let is_varied = choices < VARIED_CHOICES;
        choices += usize::from(choice.options > 1);
        *spent += choice.nodes();
        let option = computer.option(&state, level, is_varied, random, spent)?;
        mechanism.choose(&mut state, option, &mut ());
        taken.push(option);
    }
    let Next::Over(Ending::Won(side)) = mechanism.next(&state) else { return Some((taken, None)) };
    Some((taken, Some(side)))
}

//! The computer as a player. Its budgets are in nodes and not seconds, so that a seed repeats.

mod advice;
mod alpha_beta;
mod calibration;
mod expectimax;
mod level;
mod model;
mod rollouts;

use rand::Rng;

pub(crate) use advice::advise_within;
pub use advice::{Advice, advise};
use alpha_beta::{Search, UNIT};
pub use level::Level;
use model::Model;

use super::mixes::draw;
use super::solver::{Guidance, Solution};
use super::turns::{Choice, Stepper, TurnEnds, has_chance};
use crate::rules::Game;
use crate::rules::chance::Streams;
use crate::rules::mechanism::{Next, StateMachine, each_mechanism};
use crate::rules::play::{AnyPlay, Move, Play};

/// The computer's move: a throw, or one of the best choices. Without a solution, any choice.
///
/// Among equals it picks by the game's seed, so that it does not always guess the same heap.
pub fn computer_move(play: &Play<'_>, solution: Option<&Solution>) -> Move {
    let Next::Choose { options, .. } = play.next() else { return Move::Throw };
    let found = solution.and_then(|solution| solution.find(play.position().state()));
    let mut random = stream(play.seed(), play.steps().len());
    Move::Choose(one_of(found.map(|it| it.best_options()), options, &mut random))
}

/// The computer's move at a level, under any mechanism. Without a solution, `perfect` is `strong`.
pub fn choose(play: &dyn AnyPlay, level: Level, solution: Option<&Solution>) -> Move {
    let (game, steps) = (play.game(), play.step_count());
    // Anyone can read a game's seed, and so could work out what was hidden, or what will be guessed.
    let seed = if game.has_secrets() { rand::random() } else { play.seed() };
    let (state, mut random) = (play.state(steps), stream(seed, steps));
    let option = game.mechanism().and_then(|any| {
        each_mechanism!(any, |mechanism| {
            let computer = Computer::new(game, mechanism, solution);
            computer.option(state.downcast_ref()?, level, false, &mut random, &mut 0)
        })
    });
    option.map_or(Move::Throw, Move::Choose)
}

/// Throws take their streams from 0 upwards, and choices theirs from the other end.
fn stream(seed: u64, steps: usize) -> impl Rng {
    Streams::new(seed).stream(u64::MAX - steps as u64)
}

/// One of the best options, or if none is known, of all.
fn one_of(best: Option<Vec<u8>>, options: u8, random: &mut impl Rng) -> u8 {
    match best.filter(|best| !best.is_empty()) {
        Some(best) => best[Streams::below(random, best.len() as u64) as usize],
        None => Streams::below(random, options.into()) as u8,
    }
}

pub(super) struct Computer<'a, M> {
    model: Model<'a, M>,
    solution: Option<&'a Solution>,
    game: &'a Game,
    /// Whether the game has secrets, so that it draws its choices from the solution's mixes.
    pub must_mix: bool,
}

impl<'a, M: StateMachine> Computer<'a, M> {
    pub fn new(game: &'a Game, mechanism: &'a M, solution: Option<&'a Solution>) -> Self {
        let must_mix = game.has_secrets();
        Self { model: Model::new(game, mechanism), solution, game, must_mix }
    }

    /// The option that it takes, if a choice is due. `nodes` counts what it searches. If play
    /// `is_varied`, then in a game without chance it may take any option that looks nearly the best.
    pub fn option(
        &self,
        state: &M::State,
        level: Level,
        is_varied: bool,
        random: &mut impl Rng,
        nodes: &mut u64,
    ) -> Option<u8> {
        // From here on it has only what anyone may see.
        let state = &self.model.mechanism.veiled(state);
        let choice = Choice::at(self.model.mechanism, state)?;
        let is_careless = level == Level::Easy && Streams::below(random, 3) == 0;
        if level == Level::Random || is_careless || choice.options == 1 {
            return Some(one_of(None, choice.options, random));
        }
        let solution = self.solution.filter(|_| level.goes_by_solution(self.game));
        if self.must_mix {
            return Some(match solution.and_then(|solution| solution.mix(state)) {
                Some(mix) => draw(mix, random),
                None => one_of(None, choice.options, random),
            });
        }
        let guidance = solution.and_then(|solution| solution.guidance(state));
        let found = solution.filter(|_| guidance.is_none()).and_then(|it| it.find(state));
        let best = if found.is_some() || !self.game.ruleset().definition().has_diagram {
            found.map(|it| it.best_options()).or(guidance.map(|it| it.options))
        } else if has_chance(self.game) {
            let values = self.model.search(choice, level.nodes(self.game), random, nodes);
            let most = values.iter().copied().fold(0.0, f32::max);
            Some((0..choice.options).filter(|it| values[usize::from(*it)] >= most).collect())
        } else {
            self.search(choice, level, is_varied, guidance, random, nodes)
        };
        Some(one_of(best, choice.options, random))
    }

    /// The best options in a game without chance. It keeps to those that a proof vouches for, unless
    /// it sees a win that the proof lacks, or a quicker one.
    fn search(
        &self,
        choice: Choice<'_, M::State>,
        level: Level,
        is_varied: bool,
        proved: Option<Guidance>,
        random: &mut impl Rng,
        nodes: &mut u64,
    ) -> Option<Vec<u8>> {
        let wins_in = proved.as_ref().and_then(|proved| proved.wins_in);
        // A little is added at random to each option's score, so that games differ by their seeds.
        let spread = if is_varied { UNIT / 2 } else { UNIT / 500 };
        let options =
            (0..choice.options).map(|it| (it, Streams::below(random, spread as u64) as i32));
        let shorter = wins_in.map_or(u8::MAX, |turns| turns.saturating_sub(1).min(255) as u8);
        let depth = if level == Level::Easy { 1 } else { shorter };

        let stepper = Stepper::new(self.model.mechanism, TurnEnds::of(self.game));
        let mut search = Search::new(stepper, level.nodes(self.game));
        let (option, score) = search.best(choice, options, depth)?;
        *nodes += search.nodes();
        let is_quicker = score.wins_in().is_some_and(|it| wins_in.is_none_or(|most| it < most));
        let vouched = proved.map(|it| it.options).filter(|it| !is_quicker && !it.contains(&option));
        Some(vouched.unwrap_or_else(|| vec![option]))
    }
}

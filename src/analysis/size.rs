//! Telling at once that a game is too large to solve, and finding a form of it that is not.

use rustc_hash::FxHashSet;

use super::graph::Graph;
use super::{AnalysisError, Limits, has_chance};
use crate::rules::chance::Streams;
use crate::rules::mechanism::{Next, StateMachine, each_mechanism};
use crate::rules::{Game, Range, Setting, Value};
use crate::sorting::Arrange;

/// How many times too high a mechanism's estimate of its positions may be: with chance, and without,
/// where it cannot tell which arrangements play will reach.
const DOUBT: [f64; 2] = [2.0, 10_000.0];
/// How many settings a smaller game may change, and how many changes are tried for each.
const MOST_CHANGES: usize = 3;
const MOST_TRIED: usize = 24;

/// Whether a mechanism's estimate of the positions from a state is well over a limit.
pub(super) fn is_plainly_over<M: StateMachine>(
    game: &Game,
    mechanism: &M,
    from: &M::State,
    limit: usize,
) -> bool {
    let doubt = DOUBT[usize::from(!has_chance(game))];
    mechanism.positions(from).is_some_and(|positions| positions > doubt * limit as f64)
}

/// Whether random games without chance meet too seldom for their positions to be within a limit.
/// Among `limit` positions, at least one pair of games in `limit` should be at the same one.
pub(super) fn seems_over<M: StateMachine>(mechanism: &M, from: &M::State, limit: usize) -> bool {
    const MOST_STEPS: usize = 48;
    const MOST_GAMES: usize = 40_000;
    /// With fewer meetings to expect, a quarter as many could be luck.
    const FEWEST_EXPECTED: usize = 16;
    let mut random = Streams::new(0).stream(0);
    let mut games = vec![*from; (8 * limit.isqrt()).min(MOST_GAMES)];
    for step in 1..=MOST_STEPS {
        games.retain_mut(|state| {
            *state = mechanism.canonical(state);
            let Next::Choose { options, .. } = mechanism.next(state) else { return false };
            mechanism.choose(state, Streams::below(&mut random, options.into()) as u8, &mut ());
            true
        });
        let expected = games.len().pow(2) / 2 / limit.max(1);
        if expected < FEWEST_EXPECTED {
            break;
        } else if step % 4 == 0 {
            let different: FxHashSet<_> = games.iter().map(|it| mechanism.canonical(it)).collect();
            if games.len() - different.len() < expected / 4 {
                return true;
            }
        }
    }
    false
}

impl AnalysisError {
    /// Whether the game can be played, and only the solver cannot take it.
    pub(crate) fn is_beyond_solver(&self) -> bool {
        matches!(self, Self::TooLarge(_) | Self::TooManySides(_) | Self::TooSlow(_))
    }
}

/// Some settings to change, with their values, after which a game should be within a limit on
/// positions. It is as large a game as the fewest changes allow.
pub fn smaller(game: &Game, limit: usize) -> Option<Vec<(String, String)>> {
    let (mut game, mut changes) = (game.clone(), Vec::new());
    for _ in 0..MOST_CHANGES {
        let now = size(&game)?;
        let open = game.ruleset().settings.iter().flat_map(|setting| {
            values(&game, setting).into_iter().map(|value| (setting.name.clone(), value))
        });
        let tried = open.take(MOST_TRIED).filter_map(|(name, value)| {
            let varied = game.varied(&name, &value).ok()?;
            Some((size(&varied).filter(|size| *size < now)?, varied, (name, value)))
        });
        let mut tried: Vec<_> = tried.collect();
        tried.arrange_by(|a, b| a.0.total_cmp(&b.0));
        // Without chance the estimate is too rough for a promise, so the smallest game is listed.
        let fitting = if has_chance(&game) {
            tried.iter().rposition(|(size, ..)| *size <= limit as f64)
        } else {
            let positions = limit.min(Limits::REQUEST.positions);
            let limits = &mut Limits { positions, ..Limits::REQUEST };
            Graph::explore(&tried.first()?.1, None, limits).ok().map(|_| 0)
        };
        let (_, varied, change) = tried.into_iter().nth(fitting.unwrap_or(0))?;
        changes.push(change);
        if fitting.is_some() {
            return Some(changes);
        }
        game = varied;
    }
    None
}

/// The estimate of its positions. Any game of more than two sides counts as larger than any of two.
fn size(game: &Game) -> Option<f64> {
    let positions = each_mechanism!(game.mechanism()?, |own| own.positions(&own.start()))?;
    Some(if game.sides() > 2 { positions * 1e100 } else { positions })
}

/// A question's answers, or the lowest few of a number's values.
fn values(game: &Game, setting: &Setting) -> Vec<String> {
    match (&setting.range, game.settings().get(&setting.name)) {
        (Range::Numbers { min, step, .. }, Some(Value::Number(now))) => {
            (*min..*now).step_by((*step).max(1) as usize).take(4).map(|it| it.to_string()).collect()
        }
        _ => setting.answers().iter().map(|answer| answer.value.clone()).collect(),
    }
}

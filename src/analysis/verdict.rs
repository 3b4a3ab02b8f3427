//! How a game without chance ends under best play.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Limits, Odds, Policy, Solution, grouped};
use crate::rules::Game;
use crate::rules::mechanism::{StateMachine, each_mechanism};
use crate::words::counted;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BestPlay {
    /// The side that plays first wins.
    First,
    Second,
    /// Neither can force a win. Play may go on for ever.
    Draw,
    OutOfReach,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[schema(as = SolvingMethod)]
pub enum Method {
    /// Every position was solved, backwards from the ends.
    Backward,
    /// A search proved the result, and left aside the positions that do not bear on it.
    Search,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Verdict {
    pub result: BestPlay,
    /// None if the game is out of reach.
    pub method: Option<Method>,
    /// Both sides' whole turns to the end, if the winner hurries and the loser holds out.
    pub turns: Option<u32>,
    /// How many positions the result rests on. Out of reach, the limit.
    pub positions: usize,
}

impl Verdict {
    /// For a game without chance. This can take a while.
    pub fn of(game: &Game, limits: &mut Limits) -> Self {
        let solution = Solution::new(game, Policy::Best, limits);
        Self::from_solution(solution.as_ref().ok(), limits)
    }

    /// That of a solve under best play which was made within these limits, or which failed.
    pub fn from_solution(solution: Option<&Solution>, limits: &Limits) -> Self {
        let (result, positions) = (BestPlay::OutOfReach, limits.positions);
        let unknown = Self { result, method: None, turns: None, positions };
        solution.and_then(Solution::verdict).unwrap_or(unknown)
    }

    pub(super) fn new(odds: Odds, method: Method, positions: usize) -> Self {
        let (result, turns) = BestPlay::of(odds);
        Self { result, method: Some(method), turns, positions }
    }

    /// "a win for the second player in 4 turns", "a draw" or "out of reach".
    pub fn in_words(&self, game: &Game) -> String {
        self.result.in_words(self.turns, game)
    }

    /// A sentence on how it was found, or why it was not.
    pub fn grounds(&self) -> String {
        let positions = grouped(self.positions as u64);
        match self.method {
            Some(Method::Backward) => {
                format!("It was solved backwards from the ends of all its {positions} positions.")
            }
            Some(Method::Search) => format!("It was proved by a search of {positions} positions."),
            None => format!(
                "Its positions are past the limit of {positions}, and a search proved no result."
            ),
        }
    }
}

impl BestPlay {
    /// The result that certain odds stand for, and the turns to a win.
    pub(super) fn of(odds: Odds) -> (Self, Option<u32>) {
        match odds.wins.map(|chance| chance > 0.5) {
            [true, _] => (Self::First, Some(odds.mean_throws as u32)),
            [_, true] => (Self::Second, Some(odds.mean_throws as u32)),
            _ => (Self::Draw, None),
        }
    }

    pub fn winner(self) -> Option<u8> {
        [Self::First, Self::Second].into_iter().zip(0..).find(|it| it.0 == self).map(|it| it.1)
    }

    pub(super) fn in_words(self, turns: Option<u32>, game: &Game) -> String {
        let Some(side) = self.winner() else {
            return if self == Self::Draw { "a draw" } else { "out of reach" }.to_owned();
        };
        let party = game.mechanism().and_then(|any| each_mechanism!(any, |own| own.party(side)));
        let party = party.map(|party| format!(" ({party})")).unwrap_or_default();
        let when = match turns {
            None | Some(0) => String::new(),
            Some(turns) => format!(" in {}", counted(turns, "turn")),
        };
        format!("a win for the {} player{party}{when}", ["first", "second"][usize::from(side)])
    }
}

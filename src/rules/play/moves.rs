//! Moves, and how a link writes them.

use std::fmt;
use std::str::FromStr;

use crate::rules::chance::Fall;

/// The most moves that a played game may have.
pub const MOST_MOVES: usize = 4000;

/// Something that a player does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// A throw that the seed decides.
    Throw,
    /// A throw of real lots, or what happened in a real game.
    Enter(Fall),
    Choose(u8),
}

/// Moves in order. `t12f5c1t` is twelve throws, fall 5 entered, option 1 chosen, and a throw.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Moves(pub Vec<Move>);

/// Moves cannot be read, or cannot be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error(
        "The moves in this link cannot be read at “{0}”. The link may have been cut or changed."
    )]
    Unreadable(String),
    #[error(
        "Move {number} in this link cannot be made: {cause}. The link may have been cut or changed."
    )]
    Illegal { number: usize, cause: &'static str },
    #[error("A game can have at most {MOST_MOVES} moves. Start one with settings that end sooner.")]
    TooMany,
}

impl MoveError {
    pub(super) fn unreadable(rest: &str) -> Self {
        Self::Unreadable(rest.chars().take(12).collect())
    }
}

impl FromStr for Moves {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let mut moves = Vec::new();
        let mut rest = text;
        while let Some(letter) = rest.chars().next() {
            let tail = &rest[letter.len_utf8()..];
            let (digits, after) =
                tail.split_at(tail.bytes().take_while(u8::is_ascii_digit).count());
            let (made, times) = match letter {
                't' if digits.is_empty() => (Some(Move::Throw), 1),
                't' => (Some(Move::Throw), digits.parse().unwrap_or(usize::MAX)),
                'f' => (digits.parse().ok().map(|fall| Move::Enter(Fall(fall))), 1),
                'c' => (digits.parse().ok().map(Move::Choose), 1),
                _ => (None, 1),
            };
            if times > MOST_MOVES - moves.len() {
                return Err(MoveError::TooMany);
            }
            let made = made.ok_or_else(|| MoveError::unreadable(rest))?;
            moves.extend(std::iter::repeat_n(made, times));
            rest = after;
        }
        Ok(Self(moves))
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for run in self.0.chunk_by(|a, b| (a, b) == (&Move::Throw, &Move::Throw)) {
            run[0].fmt(out)?;
            if run.len() > 1 {
                run.len().fmt(out)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Throw => out.write_str("t"),
            Self::Enter(Fall(fall)) => write!(out, "f{fall}"),
            Self::Choose(option) => write!(out, "c{option}"),
        }
    }
}

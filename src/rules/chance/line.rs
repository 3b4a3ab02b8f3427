//! Count lines: which falls they claim, and what they give.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Fall, Kinds, Lots};
use crate::rules::ruleset::Extension;
use crate::rules::{Basis, Condition, Settings};

/// What a fall comes to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(8))]
pub struct Count {
    pub points: u16,
    /// Whether it earns another throw.
    pub again: bool,
    pub effect: Effect,
    /// On a field, where either side may be the one to act, the side that did.
    pub by: u8,
}

/// What a count does, beyond giving its points to the thrower.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    ToSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    #[default]
    None,
    /// It counts the game.
    Game,
    /// Its points go to the next side.
    ToOpponent,
    /// The game ends without a result.
    CallOff,
    /// The thrower makes an attempt.
    ThrowerAttempts,
    /// The next side makes an attempt.
    OpponentAttempts,
    /// Both make one, and are counted together.
    BothAttempt,
    /// Each side loses a player.
    Retire,
}

impl Effect {
    pub fn leads_to_attempt(self) -> bool {
        matches!(self, Self::ThrowerAttempts | Self::OpponentAttempts | Self::BothAttempt)
    }
}

/// A line of the source's count table, or a ruling of ours on it.
#[derive(Debug, Clone)]
pub struct Line {
    pub text: String,
    /// A ruling takes precedence over the table, and is left out of its audit.
    pub ruling: bool,
    pub matches: Matches,
    pub when: Condition,
    pub count: Count,
    /// Whether the values of the sides that show are added to its points.
    pub sum: bool,
    /// The sentence in which play tells it, if not the usual one.
    pub tell: Option<String>,
    pub basis: Basis,
    /// Where it stands in the file.
    pub line: usize,
}

/// The falls that a line claims.
#[derive(Debug, Clone, PartialEq)]
pub enum Matches {
    /// Those that meet every clause of any one of the patterns.
    Patterns(Vec<Vec<Clause>>),
    /// Those that no line of the table claims.
    Unlisted,
    Outcome(usize),
}

/// How many of certain lots must show a certain side.
#[derive(Debug, Clone, PartialEq)]
pub struct Clause {
    /// Each lot that counts, with the side that it must show.
    pub showing: Vec<(usize, usize)>,
    pub numbers: Vec<usize>,
}

/// Falls that the same lines claim.
#[derive(Debug, Clone)]
pub struct Claim {
    pub lines: Vec<usize>,
    /// The first such fall.
    pub example: Fall,
}

/// Which lines claim each fall. No setting changes this, so it is worked out once.
#[derive(Debug, Clone, Default)]
pub struct Claims {
    pub distinct: Vec<Claim>,
    of_fall: Vec<u32>,
    /// Every field of [`Ruleset`](crate::rules::Ruleset) is public, so it cannot gain one without
    /// breaking callers. This is its only opaque part, and carries them for it.
    pub(in crate::rules) extension: Extension,
}

impl Claims {
    pub fn new(lots: &Lots, outcomes: usize, lines: &[Line]) -> Self {
        let kinds =
            if lots.is_empty() { Kinds::distinct(outcomes as u32) } else { Kinds::of(lots) };
        let (mut claims, mut of_kind) = (Self::default(), Vec::new());
        let mut numbers = FxHashMap::default();
        let (mut faces, mut claiming) = (Vec::new(), Vec::new());
        for (fall, _) in kinds.each {
            faces.clear();
            faces.extend(lots.faces(fall));
            claiming.clear();
            for (index, line) in lines.iter().enumerate() {
                let listed = || claiming.first().is_some_and(|first: &usize| !lines[*first].ruling);
                let met = |clause: &Clause| {
                    let shown = clause.showing.iter().filter(|(lot, face)| faces[*lot] == *face);
                    clause.numbers.contains(&shown.count())
                };
                let claimed = match &line.matches {
                    Matches::Patterns(patterns) => patterns.iter().any(|all| all.iter().all(met)),
                    Matches::Unlisted => !listed(),
                    Matches::Outcome(outcome) => *outcome == fall.0 as usize,
                };
                claiming.extend(claimed.then_some(index));
            }
            let number = numbers.get(&claiming).copied().unwrap_or_else(|| {
                claims.distinct.push(Claim { lines: claiming.clone(), example: fall });
                *numbers.entry(claiming.clone()).or_insert(claims.distinct.len() as u32 - 1)
            });
            of_kind.push(number);
        }
        claims.of_fall = kinds.of_fall.iter().map(|kind| of_kind[*kind as usize]).collect();
        claims
    }

    /// The place in `distinct` of a fall's claim.
    pub fn number(&self, fall: Fall) -> Option<usize> {
        self.of_fall.get(fall.0 as usize).map(|number| *number as usize)
    }

    pub fn falls(&self) -> u32 {
        self.of_fall.len() as u32
    }
}

impl Claim {
    /// The lines of the source's own table among those that claim the falls.
    pub fn listed<'a>(&'a self, lines: &'a [Line]) -> impl Iterator<Item = usize> + Clone {
        self.lines.iter().copied().filter(|line| !lines[*line].ruling)
    }

    /// The line that counts the falls: the first ruling in force, or else the table if it agrees
    /// with itself.
    pub fn decide(&self, lines: &[Line], settings: &Settings) -> Option<usize> {
        let in_force = |line: &usize| lines[*line].ruling && settings.holds(&lines[*line].when);
        self.lines.iter().copied().find(in_force).or_else(|| {
            let gives = |line: usize| (lines[line].count, lines[line].sum);
            let first = self.listed(lines).next()?;
            self.listed(lines).all(|line| gives(line) == gives(first)).then_some(first)
        })
    }
}

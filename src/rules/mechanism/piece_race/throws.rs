//! What a race's rules say of throws: how they are spent, and which of them do more or less.

use serde::Deserialize;

use super::table::{BONUS, SPEND, STAND_INS, THIRD_THROW, THROWS};
use crate::rules::chance::Face;
use crate::rules::mechanism::Provisions;
use crate::rules::mechanism::provisions::Given;

/// The most places that one throw may move a piece.
pub const FURTHEST: u8 = 63;

/// What one throw counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "i64")]
pub struct Points(pub u8);

impl TryFrom<i64> for Points {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let points = u8::try_from(number).ok().filter(|it| (1..=FURTHEST).contains(it));
        points.map(Self).ok_or(format!("a throw counts from 1 to {FURTHEST}, and not {number}"))
    }
}

/// Some of the numbers that a throw may count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Points>")]
pub struct Counts(u64);

impl From<Vec<Points>> for Counts {
    fn from(list: Vec<Points>) -> Self {
        Self::of(list.into_iter().map(|Points(points)| points.into()))
    }
}

impl Counts {
    pub const ANY: Self = Self(u64::MAX);

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    fn of(points: impl IntoIterator<Item = u64>) -> Self {
        Self(points.into_iter().fold(0, |all, points| all | 1 << points))
    }

    pub fn each(self) -> impl Iterator<Item = u8> {
        (1..=FURTHEST).filter(move |points| self.has(*points))
    }

    /// A complaint if none of these is among the numbers that can be thrown.
    pub fn among(self, possible: Self) -> Result<(), String> {
        let is_idle = self != Self::default() && self.and(possible) == Self::default();
        if is_idle { Err("lists only throws that the lots cannot give".to_owned()) } else { Ok(()) }
    }

    #[inline]
    pub fn has(self, points: u8) -> bool {
        self.0 >> points & 1 == 1
    }
}

#[derive(Debug, Clone)]
pub struct Throwing {
    pub spend: Spend,
    /// How many throws a turn has before any is earned.
    pub in_a_turn: u8,
    pub bonus: Option<Bonus>,
    pub third: Option<ThirdThrow>,
    pub stand_ins: Vec<Given<StandIn>>,
    /// Every number that a throw or a bonus can count, and perhaps some that a sum cannot come to.
    pub possible: Counts,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spend {
    #[default]
    AsThrown,
    /// Every throw that is due is made first, and they are then moved in any order.
    Saved,
}

/// A further move, apart from the throw that brings it.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    pub after: Counts,
    pub points: Points,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThirdThrow {
    /// The counts of which any three make a run. With none, it is three of one number.
    pub of: Option<Counts>,
    pub cancels: Cancels,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cancels {
    Itself,
    All,
}

/// A throw that may be moved as another number, for one purpose.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandIn {
    pub throw: Points,
    #[serde(rename = "as")]
    pub serves_as: Points,
    pub to: Purpose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    Capture,
    Finish,
}

impl Throwing {
    pub fn new(provisions: &mut Provisions<'_>) -> Self {
        const MOST_STAND_INS: usize = 16;
        let mut own = Self {
            spend: provisions.or_default(SPEND),
            in_a_turn: provisions.optional_number(THROWS, 1..=4).unwrap_or(1) as u8,
            bonus: provisions.optional(BONUS),
            third: provisions.optional(THIRD_THROW),
            stand_ins: provisions.each(STAND_INS),
            possible: possible_counts(provisions),
        };
        if own.third.is_some_and(|it| it.cancels == Cancels::All) && own.spend != Spend::Saved {
            provisions.fault(THIRD_THROW, "can cancel all three only if throws are saved");
        }
        if own.stand_ins.len() > MOST_STAND_INS {
            provisions.fault(STAND_INS, format!("can have at most {MOST_STAND_INS} items"));
        }
        own.possible.0 |= own.bonus.map_or(0, |bonus| 1 << bonus.points.0);
        own
    }
}

fn possible_counts(provisions: &mut Provisions<'_>) -> Counts {
    let (ruleset, settings) = (provisions.ruleset, provisions.settings);
    let highest = |face: &Face| settings.numbers(face.value.as_ref()?).iter().copied().max();
    let lots = ruleset.lots.each().filter_map(|lot| lot.faces.iter().filter_map(highest).max());
    let sum: u64 = lots.map(u64::from).sum();
    let mut possible = Vec::new();
    for line in &ruleset.lines {
        let least = u64::from(line.count.points);
        let most = least + if line.sum { sum } else { 0 };
        if most > FURTHEST.into() {
            provisions.fault_at(line.line, format!("a piece can move at most {FURTHEST} places"));
        }
        possible.extend(least..=most.min(FURTHEST.into()));
    }
    Counts::of(possible)
}

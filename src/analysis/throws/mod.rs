//! The throw calculator: exact chances of counts, and what they add up to.

mod reach;

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;
use serde::Serialize;
use utoipa::ToSchema;

pub use reach::{MOST_REACH, MOST_TURNS, Reach};

use super::Fraction;
use crate::rules::Game;
use crate::rules::chance::{Audit, Count, Effect, Fall, FallKind, Points, Stage, Table};
use crate::rules::mechanism::{StateMachine, each_mechanism};
use crate::sorting::Arrange;

/// What to calculate besides the table.
#[derive(Debug, Clone, Copy)]
pub struct Wanted {
    /// The points to reach, from 1 to [`MOST_REACH`].
    pub reach: u16,
    /// The turns to reach them in, from 1 to [`MOST_TURNS`].
    pub turns: u16,
    /// Whose throw it is, where sides have their own weights.
    pub side: u8,
}

impl Default for Wanted {
    fn default() -> Self {
        Self { reach: 10, turns: 5, side: 0 }
    }
}

/// Everything that follows from a game's chance alone.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Throws {
    /// Every count that can come up, 0 included. Empty where the evidence gives no counts.
    pub counts: Vec<CountChance>,
    /// Leaving out what counts the game. Where a throw leads to attempts, it is per attempt.
    pub mean_per_throw: Option<Fraction>,
    /// With extra throws. Absent if every throw earns another.
    pub mean_per_turn: Option<Fraction>,
    /// Absent if a count is below zero.
    pub reach: Option<Reach>,
    /// Whether a throw only leads to attempts. The counts, and the turns of `reach`, are then attempts.
    pub by_attempt: bool,
    /// Each outcome of a game of skill; or each kind of fall, where there are no counts.
    pub falls: Vec<FallChance>,
    /// Whether the chances come from weights that no source gives.
    pub assumed_weights: bool,
    /// Whether some lot has a third way to land, whose chance no source gives.
    pub assumed_sides: bool,
    pub audit: Audit,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct CountChance {
    /// JSON has the number. In Rust, [`CountChance::value`] reads one that is a half or below zero.
    #[serde(serialize_with = "Points::serialize_packed")]
    #[schema(value_type = f64)]
    pub points: u16,
    pub again: bool,
    pub effect: Effect,
    pub label: String,
    pub probability: Fraction,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct FallChance {
    pub fall: Fall,
    pub description: String,
    pub stage: Stage,
    pub probability: Fraction,
}

/// One side's counts with their weights, and the sum of those.
pub(super) struct Weights {
    counts: Vec<(Count, BigUint)>,
    total: BigUint,
    /// How many throws a turn has before any is earned.
    in_a_turn: u8,
}

impl Weights {
    /// None where the evidence gives no counts, or the side never acts.
    pub(super) fn of(game: &Game, side: u8) -> Option<Self> {
        let chance = game.chance();
        let table = chance.tables().get(chance.table_number(chance.last_stage(), side))?;
        let mut own = BTreeMap::<Count, BigUint>::new();
        for (count, weight) in with_strikes(game, table) {
            if is_by(game, count, side) {
                *own.entry(Count { by: 0, ..count }).or_default() += weight;
            }
        }
        let counts: Vec<_> = own.into_iter().collect();
        let total: BigUint = counts.iter().map(|(_, weight)| weight).sum();
        let in_a_turn =
            game.mechanism().map_or(1, |any| each_mechanism!(any, |own| own.throws_in_a_turn()));
        (!game.ruleset().lines.is_empty() && !total.is_zero()).then_some(Self {
            counts,
            total,
            in_a_turn,
        })
    }

    fn sum(&self, of: impl Fn(&Count) -> u16) -> BigUint {
        self.counts.iter().map(|(count, weight)| weight * of(count)).sum()
    }

    /// The thrower's own points in halves, each count's by its weight.
    fn halves(&self) -> BigInt {
        let each = self.counts.iter();
        each.map(|(count, weight)| BigInt::from(weight.clone()) * own_points(count).halves()).sum()
    }

    pub(super) fn mean_per_throw(&self) -> Fraction {
        Fraction::signed(self.halves(), &self.total * 2_u8)
    }

    fn mean_per_turn(&self) -> Option<Fraction> {
        let ending = self.sum(|count| u16::from(!count.again));
        (!ending.is_zero()).then(|| Fraction::signed(self.halves() * self.in_a_turn, ending * 2_u8))
    }
}

/// A table's counts. A fall after which lots are thrown at the others counts what comes of that,
/// however often it must be tried.
fn with_strikes(game: &Game, table: &Table) -> Vec<(Count, BigUint)> {
    let parted = |table: &Table| -> (Vec<_>, Vec<_>) {
        table.counts.iter().cloned().partition(|(count, _)| count.effect.leads_to_attempt())
    };
    let weight = |counts: &[(Count, BigUint)]| counts.iter().map(|it| &it.1).sum::<BigUint>();
    let (leading, direct) = parted(table);
    if leading.is_empty() || game.ruleset().lots.is_empty() {
        return table.counts.clone();
    }
    let results = parted(game.chance().table(Stage::Attempt, 0)).1;
    let (leading, whole) = (weight(&leading), weight(&results));
    let direct = direct.into_iter().map(|(count, it)| (count, it * &whole));
    direct.chain(results.into_iter().map(|(count, it)| (count, it * &leading))).collect()
}

/// A contested throw has one table for what both sides do.
fn is_by(game: &Game, count: Count, side: u8) -> bool {
    !game.ruleset().definition().contested || count.by == side
}

fn own_points(count: &Count) -> Points {
    if count.effect == Effect::None { count.value() } else { Points::ZERO }
}

impl Throws {
    /// What `reach` counts its turns in.
    pub fn turn(&self) -> &'static str {
        if self.by_attempt { "attempt" } else { "turn" }
    }

    /// What a reader must know of the figures for a turn, where it is more than one run of counts.
    pub(crate) fn note_on_turns(game: &Game) -> Option<String> {
        let (throws, beyond) =
            each_mechanism!(game.mechanism()?, |own| (own.throws_in_a_turn(), own.beyond_counts()));
        let noun = &game.ruleset().terms.throw[1];
        let several = (throws > 1).then(|| format!("A turn has {throws} {noun}."));
        let left_out = beyond.split_last().map(|(last, others)| {
            let and = if others.is_empty() { "" } else { " and " };
            let all = format!("{}{and}{last}", others.join(", "));
            format!("The figures for turns go by the counts alone, and leave out {all}.")
        });
        several.into_iter().chain(left_out).reduce(|first, second| format!("{first} {second}"))
    }

    pub fn of(game: &Game, wanted: Wanted) -> Self {
        let weights = Weights::of(game, wanted.side);
        let counted = !game.ruleset().lines.is_empty();
        Self {
            counts: CountChance::all(game, wanted.side),
            mean_per_throw: weights.as_ref().map(Weights::mean_per_throw),
            mean_per_turn: weights.as_ref().and_then(Weights::mean_per_turn),
            reach: weights.as_ref().and_then(|weights| Reach::of(weights, wanted)),
            falls: if counted { outcomes(game, wanted.side) } else { kinds_of_fall(game) },
            by_attempt: game.chance().last_stage() == Stage::Attempt,
            assumed_weights: game.ruleset().has_weights(),
            assumed_sides: game.ruleset().lots.have_rare_sides(),
            audit: Audit::of(game),
        }
    }
}

impl CountChance {
    /// Every count that a side can make. None where the evidence gives no counts.
    pub fn all(game: &Game, side: u8) -> Vec<Self> {
        let Some(Weights { counts, total, .. }) = Weights::of(game, side) else {
            return Vec::new();
        };
        let one = |(count, weight): (Count, BigUint)| Self {
            points: count.points,
            again: count.again,
            effect: count.effect,
            label: game.count_label(count),
            probability: Fraction::new(weight, total.clone()),
        };
        let mut all: Vec<_> = counts.into_iter().map(one).collect();
        all.arrange_by_key(|count| (count.effect, count.value()));
        all
    }

    pub fn value(&self) -> Points {
        Points::unpacked(self.points)
    }

    /// The count as a chart labels it, with + for another throw.
    pub fn brief(&self) -> String {
        match (self.effect, self.again) {
            (Effect::None, true) => format!("{}+", self.value()),
            (Effect::None, false) => self.value().to_string(),
            (Effect::Game, _) => "win".to_owned(),
            _ => "–".to_owned(),
        }
    }
}

impl FallChance {
    /// The chance of one fall of a game's lots.
    pub fn of(game: &Game, fall: Fall) -> Option<Self> {
        let (lots, table) = (&game.ruleset().lots, game.chance().tables().first()?);
        let probability =
            Fraction::new(table.weight(fall).filter(|_| !lots.is_empty())?, table.total.clone());
        Some(Self { fall, description: lots.describe(fall), stage: Stage::Opening, probability })
    }
}

fn kinds_of_fall(game: &Game) -> Vec<FallChance> {
    let lots = &game.ruleset().lots;
    let Some(table) = game.chance().tables().first() else { return Vec::new() };
    let mut weights = BTreeMap::<u32, BigUint>::new();
    for fall in (0..lots.falls()).map(Fall) {
        *weights.entry(lots.kind(fall).0).or_default() += table.weight(fall).unwrap_or_default();
    }
    let chance = |FallKind { example: fall, description, .. }| {
        let weight = weights.remove(&fall.0).unwrap_or_default();
        let probability = Fraction::new(weight, table.total.clone());
        FallChance { fall, description, stage: Stage::Opening, probability }
    };
    FallKind::all(game).into_iter().map(chance).collect()
}

fn outcomes(game: &Game, side: u8) -> Vec<FallChance> {
    let mut all = Vec::new();
    for &stage in &[Stage::Opening, Stage::Attempt][..=game.chance().last_stage() as usize] {
        let mut own = game.chance().table(stage, side).outcomes();
        own.retain(|(fall, _)| is_by(game, game.count(*fall).0, side));
        let total = own.iter().map(|(_, weight)| weight).sum::<u64>().max(1);
        all.extend(own.into_iter().map(|(fall, weight)| FallChance {
            fall,
            description: game.describe(fall),
            stage,
            probability: Fraction::new(weight.into(), total.into()),
        }));
    }
    all
}

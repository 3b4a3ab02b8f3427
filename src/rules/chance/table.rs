//! A ruleset's chance under its settings, as whole-number weights over one denominator.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_rational::Ratio;
use num_traits::ToPrimitive;
use rand::Rng;

use super::random::pick;
use super::{Count, Face, Fall, Kinds, LotGroup, Lots, Stage};
use crate::rules::{Fault, Ruleset, Settings};

/// The most points that one fall may count.
pub const MOST_POINTS: u32 = 10_000;

/// What every fall counts, and a table for each stage and side.
#[derive(Debug, Clone)]
pub struct Chance {
    /// The line that decides each of the ruleset's claims. None only where there is no table.
    deciding: Vec<Option<usize>>,
    /// What each side of each lot adds to a sum.
    values: Vec<Vec<u32>>,
    tables: Vec<Table>,
    /// How many tables each stage has: one for all sides, or one for each.
    per_stage: usize,
}

/// How likely each count of one throw is.
#[derive(Debug, Clone)]
pub struct Table {
    weighting: Weighting,
    /// Each count that can come up with its weight, the lowest count first.
    pub counts: Vec<(Count, BigUint)>,
    /// The sum of the weights.
    pub total: BigUint,
}

#[derive(Debug, Clone)]
enum Weighting {
    /// The weight of each side of each lot.
    Lots(Vec<Vec<u64>>),
    /// The outcomes that may be entered, and the weight of each.
    Outcomes(Vec<Fall>, Vec<u64>),
}

impl Chance {
    pub(crate) fn new(ruleset: &Ruleset, settings: &Settings, sides: u8) -> Result<Self, Fault> {
        let deciding = ruleset.claims.distinct.iter().map(|c| c.decide(&ruleset.lines, settings));
        let (deciding, values) = (deciding.collect(), face_values(&ruleset.lots, settings)?);
        let mut chance = Self { deciding, values, tables: Vec::new(), per_stage: 1 };

        let mut all = Vec::new();
        if !ruleset.lots.is_empty() {
            let weights = |(number, lot)| face_weights(lot, number, settings);
            let lots = ruleset.lots.each().enumerate().map(weights);
            all.push(Weighting::Lots(lots.collect::<Result<_, _>>()?));
        } else if ruleset.definition().contested {
            all.push(outcome_weights(ruleset, settings, Stage::Opening, 0..2)?);
        } else {
            chance.per_stage = usize::from(sides);
            let used =
                |stage: &Stage| ruleset.outcomes.iter().any(|outcome| outcome.stage == *stage);
            for stage in [Stage::Opening, Stage::Attempt].into_iter().filter(used) {
                for side in 0..sides {
                    all.push(outcome_weights(ruleset, settings, stage, side..side + 1)?);
                }
            }
        }
        chance.tables =
            all.into_iter().map(|weighting| chance.tabulate(ruleset, weighting)).collect();
        Ok(chance)
    }

    fn tabulate(&self, ruleset: &Ruleset, weighting: Weighting) -> Table {
        let mut weights = BTreeMap::<Count, BigUint>::new();
        let mut add = |fall, weight: &BigUint| {
            *weights.entry(self.count(ruleset, fall).0).or_default() += weight;
        };
        match &weighting {
            Weighting::Lots(lots) => each_fall(&parts(ruleset, lots), 0, &1_u8.into(), &mut add),
            Weighting::Outcomes(falls, weights) => {
                let possible = falls.iter().zip(weights).filter(|(_, weight)| **weight > 0);
                possible.for_each(|(fall, weight)| add(*fall, &BigUint::from(*weight)));
            }
        }
        Table { weighting, total: weights.values().sum(), counts: weights.into_iter().collect() }
    }

    /// What a fall counts, and the line that says so.
    pub(in crate::rules) fn count(&self, ruleset: &Ruleset, fall: Fall) -> (Count, Option<usize>) {
        let falls = ruleset.claims.falls();
        let (by, fall) = ((fall.0 / falls) as u8, Fall(fall.0 % falls));
        let line = ruleset.claims.number(fall).and_then(|claim| self.deciding[claim]);
        let Some(deciding) = line.map(|line| &ruleset.lines[line]) else {
            return (Count::default(), None);
        };
        let mut count = Count { by, ..deciding.count };
        if deciding.sum {
            let values =
                ruleset.lots.faces(fall).zip(&self.values).map(|(face, values)| values[face]);
            count.points =
                values.fold(count.points.into(), u32::saturating_add).min(MOST_POINTS) as u16;
        }
        (count, line)
    }

    /// What each side of each lot adds to a count that is a sum.
    pub fn values(&self) -> &[Vec<u32>] {
        &self.values
    }

    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The place in [`Chance::tables`] of the table that a side throws on.
    #[inline]
    pub fn table_number(&self, stage: Stage, side: u8) -> usize {
        stage as usize * self.per_stage + usize::from(side).min(self.per_stage - 1)
    }

    pub fn table(&self, stage: Stage, side: u8) -> &Table {
        &self.tables[self.table_number(stage, side)]
    }

    /// The stage in which points are made.
    pub fn last_stage(&self) -> Stage {
        if self.tables.len() > self.per_stage { Stage::Attempt } else { Stage::Opening }
    }
}

impl Table {
    /// The chance of each count, in the order of `counts`.
    pub fn probabilities(&self) -> Vec<f64> {
        let share = |weight: &BigUint| Ratio::new_raw(weight.clone(), self.total.clone()).to_f64();
        self.counts.iter().map(|(_, weight)| share(weight).unwrap_or(0.0)).collect()
    }

    /// The outcomes that may be entered, with their weights. Lots have none.
    pub fn outcomes(&self) -> Vec<(Fall, u64)> {
        let Weighting::Outcomes(falls, weights) = &self.weighting else { return Vec::new() };
        falls.iter().copied().zip(weights.iter().copied()).collect()
    }

    /// A fall's weight out of `total`, if the fall is one of this table's.
    pub fn weight(&self, Fall(number): Fall) -> Option<BigUint> {
        match &self.weighting {
            Weighting::Outcomes(falls, weights) => {
                Some(weights[falls.iter().position(|fall| fall.0 == number)?].into())
            }
            Weighting::Lots(lots) => {
                let digit = |(rest, weight): (usize, BigUint), faces: &Vec<u64>| {
                    (rest / faces.len(), weight * faces[rest % faces.len()])
                };
                let (rest, weight) = lots.iter().fold((number as usize, 1_u8.into()), digit);
                (rest == 0).then_some(weight)
            }
        }
    }

    /// Throws: one random number for each lot, or one for the outcome.
    pub fn throw(&self, random: &mut impl Rng) -> Fall {
        match &self.weighting {
            Weighting::Outcomes(falls, weights) => falls[pick(weights, random)],
            Weighting::Lots(lots) => {
                let digit = |(fall, unit), faces: &Vec<u64>| {
                    (fall + unit * pick(faces, random), unit * faces.len())
                };
                Fall(lots.iter().fold((0, 1), digit).0 as u32)
            }
        }
    }
}

/// The ways in which some of the lots can fall: what each adds to a fall's number, and its weight.
type Falls = Vec<(u32, BigUint)>;

/// A part for each group of lots. One fall stands for its kind, unless like lots can add different
/// values to a sum.
fn parts(ruleset: &Ruleset, lots: &[Vec<u64>]) -> Vec<Falls> {
    let summed = ruleset.lines.iter().any(|line| line.sum);
    let (mut lots, mut unit) = (lots.iter(), 1);
    let part = |group: &LotGroup| {
        let mut weights = vec![BigUint::from(1_u8)];
        for faces in lots.by_ref().take(group.count) {
            weights =
                faces.iter().flat_map(|face| weights.iter().map(move |w| w * *face)).collect();
        }
        let falls = weights.len() as u32;
        let kinds = if summed { Kinds::distinct(falls) } else { Kinds::of_group(group) };
        let mut part: Falls = kinds.each.iter().map(|(f, _)| (f.0 * unit, BigUint::ZERO)).collect();
        kinds.of_fall.iter().zip(weights).for_each(|(kind, w)| part[*kind as usize].1 += w);
        part.retain(|(_, weight)| *weight != BigUint::ZERO);
        unit *= falls;
        part
    };
    ruleset.lots.groups.iter().map(part).collect()
}

fn each_fall(parts: &[Falls], fall: u32, weight: &BigUint, add: &mut impl FnMut(Fall, &BigUint)) {
    let Some((part, rest)) = parts.split_last() else { return add(Fall(fall), weight) };
    for (more, share) in part {
        each_fall(rest, fall + more, &(weight * share), add);
    }
}

/// A side's `value` is one number for all lots, or a list with one for each.
fn face_values(lots: &Lots, settings: &Settings) -> Result<Vec<Vec<u32>>, Fault> {
    let value = |lot: usize, face: &Face| match face.value.as_ref().map(|it| settings.numbers(it)) {
        None | Some([]) => Ok(0),
        Some([number]) => Ok(*number),
        Some(numbers) if numbers.len() == lots.len() => Ok(numbers[lot]),
        Some(numbers) => Err(Fault::whole(format!(
            "a list of values needs one for each of the throw's {} lots, but has {}",
            lots.len(),
            numbers.len()
        ))),
    };
    let each = lots.each().enumerate();
    each.map(|(lot, group)| group.faces.iter().map(|face| value(lot, face)).collect()).collect()
}

/// A lot's rare sides take their share first, and `up` divides the rest between its first two.
fn face_weights(group: &LotGroup, lot: usize, settings: &Settings) -> Result<Vec<u64>, Fault> {
    let up = settings.up(lot);
    let (first, whole) = (u64::from(*up.numer()), u64::from(*up.denom()));
    let amounts = group.faces.iter().flat_map(|face| &face.per_thousand);
    let thousandths = |amount| settings.numbers(amount).iter().copied().map(u64::from).sum();
    let rare: Vec<u64> = amounts.map(thousandths).collect();
    let taken: u64 = rare.iter().sum();
    if taken >= 1000 {
        let message = format!("the rare sides of “{}” leave no chance for the others", group.name);
        return Err(Fault::whole(message));
    }
    let rest = if taken == 0 { 1 } else { 1000 - taken };
    let usual = [first * rest, (whole - first) * rest];
    Ok(usual.into_iter().chain(rare.iter().map(|n| n * whole)).collect())
}

/// The outcomes of one stage. With several sides, each has its own copy of them.
fn outcome_weights(
    ruleset: &Ruleset,
    settings: &Settings,
    stage: Stage,
    sides: std::ops::Range<u8>,
) -> Result<Weighting, Fault> {
    let (mut falls, mut weights) = (Vec::new(), Vec::new());
    for (copy, side) in sides.clone().enumerate() {
        for (number, outcome) in ruleset.outcomes.iter().enumerate() {
            if outcome.stage == stage && settings.holds(&outcome.when) {
                falls.push(Fall((copy * ruleset.outcomes.len() + number) as u32));
                let weight = settings.weight(&outcome.name, Some(side)).unwrap_or(outcome.weight);
                weights.push(weight.into());
            }
        }
    }
    if weights.iter().all(|weight| *weight == 0) {
        let side = sides.start + 1;
        return Err(Fault::whole(format!("side {side} needs an outcome with a weight above 0")));
    }
    Ok(Weighting::Outcomes(falls, weights))
}

//! Provisions: what the rules in force tell a mechanism. Each is set by one rule, so each has a basis.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{MOST_SIDES, Provision};
use crate::rules::{Fault, Ruleset, Settings};
use crate::type_errors::in_plain_words;

pub(super) const PLAYERS: Provision = Provision("players");
const SIDES: Provision = Provision("sides");

/// The provisions of the rules in force. A faulty one is noted, and read as a harmless value, so
/// that all faults are found at once.
pub struct Provisions<'a> {
    pub ruleset: &'a Ruleset,
    /// Each value with the line of its rule.
    given: BTreeMap<&'a str, (toml::Value, usize)>,
    known: Vec<&'static str>,
    faults: Vec<Fault>,
}

/// How players make up sides.
#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Sides {
    #[default]
    Each,
    Two,
}

impl<'a> Provisions<'a> {
    pub fn new(ruleset: &'a Ruleset, settings: &Settings) -> Self {
        let mut all =
            Self { ruleset, given: BTreeMap::new(), known: Vec::new(), faults: Vec::new() };
        for rule in ruleset.rules.iter().filter(|rule| settings.holds(&rule.when)) {
            for (name, value) in &rule.sets {
                let entry = (settings.resolve(value), rule.line);
                if let Some((_, first)) = all.given.insert(name, entry) {
                    all.note(name, format!("is also set by the rule at line {first}"));
                }
            }
        }
        all
    }

    pub fn optional<T: DeserializeOwned>(&mut self, Provision(name): Provision) -> Option<T> {
        self.known.push(name);
        let read = T::deserialize(self.given.get(name)?.0.clone());
        let read = read.map_err(|error| in_plain_words(error.message()));
        read.map_err(|cause| self.note(name, format!("is wrong: {cause}"))).ok()
    }

    pub fn or_default<T: DeserializeOwned + Default>(&mut self, name: Provision) -> T {
        self.optional(name).unwrap_or_default()
    }

    /// A provision that some rule must set.
    pub fn required<T: DeserializeOwned + Default>(&mut self, name: Provision) -> T {
        self.demand(name);
        self.or_default(name)
    }

    pub fn optional_number(&mut self, name: Provision, range: RangeInclusive<u16>) -> Option<u16> {
        let number: i64 = self.optional(name)?;
        let fitting = u16::try_from(number).ok().filter(|number| range.contains(number));
        if fitting.is_none() {
            let (least, most) = (range.start(), range.end());
            self.fault(name, format!("is {number}, but must be from {least} to {most}"));
        }
        fitting.or(Some(*range.start()))
    }

    /// A number that some rule must set.
    pub fn number(&mut self, name: Provision, range: RangeInclusive<u16>) -> u16 {
        self.demand(name);
        self.optional_number(name, range.clone()).unwrap_or(*range.start())
    }

    pub fn players(&mut self) -> u8 {
        self.optional_number(PLAYERS, 2..=MOST_SIDES as u16).unwrap_or(2) as u8
    }

    /// The number of players, and of the sides that they make.
    pub fn seating(&mut self) -> (u8, u8) {
        let players = self.players();
        match self.or_default(SIDES) {
            Sides::Each => (players, players),
            Sides::Two => (players, 2),
        }
    }

    fn demand(&mut self, name: Provision) {
        if !self.given.contains_key(name.0) {
            self.fault(name, "must be set by a rule");
        }
    }

    pub fn fault(&mut self, Provision(name): Provision, complaint: impl Display) {
        self.note(name, complaint);
    }

    fn note(&mut self, name: &str, complaint: impl Display) {
        let line = self.given.get(name).map_or(1, |(_, line)| *line);
        self.faults.push(Fault { line, message: format!("“{name}” {complaint}") });
    }

    /// Every fault found, among them each provision that the mechanism does not have.
    pub fn finish(mut self) -> Result<(), Vec<Fault>> {
        let complaint = match &*self.known.join(", ") {
            "" => "needs the ruleset to name a mechanism".to_owned(),
            known => format!("is no provision of this mechanism, which has: {known}"),
        };
        let unasked = self.given.keys().copied().filter(|name| !self.known.contains(name));
        for name in unasked.collect::<Vec<_>>() {
            self.note(name, &complaint);
        }
        if self.faults.is_empty() { Ok(()) } else { Err(self.faults) }
    }
}

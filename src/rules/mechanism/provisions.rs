//! Provisions: what the rules in force tell a mechanism. Each is set by a rule, so each has a basis.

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
    pub settings: &'a Settings,
    /// Each provision's values, in the order of their rules.
    given: BTreeMap<&'a str, Vec<Given<toml::Value>>>,
    known: Vec<&'static str>,
    faults: Vec<Fault>,
    /// Whether `checked` has stopped noting complaints.
    is_quiet: bool,
}

/// A value, and who gave it.
#[derive(Debug, Clone)]
pub struct Given<T> {
    pub value: T,
    pub by: Giver,
}

/// The rule, or the worked example, that set a provision.
#[derive(Debug, Clone, Copy)]
pub struct Giver {
    name: Provision,
    /// Its place among the ruleset's rules. An example has none.
    pub rule: Option<usize>,
    line: usize,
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
    pub fn new(ruleset: &'a Ruleset, settings: &'a Settings) -> Self {
        let given_by = |rule, line, value| Given {
            value: settings.resolve(value),
            by: Giver { name: Provision(""), rule, line },
        };
        let mut given = BTreeMap::<&str, Vec<_>>::new();
        let rules = ruleset.rules.iter().enumerate();
        for (number, rule) in rules.filter(|(_, rule)| settings.holds(&rule.when)) {
            for (name, value) in &rule.sets {
                given.entry(name).or_default().push(given_by(Some(number), rule.line, value));
            }
        }
        if let Some(example) = settings.example(ruleset) {
            for (name, value) in &example.sets {
                given.insert(name, vec![given_by(None, example.line, value)]);
            }
        }
        Self { ruleset, settings, given, known: Vec::new(), faults: Vec::new(), is_quiet: false }
    }

    /// A provision that one rule at most may set.
    pub fn optional<T: DeserializeOwned>(&mut self, name: Provision) -> Option<T> {
        let mut values = self.values(name);
        for pair in values.windows(2) {
            let first = pair[0].by.line;
            self.fault_in(pair[1].by, format!("is also set by the rule at line {first}"));
        }
        Some(self.read(values.pop()?)?.value)
    }

    /// A provision to which any number of rules may add, each with one item or a list of them.
    pub fn each<T: DeserializeOwned>(&mut self, name: Provision) -> Vec<Given<T>> {
        let items = self.values(name).into_iter().flat_map(|Given { value, by }| {
            let items = if let toml::Value::Array(items) = value { items } else { vec![value] };
            items.into_iter().map(move |value| Given { value, by })
        });
        items.filter_map(|item| self.read(item)).collect()
    }

    fn values(&mut self, name: Provision) -> Vec<Given<toml::Value>> {
        self.known.extend((!self.known.contains(&name.0)).then_some(name.0));
        let mut values = self.given.get(name.0).cloned().unwrap_or_default();
        values.iter_mut().for_each(|given| given.by.name = name);
        values
    }

    fn read<T: DeserializeOwned>(&mut self, given: Given<toml::Value>) -> Option<Given<T>> {
        let read = T::deserialize(given.value).map_err(|error| self.misread(given.by, &error));
        Some(Given { value: read.ok()?, by: given.by })
    }

    fn misread(&mut self, by: Giver, error: &toml::de::Error) {
        // Only the whole message has the key, on a line of its own.
        let whole = error.to_string();
        let key = whole.lines().find_map(|line| line.strip_prefix("in `")?.strip_suffix('`'));
        let within = key.map(|key| format!(", in “{key}”")).unwrap_or_default();
        self.fault_in(by, format!("is wrong: {}{within}", in_plain_words(error.message())));
    }

    /// What was made of a provision, or else nothing, with the complaint noted.
    pub fn checked<T>(&mut self, by: Giver, made: Result<T, String>) -> Option<T> {
        if let (Err(complaint), false) = (&made, self.is_quiet) {
            self.fault_in(by, complaint);
        }
        made.ok()
    }

    /// If there is a fault already, what is `checked` next would only repeat it or follow from it.
    pub fn spare_consequences(&mut self) {
        self.is_quiet = self.has_faults();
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

    pub fn demand(&mut self, name: Provision) {
        if !self.given.contains_key(name.0) {
            self.fault(name, "must be set by a rule");
        }
    }

    pub fn fault(&mut self, Provision(name): Provision, complaint: impl Display) {
        self.note(name, complaint);
    }

    pub fn fault_in(&mut self, Giver { name, line, .. }: Giver, complaint: impl Display) {
        self.fault_at(line, format!("“{}” {complaint}", name.0));
    }

    pub fn fault_at(&mut self, line: usize, message: String) {
        self.faults.push(Fault { line, message });
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }

    fn note(&mut self, name: &str, complaint: impl Display) {
        let last = self.given.get(name).and_then(|values| values.last());
        let line = last.map_or(1, |given| given.by.line);
        self.fault_at(line, format!("“{name}” {complaint}"));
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

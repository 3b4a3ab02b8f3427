//! What a game's rules do, topic by topic, in words that do not depend on its mechanism or on how
//! its rules are worded. The words are in `mechanism/topics.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use toml::Value;

use super::mechanism::{Name, Present, each_mechanism};
use super::sets::in_words;
use super::{Game, Rule};
use crate::words::capitalised;

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(|| {
    toml::from_str(include_str!("mechanism/topics.toml")).expect("the table of topics is sound")
});

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Table {
    topics: Vec<Topic>,
    pub features: Vec<super::Feature>,
    shared: Vec<Meaning>,
    mechanisms: BTreeMap<String, Section>,
}

/// A question that the rules of many games answer, such as what captures.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub name: String,
    pub heading: String,
    /// The words for its absence, where a source's saying so is worth a row.
    pub none: Option<String>,
    /// The ids of the rules that belong to it though they set nothing.
    #[serde(default)]
    rules: Vec<String>,
}

/// One mechanism's part of the table.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Section {
    pub has: Vec<String>,
    pub has_with_lots: Vec<String>,
    provisions: Vec<Meaning>,
}

/// What one provision means.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Meaning {
    pub name: String,
    topic: String,
    /// Other topics that rest on the rule which sets it.
    also: Vec<String>,
    /// Its value if no rule sets it.
    pub usual: Option<Value>,
    says: Option<Value>,
    /// Whether two values differ even where `says` has the same words for them.
    exact: bool,
    /// The features that it gives a game, unless its value is one of `unless`.
    pub has: Vec<String>,
    pub unless: Vec<Value>,
}

/// How one game treats a topic.
#[derive(Debug, Default)]
pub struct Treatment<'a> {
    pub does: Vec<String>,
    /// What else must be equal for two games to treat it alike.
    pub exactly: Vec<String>,
    pub rules: Vec<&'a Rule>,
}

impl Topic {
    pub fn all() -> &'static [Self] {
        &TABLE.topics
    }
}

impl Table {
    pub fn section(&self, mechanism: Option<Name>) -> Option<&Section> {
        self.mechanisms.get(&mechanism?.text())
    }

    /// The mechanism's own, and then the shared ones that it has not replaced.
    pub fn meanings(&self, mechanism: Option<Name>) -> Vec<&Meaning> {
        let own = self.section(mechanism).map_or(&[][..], |section| &section.provisions);
        let shared = self.shared.iter().filter(|it| own.iter().all(|own| own.name != it.name));
        own.iter().chain(shared).collect()
    }
}

impl<'a> Treatment<'a> {
    fn cite(&mut self, rule: &'a Rule) {
        if !self.rules.iter().any(|cited| std::ptr::eq(*cited, rule)) {
            self.rules.push(rule);
        }
    }

    fn add(&mut self, phrases: Vec<String>) {
        for phrase in phrases.iter().map(|phrase| capitalised(phrase)) {
            if !self.does.contains(&phrase) {
                self.does.push(phrase);
            }
        }
    }
}

impl Game {
    /// By the name of each topic. A provision that the table lacks is a topic of its own.
    pub(crate) fn treatments(&self) -> BTreeMap<String, Treatment<'_>> {
        let mut all = BTreeMap::<String, Treatment<'_>>::new();
        for (topic, fact) in self.facts() {
            all.entry(topic.to_owned()).or_default().add(vec![fact]);
        }
        let meanings = TABLE.meanings(self.ruleset().mechanism_name());
        for meaning in &meanings {
            let mut values = Vec::new();
            for rule in self.rules() {
                let Some(value) = rule.sets.get(&meaning.name) else { continue };
                values.push(self.settings().resolve(value));
                for topic in meaning.also.iter().chain([&meaning.topic]) {
                    all.entry(topic.clone()).or_default().cite(rule);
                }
            }
            values.extend(meaning.usual.clone().filter(|_| values.is_empty()));
            for value in &values {
                let treatment = all.entry(meaning.topic.clone()).or_default();
                treatment.add(meaning.says.iter().flat_map(|says| say(says, value)).collect());
                treatment.exactly.extend(meaning.exact.then(|| value.to_string()));
            }
        }
        for rule in self.rules() {
            let is_unlisted = |name: &str| meanings.iter().all(|meaning| meaning.name != name);
            for (name, value) in rule.sets.iter().filter(|(name, _)| is_unlisted(name)) {
                let treatment = all.entry(name.clone()).or_default();
                treatment.add(vec![in_words(&self.settings().resolve(value))]);
                treatment.cite(rule);
            }
            let named = Topic::all().iter().find(|topic| topic.rules.contains(&rule.id));
            if let Some(topic) = named.filter(|_| rule.sets.is_empty()) {
                all.entry(topic.name.clone()).or_default().cite(rule);
            }
        }
        all
    }

    /// What follows from several provisions together, each with its topic.
    fn facts(&self) -> Vec<(&'static str, String)> {
        let Some(mechanism) = self.mechanism() else { return Vec::new() };
        let (sides, players) = (self.sides(), self.players());
        let partners = if players > sides { format!(", of {players} players") } else { "".into() };
        let mut facts = each_mechanism!(mechanism, |own| own.facts());
        facts.push(("players", format!("{sides} sides{partners}")));
        facts
    }
}

/// A value in the phrases that a provision's `says` has for it.
fn say(says: &Value, value: &Value) -> Vec<String> {
    match (says, value) {
        (Value::Array(several), _) => several.iter().flat_map(|says| say(says, value)).collect(),
        (Value::Table(_), Value::Array(items)) => {
            items.iter().flat_map(|item| say(says, item)).collect()
        }
        (Value::Table(by_key), Value::Table(parts)) => {
            let listed = by_key.iter().flat_map(|(key, says)| match parts.get(key) {
                Some(part) => say(says, part),
                None if key == "_" => say(says, value),
                None => Vec::new(),
            });
            let others = parts.iter().filter(|(key, _)| !by_key.contains_key(*key));
            let others = others.map(|(key, part)| format!("{key} {}", in_words(part)));
            let phrase = listed.chain(others).collect::<Vec<_>>().join(", ");
            (!phrase.is_empty()).then_some(phrase).into_iter().collect()
        }
        (Value::Table(by_value), _) => {
            let key = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            match by_value.get(&key).or(by_value.get("_")) {
                // The table has words for `false`, so it is not taken for an absence.
                Some(says) if value.is_bool() => say(says, &Value::Boolean(true)),
                Some(says) => say(says, value),
                None => vec![in_words(value)],
            }
        }
        (Value::String(words), _) if !words.is_empty() && !is_absent(value) => {
            let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            let listed = either(&items.iter().map(in_words).collect::<Vec<_>>());
            vec![words.replace("{n}", &items.len().to_string()).replace("{}", &listed)]
        }
        _ => Vec::new(),
    }
}

/// Whether a value only switches its provision off.
pub(super) fn is_absent(value: &Value) -> bool {
    value.as_bool() == Some(false) || value.as_array().is_some_and(Vec::is_empty)
}

/// "10, 20 or 30".
pub fn either(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Ruleset;

    #[test]
    fn the_table_names_only_its_own_topics_and_features() {
        let sections = TABLE.mechanisms.values();
        let meanings = sections.clone().flat_map(|it| &it.provisions).chain(&TABLE.shared);
        for topic in meanings.clone().flat_map(|it| it.also.iter().chain([&it.topic])) {
            assert!(Topic::all().iter().any(|it| it.name == *topic), "{topic}");
        }
        let of_sections = sections.flat_map(|it| it.has.iter().chain(&it.has_with_lots));
        for feature in meanings.flat_map(|it| &it.has).chain(of_sections) {
            assert!(TABLE.features.iter().any(|it| it.name == *feature), "{feature}");
        }
    }

    #[test]
    fn the_table_names_only_provisions_that_their_mechanism_has() {
        for name in Name::ALL {
            let text = format!("mechanism = '{}'\n[[rules]]\nsets = {{ x = 1 }}", name.text());
            let faults = Ruleset::parse(&text).unwrap_err().0;
            let known = faults.iter().find_map(|it| it.message.split_once("which has: "));
            for meaning in TABLE.section(Some(*name)).iter().flat_map(|it| &it.provisions) {
                let mut known = known.unwrap().1.split(", ");
                assert!(known.any(|it| it == meaning.name), "{name:?}: {}", meaning.name);
            }
        }
    }

    #[test]
    fn values_are_put_into_the_tables_words() {
        let said = |text: &str| {
            let both: toml::Table = text.parse().unwrap();
            say(&both["says"], &both["value"]).join(" | ")
        };
        assert_eq!(said("says = 'On {}, of {n}'\nvalue = [1, 2, 3]"), "On 1, 2 or 3, of 3");
        assert_eq!(said("says = 'Again'\nvalue = false"), "");
        assert_eq!(said("says = { false = 'Never' }\nvalue = false"), "Never");
        assert_eq!(said("says = { 1 = '', _ = '{} laps' }\nvalue = [1, 4]"), "4 laps");
        assert_eq!(said("says = { a = 'A' }\nvalue = 'new-word'"), "new word");
        let leap =
            "says = { _ = 'Leap', by = '', to = 'to {}' }\nvalue = { x = 1, to = 2, by = 3 }";
        assert_eq!(said(leap), "Leap, to 2, x 1");
    }
}

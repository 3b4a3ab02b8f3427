//! Reading `[[examples]]`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Fault;
use super::env::Env;
use super::fields::Fields;
use crate::rules::{Example, Game, Ruleset, Value};

const MOST_EXAMPLES: usize = 8;

pub fn read(file: &mut Fields<'_>, env: &Env) -> Vec<Example> {
    let examples = file.each("examples", MOST_EXAMPLES, |fields| {
        let settings: BTreeMap<String, Value> = fields.or_default("settings");
        Example {
            name: fields.name("name"),
            title: fields.text("title"),
            text: fields.text("text"),
            basis: env.basis(fields),
            settings: settings.into_iter().map(|(name, it)| (name, it.to_string())).collect(),
            sets: env.sets(fields),
            moves: fields.required("moves").unwrap_or_default(),
            events: fields.or_default("events"),
            line: fields.line,
        }
    });
    file.refuse_repeats("examples", examples.iter().map(|example| &example.name));
    examples
}

/// A fault for each example that does not come out as its source has it.
pub fn replay_each(ruleset: &Ruleset) -> Vec<Fault> {
    if ruleset.examples().is_empty() {
        return Vec::new();
    }
    let ruleset = Arc::new(ruleset.clone());
    let fault = |example: &Example| {
        let game = Game::new(&ruleset, example.settings()).map_err(|error| error.0);
        let cause = game.and_then(|game| example.played(&game).map(drop)).err()?;
        let message = format!("the example “{}” does not replay: {cause}", example.name);
        Some(Fault { line: example.line, message: message.trim_end_matches('.').to_owned() })
    };
    ruleset.examples().iter().filter_map(fault).collect()
}

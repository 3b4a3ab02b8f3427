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
            written: String::new(),
        }
    });
    file.refuse_repeats("examples", examples.iter().map(|example| &example.name));
    examples
}

/// Writes each example's moves, and gives a fault for each that does not come out as its source has it.
pub fn replay_each(ruleset: &mut Ruleset) -> Vec<Fault> {
    if ruleset.examples().is_empty() {
        return Vec::new();
    }
    let (whole, mut faults) = (Arc::new(ruleset.clone()), Vec::new());
    for example in &mut ruleset.claims.extension.examples {
        let game = Game::new(&whole, example.settings()).map_err(|error| error.0);
        match game.and_then(|game| example.played(&game).map(|it| it.written(it.step_count()))) {
            Ok(written) => example.written = written,
            Err(cause) => {
                let cause = cause.trim_end_matches('.');
                let message = format!("the example “{}” does not replay: {cause}", example.name);
                faults.push(Fault { line: example.line, message });
            }
        }
    }
    faults
}

//! Reading and checking a ruleset file. Every fault is reported at once, with its line.

mod chance;
mod check;
mod drawing;
mod env;
mod fault;
mod fields;
mod lengths;
mod settings;

use std::collections::BTreeMap;

use env::Env;
pub use fault::{Fault, Faults};
use fields::{Fields, Reader};

use super::chance::Claims;
use super::mechanism::{EventRow, Kind, Name};
use super::ruleset::Extension;
use super::{EventKind, Making, Rule, Ruleset, Terms};

/// The most bytes that a ruleset file may have.
pub const LARGEST_FILE: usize = 128 * 1024;

/// The version of the language that this release reads.
const FORMAT: u32 = 1;

impl Ruleset {
    /// Reads a ruleset, and checks that it makes a game under each of its readings.
    pub fn parse(text: &str) -> Result<Self, Faults> {
        if text.len() > LARGEST_FILE {
            let message = format!("a ruleset can have at most {LARGEST_FILE} bytes");
            return Err(Faults(vec![Fault::whole(message)]));
        }
        let reader = Reader::new(text.trim_start_matches('\u{feff}'));
        let Some(ruleset) = reader.document(read) else { return Err(Faults::new(reader.faults())) };
        let mut faults = reader.faults();
        let misread = !faults.is_empty();
        faults.extend(check::under_each_reading(&ruleset, misread));
        if faults.is_empty() { Ok(ruleset) } else { Err(Faults::new(faults)) }
    }

    /// Whether a file that is known to be sound can be played. This is much quicker than parsing it.
    pub fn names_a_mechanism(text: &str) -> bool {
        toml::de::DeTable::parse(text).is_ok_and(|table| table.get_ref().contains_key("mechanism"))
    }
}

fn read(file: &mut Fields<'_>) -> Ruleset {
    if file.optional("format").is_some_and(|format: u32| format != FORMAT) {
        file.fault("format", format!("this release reads format {FORMAT} only"));
    }
    let name: Option<Name> = file.optional("mechanism");
    let mechanism = name.and_then(Kind::of);
    let mut extension = Extension {
        mechanism: name.filter(|_| mechanism.is_none()),
        tell: Vec::new(),
        description: file.or_default("description"),
        credit: file.or_default("credit"),
    };
    // The archive reads this, and the game has no use for it.
    file.optional::<Vec<String>>("withheld_with");
    let (evidence, settings) = (file.optional("evidence"), settings::read(file));
    let definition = name.map(Name::definition);
    let mut env = Env { mechanism: definition, evidence, settings, ..Env::default() };
    drawing::read_figures(file, &mut env);
    let lots = chance::read_lots(file, &env);
    let (outcomes, lines) = chance::read_counts(file, &env, &lots);
    let mut ruleset = Ruleset {
        title: file.text("title"),
        mechanism,
        terms: file.section("terms", read_terms),
        claims: Claims::new(&lots, outcomes.len(), &lines),
        lots,
        outcomes,
        lines,
        rules: file.each("rules", 200, |rule| read_rule(rule, &env, &mut extension)),
        board: file.section("board", |board| drawing::read_board(board, &env)),
        making: file.each("making", 20, |making| Making {
            name: making.text("name"),
            text: env.wording(making, "text", &[]),
            draw: drawing::read_figure(making, "draw", &env),
            basis: env.basis(making),
        }),
        settings: env.settings,
    };
    let is_empty = ruleset.rules.is_empty() && extension.description.trim().is_empty();
    if is_empty && !["mechanism", "lots", "outcomes"].iter().any(|key| file.has(key)) {
        let message = "a ruleset needs either [[lots]] or [[outcomes]], or to be prose alone a “description” or [[rules]]";
        file.fault("outcomes", message);
    }
    ruleset.claims.extension = extension;
    ruleset
}

fn read_terms(terms: &mut Fields<'_>) -> Terms {
    let mut pair = |key, usual: [&str; 2]| terms.optional(key).unwrap_or(usual.map(str::to_owned));
    let (throw, point) = (pair("throw", ["throw", "throws"]), pair("point", ["point", "points"]));
    let mut word = |key, usual: &str| terms.optional(key).unwrap_or(usual.to_owned());
    let actions = [word("action", "Throw"), word("attempt", "Try")];
    Terms { throw, point, actions, place: word("place", "place") }
}

/// A rule's `tell`, by the numbers that a mechanism's table gives the events.
fn read_tell(rule: &mut Fields<'_>, mechanism: Name) -> BTreeMap<u8, String> {
    let (events, mut numbered) = (mechanism.definition().events, BTreeMap::new());
    for (name, sentence) in rule.or_default::<BTreeMap<String, String>>("tell") {
        if let Some(row) = events.iter().find(|row| row.name() == name) {
            numbered.insert(row.number, sentence);
        } else {
            let known = events.iter().map(EventRow::name).collect::<Vec<_>>().join(", ");
            let message = format!("“{name}” is no event of this mechanism, which has: {known}");
            rule.fault("tell", message);
        }
    }
    numbered
}

fn read_rule(rule: &mut Fields<'_>, env: &Env, extension: &mut Extension) -> Rule {
    let mut tell = BTreeMap::<EventKind, String>::new();
    match extension.mechanism {
        Some(mechanism) => extension.tell.push(read_tell(rule, mechanism)),
        None => tell = rule.or_default("tell"),
    }
    let numbered = extension.tell.last().into_iter().flat_map(BTreeMap::values);
    for sentence in tell.values().chain(numbered) {
        env.check_placeholders(rule, "tell", sentence, &EventKind::PLACEHOLDERS);
    }
    let sets: toml::Table = rule.or_default("sets");
    for name in sets.values().filter_map(|value| value.as_str()?.strip_prefix('$')) {
        env.setting(rule, "sets", name);
    }
    Rule {
        id: rule.name("id"),
        title: rule.text("title"),
        text: env.wording(rule, "text", &[]),
        when: env.condition(rule),
        basis: env.basis(rule),
        sets,
        tell,
        line: rule.line,
    }
}

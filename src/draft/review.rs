//! What is wrong with a draft, and the audit of its count table.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml_edit::{InlineTable, Table, Value};

use super::Draft;
use crate::analysis::{Sampling, endless_readings, has_chance};
use crate::rules::chance::{Audit, FallKind, Finding};
use crate::rules::{Fault, Faults, Game, Ruleset};

/// More kinds of fall than this are better counted by a few lines with several numbers each.
const MOST_LISTED: usize = 32;

#[derive(Debug, Default)]
pub struct Review {
    pub faults: Vec<Fault>,
    /// The game under its defaults, if the draft has no fault.
    pub sound: Option<Game>,
    /// The audit, with the game that it is of. A table with gaps is a fault, but has an audit.
    pub audited: Option<(Audit, Game)>,
}

impl Review {
    /// This can take a while, and so belongs on a worker.
    pub fn of(text: &str) -> Self {
        let (faults, game) = match Ruleset::parse(text).map(Arc::new) {
            Ok(ruleset) => (endless_readings(&ruleset), Game::new(&ruleset, []).ok()),
            Err(Faults(faults)) => (faults, None),
        };
        let audited = game.clone().or_else(|| chance_alone(&text.parse().ok()?));
        let audited = audited
            .filter(|game| !game.ruleset().lots.is_empty() && !game.ruleset().lines.is_empty());
        Self {
            sound: game.filter(|_| faults.is_empty()),
            audited: audited.map(|game| (Audit::of(&game), game)),
            faults,
        }
    }

    /// What is not wrong with a sound draft, but its author should know. This can take a while too.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let Some(game) = &self.sound else { return Vec::new() };
        let found = game.disagreements().into_iter().chain(game.ruleset().unused());
        found.chain(never_won(game)).collect()
    }

    /// What the draft itself makes a finding's falls count, if it decides them.
    pub fn counted<'a>(&self, finding: &'a Finding) -> Option<&'a str> {
        finding.count.as_deref().filter(|_| finding.counted_by.as_deref() != Some(FALLBACK))
    }
}

/// A warning, if a game without chance comes to nothing when it is tried.
fn never_won(game: &Game) -> Option<String> {
    const GAMES: u64 = 200;
    if has_chance(game) {
        return None;
    }
    let sampling = Sampling { most_throws: 1_000_000, ..Sampling::new(GAMES, 1) };
    let is_idle = sampling.run(game).ok()?.wins.iter().all(|won| *won == 0);
    is_idle.then(|| {
        format!("nobody won any of {GAMES} games of random moves, so see whether anyone can")
    })
}

const FALLBACK: &str = "Any fall that the draft leaves undecided";

/// The draft's lots and counts without its rules, and with a last ruling that takes every fall.
fn chance_alone(draft: &Draft) -> Option<Game> {
    let mut draft = draft.clone();
    for key in ["mechanism", "rules", "making", "board", "examples", "claims"] {
        draft.0.remove(key);
    }
    let any = Value::from(InlineTable::new());
    let row = [("text", FALLBACK.into()), ("fall", any), ("points", 0.into())];
    draft.push("rulings", Table::from_iter(row));
    Game::new(&Arc::new(Ruleset::parse(&draft.to_string()).ok()?), []).ok()
}

/// The words and the `fall` of each kind of fall that no line of the table covers.
pub(super) fn falls_left_out(draft: &Draft) -> Vec<(String, InlineTable)> {
    let Some(game) = chance_alone(draft) else { return Vec::new() };
    let lots = &game.ruleset().lots;
    let line = |kind: FallKind| {
        let mut showing = BTreeMap::<_, i64>::new();
        for (lot, face) in lots.each().zip(lots.faces(kind.example)) {
            *showing.entry(format!("{}.{}", lot.name, lot.faces[face].name)).or_default() += 1;
        }
        (kind.description, showing.into_iter().collect())
    };
    let kinds = Audit::of(&game).unlisted.into_iter().flat_map(|finding| finding.kinds);
    kinds.take(MOST_LISTED).map(line).collect()
}

//! The field that a heading names, and its other words.

use crate::catalogue::search::{fold, name_key};
use crate::formats::row::Column;

/// What museums number, from one object to a whole acquisition.
const NUMBERED: [&str; 12] = [
    "object",
    "museum",
    "inventory",
    "inv",
    "catalogue",
    "catalog",
    "cat",
    "registration",
    "reg",
    "specimen",
    "accession",
    "acc",
];

/// Words that change no value, in any field.
pub(super) const NEUTRAL: &str = "s optional required if where known any as recorded given written stated text \
    free of the in and or to name names number no format list original verbatim value";

/// A heading without its brackets and what follows them.
pub(super) fn without_brackets(heading: &str) -> &str {
    let named = heading.trim().trim_start_matches(['(', '[']);
    named.split(['(', '[', '（']).next().unwrap_or(named)
}

pub(super) fn field_headed(heading: &str) -> Option<Column> {
    let known = Column::headed(heading).or_else(|| Column::headed(without_brackets(heading)));
    known.or_else(|| museum_number(heading).map(|_| Column::Id))
}

/// Whether a heading's brackets say that its column is not for the public.
pub(super) fn is_confidential(heading: &str) -> bool {
    const SIGNS: [&str; 13] = [
        "private",
        "confidential",
        "restricted",
        "secret",
        "sensitive",
        "internal",
        "donor",
        "not public",
        "not for publication",
        "not for display",
        "do not publish",
        "staff only",
        "curators only",
    ];
    let brackets = format!(" {} ", Words::of(&format!("{heading:.200}")).bracketed.join(" "));
    SIGNS.iter().any(|sign| brackets.contains(&format!(" {sign} ")))
}

/// Of two headings for one field, the one with the lower rank has it.
pub(super) fn rank(heading: &str, field: Column) -> usize {
    if heading.eq_ignore_ascii_case(field.name()) {
        0
    } else if Column::headed(heading).is_some() {
        1
    } else {
        2 + museum_number(heading).unwrap_or(0)
    }
}

/// The place in [`NUMBERED`] of a heading such as "Accession No.", "Cat. #" or "ObjectID".
fn museum_number(heading: &str) -> Option<usize> {
    // "Accession no. (old)" is not the number that the object has now.
    let is_former = |word: &str| matches!(word, "old" | "former" | "previous" | "other");
    if fold(heading).split(' ').any(is_former) {
        return None;
    }
    let key = name_key(&without_brackets(heading).replace(['#', '°'], "no"));
    NUMBERED.iter().position(|thing| {
        let number = key.strip_prefix(thing);
        matches!(number, Some("number" | "no" | "nno" | "nr" | "num" | "id"))
    })
}

/// A heading's words, folded.
pub(super) struct Words {
    pub all: Vec<String>,
    pub bracketed: Vec<String>,
    /// The text in the brackets, cut short.
    pub brackets: String,
}

impl Words {
    pub fn of(heading: &str) -> Self {
        let words = |text: &str| -> Vec<String> {
            let plain = text.replace('º', " ").replace("B.C", "BC").replace("A.D", "AD");
            let plain = plain.replace("B.P", "BP").replace("C.E", "CE").replace("A.H", "AH");
            fold(&plain).split_whitespace().map(str::to_owned).collect()
        };
        let name = without_brackets(heading);
        let rest = heading.split_once(name).map_or("", |(_, rest)| rest);
        // An example says nothing more.
        let rest = rest.split("e.g").next().unwrap_or(rest);
        let said = if rest.is_empty() { heading } else { rest };
        let brackets = format!("{:.40}", said.trim_matches(['(', ')', '[', ']', '（', '）', ' ']));
        Self { all: words(&format!("{name} {rest}")), bracketed: words(rest), brackets }
    }

    pub fn has(&self, any: &str) -> bool {
        self.place_of(any).is_some()
    }

    pub fn place_of(&self, any: &str) -> Option<usize> {
        self.all.iter().position(|word| is_among(word, any))
    }

    /// Whether the brackets have only neutral words and these.
    pub fn are_among(&self, lists: &[&str]) -> bool {
        let is_known = |word: &String| lists.iter().chain(&[NEUTRAL]).any(|it| is_among(word, it));
        self.bracketed.iter().all(is_known)
    }
}

pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|other| other == word)
}

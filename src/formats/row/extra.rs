//! Cells that have no field: kept under their headings, for anyone or for curators only.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::{Column, Row};
use crate::catalogue::{Evidence, Problem};

/// Who is to read a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Readers {
    Anyone,
    Curators,
}

/// Whether two headings differ only in case and spacing.
pub(crate) fn same_heading(a: &str, b: &str) -> bool {
    fn key(heading: &str) -> impl Iterator<Item = char> {
        heading.nfd().filter(|c| !c.is_whitespace() && *c != '_').flat_map(char::to_lowercase)
    }
    key(a).eq(key(b))
}

impl Row {
    /// A problem for each cell that is kept from the public, but that a record shows all the same.
    pub(crate) fn still_public(&self, shown: &Self) -> Vec<Problem> {
        let withheld =
            self.private.iter().chain(self.left_out.iter().map(|(heading, text)| (heading, text)));
        let problem = |(heading, text): (&String, &String)| {
            let has = |field: &Column| {
                shown.get(*field) == Some(text) || shown.places(*field).contains(text)
            };
            let as_extra = shown.extra.get(heading).filter(|it| *it == text).map(|_| "value");
            let field = Column::all()
                .find(|field| !matches!(field, Column::Id | Column::Game) && has(field));
            let cause = format!(
                "the record has this as a public {} already, and an import does not take that out; edit or restrict the record",
                as_extra.or(field.map(Column::name))?
            );
            Some(Problem {
                row: Some(self.number),
                column: heading.clone(),
                value: text.clone(),
                cause,
            })
        };
        withheld.filter_map(problem).collect()
    }

    pub(super) fn apply_extra(&self, held: &Self, evidence: &mut Evidence) {
        let Evidence { extra, private, .. } = evidence;
        // What the record holds moves too, even if the row's own cell is empty.
        for (heading, readers) in self.readers.iter() {
            match readers {
                Readers::Anyone => move_value(heading, private, extra),
                Readers::Curators => move_value(heading, extra, private),
            }
        }
        let is_new = |(heading, text): &(&String, &String)| held.extra.get(*heading) != Some(text);
        for (heading, text) in self.extra.iter().filter(is_new) {
            match private.iter_mut().find(|(kept, _)| same_heading(kept, heading)) {
                Some((_, kept)) => kept.clone_from(text),
                None => drop(extra.insert(heading.clone(), text.clone())),
            }
        }
        for (heading, text) in &self.private {
            move_value(heading, extra, private);
            if held.private.get(heading) != Some(text) {
                private.insert(heading.clone(), text.clone());
            }
        }
    }
}

fn move_value(
    heading: &str,
    from: &mut BTreeMap<String, String>,
    to: &mut BTreeMap<String, String>,
) {
    for (_, text) in from.extract_if(.., |held, _| same_heading(held, heading)) {
        to.entry(heading.to_owned()).or_insert(text);
    }
}

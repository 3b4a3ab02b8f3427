//! An evidence record as a row of named cells.
//!
//! Tables, portal pages and the DLP's dump are all read into rows, and the CSV export is written
//! from them, so one piece of code decides what a cell means.

mod apply;
mod column;
mod extra;
mod locate;
mod misplaced;
mod shorthand;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

pub use column::Column;
pub(crate) use extra::{Readers, same_heading};
pub(crate) use shorthand::{BackReference, is_ditto, is_shorthand, is_spreadsheet_error};
pub use write::{Titles, reference};

use crate::catalogue::Problem;
pub use crate::words::capitalised;

/// What a file says about one evidence record. An empty cell says nothing, and is left out.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Row {
    /// Its row in a table, or the line of a text on which it begins.
    pub number: u64,
    cells: BTreeMap<Column, String>,
    /// Cells whose headings are not known columns.
    pub extra: BTreeMap<String, String>,
    /// Cells that only curators may see, by heading.
    pub private: BTreeMap<String, String>,
    /// The cells of columns that are left out, each with its heading.
    pub(crate) left_out: Vec<(String, String)>,
    /// The headings for which it was chosen who may read them.
    pub(crate) readers: Arc<[(String, Readers)]>,
    /// What its reader found wrong with it.
    pub problems: Vec<Problem>,
    /// Why a cell that could be parsed must not be.
    ambiguous: BTreeMap<Column, &'static str>,
    /// See [`Row::identity`]. Absent where it is the row itself.
    identity: Option<Box<Row>>,
}

impl Row {
    pub fn new(number: u64) -> Self {
        Self { number, ..Self::default() }
    }

    pub fn get(&self, column: Column) -> Option<&str> {
        self.cells.get(&column).map(String::as_str)
    }

    /// The known cells, in the order of their columns.
    pub fn cells(&self) -> impl Iterator<Item = (Column, &str)> {
        self.cells.iter().map(|(column, text)| (*column, text.as_str()))
    }

    pub fn set(&mut self, column: Column, text: &str) {
        match tidy(text) {
            text if text.is_empty() => self.cells.remove(&column),
            text => self.cells.insert(column, text),
        };
    }

    /// Fills a cell with several values. They keep their places, so that cells can be paired.
    pub fn set_each(&mut self, column: Column, values: impl IntoIterator<Item = impl AsRef<str>>) {
        let escaped = |value: &str| value.trim().replace(';', "\\;");
        let values: Vec<_> = values.into_iter().map(|value| escaped(value.as_ref())).collect();
        if values.iter().any(|value| !value.is_empty()) {
            self.set(column, &values.join("; "));
        }
    }

    pub fn set_extra(&mut self, heading: &str, text: &str) {
        let text = tidy(text);
        if !text.is_empty() {
            self.extra.insert(heading.to_owned(), text);
        }
    }

    pub fn set_private(&mut self, heading: &str, text: &str) {
        let text = tidy(text);
        if !text.is_empty() {
            self.private.insert(heading.to_owned(), text);
        }
    }

    /// The row from which an id is generated: every cell as its file stores it, in the columns that
    /// [`Column::headed`] gives. So an id outlasts any choice of uses, and any better reading.
    pub(crate) fn identity(&self) -> &Self {
        self.identity.as_deref().unwrap_or(self)
    }

    pub(crate) fn identify_by(&mut self, stored: Self) {
        let differs = stored.cells != self.cells || stored.extra != self.extra;
        self.identity = differs.then(|| Box::new(stored));
    }

    /// A cell's values in their places, empty ones included. `\;` is a semicolon within a value.
    pub fn places(&self, column: Column) -> Vec<String> {
        self.get(column).map(split_values).unwrap_or_default()
    }

    /// A cell's values, each once.
    pub fn values(&self, column: Column) -> Vec<String> {
        let mut values = self.places(column);
        let mut seen = rustc_hash::FxHashSet::default();
        values.retain(|value| !value.is_empty() && seen.insert(value.clone()));
        values
    }

    /// Has the cell kept as typed and listed as a problem, unless the record has its value already.
    pub fn mark_ambiguous(&mut self, column: Column, cause: &'static str) {
        self.ambiguous.insert(column, cause);
    }

    #[deprecated = "renamed to `mark_ambiguous`"]
    pub fn doubt(&mut self, column: Column, cause: &'static str) {
        self.mark_ambiguous(column, cause);
    }

    /// A problem with a value of this row.
    pub fn problem(&self, column: Column, value: &str, cause: impl ToString) -> Problem {
        Problem {
            row: Some(self.number),
            column: column.name().to_owned(),
            value: value.to_owned(),
            cause: cause.to_string(),
        }
    }
}

/// The values that `;` parts in a cell.
pub(crate) fn split_values(cell: &str) -> Vec<String> {
    let mut values: Vec<String> = Vec::new();
    for piece in cell.split(';') {
        match values.last_mut().filter(|last| last.ends_with('\\')) {
            Some(last) => last.replace_range(last.len() - 1.., &format!(";{piece}")),
            None => values.push(piece.to_owned()),
        }
    }
    values.iter().map(|value| one_line(value)).collect()
}

/// Text without what differs only by how it was saved: line ends, composition, unseen padding.
pub fn tidy(text: &str) -> String {
    let padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
    let text = text.trim_matches(padding).replace("\r\n", "\n").replace(['\r', '\u{b}'], "\n");
    if text.is_ascii() { text } else { text.nfc().collect() }
}

/// Text with single spaces between its words.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

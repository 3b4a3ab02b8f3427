//! Drafting a ruleset: starting one, changing it through a form, reviewing it and publishing it.
//!
//! A draft is the text of a ruleset file, sound or not. A change leaves the rest of that text as
//! its author wrote it.

pub(crate) mod admission;
mod apply;
mod borrow;
mod fall;
pub mod form;
mod mechanism;
mod pack;
pub mod publish;
mod question;
mod review;

use std::fmt;
use std::str::FromStr;

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

pub use apply::Action;
pub use mechanism::MECHANISMS;
pub(crate) use mechanism::mechanisms;
pub use pack::{LONGEST_PACKED, PackError, pack, unpack};
pub use review::Review;

/// The lists whose tables each have a basis.
const GROUNDED: [&str; 6] = ["rules", "counts", "rulings", "outcomes", "making", "examples"];

/// The reason given for what the workbench writes.
const UNFOUNDED: &str = "No evidence is cited for this yet.";

/// A draft that is at least TOML.
#[derive(Debug, Clone, Default)]
pub struct Draft(DocumentMut);

impl FromStr for Draft {
    type Err = toml_edit::TomlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut file: DocumentMut = text.trim_start_matches('\u{feff}').parse()?;
        // A list may be written inline, and is then brought to the one shape that is edited here.
        for list in GROUNDED.into_iter().chain(["lots", "settings"]) {
            let inline = file.get(list).filter(|item| item.is_array());
            if let Some(Ok(tables)) = inline.cloned().map(Item::into_array_of_tables) {
                file.insert(list, tables.into());
            }
        }
        Ok(Self(file))
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl Draft {
    fn rows(&self, list: &str) -> impl Iterator<Item = &Table> + use<'_> {
        self.0.get(list).and_then(Item::as_array_of_tables).into_iter().flatten()
    }

    fn list(&mut self, list: &str) -> Option<&mut ArrayOfTables> {
        self.0.as_table_mut().get_mut(list)?.as_array_of_tables_mut()
    }

    fn rows_mut(&mut self, list: &str) -> impl Iterator<Item = &mut Table> + use<'_> {
        self.list(list).into_iter().flat_map(ArrayOfTables::iter_mut)
    }

    fn retain(&mut self, list: &str, keep: impl FnMut(&Table) -> bool) {
        if let Some(rows) = self.list(list) {
            rows.retain(keep);
        }
    }

    /// Adds a table to a list. What the workbench adds is always assumed.
    fn push(&mut self, list: &str, mut row: Table) {
        if GROUNDED.contains(&list) {
            assume(&mut row, UNFOUNDED);
        }
        match self.list(list) {
            Some(rows) => rows.push(row),
            None => self.0[list] = ArrayOfTables::from_iter([row]).into(),
        }
    }

    /// A name that no table of a list has under a key.
    fn free_name(&self, list: &str, key: &str, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}-{number}"));
        let free = |name: &String| self.rows(list).all(|row| word(row, key) != name);
        [wanted.to_owned()].into_iter().chain(numbered).find(free).unwrap_or_default()
    }
}

fn starter(text: &str) -> Draft {
    text.parse().expect("the starters are TOML")
}

/// A table's keys without its place in the file that it came from.
fn copy(table: &Table) -> Table {
    table.iter().map(|(key, item)| (key, item.clone())).collect()
}

/// A key's text, or nothing if it has none.
fn word<'a>(table: &'a dyn TableLike, key: &str) -> &'a str {
    table.get(key).and_then(Item::as_str).unwrap_or_default()
}

/// Sets a key, keeping its place and any comment beside it.
fn set(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, value.into())),
    }
}

/// Takes away a table's claim to rest on evidence.
fn assume(row: &mut Table, why: &str) {
    for key in ["evidence", "pages", "section"] {
        row.remove(key);
    }
    set(row, "basis", "assumed");
    set(row, "why", why);
}

//! How much one file may hold. Each limit is far above real use.

use super::ReadError;
use crate::formats::row::{Column, Row};

const MIB: u64 = 1 << 20;

/// The most that there may be of something.
#[derive(Debug, Clone, Copy)]
pub struct Limit {
    pub most: u64,
    of: &'static str,
}

/// Every file but a dump is read whole.
pub const FILE: Limit = Limit { most: 256 * MIB, of: "in a file" };
/// A history has every revision, and the attached files.
pub(super) const HISTORY: Limit =
    Limit { most: 2048 * MIB, of: "in a history; move a larger archive with `ludarium backup`" };
/// A dump is streamed, so only what is kept of it counts.
pub const DUMP: Limit = Limit { most: 512 * MIB, of: "in the tables that are read from a dump" };
pub const DUMP_VALUE: Limit = Limit { most: 16 * MIB, of: "in one value of a dump" };
pub const WORKBOOK: Limit = Limit { most: 512 * MIB, of: "in a workbook once it is unpacked" };
/// A record takes hundreds of times the bytes that can stand for it, so [`FILE`] is no bound on
/// memory. Readers count records before they build them, or as they do.
pub const RECORDS: Limit = Limit { most: 1_000_000, of: "records in a file" };
pub const COLUMNS: Limit = Limit { most: 1_000, of: "columns in a table" };
const VALUES: Limit = Limit { most: 1_000, of: "values in a cell" };
pub const ID: Limit = Limit { most: 200, of: "characters in an id" };
pub const BRACES: Limit = Limit { most: 64, of: "nested braces in BibTeX" };
pub(super) const FIELDS: Limit = Limit { most: 1_000, of: "fields in a BibTeX entry" };
pub const PIECES: Limit = Limit { most: 64, of: "pieces joined by # in a BibTeX value" };

impl Limit {
    /// Refuses an amount that is past the limit, naming the limit.
    pub fn check(self, amount: usize) -> Result<(), ReadError> {
        match (self.most, self.of) {
            (most, _) if amount as u64 <= most => Ok(()),
            (most @ MIB.., of) => {
                Err(ReadError::new(format!("the limit is {} MiB {of}", most / MIB)))
            }
            (most, of) => Err(ReadError::new(format!("the limit is {most} {of}"))),
        }
    }

    /// As [`Limit::check`], for an amount that is found on a line.
    pub fn check_on(self, line: u64, amount: usize) -> Result<(), ReadError> {
        self.check(amount).map_err(|error| ReadError::on_line(line, error.cause))
    }
}

/// Counts the values in each cell that can have several, without splitting it.
pub fn check_values(row: &Row) -> Result<(), ReadError> {
    let lists =
        row.cells().filter(|(column, _)| !matches!(column, Column::Rules | Column::Content));
    let values = lists.map(|(_, cell)| 1 + cell.matches(';').count() - cell.matches("\\;").count());
    VALUES.check_on(row.number, values.max().unwrap_or(0))
}

/// Whether the text can be a record's id, and so the last part of its address.
pub fn check_id(id: &str) -> Result<(), ReadError> {
    ID.check(id.chars().count())?;
    if id.trim() != id || id.trim_matches('.').is_empty() || id.contains(char::is_control) {
        let cause = "an id is one line with no space at either end, and is more than dots";
        return Err(ReadError::new(cause));
    }
    Ok(())
}

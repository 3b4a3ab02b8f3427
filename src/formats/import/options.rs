//! How a file is to be read, and what reading it gives.

use encoding_rs::Encoding;

use super::{Batch, ColumnChoices, Format, History, TableColumn};

/// What is known of a file, and what is wanted of it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The encoding of a text file. Without it, it is guessed.
    pub encoding: Option<&'static Encoding>,
    /// The file's length, so that one which is too long is refused unread.
    pub length: Option<u64>,
    pub columns: ColumnChoices,
    /// Whether a table with no game column is refused. If not, it gives its columns and no rows.
    pub needs_game: bool,
    /// Whether a history is read. If not, it is refused with a word on how to import it.
    pub(crate) takes_history: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            encoding: None,
            length: None,
            columns: ColumnChoices::default(),
            needs_game: true,
            takes_history: false,
        }
    }
}

/// A file that has been read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reading {
    pub format: Format,
    pub batch: Batch,
    /// The columns of a table, or of all a workbook's tables. Other files have none.
    pub columns: Vec<TableColumn>,
    /// The revisions of a history, whose batch is empty.
    pub(crate) history: Option<History>,
}

impl Reading {
    pub(super) fn new(format: Format, batch: Batch) -> Self {
        Self { format, batch, columns: Vec::new(), history: None }
    }
}

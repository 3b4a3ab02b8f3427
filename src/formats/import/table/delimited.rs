//! CSV, TSV and their kin.
//!
//! The `csv` crate never fails: it lets an unclosed quote swallow the rows after it, and strips the
//! marks from an unquoted cell that opens with a quotation. Both lose text silently, so cells are
//! split here.

use super::header::{self, HEADER_WITHIN};
use super::{Cell, Line, Tables};
use crate::formats::import::{Format, ReadError, ReadOptions, Reading, limits};

/// The table in a text, if it has a header under some delimiter.
pub(in super::super) fn read_delimited(
    text: &str,
    options: &ReadOptions,
) -> Result<Option<Reading>, ReadError> {
    let rows = |delimiter| Rows { text, at: 0, number: 0, delimiter, width: usize::MAX };
    // The last of equals wins, so a table of one column is split at tabs, and its commas are text.
    let found = ['|', ';', ',', '\t'].into_iter().filter_map(|delimiter| {
        let opening: Vec<_> = rows(delimiter).take(HEADER_WITHIN).map_while(Result::ok).collect();
        let header = header::find(&opening, &options.columns)?;
        Some((header, opening[header.at].clone(), delimiter))
    });
    let best = found.max_by_key(|(header, line, _)| (header.strength(), line.cells.len()));
    let Some((header, line, delimiter)) = best else {
        return Ok(None);
    };
    let mut tables = Tables::new(options);
    let mut below = rows(delimiter);
    below.nth(header.at);
    below.width = line.cells.len();
    tables.read(&line, below)?;
    Ok(Some(tables.finish(Format::Table)))
}

/// The rows that are not empty.
struct Rows<'a> {
    text: &'a str,
    at: usize,
    number: u64,
    delimiter: char,
    /// How many cells the header has.
    width: usize,
}

impl Iterator for Rows<'_> {
    type Item = Result<Line, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.at < self.text.len() {
            self.number += 1;
            let start = self.at;
            let mut row = self.row(true);
            // `","` is two ditto marks or one comma, and only one reading fits the header.
            if row
                .as_ref()
                .is_ok_and(|it| it.len() > self.width && it.iter().any(|it| it.text == "\""))
            {
                let end = std::mem::replace(&mut self.at, start);
                match self.row(false) {
                    Ok(cells) if cells.len() <= self.width => row = Ok(cells),
                    _ => self.at = end,
                }
            }
            match row {
                Ok(cells) if cells.is_empty() => {}
                row => {
                    return Some(row.map(|cells| Line {
                        number: self.number,
                        cells,
                        ..Line::default()
                    }));
                }
            }
        }
        None
    }
}

impl Rows<'_> {
    fn row(&mut self, dittos: bool) -> Result<Vec<Cell>, ReadError> {
        let (mut cells, mut column) = (Vec::new(), 0);
        loop {
            let cell = self.cell(dittos, column == 0)?;
            // Spreadsheets pad rows with thousands of empty cells, which count for nothing.
            if !cell.trim().is_empty() {
                let within = limits::COLUMNS.check(column + 1);
                within.map_err(|error| ReadError::at(self.text, self.at, error.cause))?;
                cells.resize(column, Cell::default());
                cells.push(cell.into());
            }
            let more = self.text[self.at..].starts_with(self.delimiter);
            (self.at, column) = ((self.at + 1).min(self.text.len()), column + 1);
            if !more {
                return Ok(cells);
            }
        }
    }

    /// Reads up to the next delimiter or line end that is outside quotes.
    fn cell(&mut self, dittos: bool, is_first: bool) -> Result<String, ReadError> {
        let (rest, ends) = (&self.text[self.at..], [self.delimiter, '\n']);
        if let Some(inside) = rest.trim_start_matches(' ').strip_prefix('"') {
            let closed = closing_quote(inside).map(|at| inside.split_at(at));
            let closed = closed.map(|(cell, after)| (cell, after[1..].trim_start_matches(' ')));
            let ends_cell = |rest: &str| rest.is_empty() || rest.starts_with(ends);
            // A quote alone is a ditto mark, unless it opens a cell that something else closes.
            let is_ditto = dittos
                && ends_cell(inside.trim_start_matches(' '))
                && closed.is_none_or(|(cell, after)| {
                    let cell = cell.trim_end_matches(' ');
                    !ends_cell(after)
                        || cell.ends_with(self.delimiter)
                        || is_first && cell.ends_with('\n')
                });
            match closed {
                _ if is_ditto => {}
                Some((cell, after)) if ends_cell(after) => {
                    self.at = self.text.len() - after.len();
                    return Ok(cell.replace("\"\"", "\""));
                }
                Some((quotation, _)) if !quotation.contains(ends) => {}
                _ => {
                    let cause = "a cell opens with a quote that does not close at the cell's end; \
                                 close it, and double any quote inside it";
                    return Err(ReadError::at(self.text, self.at, cause));
                }
            }
        }
        let cell = &rest[..rest.find(ends).unwrap_or(rest.len())];
        self.at += cell.len();
        Ok(cell.to_owned())
    }
}

/// The first quote that is not one of a pair.
fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}

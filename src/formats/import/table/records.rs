//! From the lines under a header to rows of evidence.

use std::sync::Arc;

use super::expand::Expander;
use super::gloss::Gloss;
use super::layout::{self, Slot};
use super::{ColumnChoices, ColumnUse, Doubt, LONGEST_LABEL, Line, ambiguous};
use crate::catalogue::Problem;
use crate::catalogue::search::name_key;
use crate::formats::export::csv::unguarded;
use crate::formats::import::{Batch, ReadError, limits};
use crate::formats::row::{Column, Readers, Row, tidy};

/// A table that is being read.
pub(super) struct Table<'a> {
    header: &'a Line,
    choices: &'a ColumnChoices,
    pub slots: Vec<Slot>,
    readers: Arc<[(String, Readers)]>,
}

impl<'a> Table<'a> {
    pub fn new(header: &'a Line, choices: &'a ColumnChoices) -> Result<Self, ReadError> {
        let slots = layout::slots(header, choices)?;
        let readers = slots.iter().filter_map(|slot| match slot.column.used_as {
            ColumnUse::Private => Some((slot.name().to_owned(), Readers::Curators)),
            _ => slot.publishes.then(|| (slot.name().to_owned(), Readers::Anyone)),
        });
        Ok(Self { header, choices, readers: readers.collect(), slots })
    }

    pub fn column_of(&self, field: Column) -> Option<usize> {
        self.slots.iter().position(|slot| slot.field() == Some(field))
    }

    /// Takes samples from a line, and makes room for any cells that it has beyond the header.
    pub fn sample(&mut self, line: &Line) {
        for at in self.slots.len()..line.cells.len() {
            self.slots.push(Slot::unheaded(at, self.choices));
        }
        line.filled().for_each(|(at, text)| self.slots[at].column.sample(unguarded(text)));
    }

    /// Adds a row to the batch for each line that is a record.
    pub fn read(
        &mut self,
        lines: impl Iterator<Item = Result<Line, ReadError>>,
        batch: &mut Batch,
    ) -> Result<(), ReadError> {
        let first = batch.rows.len();
        let (dates, mut has_typed_dates) = (self.column_of(Column::Date), false);
        let mut expander = Expander::new(&self.slots);
        for line in lines {
            let mut line = line?;
            // Tables that were pasted together repeat their header.
            if line.filled().eq(self.header.filled()) {
                continue;
            }
            if let Some(annotation) = self.annotation(&line) {
                batch.problems.push(annotation);
                if batch.rows.len() == first {
                    self.take_units(&line);
                }
            } else {
                self.sample(&line);
                expander.expand(&mut line, &self.slots)?;
                let row = self.row(&line);
                let date = dates.and_then(|at| line.cells.get(at));
                has_typed_dates |= date.is_some_and(|it| it.doubt.is_none() && !it.is_blank());
                expander.above = line;
                limits::check_values(&row)?;
                batch.rows.push(row);
            }
            limits::RECORDS.check(batch.rows.len() + batch.problems.len())?;
        }
        for slot in &self.slots {
            if let (Gloss::Unknown(_), Some(field)) = (&slot.gloss, slot.field()) {
                batch.remarks.push(format!(
                    "The column {:?} is read as {}, but not all of its heading is understood. If \
                     it holds something else, give it another use with --column.",
                    slot.name(),
                    field.name()
                ));
            }
        }
        let dates = dates.filter(|_| has_typed_dates).map(|at| &self.slots[at].gloss);
        if matches!(dates, Some(Gloss::Date(gloss)) if !gloss.are_years) {
            batch.remarks.extend(ambiguous::day_numbers(&mut batch.rows[first..]));
        }
        ambiguous::fractions(&mut batch.rows[first..]);
        Ok(())
    }

    /// Units in a row under the header count as the headings' brackets.
    fn take_units(&mut self, line: &Line) {
        let says_something = |unit: &str| is_unit(unit) && unit.contains(char::is_alphanumeric);
        for (at, unit) in line.filled().filter(|(_, unit)| says_something(unit)) {
            let Some(slot) = self.slots.get_mut(at) else { break };
            // The first cell of a line may be a remark on the whole table.
            if let Some(field) = slot.field().filter(|_| at > 0) {
                let unit = unit.trim_matches(['(', ')', '[', ']']);
                slot.gloss = Gloss::of(&format!("{:.200} ({unit:.200})", slot.name()), field);
            }
        }
    }

    /// The problem to list if a line is about the table, and not a record of it.
    fn annotation(&self, line: &Line) -> Option<Problem> {
        let is_game = |at| self.slots.get(at).and_then(Slot::field) == Some(Column::Game);
        let has_game = line.filled().any(|(at, _)| is_game(at));
        let is_total =
            |cell: &str| matches!(&*name_key(cell), "total" | "totals" | "sum" | "grandtotal");
        let cells: Vec<_> = line.filled().map(|(_, text)| text).collect();
        let is_annotation = match cells[..] {
            [only] => !has_game || only.starts_with('#'),
            [first, ..] if first.len() <= LONGEST_LABEL && is_total(first) => true,
            _ => !has_game && cells.iter().all(|cell| is_unit(cell)),
        };
        is_annotation.then(|| Problem {
            row: Some(line.number),
            column: "row".to_owned(),
            value: cells.join(" | "),
            cause: "the row is taken for a remark, a total or units, and is not imported".into(),
        })
    }

    fn row(&self, line: &Line) -> Row {
        let mut row = Row::new(line.number);
        row.readers = Arc::clone(&self.readers);
        for (at, text) in line.filled() {
            let (slot, text) = (&self.slots[at], unguarded(text));
            if let Some((field, doubt)) = slot.field().zip(line.cells[at].doubt) {
                note_doubt(&mut row, field, text, doubt);
                if !doubt.leaves_value() {
                    continue;
                }
            }
            match slot.column.used_as {
                ColumnUse::Field(field) => match row.get(field).zip(layout::joint(field)) {
                    Some((before, joint)) => row.set(field, &format!("{before}{joint}{text}")),
                    None => row.set(field, text),
                },
                ColumnUse::Public => row.set_extra(slot.name(), text),
                ColumnUse::Private => row.set_private(slot.name(), text),
                ColumnUse::Skip => row.left_out.push((slot.name().to_owned(), tidy(text))),
            }
            if at >= self.header.cells.len() && slot.is_unknown {
                // Anyone can read a record's problems.
                let is_public = slot.column.used_as == ColumnUse::Public;
                row.problems.push(Problem {
                    row: Some(line.number),
                    column: slot.name().to_owned(),
                    value: if is_public { text.to_owned() } else { String::new() },
                    cause: "the row is longer than the header; check that no cell has slipped"
                        .to_owned(),
                });
            }
        }
        row.identify_by(self.stored_row(line));
        row
    }

    /// Every cell of a line as the file stores it, whatever its column's use.
    fn stored_row(&self, line: &Line) -> Row {
        let mut row = Row::new(line.number);
        for (slot, cell) in self.slots.iter().zip(&line.cells) {
            match slot.identifies_as {
                Some(field) => row.set(field, unguarded(cell.stored())),
                None => row.set_extra(&slot.column.heading, unguarded(cell.stored())),
            }
        }
        row
    }
}

fn is_unit(cell: &str) -> bool {
    const UNITS: &str = "n s e w deg degrees year years bc bce ad ce bp";
    let bare = cell.trim_matches(['%', '°', '-', ' ']);
    cell.starts_with(['(', '['])
        || bare.is_empty()
        || UNITS.split(' ').any(|it| it.eq_ignore_ascii_case(bare))
}

fn note_doubt(row: &mut Row, field: Column, text: &str, doubt: Doubt) {
    use Column::*;
    match field {
        // A spreadsheet makes dates of the pages 3-12 and of the number 1931-12.
        _ if doubt == Doubt::Date && !matches!(field, Id | Pages) => {}
        Date | Edtf | Confidence | Location | Latitude | Longitude if doubt.leaves_value() => {
            row.mark_ambiguous(field, doubt.cause());
        }
        _ => row.problems.push(row.problem(field, text, doubt.cause())),
    }
}

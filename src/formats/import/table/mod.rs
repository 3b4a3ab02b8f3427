//! Tables of evidence, as people really save them.

mod ambiguous;
mod choices;
mod citations;
mod date_gloss;
mod delimited;
mod expand;
mod gloss;
mod header;
mod heading;
mod layout;
mod line;
mod records;
mod workbook;

pub use choices::{ColumnChoices, ColumnUse, TableColumn, UnknownColumnUse};
pub(super) use delimited::read_delimited;
use line::{Cell, Doubt, Line};
use records::Table;
pub(super) use workbook::read_workbook;

use super::{Batch, Format, ReadError, ReadOptions, Reading};
use crate::formats::row::Column;

/// Folding a cell takes many times its size, so one that is too long to be a label is not tried.
const LONGEST_LABEL: usize = 2000;

/// The tables of one file, as they are read.
struct Tables<'a> {
    options: &'a ReadOptions,
    batch: Batch,
    columns: Vec<TableColumn>,
    /// The headings of columns that are public only because nobody chose otherwise.
    published: Vec<String>,
}

impl<'a> Tables<'a> {
    fn new(options: &'a ReadOptions) -> Self {
        Self { options, batch: Batch::default(), columns: Vec::new(), published: Vec::new() }
    }

    fn read(
        &mut self,
        header: &Line,
        lines: impl Iterator<Item = Result<Line, ReadError>>,
    ) -> Result<(), ReadError> {
        let mut table = Table::new(header, &self.options.columns)?;
        let has_game = table.column_of(Column::Game).is_some();
        if has_game {
            table.read(lines, &mut self.batch)?;
        } else if self.options.needs_game {
            return Err(without_game(&table));
        } else {
            for line in lines {
                table.sample(&line?);
            }
        }
        for slot in table.slots {
            let (column, is_filled) = (&slot.column, !slot.column.samples.is_empty());
            let is_published = slot.is_unknown && column.used_as == ColumnUse::Public;
            if has_game && is_filled && is_published && !self.published.contains(&column.heading) {
                self.published.push(column.heading.clone());
            }
            if let Some(because) = slot.withheld_because.filter(|_| is_filled) {
                let fate = if column.used_as == ColumnUse::Skip {
                    "left out"
                } else {
                    "for curators only"
                };
                let heading = &column.heading;
                self.batch
                    .remarks
                    .push(format!("The column \"{heading:.80}\" is {fate}, {because}."));
            }
            match self.columns.iter_mut().find(|listed| listed.heading == column.heading) {
                Some(listed) => column.samples.iter().for_each(|sample| listed.sample(sample)),
                None if slot.is_headed || is_filled => self.columns.push(slot.column),
                None => {}
            }
        }
        Ok(())
    }

    fn finish(mut self, format: Format) -> Reading {
        if let Some(first) = self.published.first() {
            let (columns, are, them) = match self.published.len() {
                1 => ("column", "is not a known one, and", "it"),
                _ => ("columns", "are not known ones, and", "one"),
            };
            let remark = format!(
                "The {columns} {} {are} will be public, as text. To keep {them} for curators, add \
                 --column \"{first}=private\"; to leave it out, --column \"{first}=skip\".",
                quoted(&self.published),
            );
            self.batch.remarks.insert(0, remark);
        }
        Reading { columns: self.columns, ..Reading::new(format, self.batch) }
    }
}

fn without_game(table: &Table<'_>) -> ReadError {
    let headed = || table.slots.iter().filter(|slot| slot.is_headed);
    let headings: Vec<_> = headed().map(|slot| slot.column.heading.clone()).collect();
    let unknown = || headed().filter(|slot| slot.is_unknown).map(|slot| slot.name());
    let likely = ["game", "object", "title", "name"]
        .into_iter()
        .find_map(|word| unknown().find(|heading| heading.to_lowercase().contains(word)));
    ReadError::new(format!(
        "the table has no column headed \"game\". Its headings are {}. Name the one that holds \
         the game, as in --column \"{}=game\"",
        quoted(&headings),
        likely.unwrap_or("HEADING"),
    ))
}

/// Names in quotation marks, each cut to a length that a message can hold.
fn quoted(names: &[String]) -> String {
    names.iter().map(|name| format!("\"{name:.80}\"")).collect::<Vec<_>>().join(", ")
}

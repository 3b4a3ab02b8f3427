//! One sheet's cells, and what of them can be seen.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::formats::import::table::{Cell, Line};
use crate::formats::import::{ReadError, limits};

/// Rows and columns count from 0. Cells are put one by one, since a stray one far away would make
/// a grid vast.
#[derive(Debug, Default)]
pub(super) struct Sheet {
    pub name: String,
    /// Whether it is hidden, or is not a sheet of cells.
    pub is_hidden: bool,
    pub hidden_rows: BTreeSet<u32>,
    hidden_columns: Vec<bool>,
    rows: BTreeMap<u32, Vec<Cell>>,
    /// Of the workbook so far. A shared or merged cell is stored once but copied many times.
    size: usize,
    /// The rows of dates whose day numbers are also likely years.
    pub dates_like_years: BTreeSet<u32>,
    /// The rows with a formula whose value the file does not hold.
    pub uncomputed_rows: BTreeSet<u32>,
}

/// What a sheet shows, and what there is to say of the rest.
pub(super) struct Visible {
    pub name: String,
    pub lines: Vec<Line>,
    pub remarks: Vec<String>,
}

impl Sheet {
    /// The sheet that follows these in a workbook.
    pub fn after(earlier: &[Self], name: String, is_hidden: bool) -> Self {
        Self { name, is_hidden, size: earlier.last().map_or(0, |it| it.size), ..Self::default() }
    }

    pub fn put(&mut self, row: u32, column: u32, cell: Cell) -> Result<(), ReadError> {
        if cell.is_blank() {
            return Ok(());
        }
        let (cells, column) = (self.rows.entry(row).or_default(), column as usize);
        limits::COLUMNS.check(column + 1)?;
        let added = (column + 1).saturating_sub(cells.len()).max(1);
        self.size += cell.text.len().max(cell.stored().len()) + added * size_of::<String>();
        cells.resize(cells.len().max(column + 1), Cell::default());
        cells[column] = cell;
        // Twice the limit leaves room for headers and hidden rows. Records are counted later.
        limits::RECORDS.check(self.rows.len() / 2)?;
        limits::WORKBOOK.check(self.size)
    }

    /// A cell that is merged down a column stands for each of its rows.
    pub fn merge_down(&mut self, top: u32, bottom: u32, column: u32) -> Result<(), ReadError> {
        let merged = self.rows.get(&top).and_then(|cells| cells.get(column as usize));
        if let Some(cell) = merged.filter(|cell| top < bottom && !cell.is_blank()).cloned() {
            let below: Vec<_> = self.rows.range(top + 1..=bottom).map(|(row, _)| *row).collect();
            below.into_iter().try_for_each(|row| self.put(row, column, cell.clone()))?;
        }
        Ok(())
    }

    pub fn hide_columns(&mut self, columns: Range<u32>) {
        let most = limits::COLUMNS.most as usize;
        self.hidden_columns.resize(most, false);
        let within = columns.start as usize..most.min(columns.end as usize);
        self.hidden_columns.get_mut(within).unwrap_or_default().fill(true);
    }

    pub fn visible(self) -> Visible {
        let name = self.name;
        if self.is_hidden {
            let remark = format!("The sheet {name:?} is hidden or a chart, and was not read.");
            return Visible { name, lines: Vec::new(), remarks: vec![remark] };
        }
        let (mut lines, mut follows_hidden) = (Vec::new(), false);
        let (mut rows, mut columns, mut blanked) = (Vec::new(), BTreeMap::new(), Vec::new());
        for (row, mut cells) in self.rows {
            let number = u64::from(row) + 1;
            if self.hidden_rows.contains(&row) {
                rows.push(number.to_string());
                follows_hidden = true;
                continue;
            }
            for (at, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| !cell.is_blank()) {
                if self.hidden_columns.get(at) == Some(&true) {
                    let named = || format!("{} (\"{:.40}\")", letters(at), cell.text.trim());
                    columns.entry(at).or_insert_with(named);
                    cell.show(String::new());
                } else if cell.text.trim().is_empty() {
                    blanked.push(format!("{}{number}", letters(at)));
                }
            }
            let line = Line { number, cells, follows_hidden };
            if line.filled().next().is_some() {
                follows_hidden = false;
                lines.push(line);
            }
        }
        let hidden =
            [("row", rows), ("column", columns.into_values().collect()), ("cell", blanked)];
        let hidden: Vec<_> = hidden.iter().filter_map(|(kind, all)| listed(kind, all)).collect();
        let mut remarks = Vec::new();
        if !hidden.is_empty() {
            let hidden = hidden.join("; ");
            remarks.push(format!("What the sheet {name:?} has hidden is left out: {hidden}."));
        }
        let shown = |rows: &BTreeSet<u32>| {
            let numbers = rows.difference(&self.hidden_rows).map(|row| u64::from(*row) + 1);
            listed("row", &numbers.map(|number| number.to_string()).collect::<Vec<_>>())
        };
        remarks.extend(shown(&self.uncomputed_rows).map(|rows| {
            format!(
                "The sheet {name:?} has formulas that were saved without their values, in {rows}. \
                 They are read as empty: open the file in a spreadsheet, and save it again."
            )
        }));
        remarks.extend(shown(&self.dates_like_years).map(|rows| {
            format!(
                "A year that is typed into a cell formatted as a date shows as a day in 1904 or \
                 1905. Such days are read as they show: check {rows} of the sheet {name:?}."
            )
        }));
        Visible { name, lines, remarks }
    }
}

/// `rows 3, 4 and 17 more`.
fn listed(kind: &str, names: &[String]) -> Option<String> {
    const MOST: usize = 20;
    Some(match names.len() {
        0 => return None,
        1 => format!("{kind} {}", names[0]),
        2..=MOST => format!("{kind}s {}", names.join(", ")),
        all => format!("{kind}s {} and {} more", names[..MOST].join(", "), all - MOST),
    })
}

/// A column's name in a spreadsheet: A to Z, and then AA.
fn letters(column: usize) -> String {
    let mut name = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    name.push(char::from(b'A' + (column % 26) as u8));
    name
}

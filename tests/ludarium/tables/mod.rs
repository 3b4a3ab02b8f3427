//! Tables as museums keep them.

mod columns;
mod habits;
mod headings;
mod ods;
mod values;
mod workbooks;
mod written;

use ludarium::catalogue::Evidence;
use ludarium::formats::import::{ReadError, ReadOptions, Reading, read_with};
use ludarium::formats::row::{Row, Titles};
use serde_json::Value;

use crate::archive::Archive;

/// Options with uses such as `Donor=private`.
fn choosing(uses: &[&str]) -> ReadOptions {
    let mut options = ReadOptions::default();
    for (heading, used) in uses.iter().map(|choice| choice.split_once('=').unwrap()) {
        options.columns.uses.push((heading.to_owned(), used.parse().unwrap()));
    }
    options
}

fn try_read(file: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Reading, ReadError> {
    read_with(&mut file.as_ref(), options)
}

fn read(file: impl AsRef<[u8]>, uses: &[&str]) -> Reading {
    try_read(file, &choosing(uses)).unwrap()
}

/// A record as it is once a row has been imported over it.
fn applied(row: &Row, mut evidence: Evidence) -> Evidence {
    row.apply(&Row::of(&evidence, &Titles::default()), &mut evidence);
    evidence
}

/// The records of a file's rows, without their games and sources.
fn records(file: impl AsRef<[u8]>) -> Vec<Evidence> {
    read(file, &[]).batch.rows.iter().map(|row| applied(row, Evidence::default())).collect()
}

/// The record of a table with one game, and these further headings and cells, parted by tabs.
fn record(headings: &str, cells: &str) -> Evidence {
    records(format!("game\t{headings}\nHoop\t{cells}")).remove(0)
}

/// The date's value, or else the cause of the record's one problem.
fn date(evidence: &Evidence) -> Result<&str, &str> {
    or_cause(evidence.date.edtf.as_deref(), evidence)
}

fn point(evidence: &Evidence) -> Result<(f64, f64), &str> {
    or_cause(evidence.locations[0].point(), evidence)
}

fn or_cause<T>(value: Option<T>, evidence: &Evidence) -> Result<T, &str> {
    assert_eq!(evidence.problems.len(), usize::from(value.is_none()), "{evidence:?}");
    value.ok_or_else(|| evidence.problems[0].cause.as_str())
}

fn import(archive: &Archive, file: impl AsRef<[u8]>) -> Value {
    archive.write("file", file);
    archive.json(&["import", "file"])
}

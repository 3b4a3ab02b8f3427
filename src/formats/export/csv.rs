//! CSV that a spreadsheet opens properly, and in which no cell runs as a formula.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io;

use crate::catalogue::Evidence;
use crate::formats::row::{Column, Row, is_shorthand};

/// Opens the heading of a column that only curators may see, so that it is imported as one.
const PRIVATE: &str = "private: ";

/// The headings that a record needs beyond those of the fields.
pub(crate) fn headings(evidence: Evidence) -> impl Iterator<Item = String> {
    let private = evidence.private.into_keys().map(|name| format!("{PRIVATE}{name}"));
    evidence.extra.into_keys().chain(private)
}

/// The rest of a heading that marks its column as for curators only.
pub(crate) fn private_name(heading: &str) -> Option<&str> {
    let (mark, name) = heading.split_at_checked(PRIVATE.trim_end().len())?;
    Some(name.trim())
        .filter(|name| mark.eq_ignore_ascii_case(PRIVATE.trim_end()) && !name.is_empty())
}

/// Writes the header, after the mark without which Excel does not read UTF-8.
pub fn header(out: &mut Vec<u8>, extra: &BTreeSet<String>) -> io::Result<()> {
    out.extend_from_slice("\u{feff}".as_bytes());
    let known = Column::all().map(|column| Cow::from(column.name()));
    line(out, known.chain(extra.iter().map(|heading| guarded(heading))))
}

pub fn row(out: &mut Vec<u8>, row: &Row, extra: &BTreeSet<String>) -> io::Result<()> {
    let known = Column::all().map(|column| match (column, row.get(column).unwrap_or("")) {
        // A western longitude has to stay a number.
        (Column::Latitude | Column::Longitude, text) if text.parse::<f64>().is_ok() => text.into(),
        (_, text) => guarded(text),
    });
    let others = extra.iter().map(|heading| {
        let text = row.extra.get(heading).or_else(|| row.private.get(private_name(heading)?));
        guarded(text.map_or("", String::as_str))
    });
    line(out, known.chain(others))
}

fn line<'a>(out: &mut Vec<u8>, cells: impl Iterator<Item = Cow<'a, str>>) -> io::Result<()> {
    // Every cell is quoted, so that a spreadsheet which splits at semicolons splits none.
    let mut writer = (csv::WriterBuilder::new().terminator(csv::Terminator::CRLF))
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(out);
    writer.write_record(cells.map(Cow::into_owned))?;
    writer.flush()
}

/// Whether a spreadsheet could run the text, or an import take it for a ditto mark or the like.
/// Apostrophes are looked past, so that a cell which had one of its own gets it back.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim_start();
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) || is_shorthand(text)
}

pub fn guarded(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// A cell without the apostrophe, or the `="…"`, that kept a spreadsheet from computing it.
pub fn unguarded(cell: &str) -> &str {
    let quoted = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    (cell.strip_prefix('\'').filter(|rest| needs_guard(rest)))
        .or(quoted.filter(|text| !text.contains('"')))
        .unwrap_or(cell)
}

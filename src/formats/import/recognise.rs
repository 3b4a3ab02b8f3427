//! Telling what a text is by its own structure. Only what has none is tried as a table, because
//! any line with "games" between commas looks like a table's header.

use std::borrow::Cow;

const WEB_PAGE: &str = "it is a web page; copy its text, or save its table as CSV or xlsx. If it is \
                        a source's own text, say which source: with --source, or in the form's list";

use super::bibliography::{bibtex, csl_json, ris};
use super::{Format, ReadError, document, portal};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// How files that cannot be imported begin, in lower case, and what to do instead.
const REFUSED: [(&str, &str); 7] = [
    ("<?xml", "it is XML; save references as RIS, and a table as CSV or xlsx"),
    ("<!doctype", WEB_PAGE),
    ("<html", WEB_PAGE),
    ("{\\rtf", "it is rich text (RTF); save it as plain text"),
    ("%pdf-", "it is a PDF; attach it to an evidence record instead"),
    ("%0 ", "it is in EndNote's tagged format; save it as RIS"),
    ("pmid- ", "it is in PubMed's format; save it as RIS"),
];

/// The format of a text that has a structure, and the text to read in it.
pub(super) fn structure(text: &str) -> Result<Option<(Format, Cow<'_, str>)>, ReadError> {
    let opening = text.trim_start().chars().take(16).collect::<String>().to_lowercase();
    if let Some((_, cause)) = REFUSED.iter().find(|(mark, _)| opening.starts_with(mark)) {
        return Err(ReadError::new(cause));
    }
    let (mut at, mut is_first, mut in_cell) = (0, true, false);
    for whole_line in text.split_inclusive('\n') {
        let (line, start) = (whole_line.trim(), at);
        at += whole_line.len();
        if !in_cell && (line.is_empty() || is_comment(line)) {
            continue;
        }
        // A table's cell may hold anything, but it stands under a header, in quotes or in a row.
        let format = opened_by(line, &text[start..], is_first).filter(|_| !in_cell);
        match format.filter(|_| is_first || !is_row(line)) {
            Some(Format::Json) if is_first => return Ok(Some(json(text, start))),
            Some(Format::Json) => {
                return Err(ReadError::at(
                    text,
                    start,
                    "JSON begins here; remove what is above it",
                ));
            }
            Some(format) => return Ok(Some((format, text.into()))),
            None => (is_first, in_cell) = (false, ends_in_cell(line, in_cell)),
        }
    }
    if is_first { Err(ReadError::new("it is empty")) } else { Ok(None) }
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//")
}

/// The format that a line is proper to. `rest` is the text from that line on.
fn opened_by(line: &str, rest: &str, is_first: bool) -> Option<Format> {
    let opening = rest[..rest.floor_char_boundary(200)].trim_start();
    let is_toml = if is_first {
        // A ruleset is TOML too, though it has none of our arrays.
        document::is_toml(line) || is_toml_key(line)
    } else {
        line.starts_with("[[") && document::is_toml(line)
    };
    let has_key = opening.trim_start_matches(|c: char| c.is_whitespace() || "[{".contains(c));
    let is_json = document::is_json(opening) && (is_first || has_key.starts_with('"'));
    [
        (Format::Json, is_json || (is_first && line == "[]")),
        (Format::Toml, is_toml),
        (Format::Bibtex, bibtex::opens_entry(opening)),
        (Format::Ris, ris::opens_entry(line)),
        (Format::PortalText, portal::is_own_line(line)),
    ]
    .into_iter()
    .find_map(|(format, found)| found.then_some(format))
}

/// Whether a line is a key with a value in TOML. A table's title such as `n = 12` is not.
fn is_toml_key(line: &str) -> bool {
    let is_likely = line.contains(" = \"") || line.starts_with("format =");
    is_likely && toml::de::DeTable::parse(line).is_ok()
}

/// JSON has no comments, so those above it become empty lines.
fn json(text: &str, start: usize) -> (Format, Cow<'_, str>) {
    let (above, json) = text.split_at(start);
    let format = if csl_json::is_csl(json) { Format::CslJson } else { Format::Json };
    if above.trim().is_empty() {
        return (format, text.into());
    }
    (format, ("\n".repeat(above.matches('\n').count()) + json).into())
}

/// Whether another cell follows on the line, once the brackets that it opens have closed.
fn is_row(line: &str) -> bool {
    let mut depth = 0;
    let closed = line.find(|c: char| {
        depth += i32::from("{[(".contains(c)) - i32::from("}])".contains(c));
        depth == 0 && "}])".contains(c)
    });
    let after = closed.map_or("", |at| line[at + 1..].trim_start_matches(' '));
    let cell =
        after.strip_prefix(DELIMITERS).map(|cell| cell.trim_start_matches(DELIMITERS).trim());
    cell.is_some_and(|cell| !cell.is_empty() && !cell.starts_with(['@', '%']))
}

/// Whether a quoted cell is still open at the end of a line.
fn ends_in_cell(line: &str, mut in_cell: bool) -> bool {
    let mut may_open = !in_cell;
    for c in line.chars() {
        if c == '"' && (in_cell || may_open) {
            // A doubled quote closes the cell and opens it again.
            (in_cell, may_open) = (!in_cell, in_cell);
        } else if c != ' ' {
            may_open = DELIMITERS.contains(&c);
        }
    }
    in_cell
}

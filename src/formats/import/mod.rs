//! Reading the files that users bring. Each is recognised by its content.

mod bibliography;
mod document;
mod dump;
mod encoding;
mod error;
mod history;
pub mod limits;
mod options;
mod portal;
mod recognise;
mod source_text;
mod table;
mod toml_as_json;

use std::io::Read;

use serde::Serialize;

pub(crate) use bibliography::without_markup;
pub use document::{Document, Supplied};
pub use error::ReadError;
pub(crate) use history::{AttachedFile, HISTORY_VERSION, History, Withholding};
pub use options::{ReadOptions, Reading};
pub(crate) use source_text::{Page, SourceText, excerpt};
pub use table::{ColumnChoices, ColumnUse, TableColumn, UnknownColumnUse};
pub(crate) use toml_as_json::TomlAsJson;

use super::row::Row;
use crate::catalogue::{Game, Problem, Source};

/// Who made the portal and the dump.
pub const DLP: &str = "Digital Ludeme Project";

/// The credit of evidence that comes from either.
pub(crate) const DLP_CREDIT: &str =
    "The imported text and values are the Digital Ludeme Project's (Maastricht University).";

/// The heading under which evidence names the person who made the record.
pub(crate) const ENTERED_BY: &str = "Entered by";

/// The kinds of file that can be imported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    DlpDump,
    PortalText,
    Table,
    Xlsx,
    Ods,
    Json,
    Toml,
    Bibtex,
    Ris,
    CslJson,
    SourceText,
}

impl Format {
    pub fn label(self) -> &'static str {
        match self {
            Self::DlpDump => "MySQL dump of the Digital Ludeme Project",
            Self::PortalText => "text of the Ludii portal",
            Self::Table => "table",
            Self::Xlsx => "xlsx workbook",
            Self::Ods => "ods workbook",
            Self::Json => "JSON",
            Self::Toml => "TOML",
            Self::Bibtex => "BibTeX",
            Self::Ris => "RIS",
            Self::CslJson => "CSL-JSON",
            Self::SourceText => "a source's own text",
        }
    }
}

/// All that one file holds, before it is compared with the archive.
#[derive(Debug, Default)]
pub struct Batch {
    /// Records in our own form, which name each other by id.
    pub document: Document,
    /// Games that the file tells apart. Their slugs are the file's own keys for them, which its
    /// rows and their `related` use.
    pub games: Vec<Game>,
    /// Sources that the archive may hold under another slug. A reference as typed has no slug.
    pub sources: Vec<Source>,
    pub rows: Vec<Row>,
    /// Problems that belong to no record.
    pub problems: Vec<Problem>,
    /// What the person importing should know about how the file was read.
    pub remarks: Vec<String>,
}

impl Batch {
    /// How many records it holds.
    pub fn size(&self) -> usize {
        self.document.size() + self.games.len() + self.sources.len() + self.rows.len()
    }
}

/// Reads a file of any kind that can be imported.
///
/// ```
/// use ludarium::formats::import::{Format, read};
///
/// let (format, batch) = read("Game;Year\nRing and pin;c. 1850\n".as_bytes()).unwrap();
/// assert_eq!((format, batch.rows.len()), (Format::Table, 1));
/// ```
pub fn read(mut input: impl Read) -> Result<(Format, Batch), ReadError> {
    read_with(&mut input, &ReadOptions::default()).map(|read| (read.format, read.batch))
}

/// As [`read`], with options, and giving a table's columns too.
pub fn read_with(input: &mut dyn Read, options: &ReadOptions) -> Result<Reading, ReadError> {
    let ReadOptions { encoding: named, length, .. } = *options;
    const OPENING: u64 = 64 << 10;
    let mut bytes = Vec::new();
    input.take(OPENING).read_to_end(&mut bytes)?;
    let declared = encoding::declared(&bytes, named);
    let opening = declared.unwrap_or(encoding_rs::UTF_8).decode(&bytes).0;
    let is_history = options.takes_history && History::begins(&opening);
    let limit = if is_history { limits::HISTORY } else { limits::FILE };
    if !is_history && dump::is_dump(&opening) {
        return Ok(Reading::new(Format::DlpDump, dump::read(&mut bytes.chain(input), declared)?));
    }
    limit.check(length.unwrap_or(0).try_into().unwrap_or(usize::MAX))?;
    input.take(limit.most).read_to_end(&mut bytes)?;
    limit.check(bytes.len())?;
    let reading = match &bytes[..] {
        [b'P', b'K', 3, 4, ..] => table::read_workbook(&bytes, options)?,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            let cause = "it is an old or password-protected Office file; save it as xlsx or CSV";
            return Err(ReadError::new(cause));
        }
        [0x1f, 0x8b, ..] => return Err(ReadError::new("it is compressed; unpack it first")),
        _ => {
            let (text, remark) = encoding::text_of(&bytes, named)?;
            let mut reading = read_text(&text, options)?;
            reading.batch.remarks.extend(remark);
            reading
        }
    };
    limits::RECORDS.check(reading.batch.size())?;
    Ok(reading)
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Reading, ReadError> {
    let text = unfenced(text);
    let Some((format, text)) = recognise::structure(text)? else {
        return table::read_delimited(text, options)?.ok_or_else(|| {
            ReadError::new(
                "it is not a table with a column headed \"game\", a DLP dump, the text of a Ludii \
                 portal page, BibTeX, RIS, CSL-JSON, or Ludarium's JSON or TOML. If it is a \
                 source's own text, say which source",
            )
        });
    };
    let of = |document| Batch { document, ..Batch::default() };
    let batch = match format {
        Format::Bibtex => bibliography::bibtex::read(&text)?,
        Format::Ris => bibliography::ris::read(&text)?,
        Format::CslJson => bibliography::csl_json::read(&text)?,
        Format::PortalText => portal::read(&text)?,
        Format::Toml => of(Document::from_toml(&text)?),
        _ if History::is(&text) => return read_history(&text, options),
        _ => of(Document::from_json(&text)?),
    };
    Ok(Reading::new(format, batch))
}

fn read_history(json: &str, options: &ReadOptions) -> Result<Reading, ReadError> {
    if !options.takes_history {
        let cause =
            "it is a whole archive's history, which only the command `ludarium import FILE` takes";
        return Err(ReadError::new(cause));
    }
    Ok(Reading {
        history: Some(History::read(json)?),
        ..Reading::new(Format::Json, Batch::default())
    })
}

/// Text without the fence that Markdown puts round it. Its lines keep their numbers.
fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.and_then(|inside| inside.get(inside.find('\n')?..)).unwrap_or(text)
}

/// The year of a reference in the author–date style: `Culin, S. 1907. Games …`.
pub fn year_in(reference: &str) -> Option<i32> {
    let (authors, rest) = reference.split_at(reference.find(|c: char| c.is_ascii_digit())?);
    let (year, rest) = rest.split_at_checked(4)?;
    let closed = rest.trim_start_matches(['a', 'b', 'c', 'd', ')']).starts_with('.');
    year.parse().ok().filter(|_| closed && (authors.contains(',') || authors.ends_with(". ")))
}

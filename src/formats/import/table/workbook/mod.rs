//! Workbooks, in the xlsx and ods formats, as their users see them.

mod date;
mod hidden;
mod number_format;
mod ods;
mod ods_styles;
mod package;
mod sheet;
mod xlsx;

use package::Package;
use sheet::Sheet;

use super::header::{self, Header};
use super::{Line, Tables};
use crate::formats::import::{Format, ReadError, ReadOptions, Reading};

/// Reads every visible sheet that is a table of evidence.
pub(in super::super) fn read_workbook(
    bytes: &[u8],
    options: &ReadOptions,
) -> Result<Reading, ReadError> {
    let mut package = Package::open(bytes)?;
    let (format, sheets) = if package.has(ods::CONTENT) {
        (Format::Ods, ods::sheets(&mut package)?)
    } else {
        (Format::Xlsx, xlsx::sheets(bytes, &mut package)?)
    };
    let sheets: Vec<_> = sheets.into_iter().map(Sheet::visible).collect();
    let headed: Vec<_> = sheets
        .iter()
        .map(|it| (header::find(&it.lines, &options.columns), &it.lines[..]))
        .collect();
    let wanted = tables_among(&headed).ok_or_else(|| {
        ReadError::new("no visible sheet holds a table with a column headed \"game\"")
    })?;
    let mut tables = Tables::new(options);
    for (sheet, header) in sheets.into_iter().zip(wanted) {
        let (name, mut lines) = (sheet.name, sheet.lines);
        tables.batch.remarks.extend(sheet.remarks);
        if let Some(header) = header {
            let below = lines.split_off(header.at + 1).into_iter().map(Ok);
            tables.read(&lines[header.at], below).map_err(|error| on_sheet(&name, &error))?;
        } else if !lines.is_empty() {
            tables.batch.remarks.push(format!(
                "The sheet {name:?} has no game column, or only explains or lists the games of \
                 another, and was not read."
            ));
        }
    }
    Ok(tables.finish(format))
}

/// The header of each sheet that is to be read. Where none has a game column, only the likeliest
/// table is, so that its headings can be shown.
fn tables_among(sheets: &[(Option<Header>, &[Line])]) -> Option<Vec<Option<Header>>> {
    let tables =
        sheets.iter().enumerate().filter_map(|(at, (it, lines))| Some((at, (*it)?, lines)));
    let (main_at, main, main_lines) =
        tables.max_by_key(|(_, header, lines)| (header.strength(), header.filled * lines.len()))?;
    let is_like_main = |header: &Header, lines: &[Line]| {
        let in_main = |heading| main_lines[main.at].filled().any(|(_, other)| other == heading);
        let shared = lines[header.at].filled().filter(|(_, heading)| in_main(*heading)).count();
        // A list of the games to choose from, or a count of each, has only the one known heading.
        main.has_game && header.has_game && (header.known > 1 || main.known == 1 || shared > 1)
    };
    let wanted = sheets.iter().enumerate().map(|(at, (header, lines))| {
        header.filter(|header| at == main_at || is_like_main(header, lines))
    });
    Some(wanted.collect())
}

fn on_sheet(name: &str, error: &ReadError) -> ReadError {
    ReadError::new(format!("sheet {name:?}: {error}"))
}

fn damaged(cause: impl std::fmt::Display) -> ReadError {
    ReadError::new(format!(
        "it is not an xlsx or ods workbook, or it is damaged or has a password ({cause})"
    ))
}

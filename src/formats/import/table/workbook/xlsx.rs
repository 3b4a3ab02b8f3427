//! Excel's workbooks.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsx};
use rustc_hash::FxHashMap;

use super::number_format::CellFormat;
use super::package::Package;
use super::sheet::Sheet;
use super::{damaged, date, hidden, on_sheet};
use crate::catalogue::Period;
use crate::formats::import::ReadError;
use crate::formats::import::table::{Cell, Doubt};

pub(super) fn sheets(bytes: &[u8], package: &mut Package) -> Result<Vec<Sheet>, ReadError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let paths = hidden::sheet_paths(package)?;
    let mut sheets = Vec::new();
    for listed in workbook.sheets_metadata().to_vec() {
        let is_shown =
            listed.typ == SheetType::WorkSheet && listed.visible == SheetVisible::Visible;
        let mut sheet = Sheet::after(&sheets, listed.name, !is_shown);
        if is_shown {
            let path = paths.get(&sheet.name).map_or("its part", String::as_str);
            let read = fill(&mut workbook, &mut sheet)
                .and_then(|()| hidden::mark(package, path, &mut sheet));
            read.map_err(|error| on_sheet(&sheet.name, &error))?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn fill(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &mut Sheet) -> Result<(), ReadError> {
    let from_1904 = workbook.has_1904_epoch();
    let likely_years = 1500.0..=f64::from(Period::history().last);
    let merges = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)?;
    let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
    let mut formats = FxHashMap::default();
    while let Some((found, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        let ((row, column), value) = (found.get_position(), found.get_value());
        let stored = stored(value);
        if stored.trim().is_empty() {
            continue;
        }
        let format = formats.entry(style).or_insert_with(|| format_of(reader.styles().get(style)));
        let cell = match value {
            DataRef::Int(number) => format.number(*number as f64, from_1904),
            DataRef::Float(number) => format.number(*number, from_1904),
            DataRef::DateTime(time) => format.number(time.as_f64(), from_1904),
            DataRef::DateTimeIso(text) if let Some(moment) = date::of_iso(text) => {
                format.date(moment)
            }
            DataRef::Error(_) => Cell::doubted(stored.clone(), Doubt::Error),
            _ => format.text(&stored),
        };
        if matches!(value, DataRef::DateTime(time) if likely_years.contains(&time.as_f64())) {
            sheet.dates_like_years.insert(row);
        }
        sheet.put(row, column, cell.storing(stored))?;
    }
    merges.iter().try_for_each(|it| sheet.merge_down(it.start.0, it.end.0, it.start.1))
}

fn format_of(style: Option<&Style>) -> CellFormat {
    let Some(format) = style.and_then(|style| style.number_format.as_ref()) else {
        return CellFormat::General;
    };
    match (format.format_id, &*format.format_code) {
        // East Asian versions of Excel have dates among their built-in formats.
        (Some(27..=31 | 36 | 50..=58), "General") => CellFormat::of("yyyy-mm-dd"),
        (_, code) => CellFormat::of(code),
    }
}

/// A value without its format. Generated ids depend on it, so it must stay as it is.
fn stored(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(time) => {
            // Spreadsheets count days from 1900 to 9999. Less than a day is a time on its own.
            if time.is_duration() || !(1.0..3e6).contains(&time.as_f64()) {
                return time.as_f64().to_string();
            }
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
    }
}

//! Cells that look sound alone, but that the rest of their column makes ambiguous.

use crate::catalogue::read_date;
use crate::formats::row::{Column, Row};

/// A spreadsheet that loses a date's format shows its day number, and from 1900 to 1905 those
/// look like years. Gives a remark if bare numbers are taken for years all the same.
pub(super) fn day_numbers(rows: &mut [Row]) -> Option<String> {
    let bare = |row: &Row| {
        let text = row.get(Column::Date).filter(|_| row.get(Column::Edtf).is_none())?;
        let number = text.parse::<f64>().ok().filter(|number| *number >= 100.0)?;
        Some((number, read_date(text).is_ok()))
    };
    let numbers: Vec<_> = rows.iter().filter_map(bare).collect();
    let (first, _) = numbers.iter().find(|(_, is_year)| *is_year)?;
    let odd = numbers.iter().filter(|(number, is_year)| !is_year || *number < 1000.0).count();
    // One slip of the finger among many years does not make day numbers of them.
    if odd * 5 < numbers.len() {
        return Some(format!(
            "Bare numbers among the dates, such as {first}, are read as years. If they are a \
             spreadsheet's day numbers, format them as dates and save again."
        ));
    }
    for row in rows.iter_mut().filter(|row| bare(row).is_some_and(|(_, is_year)| is_year)) {
        let cause = "it could be a year or a spreadsheet's day number; add CE, or write the date";
        row.mark_ambiguous(Column::Date, cause);
    }
    None
}

/// A spreadsheet holds 100% as 1, and many people rate from 0 to 1.
pub(super) fn fractions(rows: &mut [Row]) {
    let figure = |row: &Row| row.get(Column::Confidence)?.replace(',', ".").parse::<f64>().ok();
    let figures = || rows.iter().filter_map(figure);
    if figures().any(|n| n > 0.0 && n < 1.0) || figures().all(|n| n <= 1.0) {
        for row in rows.iter_mut().filter(|row| figure(row) == Some(1.0)) {
            row.mark_ambiguous(
                Column::Confidence,
                "it could be 1 in 100 or certainty; write 1% or 100",
            );
        }
    }
}

//! A date cell, written so that it says what the cell shows and cannot be misread.

use time::{Date, Month};

use crate::formats::import::table::{Cell, Doubt};

/// What a date format shows.
#[derive(Debug, Clone, Default)]
pub(super) struct DateFormat {
    pub year: bool,
    pub month: bool,
    pub day: bool,
    pub time: bool,
    /// The format's own words round the date, such as `c. ` or ` BC`.
    before: String,
    after: String,
}

/// A day, and the minutes past its midnight.
pub(super) type Moment = (Date, u32);

impl DateFormat {
    pub fn whole() -> Self {
        Self { year: true, month: true, day: true, ..Self::default() }
    }

    pub fn shows_date(&self) -> bool {
        self.year || self.month || self.day
    }

    /// Notes the format's next piece of text, or with `None` that a part of the date comes next.
    pub fn push(&mut self, text: Option<&str>) {
        match text {
            Some(text) if self.shows_date() || self.time => self.after.push_str(text),
            Some(text) => self.before.push_str(text),
            None => self.after.clear(),
        }
    }

    /// Only the parts that are shown, with the year in full and in an order that is not in doubt.
    /// `shown` is the cell's own text, which has to do where that leaves no date.
    pub fn cell(&self, (date, minutes): Moment, shown: impl FnOnce() -> String) -> Cell {
        let mut text = match (self.year, self.month, self.day) {
            (true, true, true) => date.to_string(),
            (true, true, false) => format!("{} {:04}", date.month(), date.year()),
            (true, false, _) => format!("{:04}", date.year()),
            (false, ..) => return Cell::doubted(shown(), Doubt::NoYear),
        };
        if self.time && self.day && minutes > 0 {
            text += &format!(" {:02}:{:02}", minutes / 60, minutes % 60);
        }
        // Separators, and the signs that some languages end a date with, say nothing.
        let says =
            |words: &&String| words.contains(|c: char| c.is_ascii_alphabetic() || "?~".contains(c));
        let [before, after] =
            [&self.before, &self.after].map(|it| Some(it).filter(says).map_or("", String::as_str));
        Cell::doubted(format!("{before}{text}{after}"), Doubt::Date)
    }
}

/// The moment of a spreadsheet's day number. Excel shows none before its first day, but other
/// programs count back from there.
pub(super) fn of_serial(serial: f64, from_1904: bool) -> Option<Moment> {
    const DECEMBER_30_1899: i32 = 2_415_019;
    let seconds = (serial * 86_400.0).round() as i64;
    let days = i32::try_from(seconds.div_euclid(86_400)).ok().filter(|days| *days < 3_000_000)?;
    let shift = match days {
        _ if from_1904 => 1462,
        // A time on its own, or a sum of empty cells.
        0 => return None,
        // Excel counts a 29 February 1900.
        1..60 => 1,
        _ => 0,
    };
    let date = Date::from_julian_day(days.max(-3_000_000) + DECEMBER_30_1899 + shift).ok()?;
    (date.year() > 0).then_some((date, seconds.rem_euclid(86_400) as u32 / 60))
}

/// The moment of `1885-06-01` or `1885-06-01T09:30:00`.
pub(super) fn of_iso(text: &str) -> Option<Moment> {
    let mut parts = text.split(['-', 'T', ':', 'Z']);
    let year = parts.next()?.parse().ok()?;
    let mut next = || parts.next()?.parse::<u8>().ok();
    let date = Date::from_calendar_date(year, Month::try_from(next()?).ok()?, next()?).ok()?;
    let [hour, minute] = [next(), next()].map(|part| u32::from(part.unwrap_or(0)));
    Some((date, hour * 60 + minute))
}

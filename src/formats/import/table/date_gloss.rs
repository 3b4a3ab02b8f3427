//! What the heading of a column of dates says of them.

use super::heading::{Words, is_among};
use crate::catalogue::search::fold;
use crate::catalogue::{DateError, read_date};

const BEFORE: &str = "bc bce";
const COMMON: &str = "ad ce";
const ABOUT: &str = "c ca circa approx approximate approximately estimated est";
const FIRST: &str = "from start begin earliest after";
const LAST: &str = "to end until latest before";
const DAY: &str = "d dd day";
const MONTH: &str = "m mm mmm month";
const YEAR: &str = "y yy yyyy year years yr yrs";
/// Ways of saying that it is the date of the evidence, in our calendar.
const NEUTRAL: &str = "date dates range period iso 8601 edtf cal calibrated calendar gregorian \
    observed observation seen witnessed played made making production produced created creation \
    manufacture collected collection evidence event account for";
const SIGNED: &str = "negative minus";

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct DateGloss {
    /// Whether bare numbers are years, and so not a spreadsheet's day numbers.
    pub are_years: bool,
    are_centuries: bool,
    is_before_era: bool,
    negative_is_before_era: bool,
    /// Whether it names both eras, so that each value must say its own.
    has_both_eras: bool,
    is_approximate: bool,
    /// What follows a date that is only one end of a range.
    open_end: &'static str,
    /// Whether the day comes before the month, if the heading says.
    day_first: Option<bool>,
    has_months: bool,
}

impl DateGloss {
    /// `None` if the heading says something that is not understood.
    pub fn of(words: &Words) -> Option<Self> {
        let known =
            [BEFORE, COMMON, ABOUT, FIRST, LAST, DAY, MONTH, YEAR, NEUTRAL, SIGNED, "century"];
        if !words.are_among(&known) || words.has("bp ah present uncal") {
            return None;
        }
        let is_signed = words.has(SIGNED) || words.brackets.starts_with('-');
        let order = words.place_of(DAY).zip(words.place_of(MONTH));
        let bracketed = |list| words.bracketed.iter().any(|word| is_among(word, list));
        Some(Self {
            are_years: words.has(COMMON) || words.has(YEAR) && !words.has(MONTH),
            are_centuries: words.has("century"),
            is_before_era: words.has(BEFORE) && !words.has(COMMON) && !is_signed,
            negative_is_before_era: words.has(BEFORE) && is_signed,
            has_both_eras: words.has(BEFORE) && words.has(COMMON) && !is_signed,
            is_approximate: bracketed(ABOUT),
            open_end: match (bracketed(FIRST), bracketed(LAST)) {
                (true, false) => " or later",
                (false, true) => " or earlier",
                _ => "",
            },
            day_first: order.map(|(day, month)| day < month),
            has_months: words.has(MONTH) || words.has("iso edtf"),
        })
    }

    /// The date with what the heading adds. `None` if the two do not go together.
    pub fn apply(&self, text: &str) -> Option<String> {
        let mut date = self.disambiguated(text).unwrap_or_else(|| text.to_owned());
        let negative = text.strip_prefix(['-', '−']).filter(|year| year.parse::<u32>().is_ok());
        match negative {
            Some(year) if self.negative_is_before_era => date = format!("{year} BC"),
            Some(_) if self.is_before_era => return None,
            _ if self.has_both_eras && needs_era(text) => return None,
            _ if self.is_before_era && needs_era(text) => {
                date = format!("{} BC", date.strip_suffix(".0").unwrap_or(&date));
            }
            _ => {}
        }
        let is_dated = |date: &str| matches!(read_date(date), Ok(Some(_)));
        let approximate = format!("c. {date}");
        if self.is_approximate
            && date.starts_with(|c: char| c.is_ascii_digit())
            && is_dated(&approximate)
        {
            date = approximate;
        }
        let open = format!("{date}{}", self.open_end);
        Some(if !self.open_end.is_empty() && is_dated(&open) { open } else { date })
    }

    /// A date that could not be read without the heading.
    fn disambiguated(&self, text: &str) -> Option<String> {
        let parts: Vec<_> = text.split(['/', '-', '.']).collect();
        match (read_date(text).err()?, &parts[..]) {
            (DateError::DayOrMonth, [a, b, year]) if year.len() == 4 => {
                let (day, month) = if self.day_first? { (a, b) } else { (b, a) };
                Some(format!("{year}-{month:0>2}-{day:0>2}"))
            }
            (DateError::MonthOrRange, [year, month]) if self.has_months => {
                let month = time::Month::try_from(month.parse::<u8>().ok()?).ok()?;
                Some(format!("{month} {year}"))
            }
            (DateError::ShortYear, _) if self.are_centuries => Some(format!("{text} century")),
            _ => None,
        }
    }
}

/// Whether a text is meant as a date, and does not say its own era.
pub(super) fn needs_era(text: &str) -> bool {
    let plain = fold(&text.replace('.', ""));
    let mut words = plain.split(|c: char| !c.is_alphabetic());
    let is_date =
        text.contains(|c: char| c.is_ascii_digit()) || matches!(read_date(text), Ok(Some(_)));
    is_date && !words.any(|word| is_among(word, BEFORE) || is_among(word, COMMON))
}

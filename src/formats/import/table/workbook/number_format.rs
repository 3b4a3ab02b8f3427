//! What an xlsx cell shows of its value. ssfmt applies the format; dates are written here.

use ssfmt::ast::{DatePart, FormatPart};
use ssfmt::{FormatOptions, NumberFormat, Section};

use super::date::{self, DateFormat, Moment};
use crate::formats::import::table::{Cell, Doubt};

/// Excel's own limit on a format's characters.
const LONGEST: usize = 255;

pub(super) enum CellFormat {
    General,
    /// `;;;`, with which people hide a cell.
    Blank,
    /// For whole numbers and for others, since `General` within a format shows a point or not.
    Custom([NumberFormat; 2]),
    Unknown,
}

impl CellFormat {
    pub fn of(code: &str) -> Self {
        let plain = |section: &str| ["", "@", "general"].contains(&&*section.to_lowercase());
        if !code.is_empty() && code.replace("\"\"", "").trim_matches([';', ' ']).is_empty() {
            return Self::Blank;
        } else if code.split(';').all(plain) {
            return Self::General;
        } else if code.chars().count() > LONGEST {
            return Self::Unknown;
        }
        // ssfmt loses the number from a `General` that has words before it.
        let parse = |digits| NumberFormat::parse(&with_general_as(code, digits)).ok();
        let formats = parse("0").zip(parse("0.##########"));
        formats.map_or(Self::Unknown, |formats| Self::Custom(formats.into()))
    }

    pub fn text(&self, text: &str) -> Cell {
        let sections = match self {
            Self::Blank => return String::new().into(),
            Self::Custom([format, _]) => format.sections(),
            Self::General | Self::Unknown => &[],
        };
        // Each `@` copies the text, so a format with several is not followed.
        let is_text = |part: &&FormatPart| **part == FormatPart::TextPlaceholder;
        // A fourth section is for text, even if it shows other words in its place.
        let least = usize::from(sections.len() < 4);
        let section = sections
            .last()
            .filter(|it| (least..=1).contains(&it.parts.iter().filter(is_text).count()));
        let section = section
            .filter(|it| it.parts.iter().any(|part| is_text(&part) || words(part).is_some()));
        let shown = section.map_or(text.to_owned(), |section| {
            let parts = section.parts.iter();
            parts.filter_map(|part| if is_text(&part) { Some(text) } else { words(part) }).collect()
        });
        shown.into()
    }

    pub fn number(&self, value: f64, from_1904: bool) -> Cell {
        // A spreadsheet shows 15 digits, and so none of the noise that sums leave.
        let general = || format!("{value:.14e}").parse().unwrap_or(value).to_string();
        let format = match self {
            Self::Custom(formats) if value.abs() < 1e15 => {
                &formats[usize::from(value.fract() != 0.0)]
            }
            Self::General | Self::Custom(_) => return general().into(),
            Self::Blank => return String::new().into(),
            Self::Unknown => return Cell::doubted(general(), Doubt::Format),
        };
        let applies = |it: &&Section| it.condition.is_none_or(|test| test.evaluate(value));
        let Some(section) = format.sections().iter().find(applies) else { return general().into() };
        let dates = date_format(section);
        if dates.shows_date() {
            return match date::of_serial(value, from_1904) {
                Some(moment) => dates.cell(moment, || day_and_month(section, moment)),
                None => Cell::doubted(general(), Doubt::NoSuchDay),
            };
        } else if section.has_date_parts() {
            return time(value, section, format);
        } else if section.has_text_placeholder() {
            return self.text(&general());
        }
        let shown = render(format, value);
        // A format may tell a negative number by its colour alone.
        let lost_sign = value < 0.0 && shown == render(format, -value);
        if lost_sign { format!("-{shown}") } else { shown }.into()
    }

    /// A date that is stored as one, and not as a day number.
    pub fn date(&self, moment: Moment) -> Cell {
        let section = match self {
            Self::Blank => return String::new().into(),
            Self::Custom([format, _]) => format.sections().first(),
            Self::General | Self::Unknown => None,
        };
        match section.map(|it| (it, date_format(it))).filter(|(_, dates)| dates.shows_date()) {
            Some((section, dates)) => dates.cell(moment, || day_and_month(section, moment)),
            None => DateFormat::whole().cell(moment, String::new),
        }
    }
}

fn with_general_as(code: &str, digits: &str) -> String {
    let replaced = |outside: &str| outside.replace("General", digits).replace("GENERAL", digits);
    let pieces = code.split('"').enumerate();
    let pieces = pieces.map(|(at, piece)| if at % 2 == 0 { replaced(piece) } else { piece.into() });
    pieces.collect::<Vec<_>>().join("\"")
}

fn render(format: &NumberFormat, value: f64) -> String {
    format.format(value, &FormatOptions::default()).trim().to_owned()
}

fn render_section(section: &Section, value: f64) -> String {
    let section = Section { condition: None, ..section.clone() };
    render(&NumberFormat::from_sections(vec![section]), value)
}

/// A date without its year. ssfmt has none before 1900, so the same day of 2000 stands in.
fn day_and_month(section: &Section, (date, _): Moment) -> String {
    const DECEMBER_31_1999: u16 = 36_525;
    let day = date.replace_year(2000).map_or(1, time::Date::ordinal);
    render_section(section, f64::from(DECEMBER_31_1999 + day))
}

/// People keep degrees, minutes and seconds as a time: `[h]°mm'ss`.
fn time(value: f64, section: &Section, format: &NumberFormat) -> Cell {
    let shown = match format.sections().get(1).filter(|negative| negative.has_date_parts()) {
        _ if value >= 0.0 => render_section(section, value),
        Some(negative) => render_section(negative, -value),
        None => format!("-{}", render_section(section, -value)),
    };
    let counts_days = section.parts.iter().any(|part| matches!(part, FormatPart::Elapsed(_)));
    if value.abs() < 1.0 || counts_days { shown.into() } else { Cell::doubted(shown, Doubt::Time) }
}

fn date_format(section: &Section) -> DateFormat {
    use DatePart::*;
    let mut format = DateFormat::default();
    for part in &section.parts {
        if part.is_date_part() || words(part).is_some() {
            format.push(words(part));
        }
        match part {
            FormatPart::DatePart(Month | Month2 | MonthAbbr | MonthFull | MonthLetter) => {
                format.month = true;
            }
            FormatPart::DatePart(Day | Day2) => format.day = true,
            FormatPart::DatePart(Hour | Hour2) => format.time = true,
            FormatPart::DatePart(DayAbbr | DayFull | Minute | Minute2) => {}
            FormatPart::DatePart(Second | Second2 | SubSecond(_)) => {}
            FormatPart::DatePart(_) => format.year = true,
            _ => {}
        }
    }
    format
}

fn words(part: &FormatPart) -> Option<&str> {
    match part {
        FormatPart::Literal(text) | FormatPart::EscapedLiteral(text) => Some(text),
        _ => None,
    }
}

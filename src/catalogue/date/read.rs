//! Reading a date as people write it.

use edtf_core::Edtf;

use super::period::{Period, interval, is_number};

/// The longest text that is tried as a date, in bytes.
pub(super) const LONGEST: usize = 120;

/// Why a date is left unparsed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    #[error("it is not a date in a known form, such as 1907, c. 1850, 1904–07 or 12 March 1901")]
    Unreadable,
    #[error("the day and the month could be either way round; write the month's name")]
    DayOrMonth,
    #[error("the year has no century; write it in full, or add CE or BCE")]
    ShortYear,
    #[error("it could be a decade or a century; write the first and last years")]
    DecadeOrCentury,
    #[error(
        "it could be a range of years or, as in EDTF, a part of one year; write the last year in \
         full, or the month's name"
    )]
    MonthOrRange,
    #[error("its era is in doubt; write CE or BCE after each year, and no minus sign")]
    Era,
    #[error("the calendar has no such date")]
    Impossible,
    #[error("the range ends before it begins")]
    Backwards,
    #[error("it is in the future; add BCE, or if it is a spreadsheet's day number, write the date")]
    Future,
}

/// A date in the plain forms, into which [`super::read_date`] rewords the others.
///
/// Generated ids depend on what this reads, so a new form belongs in `notation.rs`.
pub(crate) fn read_plain_date(text: &str) -> Result<Option<String>, DateError> {
    let text = text.trim();
    if text.len() > LONGEST {
        return Err(DateError::Unreadable);
    }
    // Programs that hold a column of years as decimals write 1907.0.
    let text = text.strip_suffix(".0").filter(|year| is_number(year)).unwrap_or(without_time(text));
    if is_month_or_range(text) {
        return Err(DateError::MonthOrRange);
    }
    let edtf = match Edtf::parse(text) {
        // Brackets round one date are a cataloguer's, and not a set in EDTF.
        Ok(_) if !is_short_range(text) && (!text.starts_with('[') || text.contains([',', '.'])) => {
            text.to_owned()
        }
        _ => {
            let plain = simplified(text);
            match &tokens(&plain)[..] {
                [] | ["-" | "?" | "nd" | "undated" | "unknown"] | ["no", "date"] => {
                    return Ok(None);
                }
                tokens => phrase(tokens)?,
            }
        }
    };
    checked(edtf)
}

/// An EDTF value, if it is a date that has been.
pub(super) fn checked(edtf: String) -> Result<Option<String>, DateError> {
    let years = super::Years::of_edtf(&edtf).ok_or(DateError::Impossible)?;
    if years.earliest() > Some(crate::catalogue::Period::history().last) {
        return Err(DateError::Future);
    }
    Ok(Some(edtf))
}

/// `1904-07` is July in EDTF, but a keyboard has no other way to write `1904–07`.
fn is_month_or_range(text: &str) -> bool {
    year_and_two_digits(text).is_some_and(|(year, end)| end > year % 100)
        && Edtf::parse(text).is_ok()
        && !is_short_range(text)
}

fn year_and_two_digits(text: &str) -> Option<(u32, u32)> {
    let (year, end) = text.split_once('-').filter(|(a, b)| (a.len(), b.len()) == (4, 2))?;
    year.parse().ok().zip(end.parse().ok())
}

/// EDTF numbers the seasons from 21, but nobody means spring by `1920-21`.
fn is_short_range(text: &str) -> bool {
    year_and_two_digits(text)
        .is_some_and(|(year, end)| end > 12 && (1..=10).contains(&end.saturating_sub(year % 100)))
}

/// Spreadsheets and databases add a time of day, which says nothing about when a game was seen.
pub(super) fn without_time(text: &str) -> &str {
    let Some((before, after)) = text.split_once(':') else { return text };
    let date = before.trim_end_matches(|c: char| c.is_ascii_digit());
    let after = after.trim_end_matches(|c| " AMPamp".contains(c));
    let is_time = after.chars().all(|c| c.is_ascii_digit() || ":.+-Z".contains(c));
    date.strip_suffix([' ', 'T']).filter(|_| is_time).unwrap_or(text)
}

/// Lower case, with one kind of dash, and dots only between digits.
pub(super) fn simplified(text: &str) -> String {
    let letters: Vec<char> = text.to_lowercase().chars().collect();
    let digit = |at: usize| letters.get(at).is_some_and(char::is_ascii_digit);
    let parts_thousands =
        |at: usize| at > 0 && digit(at - 1) && (1..=3).all(|n| digit(at + n)) && !digit(at + 4);
    let simple = |(at, letter): (usize, &char)| match *letter {
        '–' | '—' | '‒' => Some('–'),
        '‐' | '‑' | '−' => Some('-'),
        '.' if at > 0 && digit(at - 1) && digit(at + 1) => Some('.'),
        '.' | '\'' | '’' => None,
        ',' if parts_thousands(at) => None,
        ',' | '[' | ']' | '(' | ')' => Some(' '),
        other => Some(other),
    };
    letters.iter().enumerate().filter_map(simple).collect()
}

/// Runs of digits, runs of letters, and single signs.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let alike = |c: char| {
            (c.is_ascii_digit() && first.is_ascii_digit())
                || (c.is_alphabetic() && first.is_alphabetic())
        };
        let end = rest.find(|c| !alike(c)).unwrap_or(rest.len()).max(first.len_utf8());
        let token = &rest[..end];
        let is_suffix = matches!(token, "st" | "nd" | "rd" | "th")
            && tokens.last().is_some_and(|last: &&str| is_number(last));
        if !is_suffix && !matches!(token, "the" | "of" | "in") {
            tokens.push(token);
        }
        rest = rest[end..].trim_start();
    }
    tokens
}

pub(super) fn phrase(tokens: &[&str]) -> Result<String, DateError> {
    match tokens {
        // A bare negative year could count from 1 BCE or, as EDTF does, from year 0.
        ["-", year] if is_number(year) => Err(DateError::Unreadable),
        ["not", "after", rest @ ..]
        | ["before" | "by" | "until" | "pre", "-", rest @ ..]
        | ["before" | "by" | "until" | "pre" | "-" | "–" | "<", rest @ ..]
        | [rest @ .., "or", "earlier" | "before"] => interval(None, Some(Period::read(rest)?)),
        ["not", "before", rest @ ..]
        | ["post", "-", rest @ ..]
        | ["after" | "since" | "post" | ">", rest @ ..]
        | [rest @ .., "or", "later" | "after"]
        | [rest @ .., "-" | "–" | "to", "present"]
        | ["from", rest @ .., "onwards" | "onward" | "on"]
        | [rest @ .., "-" | "–" | "onwards" | "onward"] => {
            interval(Some(Period::read(rest)?), None)
        }
        ["between" | "from", rest @ ..] => range(rest, &["and", "to", "until", "-", "–"]),
        _ => match Period::read(tokens).and_then(|period| period.edtf()) {
            Err(DateError::Unreadable) => range(tokens, &["–", "to", "-", "/"]),
            single => single,
        },
    }
}

/// Dashes also stand inside dates, so each is tried as the one that parts the two ends.
fn range(tokens: &[&str], joints: &[&str]) -> Result<String, DateError> {
    let mut fault = DateError::Unreadable;
    for at in (0..tokens.len()).filter(|at| joints.contains(&tokens[*at])) {
        // 1904/07 is as likely to be July as three years.
        if matches!(tokens, [_, "/", end] if end.parse().is_ok_and(|end: u32| end <= 12)) {
            break;
        }
        let ends = Period::read_ends(&tokens[..at], &tokens[at + 1..]);
        match ends.and_then(|(first, last)| interval(Some(first), Some(last))) {
            Ok(edtf) => return Ok(edtf),
            Err(cause) if fault == DateError::Unreadable => fault = cause,
            Err(_) => {}
        }
    }
    Err(fault)
}

//! Where a title ends.

use super::sentences::{self, has_word, is_capitalised, is_roman, opens_with, trimmed};
use crate::catalogue::Source;

const PART_WORDS: &str = "vol vols volume tome tomo band bd part pt book teil abtheilung";
const SINGLE: [char; 3] = ['\'', '‘', '’'];
const DOUBLE: [char; 6] = ['"', '“', '”', '„', '«', '»'];

fn is_quote(c: char) -> bool {
    SINGLE.contains(&c) || DOUBLE.contains(&c)
}

/// The title in quotation marks that opens a text, and the rest.
pub(super) fn quoted(text: &str) -> Option<(String, &str)> {
    let opening = text.chars().next().filter(|c| is_quote(*c))?;
    let inside = &text[opening.len_utf8()..];
    // An apostrophe has no stop beside it, and a quotation within a title no capital after it.
    let closings = inside.match_indices(is_quote).filter_map(|(at, mark)| {
        let (title, after) = (&inside[..at], &inside[at + mark.len()..]);
        let is_stopped =
            title.trim_end().trim_end_matches(is_quote).ends_with(['.', ',', '?', '!'])
                || after.starts_with(['.', ',']);
        let rest = after.trim_start_matches(['.', ',', ' ']);
        let is_in = rest.starts_with("in ") || rest.starts_with("in: ");
        let goes_on = rest.is_empty() || is_in || rest.starts_with(char::is_uppercase);
        (is_stopped && goes_on).then_some((mark, title, rest))
    });
    let closings: Vec<_> = closings.collect();
    let matching =
        closings.iter().find(|(mark, ..)| mark.starts_with(SINGLE) == SINGLE.contains(&opening));
    let (mark, title, rest) = matching.or(closings.first())?;
    // One mark may close both the title and a quotation that ends it.
    let is_shared = matching.is_none() && title.matches(DOUBLE).count() % 2 == 1;
    let title = format!("{}{}", trimmed(title), if is_shared { mark } else { "" });
    // The marks may close a quotation in what follows a title whose own are not closed.
    (!title.contains(". In ") && !title.contains("? In ")).then_some((title, rest))
}

/// The text after an opening quotation mark that nothing closes.
pub(super) fn without_stray_quote(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(is_quote)?;
    let marks: &[char] = if text.starts_with(SINGLE) { &SINGLE } else { &DOUBLE };
    let is_closed =
        rest.match_indices(marks).any(|(at, mark)| rest[at + mark.len()..].starts_with([' ', ':']));
    (!is_closed).then_some(rest)
}

/// A title as a source holds it, unless it cannot be one.
pub(super) fn checked(title: &str) -> Option<String> {
    let title = trimmed(title).trim_matches(['*', '_']);
    let is_locator = opens_with(title, "p pp page pages pl plate fig figure no vol volume ibid");
    let is_title = title.matches(char::is_alphabetic).count() > 1
        && !title.starts_with(['(', '['])
        && (is_capitalised(title) || title.starts_with(|c: char| c.is_numeric()))
        && !(is_locator && title.contains(|c: char| c.is_ascii_digit()));
    is_title.then(|| title.to_owned())
}

/// A book's title, with the series and the volume that follow it. A source has no place for an
/// edition or a translator, so those stay only in the typed text.
pub(super) fn of_book(text: &str) -> Option<Source> {
    let (mut title, mut book) = (text.trim_end(), Source::default());
    if let Some(at) = sentences::starts(title).into_iter().find(|at| is_statement(&title[*at..])) {
        title = &title[..at];
    }
    title = trimmed(title);
    if let Some((before, inside)) = title.strip_suffix(')').and_then(|it| it.rsplit_once(" ("))
        && (is_statement(inside) || has_word(inside, "trans") || volume(inside).is_some())
    {
        (title, book.volume) = (before, volume(inside));
    }
    if let Some((before, _)) = title.rsplit_once(", ").filter(|(_, last)| is_edition(last)) {
        title = before;
    }
    if let Some((before, last)) = sentences::split_last(title).filter(|(_, last)| is_series(last)) {
        (title, book.series) = (trimmed(before), Some(trimmed(last).to_owned()));
    }
    if let Some((before, last)) = sentences::split_last(title)
        && let Some(number) = volume(last)
    {
        (title, book.volume) = (before, Some(number));
    }
    Some(Source { title: Some(checked(title)?), ..book })
}

fn is_edition(text: &str) -> bool {
    let mut words = text.split(' ');
    let is_ordinal = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || sentences::is_among(word, "first second third fourth fifth new rev revised")
    };
    words.next().is_some_and(is_ordinal)
        && words.take(2).any(|word| sentences::is_among(word, "ed edn edition"))
}

fn is_statement(text: &str) -> bool {
    is_edition(text) || opens_with(text, "trans transl translated edited revised reprint reprinted")
}

/// The number in "Vol. 2" or "Tome II", if that is all of the text.
fn volume(text: &str) -> Option<String> {
    let (word, number) = trimmed(text).split_once(' ')?;
    let is_number = is_roman(number) || number.parse::<u16>().is_ok();
    (is_number && sentences::is_among(word, "vol volume tome tomo band bd"))
        .then(|| number.to_owned())
}

/// A series is known by its number, which is no year, or by what series are called.
fn is_series(text: &str) -> bool {
    let Some((name, number)) = trimmed(text).rsplit_once(' ') else { return false };
    let is_number = number.split(['.', ':']).all(|it| it.len() < 4 && it.parse::<u16>().is_ok())
        || (is_roman(number) && name.ends_with(','));
    !names_part(text)
        && (is_number || has_word(text, "series monographs publications") || number == "Library")
}

/// "Part 2" or "Vol. I".
pub(super) fn names_part(text: &str) -> bool {
    opens_with(text, PART_WORDS)
}

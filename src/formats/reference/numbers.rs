//! The volume, issue and pages that close a reference.

use super::sentences::{is_among, is_roman};

const DASHES: [char; 4] = ['-', '–', '—', '‐'];
const MARKS: [char; 4] = [' ', ',', '.', ':'];

/// Where an article stands in its journal.
#[derive(Default)]
pub(super) struct Numbers {
    pub volume: Option<String>,
    pub issue: Option<String>,
    pub pages: Option<String>,
}

/// The text before a closing number or range, and that.
fn closing_number(text: &str) -> Option<(&str, &str)> {
    let before =
        text.trim_end_matches(|c: char| c.is_ascii_digit() || DASHES.contains(&c) || c == '/');
    let number = &text[before.len()..];
    let is_number = |c: char| c.is_ascii_digit();
    (number.starts_with(is_number) && number.ends_with(is_number) && before.ends_with(MARKS))
        .then_some((before, number))
}

/// The text before a closing label such as "vol.", if it has one of these.
fn before_label<'a>(text: &'a str, labels: &str) -> Option<&'a str> {
    let (before, label) = text.trim_end().rsplit_once(' ')?;
    (is_among(label, labels) && !label.starts_with('P')).then_some(before)
}

fn is_year(number: &str) -> bool {
    number
        .get(..4)
        .and_then(|it| it.parse::<u32>().ok())
        .is_some_and(|it| (1400..2100).contains(&it))
}

/// The text before its closing pages, and those. A bare number is pages only after a colon.
pub(super) fn without_pages(text: &str) -> Option<(&str, String)> {
    let text = text.trim_end_matches(['.', ' ', '/']);
    let text = text.strip_suffix(".)").unwrap_or(text);
    let (mut before, last) = closing_number(text)?;
    let mut pages = last.replace(DASHES, "–");
    // "117– 140"
    if let Some((earlier, first)) =
        before.trim_end().strip_suffix(DASHES).and_then(|it| closing_number(it.trim_end()))
    {
        (before, pages) = (earlier, format!("{first}–{pages}"));
    }
    let (labelled, before) = (before_label(before, "p pp"), before.trim_end());
    let follows_number =
        before.trim_end_matches(MARKS).ends_with(|c: char| c.is_ascii_digit() || c == ')');
    // "Excavations, 1937–1938" ends in years, and "12: 1937–1938" in pages.
    let is_range = pages.contains('–') && (follows_number || !is_year(&pages));
    let is_page = follows_number && (before.ends_with(':') || before.ends_with("),"));
    (labelled.is_some() || is_range || is_page).then(|| (labelled.unwrap_or(before), pages))
}

/// The text before `12(3): 1–9`, `12, no. 3 (May): 1–9` or `, vol. 12, pp. 1–9`, and those numbers.
pub(super) fn without_numbers(text: &str) -> Option<(&str, Numbers)> {
    let (text, pages) =
        without_pages(text).map_or((text, None), |(text, pages)| (text, Some(pages)));
    let (mut text, mut numbers) =
        (text.trim_end_matches(MARKS), Numbers { pages, ..Numbers::default() });
    if let Some((before, inside)) = text.strip_suffix(')').and_then(|it| it.rsplit_once('('))
        && before.trim_end().ends_with(|c: char| c.is_ascii_digit())
    {
        // A date in brackets is not the issue.
        let is_issue = inside.starts_with(|c: char| c.is_ascii_digit()) && !is_year(inside);
        (text, numbers.issue) = (before.trim_end(), is_issue.then(|| inside.to_owned()));
    }
    if let Some((before, issue)) = closing_number(text)
        && let Some(before) = before_label(before, "no nos nr issue")
    {
        (text, numbers.issue) = (before.trim_end_matches(MARKS), Some(issue.to_owned()));
    }
    let roman = || text.rsplit_once(' ').filter(|(_, it)| is_roman(it) && numbers.pages.is_some());
    if let Some((before, volume)) = closing_number(text).or_else(roman) {
        text = before_label(before, "vol volume").unwrap_or(before).trim_end_matches(MARKS);
        numbers.volume = Some(volume.to_owned());
    }
    // Numbers are left over where the shape is another, as in a list of pages.
    let is_clean = !text.ends_with(|c: char| c.is_ascii_digit());
    (is_clean && (numbers.pages.is_some() || numbers.volume.is_some())).then_some((text, numbers))
}

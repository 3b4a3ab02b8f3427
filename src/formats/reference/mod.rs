//! Parsing a reference that someone typed in an author–date style, such as APA, Chicago or Harvard.
//!
//! A wrong parse is worse than none, so each step gives `None` for a shape that it does not know.

mod imprint;
mod names;
mod numbers;
mod sentences;
mod shapes;
mod title;

use crate::catalogue::{Author, ParseStatus, Source};
use crate::formats::import::year_in;
use sentences::{is_initials, opens_with, trimmed};

/// Anything longer is prose, or several references.
const LONGEST: usize = 1000;

/// A source that is held only as typed, with the parse of its reference marked as unchecked. Any
/// other source, and one whose reference is doubtful, is given back as it is.
pub(crate) fn with_parse(source: Source) -> Source {
    let typed =
        source.as_recorded.as_deref().filter(|_| source.parse.is_none() && source.is_only_typed());
    match typed.and_then(parse).filter(|it| source.year.is_none() || source.year == it.year) {
        Some(parsed) => Source {
            url: source.url.clone().or(parsed.url.clone()),
            parse: Some(ParseStatus::Unchecked),
            ..source.with_facts_of(parsed)
        },
        None => source,
    }
}

/// A source as it was before its unchecked parse.
pub(crate) fn without_parse(source: Source) -> Source {
    if !source.is_unchecked() || source.as_recorded.is_none() {
        return source;
    }
    let year = source.as_recorded.as_deref().and_then(year_in);
    Source { parse: None, ..source.with_facts_of(Source { year, ..Source::default() }) }
}

/// The facts of publication that a typed reference gives, unless there is any doubt of them.
fn parse(typed: &str) -> Option<Source> {
    if typed.len() > LONGEST {
        return None;
    }
    let typed = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    let (text, url) = without_url(&typed);
    let (byline, year, rest) = around_year(text).or_else(|| undated(text))?;
    // A second year after a semicolon, or after a name, begins another reference.
    let mut later = rest.match_indices([';', '.']).map(|(at, _)| rest[at + 1..].trim_start());
    if later.any(opens_reference) {
        return None;
    }
    let date = &text[byline.len()..text.len() - rest.len()];
    let signs = shapes::Signs { has_url: url.is_some(), is_apa: date.ends_with("). ") };
    let (byline, are_editors) = names::without_role(byline);
    let people = names::read(byline)?;
    let mut source = shapes::read(rest, signs)?;
    // "Annual Report. 1890. Tables." has no author, and only a known shape shows that others have.
    let has_initials =
        |it: &Author| matches!(it, Author::Person { given, .. } if !given.is_empty());
    let is_closed = (byline.ends_with('.') && !date.trim().is_empty()) || date.contains('(');
    if source.r#type.is_none() && !(is_closed && people.iter().all(has_initials)) {
        return None;
    }
    match (are_editors, source.editors.is_empty()) {
        (false, _) => source.authors = people,
        (true, true) => source.editors = people,
        (true, false) => return None,
    }
    Some(Source { year, url, ..source })
}

fn opens_reference(text: &str) -> bool {
    around_year(text).is_some_and(|(byline, _, rest)| {
        let people = names::read(names::without_role(byline).0).unwrap_or_default();
        let is_inverted = |it: &Author| it.inverted().contains(',') && byline.contains(',');
        people.first().is_some_and(is_inverted) && rest.contains(char::is_lowercase)
    })
}

/// The parts of a reference that has no year anywhere, where initials show the end of its authors.
fn undated(text: &str) -> Option<(&str, Option<i32>, &str)> {
    let (family, after) = text.split_once(", ")?;
    let initials = after.split(' ').take_while(|it| it.ends_with('.') && is_initials(it));
    let length: usize = initials.map(|it| it.len() + 1).sum();
    let rest =
        after.get(length..).filter(|it| length > 0 && !it.starts_with(char::is_lowercase))?;
    let has_year = text.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() == 4);
    let goes_on = opens_with(rest, "and") || rest.starts_with('&');
    (!has_year && !goes_on).then(|| (&text[..family.len() + 1 + length], None, rest))
}

/// The text before a closing URL or DOI, and that as a URL.
fn without_url(text: &str) -> (&str, Option<String>) {
    let starts = ["https://", "http://", "doi:", "DOI:"].map(|opening| text.find(opening));
    let Some(at) = starts.into_iter().flatten().min() else { return (text, None) };
    let (before, link) = text.split_at(at);
    let doi = link.strip_prefix("doi:").or(link.strip_prefix("DOI:")).map(str::trim_start);
    let link = doi.unwrap_or(link).split(' ').next().unwrap_or_default();
    let link = link.trim_end_matches(['.', ',', ';', '>']);
    let url = if link.starts_with("10.") { format!("https://doi.org/{link}") } else { link.into() };
    let leads =
        ["Available at", "Available from", "Retrieved ", "Accessed ", "[Online]", "[online]"];
    let end = leads.iter().filter_map(|lead| before.find(lead)).min().unwrap_or(at);
    (before[..end].trim_end_matches([' ', '<']), Some(url).filter(|it| it.contains('.')))
}

/// What stands before the date, its year, and what follows. A span of years gives its first.
fn around_year(text: &str) -> Option<(&str, Option<i32>, &str)> {
    let digit = text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len());
    let undated = ["n.d.", "no date"].into_iter().find_map(|mark| text.split_once(mark));
    let (before, year, mut rest) = match undated.filter(|(before, _)| before.len() < digit) {
        Some((before, rest)) => (before, None, rest),
        None => {
            let (year, rest) = text[digit..].split_at_checked(4)?;
            let year = year.parse().ok().filter(|year| (1000..2100).contains(year))?;
            let span = rest.strip_prefix(['-', '–', '/']);
            let rest = span.map_or(rest, |it| it.trim_start_matches(|c: char| c.is_ascii_digit()));
            // The letter of "1990a".
            let rest = rest.strip_prefix(|c: char| c.is_ascii_lowercase()).unwrap_or(rest);
            (&text[..digit], Some(year), rest)
        }
    };
    if before.ends_with('(') {
        let (day, after) = rest.split_once(')')?;
        rest = (day.is_empty() || (day.starts_with(", ") && day.len() < 20)).then_some(after)?;
    }
    // In "Roe, A. The 1850 Games" the year is the title's.
    let is_set_off = before.trim_end().ends_with(['.', ',', '(', ')']);
    let is_parted = rest.starts_with(['.', ',', ':']) || (is_set_off && rest.starts_with(' '));
    let rest = rest.trim_start_matches(['.', ',', ':', ' ']);
    let byline = before.trim_end_matches(['(', ' ', ',']);
    (is_parted && !trimmed(byline).is_empty()).then_some((byline, year, rest))
}

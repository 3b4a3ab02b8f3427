//! What follows the year in a reference to a chapter, a thesis, an article, a book or a web page.

use super::imprint::{Imprint, without_imprint};
use super::numbers::{Numbers, without_numbers, without_pages};
use super::sentences::{self, has_word, is_among, is_initials, trimmed};
use super::{names, title};
use crate::catalogue::{Source, SourceType};

const THESES: &str = "thesis dissertation diss thèse tesis";
const DEGREES: &str = "unpublished phd ph.d dphil d.phil mphil ma m.a msc m.sc ba b.a doctoral \
    master master's master’s masters honours senior";

/// What the rest of a reference shows of its shape.
#[derive(Clone, Copy)]
pub(super) struct Signs {
    pub has_url: bool,
    /// Whether its year is written `(1990).`
    pub is_apa: bool,
}

/// All of a source but its authors and its year.
pub(super) fn read(text: &str, Signs { has_url, is_apa }: Signs) -> Option<Source> {
    // A web site's name stands where a publisher's would.
    let is_apa = is_apa && !has_url;
    let chapter = |text| chapter(text, is_apa);
    if let Some((title, rest)) = title::quoted(text) {
        let part = match after_in(rest) {
            Some(book) => chapter(book),
            None => thesis(rest)
                .or_else(|| article(rest))
                .or_else(|| chapter(rest))
                .or_else(|| web_page(rest).filter(|_| has_url)),
        };
        return titled(&title, part?);
    }
    let stray = title::without_stray_quote(text);
    let text = stray.unwrap_or(text);
    let mut splits = sentences::starts(text).into_iter().map(|at| text.split_at(at));
    if let Some((title, book)) = splits
        .clone()
        .find_map(|(it, rest)| Some((it, after_in(rest)?)))
        .or_else(|| text.split_once(", in ").filter(|(_, book)| split_at_editors(book).is_some()))
    {
        return titled(title, chapter(book)?);
    }
    // APA has the degree in brackets after the title.
    let bracketed = text.match_indices(['(', '[']).map(|(at, _)| text.split_at(at));
    if let Some(found) =
        splits.by_ref().chain(bracketed).find_map(|(it, rest)| titled(it, thesis(rest)?))
    {
        return Some(found);
    }
    // Only the title of a part is put in quotation marks.
    let whole = || book(text, is_apa).or_else(|| untyped(text, has_url));
    unquoted_article(text).or_else(|| whole().filter(|_| stray.is_none()))
}

fn titled(title: &str, source: Source) -> Option<Source> {
    Some(Source { title: Some(title::checked(title)?), ..source })
}

fn after_in(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("In").or(text.strip_prefix("in"))?;
    let is_word = rest.starts_with([' ', ':']) || rest.split(' ').next().is_some_and(is_initials);
    is_word.then(|| rest.trim_start_matches([' ', ':']))
}

/// "Unpublished PhD thesis, University of Chicago".
fn thesis(text: &str) -> Option<Source> {
    let text = text.trim_start_matches(['(', '[']);
    let words: Vec<_> = text.split(' ').collect();
    let degree = words.iter().take_while(|word| is_among(word, DEGREES)).count();
    words.get(degree).filter(|word| is_among(word, THESES))?;
    let school = words[degree + 1..].join(" ");
    let school = trimmed(school.split(']').next()?);
    let school = school.strip_suffix(')').filter(|it| !it.contains('(')).unwrap_or(school);
    let (place, school) = school.split_once(": ").map_or((None, school), |(a, b)| (Some(a), b));
    let is_plain = sentences::starts(school).is_empty()
        && (school.is_empty() || sentences::is_capitalised(school));
    is_plain.then(|| Source {
        r#type: Some(SourceType::Thesis),
        publisher: (!school.is_empty()).then(|| school.to_owned()),
        place: place.map(str::to_owned),
        ..Source::default()
    })
}

/// A journal and its numbers.
fn article(text: &str) -> Option<Source> {
    let (journal, numbers) = without_numbers(text)?;
    in_journal(journal, numbers).filter(|_| without_imprint(journal, false).is_none())
}

fn in_journal(journal: &str, Numbers { volume, issue, pages }: Numbers) -> Option<Source> {
    Some(Source {
        r#type: Some(SourceType::Article),
        container: Some(title::checked(journal).filter(|it| !has_word(it, "reprinted ed eds"))?),
        volume,
        issue,
        pages,
        ..Source::default()
    })
}

fn unquoted_article(text: &str) -> Option<Source> {
    let (text, numbers) = without_numbers(text)?;
    // Without pages, a number may be that of a book in its series.
    numbers.pages.as_ref().or(numbers.issue.as_ref())?;
    let (title, journal) = sentences::split_last(text)?;
    // In "Am. Anthropol." the stops do not show where the journal's name begins.
    let is_abbreviated = sentences::split_last(title).is_some_and(|(_, it)| {
        it.split(' ').filter(|word| !is_initials(word)).count() <= 2 && !title::names_part(it)
    });
    let is_book = numbers.volume.is_none() && without_imprint(text, false).is_some();
    titled(title, in_journal(journal, numbers).filter(|_| !is_abbreviated && !is_book)?)
}

/// "J. Doe (ed.), Book" as the editors and the rest.
fn split_at_editors(text: &str) -> Option<(&str, &str)> {
    let mut spaces = text.match_indices(' ').map(|(at, _)| text.split_at(at));
    spaces.find_map(|(editors, rest)| {
        let (mark, rest) = rest[1..].split_once(' ')?;
        names::is_editor_mark(mark).then_some((editors, rest))
    })
}

/// The book that a chapter is in, with its editors before or after its title.
fn chapter(text: &str, is_apa: bool) -> Option<Source> {
    let (text, pages) = take_pages(text);
    let (text, Imprint { place, publisher }) =
        without_imprint(&text, is_apa).unwrap_or((&text, Imprint::default()));
    let (text, inner_pages) = take_pages(text);
    let following = [", edited by ", ". Edited by ", ", ed. ", ", eds. "].into_iter();
    let following =
        following.filter_map(|mark| text.split_once(mark)).find_map(|(book, editors)| {
            // In "Doe, J., ed. Book" the names come first.
            let is_name =
                book.ends_with('.') || names::read(book).is_some_and(|_| book.contains(','));
            Some((book, names::read_editors(editors).filter(|_| !is_name)?))
        });
    let (book, editors) = match (following, split_at_editors(&text)) {
        (Some(found), _) => found,
        (None, Some((editors, book))) => (book, names::read_editors(editors)?),
        // Names with no role may be the book's authors, for whom a source has no place.
        (None, None)
            if text.split([' ', ',']).take(3).any(|it| it.ends_with('.') && is_initials(it)) =>
        {
            return None;
        }
        (None, None) => (publisher.as_ref().or(place.as_ref()).map(|_| &text[..])?, Vec::new()),
    };
    let book = title::of_book(book.trim_end_matches(['\'', '"']))?;
    // With no imprint found, a further sentence may be one.
    if publisher.is_none() && place.is_none() && !sentences::starts(book.title.as_ref()?).is_empty()
    {
        return None;
    }
    Some(Source {
        r#type: Some(SourceType::Chapter),
        container: book.title.clone(),
        editors,
        pages: pages.or(inner_pages),
        place,
        publisher,
        ..book
    })
}

/// A text without its closing pages, which APA puts in brackets, and those.
fn take_pages(text: &str) -> (String, Option<String>) {
    let bracketed = trimmed(text).strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
    if let Some((before, inside)) = bracketed
        && let Some((_, pages)) = without_pages(&format!(" {inside}"))
        && has_word(inside, "p pp")
    {
        return (before.to_owned(), Some(pages));
    }
    match without_pages(text) {
        Some((before, pages)) => (trimmed(before).to_owned(), Some(pages)),
        None => (text.to_owned(), None),
    }
}

fn book(text: &str, is_apa: bool) -> Option<Source> {
    let (text, pages) = take_pages(text);
    let (title, Imprint { place, publisher }) = without_imprint(&text, is_apa)?;
    Some(Source {
        r#type: Some(SourceType::Book),
        pages,
        place,
        publisher,
        ..title::of_book(title)?
    })
}

fn web_page(site: &str) -> Option<Source> {
    let container = title::checked(site);
    let is_plain = site.is_empty() || (container.is_some() && sentences::starts(site).is_empty());
    is_plain.then(|| Source { r#type: Some(SourceType::Webpage), container, ..Source::default() })
}

/// A title with nothing after it, or only the name of its web site.
fn untyped(text: &str, has_url: bool) -> Option<Source> {
    match sentences::starts(text)[..] {
        // Commas may part a title from its journal or its publisher, and numbers may be pages.
        [] if text.contains([',', '(']) || without_pages(text).is_some() => None,
        [] if text.contains(". ") => None,
        // "London: Secker" is an imprint, so the title stood before the year.
        [] if text.split_once(": ").is_some_and(|(place, _)| place.split(' ').count() <= 2) => None,
        [] if has_url => titled(text, web_page("")?),
        [] => titled(text, Source::default()),
        [at] if has_url => titled(&text[..at], web_page(&text[at..])?),
        // One word after it is a place or a publisher, and nothing shows which.
        [at] if text[at..].trim_end_matches('.').chars().all(char::is_alphabetic) => {
            titled(&text[..at], Source::default())
        }
        _ => None,
    }
}

//! What a bibliography says of a source, laid over what the archive holds.

use percent_encoding::percent_decode_str;

use crate::catalogue::{Author, Note, Source};
use crate::formats::citation::Work;
use crate::formats::import::without_markup;
use crate::formats::row::tidy;

/// The held source with the given facts in place of its own. A fact that differs only as an export
/// would have rewritten it is no change.
pub(super) fn overlay(mut held: Source, mut given: Source) -> Source {
    let (old, new) = (Work::source(&held), Work::source(&given));
    let plain = |text: &str| tidy(&without_markup(text));
    let text = |text: &Option<String>| text.as_deref().map(plain);
    let pages = |work: &Work| work.pages.as_ref().map(|it| it.joined_by("–").replace('-', "–"));
    // A source that is held only as typed gains a title, even one in the same words.
    let same_title = !old.as_typed && plain(&old.title) == plain(&new.title);
    // RIS has one tag for a book's series and for the work that it is in.
    if new.series == old.container && old.series.is_none() {
        given.series = None;
    }
    for (field, value, is_same) in [
        (&mut held.title, given.title, same_title),
        (&mut held.container, given.container, text(&old.container) == text(&new.container)),
        (&mut held.series, given.series, text(&old.series) == text(&new.series)),
        (&mut held.volume, given.volume, text(&old.volume) == text(&new.volume)),
        (&mut held.issue, given.issue, text(&old.issue) == text(&new.issue)),
        (&mut held.pages, given.pages, pages(&old) == pages(&new)),
        (&mut held.publisher, given.publisher, text(&old.publisher) == text(&new.publisher)),
        (&mut held.place, given.place, text(&old.place) == text(&new.place)),
        (&mut held.url, given.url, url(&old) == url(&new)),
    ] {
        *field = value.filter(|_| !is_same).or(field.take());
    }
    for (field, people, is_same) in [
        (&mut held.authors, given.authors, names(&old.authors) == names(&new.authors)),
        (&mut held.editors, given.editors, names(&old.editors) == names(&new.editors)),
    ] {
        if !people.is_empty() && !is_same {
            *field = people;
        }
    }
    // RIS has no type for a book that is part of another, but only for a chapter.
    let is_same_type = given.r#type == old.type_as_part();
    held.r#type = given.r#type.filter(|_| !is_same_type).or(held.r#type);
    held.year = given.year.or(held.year);
    if held.description.is_empty() {
        held.description = given.description;
    }
    for note in given.notes {
        if !held.notes.iter().any(|held| says_all(held, &note)) {
            held.notes.push(note);
        }
    }
    held
}

/// Not every format can tell a person with one name from an organisation.
fn names(people: &[Author]) -> Vec<String> {
    people.iter().map(|person| tidy(&person.inverted())).collect()
}

/// An export encodes the characters that BibTeX cannot hold, and an import supplies a scheme.
fn url(work: &Work) -> Option<Vec<u8>> {
    Some(percent_decode_str(work.url.as_ref()?.trim_start_matches("https://")).collect())
}

/// An entry's note lists its fields, and an earlier one may have listed more.
fn says_all(held: &Note, given: &Note) -> bool {
    held.by == given.by
        && given.text.split("; ").all(|part| held.text.split("; ").any(|it| it == part))
}

//! Where a book was published, and by whom.

use super::sentences::{self, has_word, is_among, is_capitalised, is_initials, trimmed};
use super::title::names_part;

/// Without a colon, only these tell an imprint from a subtitle or a series.
const OF_PUBLISHERS: &str = "press publishers publishing books verlag editions éditions editorial \
    co sons ltd blackwell bloomsbury brill dover elsevier gruyter harpercollins knopf longman \
    macmillan norton oxbow palgrave pearson penguin routledge sage springer wiley";
const CITIES: [&str; 30] = [
    "Amsterdam",
    "Athens",
    "Beijing",
    "Berlin",
    "Boston",
    "Brussels",
    "Cairo",
    "Calcutta",
    "Cambridge",
    "Chicago",
    "Copenhagen",
    "Delhi",
    "Edinburgh",
    "Leiden",
    "Leipzig",
    "Lisbon",
    "London",
    "Madrid",
    "Mexico City",
    "Moscow",
    "Munich",
    "New York",
    "Oxford",
    "Paris",
    "Philadelphia",
    "Rome",
    "Stockholm",
    "Tokyo",
    "Vienna",
    "Washington",
];

#[derive(Default)]
pub(super) struct Imprint {
    pub place: Option<String>,
    pub publisher: Option<String>,
}

/// The text before a closing "Place: Publisher", "Publisher, Place", publisher or city, and that.
/// In APA, a name that stands alone there is always the publisher's.
pub(super) fn without_imprint(text: &str, is_apa: bool) -> Option<(&str, Imprint)> {
    let imprint = |place: Option<&str>, publisher: Option<&str>| Imprint {
        // The stop of "Cambridge, Mass." stays.
        place: place.map(|it| if it.contains(',') { it.trim() } else { trimmed(it) }.to_owned()),
        publisher: publisher.map(|it| trimmed(it).to_owned()),
    };
    if let Some((before, publisher)) = text.rsplit_once(": ")
        && is_publisher(publisher)
        && let Some((before, place)) = without_place(before)
    {
        // Some people put the publisher first.
        let (place, publisher) = if are_cities(publisher) && !are_cities(place) {
            (publisher, place)
        } else {
            (place, publisher)
        };
        return Some((before, imprint(Some(place), Some(publisher))));
    }
    let after_comma = || {
        let at = text.rmatch_indices(", ").nth(1)?.0;
        let (publisher, place) = text[at + 2..].split_once(", ")?;
        (has_word(publisher, OF_PUBLISHERS) && is_place(place))
            .then(|| (&text[..at], &text[at + 2..]))
    };
    let (before, last) = sentences::split_last(text).or_else(after_comma)?;
    if are_cities(last) {
        return Some((before, imprint(Some(last), None)));
    }
    let (publisher, place) = match last.split_once(", ") {
        Some((publisher, place)) if are_cities(place) => (publisher, Some(trimmed(place))),
        Some((place, publisher)) if are_cities(place) => (publisher, Some(trimmed(place))),
        Some((publisher, place)) if is_place(place) && has_word(publisher, OF_PUBLISHERS) => {
            (publisher, Some(trimmed(place)))
        }
        _ => (last, None),
    };
    let is_named = publisher.split(' ').all(|word| is_capitalised(word) || word.len() <= 3);
    let is_known =
        (is_apa && !names_part(last)) || place.is_some() || has_word(publisher, OF_PUBLISHERS);
    (is_named && is_known && is_publisher(publisher) && !publisher.contains(':'))
        .then(|| (before, imprint(place, Some(publisher))))
}

/// The text before the place that closes it. Its last word may be an initial, as in "Tome I.".
fn without_place(text: &str) -> Option<(&str, &str)> {
    let mut stops = text.rmatch_indices(['.', '?', '!']).map(|(at, _)| text.split_at(at + 1));
    let (before, place) = stops.find(|(before, place)| {
        let word = before.rsplit(' ').next().unwrap_or_default();
        let is_in_place = is_among(word, "st ft mt") || place.trim().len() <= 2;
        // "Washington, D.C." and "Cambridge, Mass."
        !is_in_place && !place.is_empty()
    })?;
    let place = place.trim_start_matches(['\'', '"', '’', '”']);
    is_place(place.trim()).then_some((before, place))
}

fn is_place(text: &str) -> bool {
    let words: Vec<_> = text.split(' ').collect();
    let is_word = |word: &&str| {
        is_capitalised(word)
            || is_among(word, "am an and de der en im la on sur upon")
            || *word == "&"
    };
    words.len() <= 6
        && is_capitalised(text)
        && words.iter().all(is_word)
        && !text.contains(|c: char| c.is_ascii_digit() || c == ':')
        && !names_part(text)
        && !has_word(text, "journal review bulletin")
        && words.last().is_some_and(|word| !is_initials(word) || text.contains(','))
}

fn are_cities(text: &str) -> bool {
    trimmed(text).split(" and ").all(|city| CITIES.contains(&city))
}

fn is_publisher(text: &str) -> bool {
    // "Gebr. Mann" has a stop in it, but a sentence ends in a longer word.
    let is_short = |at: &usize| text[..at - 1].rsplit(' ').next().is_some_and(|it| it.len() <= 6);
    let is_one = sentences::starts(text)
        .iter()
        .all(|at| is_short(at) && text[*at..].split(' ').count() <= 3);
    is_one && text.contains(char::is_alphabetic) && !text.contains(|c: char| c.is_ascii_digit())
}

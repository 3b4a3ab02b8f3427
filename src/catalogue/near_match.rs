//! Finding the games and sources that a new one may be a duplicate of.

use strsim::osa_distance;

use super::search::{fold, name_key};
use super::{Game, Source};
use crate::sorting::Arrange;

const MOST_MATCHES: usize = 3;
/// How many in a hundred of one reference's words the other must have.
const SHARED_PERCENT: usize = 80;

/// The games with a name that is the same as this one or a slip away from it, the nearest first.
pub(crate) fn near_games<'a>(
    name: &str,
    held: impl IntoIterator<Item = &'a Game>,
) -> Vec<&'a Game> {
    let key = name_key(name);
    let (letters, allowed) = (ascii_letters(&key), slips_allowed(&key));
    let distance = |spelling: &str| {
        // Folding every held name for every new one would be most of a large import's time.
        let held_letters = ascii_letters(spelling);
        let missing = if spelling.is_ascii() { letters & !held_letters } else { 0 };
        let surplus = held_letters & !letters;
        if missing.count_ones().max(surplus.count_ones()) as usize > allowed {
            return None;
        }
        slips_between(&key, &name_key(spelling))
    };
    nearest(held, |game| game.spellings().filter_map(distance).min())
}

/// The sources that may be the same work as this one, the nearest first.
pub(crate) fn near_sources<'a>(
    source: &Source,
    held: impl IntoIterator<Item = &'a Source>,
) -> Vec<&'a Source> {
    let (own_year, own_opening, own_words) = (year(source), opening(source), words(source));
    nearest(held, |other| {
        let is_other_work = differ(own_year, year(other))
            || differ(source.volume.as_ref(), other.volume.as_ref())
            || (!source.slug.is_empty() && source.slug == other.slug);
        if is_other_work || !open_alike(&own_opening, &opening(other)) {
            return None;
        }
        if let (Some(own), Some(other)) = (source.authors.first(), other.authors.first()) {
            slips_between(&name_key(own.filed_under()), &name_key(other.filed_under()))?;
        }
        // A typed reference may say much more than a catalogued one, or much less.
        let other_words = words(other);
        let shares = [shared(&own_words, &other_words), shared(&other_words, &own_words)];
        let (least, most) = (shares[0].min(shares[1]), shares[0].max(shares[1]));
        let both_titled = source.title.is_some() && other.title.is_some();
        let is_near = most >= SHARED_PERCENT && (!both_titled || least >= SHARED_PERCENT / 2);
        is_near.then_some(200 - least - most)
    })
}

fn nearest<'a, T>(
    held: impl IntoIterator<Item = &'a T>,
    distance: impl Fn(&T) -> Option<usize>,
) -> Vec<&'a T> {
    let mut near: Vec<_> = held.into_iter().filter_map(|it| Some((distance(it)?, it))).collect();
    near.arrange_by_key(|(distance, _)| *distance);
    near.into_iter().take(MOST_MATCHES).map(|(_, record)| record).collect()
}

/// A bit for each letter from a to z that a text has.
fn ascii_letters(text: &str) -> u32 {
    let letters = text.bytes().filter(u8::is_ascii_alphabetic);
    letters.fold(0, |set, letter| set | 1 << (letter.to_ascii_lowercase() - b'a'))
}

/// Short words that differ by a letter are different words.
fn slips_allowed(key: &str) -> usize {
    match key.chars().count() {
        0..=4 => 0,
        5..=11 => 1,
        _ => 2,
    }
}

/// How many letters of two folded names are wrong, missing or swapped, if few enough are.
fn slips_between(a: &str, b: &str) -> Option<usize> {
    if a == b {
        return (!a.is_empty()).then_some(0);
    }
    let allowed = slips_allowed(a).min(slips_allowed(b));
    let digits = |key| str::matches(key, char::is_numeric);
    // "Game 12" is no misspelling of "Game 13".
    if allowed == 0
        || a.chars().count().abs_diff(b.chars().count()) > allowed
        || (ascii_letters(a) ^ ascii_letters(b)).count_ones() as usize > 2 * allowed
        || !digits(a).eq(digits(b))
    {
        return None;
    }
    Some(osa_distance(a, b)).filter(|slips| *slips <= allowed)
}

fn differ<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.is_some() && b.is_some() && a != b
}

fn year(source: &Source) -> Option<i32> {
    source.year.or_else(|| {
        let mut numbers = source.as_recorded.as_deref()?.split(|c: char| !c.is_ascii_digit());
        numbers.find(|number| number.len() == 4)?.parse().ok()
    })
}

/// The first author's name and the heading's first few words, folded.
fn opening(source: &Source) -> String {
    let author = source.authors.first().map(|author| author.filed_under());
    let words = author.into_iter().chain(source.heading().split_whitespace().take(4));
    fold(&words.collect::<Vec<_>>().join(" "))
}

/// Whether either reference begins with a word of the other's opening. Chapters of one book share
/// most of their words, but not these.
fn open_alike(a: &str, b: &str) -> bool {
    let leads = |a: &str, b: &str| {
        let first = a.split(' ').find(|word| word.len() > 1).unwrap_or(a);
        b.split(' ').any(|word| slips_between(first, word).is_some())
    };
    leads(a, b) || leads(b, a)
}

fn words(source: &Source) -> Vec<String> {
    fold(&source.names().join(" ")).split(' ').map(str::to_owned).collect()
}

/// How many in a hundred of some words are among others, whole, misspelt or cut short.
fn shared(words: &[String], others: &[String]) -> usize {
    let shortens =
        |short: &str, long: &str| long.starts_with(short) && short.starts_with(char::is_alphabetic);
    let is_among = |word: &&String| {
        others.iter().any(|other| {
            shortens(word, other) || shortens(other, word) || slips_between(word, other).is_some()
        })
    };
    100 * words.iter().filter(is_among).count() / words.len()
}

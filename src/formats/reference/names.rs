//! The people that a typed reference names.

use super::sentences::{has_word, is_among, is_capitalised, is_initials, trimmed};
use crate::catalogue::Author;

const PARTICLES: &str = "al ap bin ben da dal de degli del della den der des di do dos du el i ibn la le ten ter van von y zu";
const OF_ORGANISATIONS: &str = "academy agency association board bureau center centre college \
    commission committee company council department expedition foundation fund group institut \
    institute institution instituto library ministerio ministry museo museum musée nation office \
    organisation organization project service society société survey tribe trust university";
/// Roles that a source has no place for, a list that is cut short, and what names no one.
const NOT_AUTHORS: &str = "trans transl tr translator translated comp compiler others ibid idem \
    see cf interview letter january february september october november december";
const EDITOR_MARKS: &str = "ed eds editor editors hrsg hg éd éds dir";

/// A list without its closing "(ed.)", and whether it had one.
pub(super) fn without_role(list: &str) -> (&str, bool) {
    match list.rsplit_once(' ') {
        // "Smith, Ed." is a name.
        Some((names, mark)) if is_editor_mark(mark) => (names.trim_end_matches(','), true),
        _ => (list, false),
    }
}

pub(super) fn is_editor_mark(word: &str) -> bool {
    is_among(word, EDITOR_MARKS) && !word.starts_with(char::is_uppercase)
}

/// What stands between two commas or "and"s.
struct Part<'a> {
    words: Vec<&'a str>,
    /// Whether only a comma parts it from the one before.
    follows_comma: bool,
}

/// The authors who open a reference, of whom the first is written "Family, Given".
pub(super) fn read(list: &str) -> Option<Vec<Author>> {
    let is_foreign = |c: char| !c.is_alphabetic() && !" .,;&-'’ʼ".contains(c) && c.is_ascii();
    if list.contains(is_foreign) || has_word(list, NOT_AUTHORS) || list.contains(" al.") {
        return None;
    }
    organisation(list).map(|it| vec![it]).or_else(|| people(list, false))
}

/// The editors of a book that a chapter is in, who may all be written "Given Family".
pub(super) fn read_editors(list: &str) -> Option<Vec<Author>> {
    people(list, true).filter(|_| !has_word(list, NOT_AUTHORS) && !list.contains(" al."))
}

/// A name that is not split: an organisation's, or a few words with no comma, as "Black Elk".
fn organisation(list: &str) -> Option<Author> {
    let name = trimmed(list);
    let words: Vec<_> = name.split(' ').collect();
    let is_word = |word: &&str| is_capitalised(word) || word.chars().count() <= 3;
    let is_body = has_word(name, OF_ORGANISATIONS) && words.len() > 1;
    let is_acronym = words.len() == 1 && name.len() > 1 && name.chars().all(char::is_uppercase);
    let is_plain = (2..=3).contains(&words.len())
        && words.iter().all(|word| is_capitalised(word) && !is_initials(word) && *word != "And");
    let is_whole = !name.contains([',', '.', ';']) && words.iter().all(is_word);
    (is_whole && (is_body || is_acronym || is_plain))
        .then(|| Author::Organisation { organisation: name.to_owned() })
}

fn people(list: &str, may_be_direct: bool) -> Option<Vec<Author>> {
    let spaced = list.replace(',', " , ").replace(';', " ; ");
    let parts = parts(&spaced);
    let (mut people, mut rest) = (Vec::new(), &parts[..]);
    // Whether given names are spelt out. Among initials, a pair of plain words is not clearly one name.
    let mut is_spelt = may_be_direct;
    while let [part, after @ ..] = rest {
        let words = &part.words[..];
        let next = after.first().filter(|it| it.follows_comma).map(|it| &it.words[..]);
        let is_family = is_family(words);
        let is_one_word = words.iter().filter(|word| !is_particle(word)).count() == 1;
        let given = next.filter(|given| is_family && is_given(given)).filter(|given| {
            let are_initials = given.iter().all(|word| is_initials(word) || is_particle(word));
            // "Jane Doe, John Roe" is two people, and "La Flesche, Francis J." one.
            let is_short = given.iter().filter(|word| !is_initials(word)).count() == 1;
            let is_first = people.is_empty() && !may_be_direct;
            are_initials || (is_first && (is_one_word || is_short)) || (is_spelt && is_one_word)
        });
        rest = &after[usize::from(given.is_some())..];
        let (family, given) = match given {
            Some(given) => {
                is_spelt |= !given.iter().all(|word| is_initials(word));
                (words, given)
            }
            None if is_family && is_one_word && next.is_none() => (words, &[][..]),
            None => without_comma(words, is_spelt)?,
        };
        let mut given = given.iter().map(|word| stopped(word)).collect::<Vec<_>>().join(" ");
        if let [Part { words, .. }, after @ ..] = rest
            && matches!(words[..], [word] if Author::is_suffix(word))
        {
            (given, rest) = (format!("{given}, {}", words[0]), after);
        }
        people.push(Author::Person { family: trimmed(&family.join(" ")).to_owned(), given });
    }
    (!people.is_empty()).then_some(people)
}

fn parts(spaced: &str) -> Vec<Part<'_>> {
    let mut parts = vec![Part { words: Vec::new(), follows_comma: false }];
    for word in spaced.split_whitespace() {
        let is_first = matches!(&parts[..], [only] if only.words.is_empty());
        match (word, parts.last_mut()) {
            (_, Some(part)) if is_first => part.words.push(word),
            ("," | ";" | "&" | "and" | "And" | "und" | "et", _) | (_, None) => {
                parts.push(Part { words: Vec::new(), follows_comma: word == "," });
            }
            (_, Some(part)) => part.words.push(word),
        }
    }
    parts.retain(|part| !part.words.is_empty());
    parts
}

/// The family and given names of "A. de Voogt", "Doe JR" or "Jane Doe".
fn without_comma<'a>(
    words: &'a [&'a str],
    is_spelt: bool,
) -> Option<(&'a [&'a str], &'a [&'a str])> {
    let leading = words.iter().take_while(|word| is_initials(word)).count();
    let trailing = words.iter().rev().take_while(|word| is_initials(word)).count();
    let (family, given) = match (leading, trailing) {
        (0, 0) if is_spelt => {
            let at = words.iter().position(|word| is_particle(word)).unwrap_or(words.len() - 1);
            (&words[at..], &words[..at])
        }
        (0, 0) => return None,
        (0, _) => words.split_at(words.len() - trailing),
        _ => (&words[leading..], &words[..leading]),
    };
    (is_family(family) && is_given(given)).then_some((family, given))
}

fn is_particle(word: &str) -> bool {
    is_among(word, PARTICLES) && !is_initials(word) && !word.ends_with('.')
}

/// A full stop may close it, but one within it ends a sentence.
fn is_family(words: &[&str]) -> bool {
    let is_name = |word: &&str| word.contains(|c: char| c.is_alphabetic() && !c.is_lowercase());
    let Some((last, others)) = words.split_last() else { return false };
    let is_inner = |word: &&str| is_particle(word) || (is_name(word) && !word.ends_with('.'));
    words.len() <= 4
        && is_name(last)
        && others.iter().all(|word| is_inner(word) || *word == "St.")
        && !words.iter().any(|word| is_initials(word))
}

fn is_given(words: &[&str]) -> bool {
    let Some((_, others)) = words.split_last() else { return false };
    // In "G. Nineteen Games" a title has begun.
    let later = words.iter().skip_while(|word| !is_initials(word));
    words.len() <= 4
        && later.filter(|word| !is_initials(word) && !is_particle(word)).count() <= 1
        && is_capitalised(words[0])
        && words.iter().all(|word| is_capitalised(word) || is_particle(word))
        && others.iter().all(|word| is_initials(word) || !word.ends_with('.'))
}

/// Each initial with its full stop, and a name with none.
fn stopped(word: &str) -> String {
    let bare = word.trim_end_matches('.');
    match is_initials(word) {
        true if bare.chars().all(char::is_uppercase) => {
            bare.chars().flat_map(|c| [c, '.']).collect()
        }
        true => format!("{bare}."),
        false => bare.to_owned(),
    }
}

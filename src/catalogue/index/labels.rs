//! Telling apart games and sources that are called the same.

use rustc_hash::FxHashMap;

use super::FacetValue;
use crate::catalogue::search::fold;
use crate::sorting::Arrange;

/// How many words of a title are given, if those are enough.
const WORDS: usize = 5;

/// Gives each value whose label another has a longer one: with the opening of its details, and a
/// number if even that is shared.
pub(super) fn tell_apart(values: &mut [FacetValue], details: &FxHashMap<u32, String>) {
    let numbers = || details.keys().map(|number| *number as usize);
    for namesakes in namesakes(values, numbers()) {
        let parts =
            |number: &usize| after_label(&values[*number].label, &details[&(*number as u32)]);
        let (letters, all): (Vec<_>, Vec<_>) = namesakes.iter().map(parts).unzip();
        for ((number, letter), words) in namesakes.into_iter().zip(letters).zip(&all) {
            let (value, opening) = (&mut values[number], opening(words, &all));
            let colon = if opening.is_empty() { "" } else { ": " };
            value.distinct = Some(format!("{}{letter}{colon}{opening}", value.label));
        }
    }
    for namesakes in namesakes(values, numbers()) {
        for (nth, number) in (1..).zip(namesakes) {
            let value = &mut values[number];
            value.distinct = Some(format!("{} ({nth})", value.distinct_label()));
        }
    }
}

/// The letter of a year such as "1990a", and the words of the details. A reference as it was typed
/// opens with its label, which is left out.
fn after_label<'a>(label: &str, details: &'a str) -> (&'a str, Vec<&'a str>) {
    let Some(rest) = details.strip_prefix(label.trim_end_matches('…')) else {
        return ("", details.split_whitespace().collect());
    };
    let is_lettered = label.ends_with(|it: char| it.is_ascii_digit())
        && matches!(rest.as_bytes(), [b'a'..=b'z', b'.' | b',' | b':' | b')' | b' ', ..]);
    let (letter, rest) = rest.split_at(usize::from(is_lettered));
    (letter, rest.trim_start_matches(['.', ',', ':', ')']).split_whitespace().collect())
}

/// Each set of values whose labels read the same.
fn namesakes(values: &[FacetValue], numbers: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
    let mut by_label = FxHashMap::<_, Vec<usize>>::default();
    for number in numbers {
        let value = &values[number];
        by_label.entry((value.facet, fold(value.distinct_label()))).or_default().push(number);
    }
    let mut sets: Vec<_> = by_label.into_values().filter(|set| set.len() > 1).collect();
    sets.iter_mut().for_each(|set| set.arrange_by_key(|number| &values[*number].value));
    sets
}

/// The first few words and, if others begin with the same, the few at which they part.
fn opening(words: &[&str], all: &[Vec<&str>]) -> String {
    /// Comparing each with every other must stay cheap when thousands are "Anonymous".
    const MOST_COMPARED: usize = 50;
    let shared = |other: &Vec<&str>| words.iter().zip(other).take_while(|(a, b)| a == b).count();
    let others = all.iter().take(MOST_COMPARED).filter(|other| *other != words);
    let parting = others.map(shared).max().unwrap_or(0);
    let end = words.len().min(WORDS.max(parting + 2));
    let mut text = if parting > 2 * WORDS && parting < end {
        format!("{} … {}", words[..WORDS].join(" "), words[parting - 1..end].join(" "))
    } else {
        words[..end.min(2 * WORDS + 2)].join(" ")
    };
    text.truncate(text.trim_end_matches(['.', ',', ':', ';']).len());
    text.extend((end < words.len()).then_some('…'));
    text
}

//! Finding the sources that may be the same work.

use crate::catalogue::Source;
use crate::catalogue::near_match::near_sources;
use crate::catalogue::search::fold;
use crate::sorting::Arrange;

/// How many of the sources that follow one, in the order of their authors, it is compared with.
const NEIGHBOURS: usize = 40;

/// The pairs that a curator should look at, in the order of their authors.
pub(crate) fn likely_pairs(sources: &[Source]) -> Vec<[&Source; 2]> {
    let mut sorted: Vec<_> = sources.iter().map(|it| (fold(&it.label()), it)).collect();
    sorted.arrange_by(|a, b| (&a.0, &a.1.slug).cmp(&(&b.0, &b.1.slug)));
    let mut pairs = Vec::new();
    for (at, (label, source)) in sorted.iter().enumerate() {
        let opens_alike = |other: &str| other.chars().take(2).eq(label.chars().take(2));
        let next = sorted[at + 1..].iter().take(NEIGHBOURS).take_while(|it| opens_alike(&it.0));
        let near = near_sources(source, next.map(|(_, other)| *other)).into_iter();
        pairs.extend(near.filter(|it| !are_parts(source, it)).map(|other| [*source, other]));
    }
    pairs
}

/// Whether they are two parts of one work, which differ only by their numbers.
fn are_parts(a: &Source, b: &Source) -> bool {
    let numbers = |source: &Source| {
        let words = source.title.as_ref()?.split(|c: char| !c.is_alphanumeric());
        let is_number = |word: &&str| word.chars().all(|c| c.is_ascii_digit() || "IVX".contains(c));
        Some(words.filter(is_number).collect::<String>()).filter(|it| !it.is_empty())
    };
    let first_page = |source: &Source| {
        Some(source.pages.as_ref()?.split(|c: char| !c.is_alphanumeric()).next()?.to_owned())
    };
    let differ = |a: Option<String>, b: Option<String>| a.zip(b).is_some_and(|(a, b)| a != b);
    differ(numbers(a), numbers(b)) || differ(first_page(a), first_page(b))
}

//! Finding names and coordinates in prose, and taking them out.

use std::ops::Range;

use crate::catalogue::Location;
use crate::catalogue::search::{self, fold, without_vowel_signs};

pub const WITHHELD: &str = "[withheld]";
/// Shorter parts of a name, such as a state's initials, would match ordinary words.
const SHORTEST: usize = 3;

#[derive(Debug)]
pub struct Scrubber {
    /// Each name and each part of one, folded as search folds them.
    names: Vec<String>,
    angles: Vec<f64>,
}

/// An ending can change a name's last vowel sign, and the name is hidden all the same.
fn name_key(name: &str) -> String {
    search::name_key(&without_vowel_signs(name))
}

impl Scrubber {
    /// Parts of the names that are also parts of `public` are left alone.
    pub fn new(precise: &[&Location], public: &str) -> Self {
        let parts =
            |name: &str| name.split([',', ';', '(', ')', '/']).map(name_key).collect::<Vec<_>>();
        let given = precise.iter().flat_map(|at| at.place.iter().chain([&at.as_recorded]));
        let mut names: Vec<_> = given.flat_map(|name| parts(name)).collect();
        let public = parts(public);
        names.retain(|name| name.len() >= SHORTEST && !public.contains(name));
        let angles = precise.iter().flat_map(|at| [at.latitude, at.longitude]).flatten();
        Self { names, angles: angles.map(f64::abs).collect() }
    }

    /// One that finds only these names.
    pub fn of_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names = names.into_iter().map(name_key).filter(|name| name.len() >= SHORTEST);
        Self { names: names.collect(), angles: Vec::new() }
    }

    /// Leaves alone the names that are any run of this text's words.
    pub fn except_words_of(mut self, public: &str) -> Self {
        let public = fold(public);
        let words: Vec<_> = public.split(' ').collect();
        let runs: Vec<_> =
            (1..=words.len()).flat_map(|length| words.windows(length)).map(<[_]>::concat).collect();
        self.names.retain(|name| !runs.contains(name));
        self
    }

    /// Whether a text has any of the names or coordinates.
    pub fn finds(&self, text: &str) -> bool {
        // Most texts have none, and folding one whole is far quicker than placing each letter.
        let folded = name_key(text);
        let may_name = self.names.iter().any(|name| folded.contains(name));
        (may_name && !self.named(text).is_empty()) || !self.numbered(text).is_empty()
    }

    pub fn scrub(&self, text: &str) -> String {
        let mut found = self.named(text);
        found.extend(self.numbered(text));
        found.sort_by_key(|span| span.start);
        let (mut scrubbed, mut done) = (String::new(), 0);
        for span in found {
            if span.start >= done {
                scrubbed.extend([&text[done..span.start], WITHHELD]);
            }
            done = done.max(span.end);
        }
        scrubbed + &text[done..]
    }

    /// Where the names stand, whatever their case, marks, hyphens and line breaks.
    fn named(&self, text: &str) -> Vec<Range<usize>> {
        // The folded text, and for each of its bytes the character that it came from.
        let (mut folded, mut origins) = (String::new(), Vec::new());
        for (at, letter) in text.char_indices() {
            folded.push_str(&name_key(letter.encode_utf8(&mut [0; 4])));
            origins.resize(folded.len(), at..at + letter.len_utf8());
        }
        let matches = self.names.iter().flat_map(|name| folded.match_indices(name.as_str()));
        let spans = matches.map(|(at, name)| origins[at].start..origins[at + name.len() - 1].end);
        // Scripts without case mostly have no spaces either, so there a name can stand anywhere.
        let joins =
            |letter: Option<char>| letter.is_some_and(|it| it.is_lowercase() || it.is_uppercase());
        let apart = |span: &Range<usize>| {
            let after = text[span.end..].strip_prefix('s').unwrap_or(&text[span.end..]);
            !joins(text[..span.start].chars().next_back()) && !joins(after.chars().next())
        };
        spans.filter(apart).collect()
    }

    /// Where a number with decimals or a degree sign is within a degree of one of the angles.
    fn numbered(&self, text: &str) -> Vec<Range<usize>> {
        let (mut found, mut from) = (Vec::new(), 0);
        while let Some(start) = text[from..].find(|c: char| c.is_ascii_digit()).map(|at| from + at)
        {
            let run = |from: usize, marks: &str| {
                let rest = &text[from..];
                from + rest
                    .find(|c: char| !c.is_ascii_digit() && !marks.contains(c))
                    .unwrap_or(rest.len())
            };
            let whole = run(start, "");
            let has_degrees = text[whole..].trim_start().starts_with(['°', 'º', '˚']);
            let has_decimals =
                text[whole..].starts_with(['.', ',']) && run(whole + 1, "") > whole + 1;
            from = match (has_degrees, has_decimals) {
                (true, _) => {
                    start
                        + text[start..run(whole, " .°º˚'\"′″’”")].trim_end_matches([' ', '.']).len()
                }
                (_, true) => run(whole + 1, ""),
                _ => whole,
            };
            let near =
                |number: f64| self.angles.iter().any(|angle| (angle.trunc() - number).abs() <= 1.0);
            if from > whole && text[start..whole].parse().is_ok_and(near) {
                found.push(start..from);
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scrubbed(text: &str) -> String {
        let at = Location {
            as_recorded: "Blue Spring (青泉), Upper Valley".into(),
            latitude: Some(35.9711),
            longitude: Some(-106.0891),
            ..Location::default()
        };
        Scrubber::new(&[&at], "Upper Valley").scrub(text)
    }

    #[test]
    fn a_name_is_found_however_it_is_spelt() {
        assert_eq!(scrubbed("At BLÚE-\nspring's edge"), "At [withheld]'s edge");
        assert_eq!(scrubbed("在青泉边, Upper Valley"), "在[withheld]边, Upper Valley");
        assert_eq!(scrubbed("a blue springboard"), "a blue springboard");
    }

    #[test]
    fn coordinates_go_and_other_numbers_stay() {
        assert_eq!(scrubbed("35.97, −106,089."), "[withheld], −[withheld].");
        assert_eq!(scrubbed("At 35° 58′ 16.0″ N"), "At [withheld] N");
        assert_eq!(scrubbed("35 sticks of 2.5 cm, p. 106."), "35 sticks of 2.5 cm, p. 106.");
    }

    proptest::proptest! {
        #[test]
        fn any_text_can_be_scrubbed(text in "(Blue Spring|35|[ .,°″ß青泉]|\\PC){0,30}") {
            proptest::prop_assert!(!scrubbed(&text).contains(" Blue Spring "));
        }
    }
}

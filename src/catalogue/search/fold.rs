//! Folding: the spelling of a word without what a reader could not be expected to type.

use std::ops::Range;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::marks::{is_accent, is_vowel_sign};
use super::variants::{article_length, is_click, is_narrow_kana, usual_letter};

/// A text's words, folded.
#[derive(Debug, Default)]
pub(super) struct Folded {
    /// The words, with a separator between them.
    joined: String,
    pub words: Vec<Word>,
}

/// Where a word stands, once folded and as written.
#[derive(Debug)]
pub(super) struct Word {
    key: Range<usize>,
    pub span: Range<usize>,
}

/// The words of a text, folded and separated by single spaces.
///
/// ```
/// use ludarium::catalogue::search::fold;
///
/// assert_eq!(fold("Tugi-Épfe, nĕ′bäku′thana"), "tugi epfe nebakuthana");
/// ```
pub fn fold(text: &str) -> String {
    Folded::joining(text, " ", false).joined
}

/// A name as one folded word, so that spellings which differ only in spacing are equal.
pub fn name_key(name: &str) -> String {
    Folded::joining(name, "", false).joined
}

/// A name as it can stand in an address.
pub fn slug(name: &str) -> String {
    Folded::joining(name, "-", false).joined
}

/// The words that a text is found by: those of [`fold`], with their variant spellings made equal.
pub(crate) fn search_words(text: &str) -> String {
    if text.is_ascii() {
        return fold(text);
    }
    Folded::new(text).keys(0).collect::<Vec<_>>().join(" ")
}

impl Folded {
    /// Folds a text for search.
    pub fn new(text: &str) -> Self {
        let mut folded = Self::joining(text, "", true);
        for word in &mut folded.words {
            word.key.start += article_length(&folded.joined[word.key.clone()]);
        }
        folded
    }

    /// The folded words, from one of them on.
    pub fn keys(&self, first: usize) -> impl ExactSizeIterator<Item = &str> {
        self.words[first..].iter().map(|word| &self.joined[word.key.clone()])
    }

    fn joining(text: &str, separator: &str, for_search: bool) -> Self {
        let mut joined = String::with_capacity(text.len());
        let mut words = Vec::<Word>::with_capacity(text.len() / 5);
        let mut open = false;
        for (at, written) in text.char_indices() {
            let end = at + written.len_utf8();
            // Most of any text is this case, which needs none of the tables below.
            if let Some(word) = words.last_mut().filter(|_| open && written.is_ascii_alphanumeric())
            {
                joined.push(written.to_ascii_lowercase());
                (word.key.end, word.span.end) = (joined.len(), end);
                continue;
            }
            if is_silent(written) || for_search && is_click(written) {
                if let Some(word) = words.last_mut().filter(|_| open && is_combining_mark(written))
                {
                    word.span.end = end;
                }
                continue;
            }
            let alone = stands_alone(written) || for_search && is_narrow_kana(written);
            open &= !alone;
            decompose_compatible(written, |letter| {
                if is_silent(letter) {
                    return;
                }
                if is_vowel_sign(letter) {
                    // It belongs to the sign before it, even to one that is a word by itself.
                    open |= words.last().is_some_and(|word| word.span.end >= at);
                } else if !letter.is_alphanumeric() {
                    open = false;
                    return;
                }
                if !std::mem::replace(&mut open, true) {
                    joined.push_str(if words.is_empty() { "" } else { separator });
                    words.push(Word { key: joined.len()..joined.len(), span: at..end });
                }
                if letter.is_ascii() {
                    joined.push(letter.to_ascii_lowercase());
                } else {
                    let letter = if for_search { usual_letter(letter) } else { letter };
                    letter.to_lowercase().for_each(|it| push_plain(&mut joined, it));
                }
                if let Some(word) = words.last_mut() {
                    (word.key.end, word.span.end) = (joined.len(), end);
                }
            });
            open &= !alone;
        }
        Self { joined, words }
    }
}

/// Accents, primes, apostrophes and glottal signs neither count nor part a word.
fn is_silent(letter: char) -> bool {
    if letter.is_ascii() {
        return matches!(letter, '\'' | '`');
    }
    is_accent(letter)
        || matches!(letter, '\u{2b9}'..='\u{2df}' | '\u{2032}'..='\u{2037}' | '\u{200c}'..='\u{200f}')
        || "‘’‛´ʔʕʖɁɂꞋꞌ\u{ad}\u{640}\u{2060}\u{feff}".contains(letter)
}

/// Scripts written without spaces are indexed a sign at a time, and searched as phrases.
fn stands_alone(letter: char) -> bool {
    matches!(letter,
        '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}'
        | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

/// Letters that Unicode does not decompose become what a reader would type for them.
fn push_plain(key: &mut String, letter: char) {
    key.push_str(match letter {
        'ŋ' | 'ƞ' | 'ɲ' => "n",
        'ł' | 'ɬ' | 'ƚ' => "l",
        'ə' | 'ǝ' | 'ɛ' => "e",
        'ø' | 'ɔ' => "o",
        'ı' | 'ɨ' | 'ɪ' => "i",
        'đ' | 'ð' | 'ɗ' | 'ɖ' => "d",
        'ʉ' | 'ʊ' => "u",
        'ʞ' | 'ƙ' => "k",
        'ɓ' => "b",
        'ɣ' => "g",
        'ħ' => "h",
        'ŧ' => "t",
        'ʃ' => "sh",
        'ʒ' => "zh",
        'þ' => "th",
        'æ' => "ae",
        'œ' => "oe",
        'ß' => "ss",
        'ς' => "σ",
        _ => return key.push(letter),
    });
}

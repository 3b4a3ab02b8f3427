//! What a reader typed into the search box.

use super::fold::Folded;

/// The most characters that a query may have.
pub const LONGEST_QUERY: usize = 200;

const QUOTES: [char; 3] = ['"', '“', '”'];

/// A query is longer than [`LONGEST_QUERY`].
#[derive(Debug, thiserror::Error)]
#[error("A search can have at most {LONGEST_QUERY} characters. Use fewer words.")]
pub struct QueryTooLong;

/// Terms that must all be found. Only double quotes have a meaning: they make a phrase.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Query {
    pub text: String,
    pub terms: Vec<Term>,
}

/// Folded words that must follow one another.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Term {
    pub words: Vec<String>,
    /// Whether the last word may be the beginning of a longer one.
    pub prefix: bool,
}

impl Query {
    pub fn parse(text: &str) -> Result<Self, QueryTooLong> {
        if text.chars().count() > LONGEST_QUERY {
            return Err(QueryTooLong);
        }
        let mut terms = Vec::new();
        for (index, part) in text.split(QUOTES).enumerate() {
            match index % 2 {
                0 => {
                    terms.extend(part.split_whitespace().filter_map(|word| Term::new(word, false)))
                }
                _ => terms.extend(Term::new(part, true)),
            }
        }
        Ok(Self { text: text.trim().to_owned(), terms })
    }

    /// Whether nothing was typed.
    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether it asks for a phrase, and so is to be taken as it is spelt.
    pub(crate) fn is_quoted(&self) -> bool {
        self.text.contains(QUOTES)
    }

    /// The words as they were typed, less any quotes.
    pub(crate) fn unquoted_words(&self) -> impl Iterator<Item = &str> {
        self.text.split(QUOTES).flat_map(str::split_whitespace)
    }
}

impl Term {
    fn new(text: &str, quoted: bool) -> Option<Self> {
        let words: Vec<_> = Folded::new(text).keys(0).map(str::to_owned).collect();
        let last = words.last()?;
        // "go" should find the game and not every goal, and record 14 is not record 1442.
        let prefix = !quoted && last.chars().count() > 2 && !last.contains(char::is_numeric);
        Some(Self { words, prefix })
    }

    /// Whether the term stands at the start of these words.
    #[inline]
    pub(super) fn opens<'a>(&self, text: impl ExactSizeIterator<Item = &'a str>) -> bool {
        text.len() >= self.words.len()
            && self.words.iter().zip(text).enumerate().all(|(index, (wanted, word))| {
                let loose = self.prefix && index + 1 == self.words.len();
                // Most words differ at once, and comparing a byte calls nothing.
                word.bytes().next() == wanted.bytes().next()
                    && (word == wanted || (loose && word.starts_with(wanted)))
            })
    }
}

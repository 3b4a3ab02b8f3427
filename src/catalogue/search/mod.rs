//! Search as text: the key that words are indexed under, queries, and marking what matched.

mod fold;
mod highlight;
mod marks;
mod query;
mod variants;

pub(crate) use fold::search_words;
pub use fold::{fold, name_key, slug};
pub use highlight::{Fragment, excerpt, highlight};
pub(crate) use marks::without_vowel_signs;
pub use query::{LONGEST_QUERY, Query, QueryTooLong, Term};

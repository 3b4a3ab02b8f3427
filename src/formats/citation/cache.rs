//! A cache of each style's pattern for the archive's own pages.
//!
//! A style takes a millisecond to run, which is more than all the rest of a record's page. But the
//! archive's pages of one day differ only in title and address, so it is run once for them all.

use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::style::Run;
use super::{Formatted, Style, Work};
use crate::catalogue::SourceType;

/// Private-use characters, between ones that a style treats as it does those of the real text.
const TITLE: &str = "T\u{e000})";
const ADDRESS: &str = "http://\u{e001}";
const MOST_KEPT: usize = 4096;

type Patterns = FxHashMap<(Style, Work), Formatted>;
static PATTERNS: LazyLock<Mutex<Patterns>> = LazyLock::new(Mutex::default);

/// What `run` makes of the work, unless a style could change its title or address.
pub(super) fn reference(
    style: Style,
    work: &Work,
    run: impl FnOnce(&Work) -> Option<Formatted>,
) -> Option<Formatted> {
    let address = work.url.as_deref().filter(|address| is_left_alone(work, address))?;
    let blank = Work {
        key: "pattern".to_owned(),
        title: TITLE.to_owned(),
        url: Some(ADDRESS.to_owned()),
        ..work.clone()
    };
    let key = (style, blank);
    let held = || PATTERNS.lock().unwrap_or_else(PoisonError::into_inner);
    let known = held().get(&key).cloned();
    let pattern = known.or_else(|| {
        let (pattern, mut held) = (run(&key.1)?, held());
        if held.len() >= MOST_KEPT {
            held.clear();
        }
        held.insert(key, pattern.clone());
        Some(pattern)
    })?;
    let filled = |run: Run| Run {
        text: run.text.replace(TITLE, &work.title).replace(ADDRESS, address),
        ..run
    };
    Some(Formatted { runs: pattern.runs.into_iter().map(filled).collect() })
}

/// Styles turn quotation marks, read markup, and merge a final stop with their own.
fn is_left_alone(work: &Work, address: &str) -> bool {
    let plain =
        |text: &str, signs: &str| text.chars().all(|c| c.is_alphanumeric() || signs.contains(c));
    work.r#type == Some(SourceType::Webpage)
        && work.title.starts_with(|c: char| c.is_ascii_uppercase())
        && work.title.ends_with(')')
        && plain(&work.title, " .,:;-–=/′_()")
        && address.starts_with("http")
        && address.ends_with(|c: char| c.is_ascii_alphanumeric())
        && plain(address, ":/.,-_~%?=&+")
}

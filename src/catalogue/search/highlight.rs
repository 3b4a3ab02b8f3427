//! Marking a query's matches in text as it is written.

use std::ops::Range;

use super::Query;
use super::fold::Folded;

/// A run of text that either matched or did not.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fragment {
    pub text: String,
    pub matched: bool,
}

/// The whole text, cut where matches begin and end.
pub fn highlight(text: &str, query: &Query) -> Vec<Fragment> {
    let mut fragments = Vec::new();
    let mut done = 0;
    for span in matches(text, query) {
        fragments.push(Fragment { text: text[done..span.start].to_owned(), matched: false });
        done = span.end;
        fragments.push(Fragment { text: text[span].to_owned(), matched: true });
    }
    fragments.push(Fragment { text: text[done..].to_owned(), matched: false });
    fragments
}

/// A line or two around the first match in any of the texts, or else the opening of the first.
pub fn excerpt(texts: &[&str], query: &Query) -> Vec<Fragment> {
    const BEFORE: usize = 70;
    const LENGTH: usize = 220;
    let found = texts.iter().find_map(|text| Some((*text, matches(text, query).first()?.start)));
    let opening = || texts.first().map(|text| (*text, 0));
    let Some((text, at)) = found.or_else(opening) else { return Vec::new() };

    let mut start = text.floor_char_boundary(at.saturating_sub(BEFORE));
    if start > 0 {
        start += text[start..at].find(' ').map_or(0, |space| space + 1);
    }
    let mut end = text.ceil_char_boundary(start + LENGTH);
    if end < text.len() {
        end = text[at..end].rfind(' ').map_or(end, |space| at + space);
    }
    let dots = |cut| if cut { "…" } else { "" };
    highlight(&format!("{}{}{}", dots(start > 0), &text[start..end], dots(end < text.len())), query)
}

/// Where the matches stand: in order, and none overlapping.
fn matches(text: &str, query: &Query) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    if query.terms.is_empty() {
        return spans;
    }
    let folded = Folded::new(text);
    let words = &folded.words;
    for at in 0..words.len() {
        for term in query.terms.iter().filter(|term| term.opens(folded.keys(at))) {
            let span = words[at].span.start..words[at + term.words.len() - 1].span.end;
            match spans.last_mut() {
                Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
                _ => spans.push(span),
            }
        }
    }
    spans
}

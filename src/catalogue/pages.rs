//! Printed pages: those that a reference names, and those that `[Page N]` marks in a text.

/// The pages from one to another, each as it is printed: `334` or `lviii`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct PageRange {
    pub first: String,
    pub last: String,
}

impl PageRange {
    /// The ranges that `pp. 284–5, 288` names. They end at the first part that is no page, since
    /// in `17, pl. 11, 16` the 16 is a plate.
    pub fn all_in(pages: &str) -> Vec<Self> {
        let pages = pages.trim().to_lowercase();
        let leads = ["pages", "page", "pp.", "pp", "p."];
        let pages = leads.iter().find_map(|lead| pages.strip_prefix(lead)).unwrap_or(&pages);
        pages.split([',', ';', '&']).map_while(Self::of).collect()
    }

    fn of(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches('.');
        if let Some(page) = page_label(text) {
            return Some(Self { first: page.clone(), last: page });
        }
        let (first, last) = range_ends(text)?;
        Some(Self { first: page_label(first)?, last: page_label(&last)? })
    }

    pub fn has(&self, page: &str) -> bool {
        match [&self.first, page, &self.last].map(str::parse::<u32>) {
            [Ok(first), Ok(page), Ok(last)] => (first..=last).contains(&page),
            _ => self.first == page || self.last == page,
        }
    }
}

/// The two ends of a range, with the digits restored that `1002–5` leaves out.
pub(crate) fn range_ends(text: &str) -> Option<(&str, String)> {
    const DASHES: [char; 6] = ['-', '‐', '‑', '–', '—', '−'];
    let (first, last) = text.split_once(DASHES)?;
    let (first, last) = (first.trim(), last.trim_start_matches(DASHES).trim());
    let is_page = |page: &str| !page.is_empty() && page.bytes().all(|b| b.is_ascii_alphanumeric());
    if !is_page(first) || !is_page(last) {
        return None;
    }
    let numbers = first.bytes().chain(last.bytes()).all(|b| b.is_ascii_digit());
    let left_out = if numbers { first.len().saturating_sub(last.len()) } else { 0 };
    let whole = format!("{}{last}", &first[..left_out]);
    Some((first, if whole.as_str() > first { whole } else { last.to_owned() }))
}

/// A page's number in the form that is compared: digits with no zero before them, or a Roman
/// numeral in lower case.
pub(crate) fn page_label(text: &str) -> Option<String> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.parse::<u32>().ok().map(|number| number.to_string());
    }
    let numeral = text.to_ascii_lowercase();
    (numeral.len() <= 12 && numeral.chars().all(|c| "ivxlc".contains(c))).then_some(numeral)
}

/// The words of one page.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct MarkedPage<'a> {
    /// Absent for what comes before the first mark.
    pub label: Option<String>,
    pub words: &'a str,
}

impl<'a> MarkedPage<'a> {
    /// A text, cut at each mark. Other square brackets are part of its words.
    pub fn all_in(text: &'a str) -> Vec<Self> {
        let (mut pages, mut label, mut start) = (Vec::new(), None, 0);
        for (at, _) in text.match_indices('[') {
            if at < start {
                continue;
            }
            let Some((next, length)) = mark(&text[at..]) else { continue };
            pages.push(Self { label: label.replace(next), words: text[start..at].trim() });
            start = at + length;
        }
        pages.push(Self { label, words: text[start..].trim() });
        pages.retain(|page| page.label.is_some() || !page.words.is_empty());
        pages
    }
}

/// The page that a text's opening mark names, and the mark's length.
fn mark(text: &str) -> Option<(String, usize)> {
    const LONGEST: usize = 32;
    let end = text.bytes().take(LONGEST).position(|byte| byte == b']')?;
    let inside = text[1..end].trim().to_lowercase();
    let leads = ["begins on page", "page", "pg.", "pg"];
    let number = leads.iter().find_map(|lead| inside.strip_prefix(lead))?;
    Some((page_label(number.trim())?, end + 1))
}

//! A source's own text, page by page: Project Gutenberg's HTML, or plain text with `[Page N]` marks.

mod html;

use std::io::Read;

use super::{ReadError, ReadOptions, encoding, limits};
use crate::catalogue::{MarkedPage, PageRange};

/// The most pages that one record is given. More would be the source itself, and not evidence.
const MOST_PAGES: usize = 50;

/// The printed pages of a file, in its order.
#[derive(Debug)]
pub(crate) struct SourceText {
    pages: Vec<Page>,
    /// What the person importing should know about how the file was read.
    pub remarks: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Page {
    pub label: String,
    pub words: String,
}

/// Why a file gives no words for a reference.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NoPages {
    #[error("no page number can be read in it")]
    Unreadable,
    #[error("the file has no page {0}")]
    Absent(String),
    #[error("the file has more than one page {0}; import each volume as its own source")]
    Repeated(String),
    #[error("the file has page {1} before page {0}")]
    Backwards(String, String),
    #[error("it names more than {MOST_PAGES} pages")]
    TooMany,
    #[error("those pages have no words in the file")]
    Blank,
}

impl SourceText {
    pub fn read(input: &mut dyn Read, options: &ReadOptions) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        input.take(limits::FILE.most + 1).read_to_end(&mut bytes)?;
        limits::FILE.check(bytes.len())?;
        if [&b"PK\x03\x04"[..], b"%PDF", b"\x1f\x8b"].iter().any(|mark| bytes.starts_with(mark)) {
            return Err(ReadError::new(format!("it is a PDF or a packed file; {WANTED}")));
        }
        let (text, remark) = encoding::text_of(&bytes, options.encoding)?;
        let is_html = text.trim_start().starts_with('<');
        let mut pages = if is_html { html::pages(&text) } else { plain_pages(&text) };
        // A mark that is repeated at once is still one page.
        pages.dedup_by(|next, page| {
            let is_same = next.label == page.label;
            if is_same {
                page.words = format!("{}\n\n{}", page.words, next.words).trim().to_owned();
            }
            is_same
        });
        let (Some(first), Some(last)) = (pages.first(), pages.last()) else {
            return Err(ReadError::new(format!("it has no page marks; {WANTED}")));
        };
        let count = pages.len();
        let extent = format!("Pages marked: {count}, from {} to {}.", first.label, last.label);
        let opening = if is_html { html::title(&text) } else { &text };
        let opening = Some(excerpt(opening)).filter(|it| !it.is_empty());
        let opening = opening.map(|it| format!("It begins: “{it}”"));
        Ok(Self { pages, remarks: opening.into_iter().chain([extent]).chain(remark).collect() })
    }

    /// Every page that a reference names, or why not. Some of them would pass for all.
    pub fn cited_by(&self, reference: &str) -> Result<Vec<&Page>, NoPages> {
        let mut places = Vec::new();
        for PageRange { first, last } in PageRange::all_in(reference) {
            let (from, to) = (self.place_of(&first)?, self.place_of(&last)?);
            if from > to {
                return Err(NoPages::Backwards(first, last));
            }
            places.extend((from..=to).take(MOST_PAGES + 1));
        }
        places.sort_unstable();
        places.dedup();
        let pages: Vec<_> = places.into_iter().map(|place| &self.pages[place]).collect();
        match pages.len() {
            0 => Err(NoPages::Unreadable),
            count if count > MOST_PAGES => Err(NoPages::TooMany),
            _ if pages.iter().all(|page| page.words.is_empty()) => Err(NoPages::Blank),
            _ => Ok(pages),
        }
    }

    /// The first of some pages that is not followed by the next number, with the page that does
    /// follow it. A mark may have been lost there.
    pub fn gap_after<'a>(&'a self, pages: &[&Page]) -> Option<[&'a str; 2]> {
        let pairs = self.pages.windows(2).map(|pair| [&*pair[0].label, &*pair[1].label]);
        pairs.filter(|[own, _]| pages.iter().any(|page| page.label == *own)).find(|labels| {
            matches!(labels.map(str::parse::<u64>), [Ok(own), Ok(next)] if next != own + 1)
        })
    }

    fn place_of(&self, label: &str) -> Result<usize, NoPages> {
        let mut places = (0..self.pages.len()).filter(|place| self.pages[*place].label == label);
        match (places.next(), places.next()) {
            (Some(place), None) => Ok(place),
            (Some(_), Some(_)) => Err(NoPages::Repeated(label.to_owned())),
            (None, _) => Err(NoPages::Absent(label.to_owned())),
        }
    }
}

/// The first words of a text, by which a curator can tell whether it is the right one.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    let words = text.split_whitespace().take(LONGEST).collect::<Vec<_>>().join(" ");
    let shown: String = words.chars().filter(|c| !c.is_control()).take(LONGEST).collect();
    if words.chars().count() > LONGEST { shown + "…" } else { shown }
}

const WANTED: &str = "give Project Gutenberg's HTML edition with page numbers, or plain text in \
                      which a mark such as [Page 12] begins each page";

/// What opens Project Gutenberg's licence, which is no part of a book's last page.
const END_OF_BOOK: &str = "*** END OF";

fn plain_pages(text: &str) -> Vec<Page> {
    let book = text.split(END_OF_BOOK).next().unwrap_or_default();
    let book = &book.replace("\r\n", "\n").replace('\r', "\n");
    let page = |page: MarkedPage<'_>| {
        // A record parts its paragraphs with lines that are wholly empty.
        let lines: Vec<_> = page.words.lines().map(str::trim_end).collect();
        Some(Page { label: page.label?, words: lines.join("\n") })
    };
    MarkedPage::all_in(book).into_iter().filter_map(page).collect()
}

//! Links into a source's online edition.

use super::Source;

/// Whether some text is an address that is safe to link to.
pub(crate) fn is_web_address(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://")
}

/// A `page_url`, cut at its `{page}`, `{page+12}` or `{page-4}`.
struct PageAddress<'a> {
    before: &'a str,
    /// What a scan's own numbers have over the printed ones.
    offset: i64,
    after: &'a str,
}

impl<'a> PageAddress<'a> {
    fn of(pattern: &'a str) -> Option<Self> {
        let (before, rest) = pattern.split_once("{page")?;
        let (offset, after) = rest.split_once('}')?;
        let offset = match offset {
            "" => 0,
            _ => offset.parse::<i32>().ok().filter(|_| offset.starts_with(['+', '-']))?.into(),
        };
        is_web_address(before).then_some(Self { before, offset, after })
    }
}

impl Source {
    /// Whether its `page_url` is one from which links can be made.
    pub(crate) fn has_page_links(&self) -> bool {
        self.page_url.as_deref().and_then(PageAddress::of).is_some()
    }

    /// The address of one printed page in its online edition.
    pub(crate) fn page_link(&self, page: &str) -> Option<String> {
        let PageAddress { before, offset, after } = PageAddress::of(self.page_url.as_deref()?)?;
        if offset == 0 {
            let is_plain = !page.is_empty() && page.bytes().all(|b| b.is_ascii_alphanumeric());
            return is_plain.then(|| format!("{before}{page}{after}"));
        }
        let number = i64::from(page.parse::<u32>().ok()?) + offset;
        (number >= 0).then(|| format!("{before}{number}{after}"))
    }
}

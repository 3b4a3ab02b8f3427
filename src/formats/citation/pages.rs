//! The pages of a work.

use crate::catalogue::range_ends;

/// A page, a range, or a list of them, as it was typed.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pages(String);

impl Pages {
    pub(super) fn new(text: String) -> Self {
        Self(text)
    }

    /// The first page and the last, if they are one range. Otherwise all of it, and no last.
    pub fn ends(&self) -> (String, Option<String>) {
        match range_ends(&self.0) {
            Some((first, last)) => (first.to_owned(), Some(last)),
            None => (self.joined_by("-"), None),
        }
    }

    /// The pages, with this dash in each range.
    pub fn joined_by(&self, dash: &str) -> String {
        let part = |part: &str| match range_ends(part) {
            Some((first, last)) => format!("{first}{dash}{last}"),
            None => part.trim().to_owned(),
        };
        self.0.split(',').map(part).collect::<Vec<_>>().join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_single_range_is_split() {
        for (typed, first, last) in [
            ("277–290", "277", Some("290")),
            ("98 -- 102", "98", Some("102")),
            ("1002-5", "1002", Some("1005")),
            ("xii—xiv", "xii", Some("xiv")),
            ("278", "278", None),
            ("284–5,288", "284-285, 288", None),
            ("plate 4-b and c", "plate 4-b and c", None),
        ] {
            let ends = Pages::new(typed.to_owned()).ends();
            assert_eq!((ends.0.as_str(), ends.1.as_deref()), (first, last), "{typed}");
        }
    }
}

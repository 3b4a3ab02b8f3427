//! A source: the work that evidence is taken from.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{MergedSource, Note, ParseStatus};

/// A work, as structured bibliography where that is known, else as it was typed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    /// The permanent id.
    pub slug: String,
    pub r#type: Option<SourceType>,
    pub authors: Vec<Author>,
    /// Those who edited the work, or the book that it is in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub editors: Vec<Author>,
    pub title: Option<String>,
    /// The journal or book that the work is in.
    pub container: Option<String>,
    pub series: Option<String>,
    pub volume: Option<String>,
    pub issue: Option<String>,
    pub pages: Option<String>,
    pub publisher: Option<String>,
    /// Where it was published.
    pub place: Option<String>,
    pub year: Option<i32>,
    pub url: Option<String>,
    /// The address of any one page of that edition, with `{page}` for its number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page_url: Option<String>,
    /// The whole reference as it was typed.
    pub as_recorded: Option<String>,
    /// Set if the fields were parsed from `as_recorded`, or a curator has decided that they are not to be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parse: Option<ParseStatus>,
    /// The sources that have been merged into this one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub merged: Vec<MergedSource>,
    /// Plain text, with a blank line between paragraphs.
    pub description: String,
    pub notes: Vec<Note>,
    /// Only curators may see it.
    pub restricted: bool,
}

/// The kinds of work that citation styles tell apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SourceType {
    Article,
    Book,
    Chapter,
    Dataset,
    Manuscript,
    Report,
    Thesis,
    Webpage,
}

/// A person, or an organisation whose name is never split.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "expected a name with the keys family and given, or the key organisation")]
pub enum Author {
    Person {
        family: String,
        #[serde(default)]
        given: String,
    },
    Organisation {
        organisation: String,
    },
}

impl Author {
    /// The name that a bibliography files the author under.
    pub fn filed_under(&self) -> &str {
        match self {
            Self::Person { family, .. } => family,
            Self::Organisation { organisation } => organisation,
        }
    }

    /// The name as a bibliography lists it: "Mooney, James".
    pub fn inverted(&self) -> String {
        match self {
            Self::Person { family, given } if !given.is_empty() => format!("{family}, {given}"),
            _ => self.filed_under().to_owned(),
        }
    }

    /// The name as it is spoken.
    pub fn full_name(&self) -> String {
        match self {
            Self::Person { family, given } if !given.is_empty() => match Self::suffixed(given) {
                (given, Some(suffix)) => format!("{given} {family} {suffix}"),
                (given, None) => format!("{given} {family}"),
            },
            _ => self.filed_under().to_owned(),
        }
    }

    /// Given names, and the suffix that is held after them: "Richard, Jr.".
    pub(crate) fn suffixed(given: &str) -> (&str, Option<&str>) {
        let parts = given.rsplit_once(", ").filter(|(_, suffix)| Self::is_suffix(suffix));
        parts.map_or((given, None), |(given, suffix)| (given, Some(suffix)))
    }

    pub(crate) fn is_suffix(word: &str) -> bool {
        let suffixes = ["Jr", "jr", "Jnr", "Sr", "sr", "Snr", "II", "III", "IV", "2nd", "3rd"];
        suffixes.contains(&word.trim_end_matches('.'))
    }
}

impl Source {
    /// The title, or failing that the reference as typed.
    pub fn heading(&self) -> &str {
        self.title.as_deref().or(self.as_recorded.as_deref()).unwrap_or(&self.slug)
    }

    /// Those whom the work is filed under: its authors, or else its editors.
    pub(crate) fn creators(&self) -> &[Author] {
        if self.authors.is_empty() { &self.editors } else { &self.authors }
    }

    /// Who wrote it and who edited it, as a title page says.
    pub(crate) fn byline(&self) -> String {
        let list =
            |names: &[Author]| names.iter().map(Author::full_name).collect::<Vec<_>>().join(", ");
        match (list(&self.authors), list(&self.editors)) {
            (authors, editors) if editors.is_empty() => authors,
            (authors, editors) if authors.is_empty() => format!("Edited by {editors}"),
            (authors, editors) => format!("{authors}; edited by {editors}"),
        }
    }

    /// A short handle, such as "Mooney 1896".
    pub fn label(&self) -> String {
        const LONGEST: usize = 48;
        // A reference typed in the author–date style opens with its own handle.
        let year = self.year.filter(|_| self.title.is_none() && self.creators().is_empty());
        let opening =
            year.and_then(|year| Some((self.heading().split_once(&year.to_string())?, year)));
        if let Some(((authors, _), year)) = opening.filter(|((it, _), _)| it.len() <= LONGEST) {
            return format!("{authors}{year}");
        }
        let mut names = match self.creators() {
            [] if self.heading().chars().count() > LONGEST => {
                return self.heading().chars().take(LONGEST).chain(['…']).collect();
            }
            [] => return self.heading().to_owned(),
            [one] => one.filed_under().to_owned(),
            [one, two] => format!("{} and {}", one.filed_under(), two.filed_under()),
            [one, ..] => format!("{} et al.", one.filed_under()),
        };
        names.extend(self.year.map(|year| format!(" {year}")));
        names
    }

    /// The names that the source is known by: its authors, editors, year and title.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> =
            self.authors.iter().chain(&self.editors).map(Author::full_name).collect();
        names.extend(self.year.map(|year| year.to_string()));
        names.push(self.heading().to_owned());
        names
    }

    /// The address, if it is one that is safe to link to.
    pub fn link(&self) -> Option<&str> {
        self.url.as_deref().filter(|url| super::is_web_address(url))
    }

    /// The prose that search covers.
    pub fn prose(&self) -> Vec<&str> {
        let mut prose = vec![self.description.as_str()];
        prose.extend(self.notes.iter().map(|note| note.text.as_str()));
        let facts =
            [&self.as_recorded, &self.container, &self.series, &self.publisher, &self.place];
        prose.extend(facts.into_iter().flatten().map(String::as_str));
        prose
    }
}

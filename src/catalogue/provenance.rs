//! How a source came to be as it is: parsed from a typed reference, or merged with another.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Source;

/// Whether anyone has compared a source's fields with its typed reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ParseStatus {
    /// A program took the fields from `as_recorded`.
    Unchecked,
    /// A curator has confirmed or corrected them, or has chosen to keep the reference as typed.
    Checked,
}

/// A source that proved to be the same work as the one that now stands for it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MergedSource {
    pub slug: String,
    /// How it was cited, by which a later import knows it.
    pub reference: String,
}

impl Source {
    pub(crate) fn is_unchecked(&self) -> bool {
        self.parse == Some(ParseStatus::Unchecked)
    }

    /// Whether its typed reference is all that it says of the work, but for a year and a URL.
    pub(crate) fn is_only_typed(&self) -> bool {
        self.as_recorded.is_some()
            && self.has_facts_of(&Self { year: self.year, ..Self::default() })
    }

    /// Whether the fields that a parse fills are the same in both.
    pub(crate) fn has_facts_of(&self, other: &Self) -> bool {
        self.clone().with_facts_of(other.clone()) == *self
    }

    /// With another's values in the fields that a parse fills.
    pub(crate) fn with_facts_of(self, other: Self) -> Self {
        Self {
            r#type: other.r#type,
            authors: other.authors,
            editors: other.editors,
            title: other.title,
            container: other.container,
            series: other.series,
            volume: other.volume,
            issue: other.issue,
            pages: other.pages,
            publisher: other.publisher,
            place: other.place,
            year: other.year,
            ..self
        }
    }

    /// Lists these as merged into it, unless they are already.
    pub(crate) fn add_merged(&mut self, others: impl IntoIterator<Item = MergedSource>) {
        for other in others {
            if other.slug != self.slug && self.merged.iter().all(|it| it.slug != other.slug) {
                self.merged.push(other);
            }
        }
    }

    /// The facts of publication that are known, each with its heading.
    pub(crate) fn facts(&self) -> Vec<(&'static str, String)> {
        let facts = [
            ("Year", self.year.map(|year| year.to_string())),
            ("In", self.container.clone()),
            ("Series", self.series.clone()),
            ("Volume", self.volume.clone()),
            ("Issue", self.issue.clone()),
            ("Pages", self.pages.clone()),
            ("Publisher", self.publisher.clone()),
            ("Place", self.place.clone()),
        ];
        facts.into_iter().filter_map(|(heading, fact)| Some((heading, fact?))).collect()
    }
}

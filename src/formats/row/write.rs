//! From a record to its row.

use rustc_hash::FxHashMap;

use super::{Column, Row};
use crate::catalogue::{Author, Evidence, Location, Precision, Source};

/// What a table calls games and sources, by slug.
#[derive(Debug, Default)]
pub struct Titles {
    pub games: FxHashMap<String, String>,
    pub sources: FxHashMap<String, String>,
}

impl Titles {
    pub fn games_of<'a>(&'a self, evidence: &'a Evidence) -> impl Iterator<Item = &'a String> {
        evidence.games.iter().map(|slug| self.games.get(slug).unwrap_or(slug))
    }

    pub fn sources_of<'a>(&'a self, evidence: &'a Evidence) -> impl Iterator<Item = &'a String> {
        evidence
            .sources
            .iter()
            .map(|cited| self.sources.get(&cited.source).unwrap_or(&cited.source))
    }
}

/// A source in one cell: as it was typed, or else its authors, year and title.
pub fn reference(source: &Source) -> String {
    source.as_recorded.clone().unwrap_or_else(|| {
        let authors: Vec<_> = source.creators().iter().map(Author::full_name).collect();
        let year = source.year.map(|year| year.to_string()).unwrap_or_default();
        let authors = authors.join(", ");
        let parts = [authors.trim_end_matches('.'), &year, source.heading()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(". ")
    })
}

impl Row {
    /// The row that an export writes for a record.
    pub fn of(evidence: &Evidence, titles: &Titles) -> Self {
        let mut row = Self::default();
        let confidence = evidence.confidence.map(|confidence| confidence.to_string());
        for (column, text) in [
            (Column::Id, Some(&evidence.id)),
            (Column::Type, evidence.r#type.as_ref()),
            (Column::Date, Some(&evidence.date.as_recorded)),
            (Column::Edtf, evidence.date.edtf.as_ref()),
            (Column::Confidence, confidence.as_ref()),
            (Column::ConfidenceBy, evidence.confidence_by.as_ref()),
            (Column::ConfidenceReason, evidence.confidence_reason.as_ref()),
            (Column::Rules, Some(&evidence.rules)),
            (Column::Content, Some(&evidence.content)),
            (Column::RecordedBy, evidence.recorded_by.as_ref()),
            (Column::Credit, evidence.credit.as_ref()),
        ] {
            row.set(column, text.map_or("", String::as_str));
        }
        for (column, values) in [
            (Column::People, &evidence.peoples),
            (Column::Uncertainty, &evidence.uncertainty),
            (Column::Ages, &evidence.players.ages),
            (Column::Genders, &evidence.players.genders),
            (Column::Status, &evidence.players.status),
            (Column::Spaces, &evidence.players.spaces),
        ] {
            row.set_each(column, values);
        }
        row.set_each(Column::Game, titles.games_of(evidence));
        row.set_each(Column::Source, titles.sources_of(evidence));
        let pages = evidence.sources.iter().map(|cited| cited.pages.as_deref().unwrap_or(""));
        row.set_each(Column::Pages, pages);
        let mut of_locations = |column, part: fn(&Location) -> Option<String>| {
            row.set_each(
                column,
                evidence.current_locations().map(|at| part(at).unwrap_or_default()),
            );
        };
        of_locations(Column::Place, |at| at.place.clone());
        of_locations(Column::Location, |at| Some(at.as_recorded.clone()));
        of_locations(Column::Latitude, |at| Some(at.latitude?.to_string()));
        of_locations(Column::Longitude, |at| Some(at.longitude?.to_string()));
        of_locations(Column::Precision, |at| match at.precision? {
            Precision::Point => Some("point".to_owned()),
            Precision::Region => Some("region".to_owned()),
        });
        for (heading, text) in &evidence.extra {
            row.set_extra(heading, text);
        }
        for (heading, text) in &evidence.private {
            row.set_private(heading, text);
        }
        row
    }
}

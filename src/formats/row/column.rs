//! The columns of a table of evidence.

use crate::catalogue::search::name_key;

/// A column whose meaning is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Id,
    Game,
    Type,
    People,
    Place,
    Location,
    Latitude,
    Longitude,
    Precision,
    Date,
    Edtf,
    Confidence,
    ConfidenceBy,
    ConfidenceReason,
    Uncertainty,
    Source,
    Pages,
    Rules,
    Content,
    RecordedBy,
    Ages,
    Genders,
    Status,
    Spaces,
    Credit,
}

/// Each column in the order of the enum, with its heading and the synonyms of that, folded.
const HEADINGS: [(Column, &str, &str); 25] = [
    (Column::Id, "id", "identifier evidenceid recordid"),
    (Column::Game, "game", "games gamename gamenames nameofgame gametitle"),
    (Column::Type, "type", "evidencetype typeofevidence kind"),
    (Column::People, "people", "peoples culture nation tribe community ethnicgroup"),
    (Column::Place, "place", "places placename site locality region"),
    (Column::Location, "location", "locations coordinates coords latlong latlon latlng"),
    (Column::Latitude, "latitude", "lat decimallatitude"),
    (Column::Longitude, "longitude", "lon long lng decimallongitude"),
    (Column::Precision, "precision", ""),
    (Column::Date, "date", "dates year years when daterange"),
    (Column::Edtf, "edtf", ""),
    (Column::Confidence, "confidence", "certainty"),
    (Column::ConfidenceBy, "confidence_by", "assessedby"),
    (Column::ConfidenceReason, "confidence_reason", ""),
    (Column::Uncertainty, "uncertainty", "uncertaintyfactors"),
    (Column::Source, "source", "sources reference references citation bibliography"),
    (Column::Pages, "pages", "page pp pagenumbers"),
    (Column::Rules, "rules", "rule rulessummary summary"),
    (Column::Content, "content", "contents text quotation quote excerpt"),
    (Column::RecordedBy, "recorded_by", "recorder"),
    (Column::Ages, "ages", ""),
    (Column::Genders, "genders", "gender"),
    (Column::Status, "social_status", ""),
    (Column::Spaces, "spaces", ""),
    (Column::Credit, "credit", ""),
];

impl Column {
    pub fn all() -> impl Iterator<Item = Self> {
        HEADINGS.iter().map(|(column, ..)| *column)
    }

    /// The heading that an export gives it.
    pub fn name(self) -> &'static str {
        HEADINGS[self as usize].1
    }

    /// The column that a heading names, in any case, and with or without a gloss in brackets.
    ///
    /// Generated ids depend on it, so the table reader learns further headings elsewhere.
    pub fn headed(heading: &str) -> Option<Self> {
        let (heading, gloss) = heading.split_once('(').unwrap_or((heading, ""));
        // "Date (BC)" or "Longitude (W)" changes what the values mean, so it is no mere gloss.
        if matches!(&*name_key(gloss), "bc" | "bce" | "bp" | "w" | "west" | "south")
            || gloss.trim_matches(['°', ' ', ')']) == "S" && !heading.ends_with(char::is_uppercase)
        {
            return None;
        }
        let key = Some(name_key(heading)).filter(|key| !key.is_empty())?;
        let found = HEADINGS.iter().find(|(_, name, synonyms)| {
            name.replace('_', "") == key || synonyms.split(' ').any(|synonym| synonym == key)
        });
        found.map(|(column, ..)| *column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_column_is_found_by_its_own_heading() {
        for column in Column::all() {
            assert_eq!(Column::headed(&column.name().to_uppercase()), Some(column));
        }
    }

    #[test]
    fn a_gloss_is_passed_over_unless_it_changes_the_meaning() {
        assert_eq!(Column::headed("Confidence (%)"), Some(Column::Confidence));
        assert_eq!(Column::headed("Source(s)"), Some(Column::Source));
        assert_eq!(Column::headed("Latitude (WGS 84)"), Some(Column::Latitude));
        assert_eq!(Column::headed("Latitude (°S)"), None);
        assert_eq!(Column::headed("Date (B.C.)"), None);
    }
}

//! An evidence record.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Coarsening, Date, Location, Note, Problem, Reproduction, Statement};

/// One piece of evidence that a game was played: an account, an object or a picture.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Evidence {
    /// The permanent id.
    pub id: String,
    /// Slugs of the games that it is evidence for.
    pub games: Vec<String>,
    /// The kind of evidence, such as "Ethnography".
    pub r#type: Option<String>,
    pub peoples: Vec<String>,
    pub locations: Vec<Location>,
    /// When the game was seen. The source has its own date.
    pub date: Date,
    /// From 0 to 100.
    pub confidence: Option<u8>,
    /// Who assessed the confidence.
    pub confidence_by: Option<String>,
    /// Why the confidence is what it is.
    pub confidence_reason: Option<String>,
    pub uncertainty: Vec<String>,
    /// A summary of the rules that the evidence gives.
    pub rules: String,
    /// The source's own words.
    pub content: String,
    pub sources: Vec<Reference>,
    /// Who wrote the account down.
    pub recorded_by: Option<String>,
    pub players: Players,
    /// Who is to be credited for the record's values.
    pub credit: Option<String>,
    pub reproductions: Vec<Reproduction>,
    pub notes: Vec<Note>,
    /// A community's own accounts, which are shown before any collector's.
    pub accounts: Vec<Statement>,
    /// Cultural notices, in a community's words.
    pub notices: Vec<Statement>,
    /// Only curators may see it.
    pub restricted: bool,
    /// If this is set, only curators see the precise locations.
    pub coarsened: Option<Coarsening>,
    pub problems: Vec<Problem>,
    /// Imported columns that have no field of their own.
    pub extra: BTreeMap<String, String>,
    /// Imported columns that only curators may see.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub private: BTreeMap<String, String>,
}

/// A place in a source.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Reference {
    /// The source's slug.
    pub source: String,
    pub pages: Option<String>,
}

/// Who played, and where.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Players {
    pub ages: Vec<String>,
    pub genders: Vec<String>,
    pub status: Vec<String>,
    pub spaces: Vec<String>,
}

impl Players {
    /// Each list that is not empty, with its heading.
    pub fn stated(&self) -> Vec<(&'static str, &[String])> {
        let lists = [
            ("Ages", &self.ages[..]),
            ("Genders", &self.genders),
            ("Social status", &self.status),
            ("Spaces", &self.spaces),
        ];
        lists.into_iter().filter(|(_, values)| !values.is_empty()).collect()
    }
}

impl Evidence {
    /// The locations that no later correction replaces.
    pub fn current_locations(&self) -> impl Iterator<Item = &Location> {
        self.locations.iter().filter(|location| !location.superseded)
    }

    /// The names of its places, as recorded and as understood.
    pub fn place_names(&self) -> impl Iterator<Item = &str> {
        self.locations.iter().flat_map(|location| {
            std::iter::once(location.as_recorded.as_str()).chain(location.place.as_deref())
        })
    }

    /// The prose that search covers.
    pub fn prose(&self) -> Vec<&str> {
        let mut prose = vec![self.rules.as_str(), &self.content];
        prose.extend(self.notes.iter().map(|note| note.text.as_str()));
        prose.extend(self.reproductions.iter().map(|scan| scan.caption.as_str()));
        prose.extend(self.accounts.iter().chain(&self.notices).flat_map(|it| [&*it.text, &it.by]));
        prose.extend(self.place_names());
        let remarks = [&self.r#type, &self.recorded_by, &self.confidence_reason, &self.credit];
        prose.extend(remarks.into_iter().flatten().map(String::as_str));
        let players = self.players.stated().into_iter().flat_map(|(_, values)| values);
        let lists = self.peoples.iter().chain(&self.uncertainty).chain(players);
        let imported = self.extra.values().chain(self.private.values());
        prose.extend(lists.chain(imported).map(String::as_str));
        prose.push(&self.date.as_recorded);
        prose
    }
}

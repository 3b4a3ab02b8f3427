//! Revisions of any kind of record, as a history carries them from one archive to another.

use serde::{Deserialize, Serialize};

use super::{Evidence, Game, Kind, Record, RulesetFile, Source};

/// A revision with all that is known of it. `record` is JSON, as text unless it is said otherwise.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WholeRevision<R = String> {
    pub kind: Kind,
    pub id: String,
    pub revision: u32,
    pub revised_at: String,
    pub origin: String,
    pub author: String,
    pub reason: String,
    pub withdrawn: bool,
    pub record: R,
}

/// A curator's choice to make a revision public again, after the restricted or coarsened `guard`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Release {
    pub kind: Kind,
    pub id: String,
    pub revision: u32,
    pub guard: u32,
    pub author: String,
    pub released_at: String,
}

impl<R> WholeRevision<R> {
    pub fn key(&self) -> (Kind, &str) {
        (self.kind, &self.id)
    }

    /// What a message calls it.
    pub fn name(&self) -> String {
        format!("revision {} of the {} {:?}", self.revision, self.kind.noun(), self.id)
    }

    pub fn with_record<T>(self, record: T) -> WholeRevision<T> {
        let Self { kind, id, revision, revised_at, origin, author, reason, withdrawn, .. } = self;
        WholeRevision { kind, id, revision, revised_at, origin, author, reason, withdrawn, record }
    }
}

impl WholeRevision {
    /// Whether it restricts or coarsens its record, as the index `guarded_revisions` has it.
    pub fn is_guard(&self) -> bool {
        self.record.contains(r#""restricted":true"#) || self.is_coarsened()
    }

    pub fn is_coarsened(&self) -> bool {
        self.record.contains(r#""coarsened":{"#)
    }
}

/// A record's id, and its JSON as this release would store it.
pub(crate) fn normalised(kind: Kind, json: &str) -> serde_json::Result<(String, String)> {
    fn as_a<T: Record>(json: &str) -> serde_json::Result<(String, String)> {
        let record: T = serde_json::from_str(json)?;
        Ok((record.id().to_owned(), serde_json::to_string(&record)?))
    }
    match kind {
        Kind::Game => as_a::<Game>(json),
        Kind::Evidence => as_a::<Evidence>(json),
        Kind::Source => as_a::<Source>(json),
        Kind::Ruleset => as_a::<RulesetFile>(json),
    }
}

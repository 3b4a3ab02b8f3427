//! Who changed each record, when and why.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Store, StoreError};
use crate::catalogue::Kind;

/// A revision, without what it says.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Logged {
    #[serde(skip)]
    pub kind: Kind,
    #[serde(skip)]
    pub id: String,
    pub revision: u32,
    /// In UTC: `2026-12-25T06:00:00Z`.
    pub revised_at: String,
    /// `built-in`, `import` or `curator`.
    pub origin: String,
    pub author: String,
    pub reason: String,
    /// Whether the record stood withdrawn after this revision.
    pub withdrawn: bool,
}

type Row = (String, String, u32, String, String, String, String, bool);

macro_rules! logged {
    ($rest:literal) => {
        sqlx::query_as::<_, Row>(concat!(
            "SELECT kind, id, revision, made_at, origin, author, reason, withdrawn FROM revisions ",
            $rest
        ))
    };
}

fn entry(row: Row) -> Option<Logged> {
    let (kind, id, revision, revised_at, origin, author, reason, withdrawn) = row;
    let kind = Kind::named(&kind)?;
    Some(Logged { kind, id, revision, revised_at, origin, author, reason, withdrawn })
}

impl Logged {
    /// The time as a reader would write it: `2026-12-25 06:00 UTC`.
    pub fn when(&self) -> String {
        format!("{} UTC", self.revised_at.get(..16).unwrap_or_default().replace('T', " "))
    }
}

/// What a revision says, and the reason that was given for it.
#[derive(Debug)]
pub(crate) struct RevisionText {
    pub id: String,
    /// The record, as JSON.
    pub body: String,
    pub reason: String,
}

impl Store {
    /// The revisions of those of some records that are not withdrawn: each one's, the oldest first.
    pub(crate) async fn revision_texts(
        &self,
        kind: Kind,
        ids: &[String],
    ) -> Result<Vec<RevisionText>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT records.id, body, reason FROM json_each(?) AS wanted
             CROSS JOIN records ON records.kind = +? AND records.id = wanted.value
             CROSS JOIN revisions ON revisions.kind = records.kind AND revisions.id = records.id
             WHERE NOT records.withdrawn ORDER BY wanted.key, revision",
        );
        let rows = rows.bind(serde_json::to_string(ids)?).bind(kind.name());
        let rows = rows.fetch_all(&self.pool).await?;
        Ok(rows.into_iter().map(|(id, body, reason)| RevisionText { id, body, reason }).collect())
    }

    /// The ids of the records of a kind that a curator has made or changed.
    pub(crate) async fn ids_curated(&self, kind: Kind) -> Result<Vec<String>, StoreError> {
        let ids = "SELECT DISTINCT id FROM revisions WHERE kind = +? AND origin = 'curator'";
        Ok(sqlx::query_scalar(ids).bind(kind.name()).fetch_all(&self.pool).await?)
    }

    /// A record's revisions, the newest first.
    pub async fn log(&self, kind: Kind, id: &str) -> Result<Vec<Logged>, StoreError> {
        let rows = logged!("WHERE kind = ? AND id = ? ORDER BY revision DESC");
        let rows = rows.bind(kind.name()).bind(id).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().filter_map(entry).collect())
    }

    /// The latest revisions that were made in this archive, the newest first.
    pub async fn recent_changes(&self, most: u32) -> Result<Vec<Logged>, StoreError> {
        let rows = logged!("WHERE origin != 'built-in' ORDER BY sequence DESC LIMIT ?");
        Ok(rows.bind(most).fetch_all(&self.pool).await?.into_iter().filter_map(entry).collect())
    }

    /// The revision that withdrew a record, if it stands withdrawn. Imports can add later ones.
    pub async fn withdrawal(&self, kind: Kind, id: &str) -> Result<Option<Logged>, StoreError> {
        let row = logged!(
            "WHERE kind = ?1 AND id = ?2 AND revision = 1 +
             (SELECT max(revision) FROM revisions WHERE kind = ?1 AND id = ?2 AND NOT withdrawn)"
        );
        Ok(row.bind(kind.name()).bind(id).fetch_optional(&self.pool).await?.and_then(entry))
    }

    /// Every record that stands withdrawn, the latest first.
    pub async fn withdrawn(&self) -> Result<Vec<(Kind, String)>, StoreError> {
        let rows =
            sqlx::query_as("SELECT kind, id FROM records WHERE withdrawn ORDER BY sequence DESC");
        let rows: Vec<(String, String)> = rows.fetch_all(&self.pool).await?;
        Ok(rows.into_iter().filter_map(|(kind, id)| Some((Kind::named(&kind)?, id))).collect())
    }
}

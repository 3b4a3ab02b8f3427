//! Reading the revisions of all records in the order in which they were made.

use sqlx::sqlite::SqliteRow;
use sqlx::{Row, SqliteExecutor};

use super::{Edit, Store, StoreError};
use crate::catalogue::Kind;
use crate::catalogue::history::{Release, WholeRevision, normalised};

/// A revision, and its place in this archive.
#[derive(Debug)]
pub(crate) struct Placed {
    pub sequence: i64,
    /// Whether it was made before an upgrade changed how files are read.
    pub is_early: bool,
    pub revision: WholeRevision,
}

/// Where a revision was made, and so whether it is known to be whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Provenance {
    Here,
    CuratorsHistory,
    PublicHistory,
}

impl Provenance {
    /// The value of the column `copied_from`.
    pub(super) fn name(self) -> Option<&'static str> {
        match self {
            Self::Here => None,
            Self::CuratorsHistory => Some("curators"),
            Self::PublicHistory => Some("public"),
        }
    }
}

/// A revision that an archive holds as a history is imported.
#[derive(Debug)]
pub(crate) struct HeldRevision {
    pub placed: Placed,
    pub provenance: Provenance,
    /// Whether the public sees less than all of it.
    pub is_veiled: bool,
    /// Whether a curator has vouched for it, as a revision of a ruleset.
    pub is_checked: bool,
}

async fn placed(
    database: impl SqliteExecutor<'_>,
    after: i64,
    most: u32,
) -> Result<Vec<Placed>, StoreError> {
    let rows = sqlx::query(
        "SELECT sequence, sequence <= (SELECT sequence FROM reader_upgrade) AS is_early,
                kind, id, revision, made_at, origin, author, reason, withdrawn, body
         FROM revisions WHERE sequence > ? ORDER BY sequence LIMIT ?",
    );
    let read = |row: SqliteRow| {
        let kind = serde_json::from_value(row.try_get::<&str, _>("kind")?.into())?;
        let revision = WholeRevision {
            kind,
            id: row.try_get("id")?,
            revision: row.try_get("revision")?,
            revised_at: row.try_get("made_at")?,
            origin: row.try_get("origin")?,
            author: row.try_get("author")?,
            reason: row.try_get("reason")?,
            withdrawn: row.try_get("withdrawn")?,
            record: normalised(kind, row.try_get("body")?)?.1,
        };
        Ok(Placed {
            sequence: row.try_get("sequence")?,
            is_early: row.try_get("is_early")?,
            revision,
        })
    };
    rows.bind(after).bind(most).fetch_all(database).await?.into_iter().map(read).collect()
}

impl Store {
    /// The next few revisions after a sequence, as this audience sees them.
    pub(crate) async fn revisions_after(
        &self,
        after: i64,
        most: u32,
    ) -> Result<Vec<Placed>, StoreError> {
        placed(&self.pool, after, most).await
    }

    /// Every release. This is a curator's store.
    pub(crate) async fn releases(&self) -> Result<Vec<Release>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT released.kind, released.id, released.revision, guarding.revision,
                    releases.author, releases.made_at
             FROM releases CROSS JOIN revisions AS released ON released.sequence = releases.sequence
             CROSS JOIN revisions AS guarding ON guarding.sequence = guard
             ORDER BY releases.sequence, guard",
        );
        let rows: Vec<(String, _, _, _, _, _)> = rows.fetch_all(&self.pool).await?;
        let release =
            |(kind, id, revision, guard, author, released_at): (String, _, _, _, _, _)| {
                Some(Release {
                    kind: Kind::named(&kind)?,
                    id,
                    revision,
                    guard,
                    author,
                    released_at,
                })
            };
        Ok(rows.into_iter().filter_map(release).collect())
    }
}

impl Edit {
    /// Every revision, in order.
    pub(crate) async fn held_revisions(&mut self) -> Result<Vec<HeldRevision>, StoreError> {
        let facts = sqlx::query_as(
            "SELECT copied_from, sequence IN (SELECT sequence FROM veils)
                              OR sequence IN (SELECT sequence FROM public_bodies),
                    kind = 'ruleset' AND (id, revision) IN (SELECT ruleset, revision FROM ruleset_checks)
             FROM revisions ORDER BY sequence",
        );
        let facts: Vec<(Option<String>, bool, bool)> =
            facts.fetch_all(&mut *self.transaction).await?;
        let all = placed(&mut *self.transaction, 0, u32::MAX).await?;
        let held =
            all.into_iter().zip(facts).map(|(placed, (copied_from, is_veiled, is_checked))| {
                let mut copies =
                    [Provenance::CuratorsHistory, Provenance::PublicHistory].into_iter();
                let provenance = copies.find(|it| it.name() == copied_from.as_deref());
                HeldRevision {
                    placed,
                    provenance: provenance.unwrap_or(Provenance::Here),
                    is_veiled,
                    is_checked,
                }
            });
        Ok(held.collect())
    }
}

//! What an import needs to know of the records' past.

use serde_json::Value;

use super::{Edit, Origin, Store, StoreError, read};
use crate::catalogue::{Record, Revised};

/// A record as one revision has it.
#[derive(Debug)]
pub(crate) struct Version {
    pub by_curator: bool,
    pub record: Value,
}

impl Store {
    /// Each heading whose column an import has kept from the public, with the name of its use.
    pub(crate) async fn withheld_columns(&self) -> Result<Vec<(String, String)>, StoreError> {
        let rows = sqlx::query_as("SELECT heading, used_as FROM withheld_columns ORDER BY heading");
        Ok(rows.fetch_all(&self.curators).await?)
    }

    /// The headings under which evidence has public values.
    pub(crate) async fn public_headings(&self) -> Result<Vec<String>, StoreError> {
        let headings = sqlx::query_scalar(
            "SELECT DISTINCT cell.key FROM records JOIN revisions USING (sequence),
                  json_each(body, '$.extra') AS cell WHERE records.kind = 'evidence'",
        );
        Ok(headings.fetch_all(&self.curators).await?)
    }
}

impl Edit {
    /// Notes how a column is kept from the public, or with no use that it no longer is.
    pub(crate) async fn withhold_column(
        &mut self,
        heading: &str,
        used_as: Option<&str>,
    ) -> Result<(), StoreError> {
        let query = match used_as {
            Some(name) => sqlx::query("REPLACE INTO withheld_columns VALUES (?2, ?1)").bind(name),
            None => sqlx::query("DELETE FROM withheld_columns WHERE heading = ?1"),
        };
        query.bind(heading).execute(&mut *self.transaction).await?;
        Ok(())
    }

    /// The evidence that an earlier release imported, and whether each is just as that left it.
    pub(crate) async fn imported_before_upgrade(
        &mut self,
    ) -> Result<Vec<(String, bool)>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT id, NOT EXISTS (
                 SELECT 1 FROM revisions WHERE kind = 'evidence' AND id = first.id
                 AND (origin != ?1 OR sequence > (SELECT sequence FROM reader_upgrade)))
             FROM revisions AS first WHERE sequence <= (SELECT sequence FROM reader_upgrade)
             AND +kind = 'evidence' AND revision = 1 AND origin = ?1",
        );
        Ok(rows.bind(Origin::Import.name()).fetch_all(&mut *self.transaction).await?)
    }

    /// A record as this edit has left it so far, unless it is withdrawn.
    pub(crate) async fn standing<T: Record>(
        &mut self,
        id: &str,
    ) -> Result<Option<Revised<T>>, StoreError> {
        read::current(&mut *self.transaction, id).await
    }

    /// Every version of a record, the oldest first, or none if no curator has made one.
    pub(crate) async fn versions_if_edited<T: Record>(
        &mut self,
        id: &str,
    ) -> Result<Vec<Version>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT origin = ?3, body FROM revisions WHERE kind = +?1 AND id = +?2
             AND EXISTS (SELECT 1 FROM revisions WHERE kind = +?1 AND id = +?2 AND origin = ?3)
             ORDER BY revision",
        );
        let rows = rows.bind(T::KIND.name()).bind(id).bind(Origin::Curator.name());
        let rows: Vec<(bool, String)> = rows.fetch_all(&mut *self.transaction).await?;
        let version = |(by_curator, body): (bool, String)| {
            Ok(Version { by_curator, record: serde_json::from_str(&body)? })
        };
        rows.into_iter().map(version).collect()
    }

    /// The records that an import added and someone has since changed, as they were added.
    pub(crate) async fn as_first_imported<T: Record>(&mut self) -> Result<Vec<T>, StoreError> {
        let bodies = sqlx::query_scalar(
            "SELECT first.body FROM revisions AS first JOIN revisions AS second USING (kind, id)
             WHERE kind = +? AND first.revision = 1 AND second.revision = 2 AND first.origin = ?",
        );
        let bodies = bodies.bind(T::KIND.name()).bind(Origin::Import.name());
        let bodies: Vec<String> = bodies.fetch_all(&mut *self.transaction).await?;
        bodies.iter().map(|body| Ok(serde_json::from_str(body)?)).collect()
    }

    /// The id of each evidence record that has text under one of some headings, with that text.
    pub(crate) async fn evidence_under_headings(
        &mut self,
        headings: &[String],
    ) -> Result<Vec<(String, String)>, StoreError> {
        if headings.is_empty() {
            return Ok(Vec::new());
        }
        let rows = sqlx::query_as(
            "SELECT records.id, cell.value FROM records JOIN revisions USING (sequence),
                  json_each('[\"$.extra\", \"$.private\"]') AS part, json_each(body, part.value) AS cell
             WHERE records.kind = 'evidence' AND cell.key IN (SELECT value FROM json_each(?))",
        );
        let rows = rows.bind(serde_json::to_string(headings)?);
        Ok(rows.fetch_all(&mut *self.transaction).await?)
    }
}

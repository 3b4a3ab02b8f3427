//! Reading records. A withdrawn one is absent, unless a function says otherwise.
//!
//! `+?` keeps SQLite's planner from looking at a parameter. With `?` it plans the query again for
//! each value, which takes ten times as long as running it.

use sqlx::SqliteExecutor;

use super::{Store, StoreError};
use crate::catalogue::{Entry, Kind, Record, Revised};

/// A revision's body, number and time.
type Row = (String, u32, String);

fn revised<T: Record>((body, revision, revised_at): Row) -> Result<Revised<T>, StoreError> {
    Ok(Revised { record: serde_json::from_str(&body)?, revision, revised_at })
}

pub(super) async fn current<T: Record>(
    database: impl SqliteExecutor<'_>,
    id: &str,
) -> Result<Option<Revised<T>>, StoreError> {
    let row = sqlx::query_as(
        "SELECT body, revision, made_at FROM records JOIN revisions USING (sequence)
         WHERE records.kind = +? AND records.id = +? AND NOT records.withdrawn",
    );
    row.bind(T::KIND.name()).bind(id).fetch_optional(database).await?.map(revised).transpose()
}

pub(super) async fn even_withdrawn<T: Record>(
    database: impl SqliteExecutor<'_>,
    id: &str,
    revision: Option<u32>,
) -> Result<Option<Revised<T>>, StoreError> {
    let row = sqlx::query_as(
        "SELECT body, revision, made_at FROM revisions
         WHERE kind = +?1 AND id = +?2 AND (?3 IS NULL OR revision = +?3)
         ORDER BY revision DESC LIMIT 1",
    );
    let row = row.bind(T::KIND.name()).bind(id).bind(revision).fetch_optional(database).await?;
    row.map(revised).transpose()
}

pub(super) async fn linking<T: Record>(
    database: impl SqliteExecutor<'_>,
    kind: Kind,
    id: &str,
) -> Result<Vec<Revised<T>>, StoreError> {
    let rows = sqlx::query_as(
        "SELECT body, revision, made_at
         FROM links CROSS JOIN records USING (number) JOIN revisions USING (sequence)
         WHERE links.kind = +? AND links.id = +? AND records.kind = +? AND NOT records.withdrawn
         ORDER BY number",
    );
    let rows = rows.bind(kind.name()).bind(id).bind(T::KIND.name()).fetch_all(database).await?;
    rows.into_iter().map(revised).collect()
}

pub(super) async fn all_withdrawn<T: Record>(
    database: impl SqliteExecutor<'_>,
) -> Result<Vec<Revised<T>>, StoreError> {
    let rows = sqlx::query_as(
        "SELECT body, revision, made_at FROM records CROSS JOIN revisions USING (sequence)
         WHERE records.withdrawn AND +records.kind = +?",
    );
    rows.bind(T::KIND.name()).fetch_all(database).await?.into_iter().map(revised).collect()
}

/// The records of a kind as they are now, the oldest first, withdrawn ones included.
pub(super) async fn all<T: Record>(
    database: impl SqliteExecutor<'_>,
) -> Result<Vec<T>, StoreError> {
    let bodies = sqlx::query_scalar(
        "SELECT body FROM records JOIN revisions USING (sequence)
         WHERE records.kind = +? ORDER BY number",
    );
    let bodies: Vec<String> = bodies.bind(T::KIND.name()).fetch_all(database).await?;
    bodies.iter().map(|body| Ok(serde_json::from_str(body)?)).collect()
}

impl Store {
    /// A record as it is now.
    pub async fn get<T: Record>(&self, id: &str) -> Result<Option<Revised<T>>, StoreError> {
        current(&self.pool, id).await
    }

    /// A record as one of its revisions has it, or as it is now if none is named.
    pub async fn get_at<T: Record>(
        &self,
        id: &str,
        revision: Option<u32>,
    ) -> Result<Option<Revised<T>>, StoreError> {
        let Some(revision) = revision else { return self.get(id).await };
        let row = sqlx::query_as(
            "SELECT body, revision, made_at FROM revisions JOIN records USING (kind, id)
             WHERE kind = +? AND id = +? AND revision = +? AND NOT records.withdrawn",
        );
        let row =
            row.bind(T::KIND.name()).bind(id).bind(revision).fetch_optional(&self.pool).await?;
        row.map(revised).transpose()
    }

    /// As [`Store::get_at`], for curators and for citing what has been withdrawn.
    pub async fn get_even_withdrawn<T: Record>(
        &self,
        id: &str,
        revision: Option<u32>,
    ) -> Result<Option<Revised<T>>, StoreError> {
        even_withdrawn(&self.pool, id, revision).await
    }

    /// Those of the records that exist, in the order asked for.
    pub async fn get_each<T: Record>(
        &self,
        ids: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Revised<T>>, StoreError> {
        self.each(ids.into_iter().map(|id| id.as_ref().to_owned()).collect(), false).await
    }

    /// As [`Store::get_each`], for naming what evidence links to.
    pub(crate) async fn get_each_even_withdrawn<T: Record>(
        &self,
        ids: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Revised<T>>, StoreError> {
        self.each(ids.into_iter().map(|id| id.as_ref().to_owned()).collect(), true).await
    }

    async fn each<T: Record>(
        &self,
        ids: Vec<String>,
        even_withdrawn: bool,
    ) -> Result<Vec<Revised<T>>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT body, revision, made_at
             FROM json_each(?) AS wanted
             CROSS JOIN records ON records.kind = +? AND records.id = wanted.value
             JOIN revisions USING (sequence) WHERE +? OR NOT records.withdrawn ORDER BY wanted.key",
        );
        let rows = rows.bind(serde_json::to_string(&ids)?).bind(T::KIND.name());
        rows.bind(even_withdrawn).fetch_all(&self.pool).await?.into_iter().map(revised).collect()
    }

    /// The records that entries of the index stand for, in the same order.
    pub async fn fetch<T: Record>(
        &self,
        entries: &[&Entry],
    ) -> Result<Vec<Revised<T>>, StoreError> {
        self.get_each(entries.iter().map(|entry| &entry.id)).await
    }

    /// The records of one kind that name the given record.
    pub async fn linking<T: Record>(
        &self,
        kind: Kind,
        id: &str,
    ) -> Result<Vec<Revised<T>>, StoreError> {
        linking(&self.pool, kind, id).await
    }
}

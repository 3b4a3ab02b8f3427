//! Reading every record of a kind, for imports, exports and curators.

use std::collections::BTreeSet;

use super::{Store, StoreError, read};
use crate::catalogue::{Kind, Record, Revised};

impl Store {
    /// Every record of a kind, withdrawn ones included.
    pub(crate) async fn all<T: Record>(&self) -> Result<Vec<T>, StoreError> {
        read::all(&self.pool).await
    }

    pub(crate) async fn all_withdrawn<T: Record>(&self) -> Result<Vec<Revised<T>>, StoreError> {
        read::all_withdrawn(&self.pool).await
    }

    pub(crate) async fn ids_withdrawn(&self, kind: Kind) -> Result<BTreeSet<String>, StoreError> {
        let ids = sqlx::query_scalar("SELECT id FROM records WHERE withdrawn AND +kind = +?");
        Ok(ids.bind(kind.name()).fetch_all(&self.pool).await?.into_iter().collect())
    }

    /// The id of every record of a kind.
    pub async fn ids(&self, kind: Kind) -> Result<Vec<String>, StoreError> {
        self.ids_after(kind, "", u32::MAX).await
    }

    /// The next few ids of a kind, in order.
    pub async fn ids_after(
        &self,
        kind: Kind,
        after: &str,
        most: u32,
    ) -> Result<Vec<String>, StoreError> {
        let ids = sqlx::query_scalar(
            "SELECT id FROM records WHERE kind = +? AND id > ? AND NOT withdrawn ORDER BY id LIMIT +?",
        );
        Ok(ids.bind(kind.name()).bind(after).bind(most).fetch_all(&self.pool).await?)
    }

    /// The id of every game or source, with the names that it goes by, its heading first.
    pub async fn names(&self, kind: Kind) -> Result<Vec<(String, Vec<String>)>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT id, coalesce(card -> 'names', '[]') FROM records
             WHERE kind = +? AND NOT withdrawn ORDER BY id",
        );
        let rows: Vec<(String, String)> = rows.bind(kind.name()).fetch_all(&self.pool).await?;
        rows.into_iter().map(|(id, names)| Ok((id, serde_json::from_str(&names)?))).collect()
    }

    /// The ids of the evidence records that keep a value which could not be understood.
    pub async fn ids_with_problems(&self) -> Result<Vec<String>, StoreError> {
        let ids = sqlx::query_scalar(
            "SELECT records.id FROM records CROSS JOIN revisions USING (sequence)
             WHERE records.kind = 'evidence' AND NOT records.withdrawn
               AND instr(body, '\"problems\":[{') ORDER BY number",
        );
        Ok(ids.fetch_all(&self.pool).await?)
    }

    /// The ids of the records of one kind that name any of these records of another.
    pub async fn ids_linking(
        &self,
        kind: Kind,
        to: Kind,
        ids: &[String],
    ) -> Result<Vec<String>, StoreError> {
        let linking = sqlx::query_scalar(
            "SELECT DISTINCT records.id FROM json_each(?) AS wanted
             CROSS JOIN links ON links.kind = +? AND links.id = wanted.value
             CROSS JOIN records USING (number) WHERE records.kind = +? AND NOT withdrawn",
        );
        let linking = linking.bind(serde_json::to_string(ids)?).bind(to.name()).bind(kind.name());
        Ok(linking.fetch_all(&self.pool).await?)
    }
}

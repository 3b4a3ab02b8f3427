//! Reading every record of a kind, for imports, exports and curators.

use std::collections::BTreeSet;

use super::{Edit, Store, StoreError, read};
use crate::catalogue::{Evidence, Kind, Record, Revised, Source};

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

    /// The sources with no title that only imports have touched, restricted ones included.
    pub(crate) async fn sources_imported_as_typed(&self) -> Result<Vec<Source>, StoreError> {
        let bodies = sqlx::query_scalar(
            "SELECT body FROM records CROSS JOIN revisions USING (sequence)
             WHERE records.kind = 'source' AND instr(body, '\"title\":null') AND NOT EXISTS (
                 SELECT 1 FROM revisions AS past WHERE past.kind = 'source' AND past.id = records.id
                 AND (past.origin != 'import' OR past.body ->> 'parse' IS NOT NULL))
             ORDER BY number",
        );
        let bodies: Vec<String> = bodies.fetch_all(&self.curators).await?;
        bodies.iter().map(|body| Ok(serde_json::from_str(body)?)).collect()
    }

    /// The slugs of the sources whose parse is unchecked, and of those that are only typed and that
    /// no one has chosen to leave so.
    pub(crate) async fn references_to_check(
        &self,
    ) -> Result<(Vec<String>, Vec<String>), StoreError> {
        let rows = sqlx::query_as(
            "SELECT records.id, body ->> 'parse' IS NOT NULL FROM records CROSS JOIN revisions USING (sequence)
             WHERE records.kind = 'source' AND NOT records.withdrawn AND origin != 'built-in'
               AND coalesce(body ->> 'parse' = 'unchecked',
                            body ->> 'title' IS NULL AND body ->> 'as_recorded' IS NOT NULL)
             ORDER BY records.id",
        );
        let rows: Vec<(String, bool)> = rows.fetch_all(&self.pool).await?;
        let slugs =
            |parsed| rows.iter().filter(|it| it.1 == parsed).map(|it| it.0.clone()).collect();
        Ok((slugs(true), slugs(false)))
    }

    /// The source that this one has been merged into.
    pub(crate) async fn keeper_of(
        &self,
        slug: &str,
    ) -> Result<Option<Revised<Source>>, StoreError> {
        let Some(kept) = self.linking::<Source>(Kind::Source, slug).await?.pop() else {
            return Ok(None);
        };
        // A file may claim a merge that was never carried out, such as one of two into each other.
        Ok(self.get::<Source>(slug).await?.is_none().then_some(kept))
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

impl Edit {
    /// The ids of the evidence that cites a source, withdrawn records included.
    pub(crate) async fn ids_citing(&mut self, slug: &str) -> Result<Vec<String>, StoreError> {
        let ids = sqlx::query_scalar(
            "SELECT records.id FROM links CROSS JOIN records USING (number)
             WHERE links.kind = 'source' AND links.id = +? AND records.kind = 'evidence'
             ORDER BY number",
        );
        Ok(ids.bind(slug).fetch_all(&mut *self.transaction).await?)
    }

    /// Each revision of an evidence record with its reason, the oldest first.
    pub(crate) async fn evidence_history(
        &mut self,
        id: &str,
    ) -> Result<Vec<(Evidence, String)>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT body, reason FROM revisions WHERE kind = 'evidence' AND id = +? ORDER BY revision",
        );
        let rows: Vec<(String, String)> = rows.bind(id).fetch_all(&mut *self.transaction).await?;
        rows.into_iter().map(|(body, reason)| Ok((serde_json::from_str(&body)?, reason))).collect()
    }
}

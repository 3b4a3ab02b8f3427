//! Records as they stood when another was revised.

use super::{Edit, Store, StoreError};
use crate::catalogue::{Kind, Record, Revised};

impl Store {
    /// The number of the revision that a linked record had when `owner` was made. A record that
    /// came later, or whose revisions of that time are hidden, has the first that can be seen.
    /// Release 0.1.0 showed the latest, so for what it made, that is the last before the upgrade.
    pub(crate) async fn revision_as_of<O: Record>(
        &self,
        owner: &Revised<O>,
        kind: Kind,
        id: &str,
    ) -> Result<Option<u32>, StoreError> {
        let number = sqlx::query_scalar(
            "SELECT coalesce(max(revision) FILTER (WHERE sequence <= max(
                        (SELECT sequence FROM revisions WHERE kind = +? AND id = +? AND revision = +?),
                        (SELECT sequence FROM reader_upgrade))),
                    min(revision))
             FROM revisions WHERE kind = +? AND id = +?",
        );
        let number = number.bind(O::KIND.name()).bind(owner.id()).bind(owner.revision);
        Ok(number.bind(kind.name()).bind(id).fetch_one(&self.pool).await?)
    }
}

impl Edit {
    /// Whether any revision of an evidence record has held its source's words.
    pub(crate) async fn ever_had_content(&mut self, id: &str) -> Result<bool, StoreError> {
        let ever = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM revisions WHERE kind = 'evidence' AND id = +?
                            AND body ->> 'content' != '')",
        );
        Ok(ever.bind(id).fetch_one(&mut *self.transaction).await?)
    }
}

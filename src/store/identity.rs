//! Who stands behind the archive, and who has checked each ruleset.

use sqlx::SqliteExecutor;

use super::{Edit, Store, StoreError};
use crate::catalogue::{Check, Identity};

async fn read(database: impl SqliteExecutor<'_>) -> Result<Identity, StoreError> {
    let body = sqlx::query_scalar("SELECT body FROM identity").fetch_optional(database);
    let body: Option<String> = body.await?;
    Ok(body.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
}

impl Store {
    pub(crate) async fn identity(&self) -> Result<Identity, StoreError> {
        read(&self.pool).await
    }

    /// The checks of one ruleset, or of all, the oldest first. One of a hidden revision is hidden.
    pub(crate) async fn checks(&self, ruleset: Option<&str>) -> Result<Vec<Check>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT ruleset, checks.revision, curator, made_on FROM ruleset_checks AS checks
             CROSS JOIN revisions
               ON kind = 'ruleset' AND id = ruleset AND revisions.revision = checks.revision
             WHERE +?1 IS NULL OR ruleset = +?1 ORDER BY checks.rowid",
        );
        let rows: Vec<_> = rows.bind(ruleset).fetch_all(&self.pool).await?;
        let check = |(ruleset, revision, by, on)| Check { ruleset, revision, by, on };
        Ok(rows.into_iter().map(check).collect())
    }
}

impl Edit {
    pub(crate) async fn set_identity(&mut self, identity: &Identity) -> Result<(), StoreError> {
        self.has_new_imprint |= read(&mut *self.transaction).await?.imprint() != identity.imprint();
        let query = sqlx::query("REPLACE INTO identity VALUES (1, ?)");
        query.bind(serde_json::to_string(identity)?).execute(&mut *self.transaction).await?;
        Ok(())
    }

    /// Gives the word of this edit's author that a revision has been checked, or takes it back.
    pub(crate) async fn set_checked(
        &mut self,
        ruleset: &str,
        revision: u32,
        is_checked: bool,
    ) -> Result<(), StoreError> {
        let query = sqlx::query(if is_checked {
            "INSERT OR IGNORE INTO ruleset_checks (ruleset, revision, curator) VALUES (?, ?, ?)"
        } else {
            "DELETE FROM ruleset_checks WHERE ruleset = ? AND revision = ? AND curator = ?"
        });
        let query = query.bind(ruleset).bind(revision).bind(&self.change.author);
        query.execute(&mut *self.transaction).await?;
        Ok(())
    }
}

//! Reading the archive as it was at one moment, over many queries.

use sqlx::sqlite::SqliteConnectOptions;

use super::{Store, StoreError, restriction};

/// SQLite fixes what a transaction sees at its first read.
const BEGIN: &str = "BEGIN; SELECT 1 FROM main.revisions LIMIT 1";

/// An archive whose records do not change. While it is open, the write-ahead log can only grow.
#[derive(Debug)]
pub(crate) struct Snapshot(Store);

impl Store {
    /// The archive as this audience sees it now. For its index too, use [`Store::indexed_snapshot`].
    pub(crate) async fn snapshot(&self) -> Result<Snapshot, StoreError> {
        let options = SqliteConnectOptions::clone(&self.writers.connect_options());
        let one = restriction::pool(self.audience).max_connections(1);
        let pool = one.idle_timeout(None).max_lifetime(None).connect_with(options).await?;
        sqlx::raw_sql(BEGIN).execute(&pool).await?;
        Ok(Snapshot(Self { pool, ..self.clone() }))
    }
}

impl Snapshot {
    pub(crate) fn store(&self) -> &Store {
        &self.0
    }

    pub(crate) async fn close(self) {
        self.0.pool.close().await;
    }
}

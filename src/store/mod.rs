//! The archive in SQLite. All SQL is here.

mod accounts;
mod as_of;
mod backup;
mod changes;
mod datestamps;
mod derive;
mod edit;
mod error;
mod files;
mod history;
mod identity;
mod index;
mod linked;
mod listing;
mod maintenance;
mod matches;
mod past;
mod read;
mod replay;
mod restriction;
mod search;
mod snapshot;
mod whole_revisions;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sqlx::SqlitePool;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode};
use tokio::sync::Mutex;

pub(crate) use backup::{back_up, restore};
pub use changes::{Changed, Stamp};
pub use edit::{Change, Edit, Origin, Saved};
pub use error::{OpenError, StoreError};
pub use history::Logged;
pub(crate) use history::RevisionText;
pub(crate) use linked::Linked;
pub(crate) use matches::{MOST_MATCHES, MatchStore};
pub(crate) use past::Version;
pub(crate) use replay::Step;
pub(crate) use whole_revisions::{HeldRevision, Placed, Provenance};

use self::restriction::Audience;

/// How long to wait for another writer.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// The most connections of each audience.
const READERS: u32 = 8;
/// Each one's page cache. Ranking a search reads the length of every hit, and the lengths of
/// 100,000 records fill 2 MB.
const READER_CACHE_KIB: u32 = 3500;

/// An open archive, as one audience sees it. Clones share their connections.
#[derive(Debug, Clone)]
pub struct Store {
    audience: Audience,
    /// The audience's connections: one of the next two, or a snapshot's. Every read goes through it.
    pool: SqlitePool,
    public: SqlitePool,
    curators: SqlitePool,
    /// Connections that see everything, for making changes. Those that wait for a long import can
    /// use them all up, so no reader shares them.
    writers: SqlitePool,
    /// Each audience's index.
    indexes: Arc<[Mutex<Option<index::Indexed>>; 2]>,
}

impl Store {
    /// Opens the database, creating and migrating it as needed. The handle is the public's.
    pub async fn open(path: &Path) -> Result<Self, OpenError> {
        let started = Instant::now();
        loop {
            match Self::connect(path).await {
                // SQLite does not wait its turn when two programs give a new file its log at once.
                Err(cause) if cause.is_busy() && started.elapsed() < BUSY_TIMEOUT => {
                    std::thread::sleep(Duration::from_millis(10));
                }
                opened => return opened.map_err(|cause| OpenError::new(path, cause)),
            }
        }
    }

    async fn connect(path: &Path) -> Result<Self, StoreError> {
        let migrator = maintenance::migrator();
        let options = SqliteConnectOptions::new().filename(path).busy_timeout(BUSY_TIMEOUT);
        let is_current = maintenance::prepare(path, &migrator).await?;
        let options = options.journal_mode(SqliteJournalMode::Wal);
        // The last connection to close takes the log's files away, and a full disk would not let
        // the next one make them again. So these stay open.
        let writers = restriction::pool(Audience::Curators).idle_timeout(None).max_lifetime(None);
        let writers = writers.connect_with(options.clone()).await?;
        match is_current {
            // This only compares checksums, and so does not wait for a long import.
            true => migrator.run(&writers).await?,
            false => maintenance::migrate(&writers, &migrator).await?,
        }
        let readers = |audience| {
            let pool = restriction::pool(audience).max_connections(READERS);
            pool.connect_lazy_with(
                options.clone().pragma("cache_size", format!("-{READER_CACHE_KIB}")),
            )
        };
        let public = readers(Audience::Public);
        let store = Self {
            audience: Audience::Public,
            pool: public.clone(),
            public,
            curators: readers(Audience::Curators),
            writers,
            indexes: Arc::default(),
        };
        store.derive_if_outdated().await?;
        store.settle_datestamps().await?;
        Ok(store)
    }

    /// The database's file.
    pub(crate) fn path(&self) -> std::path::PathBuf {
        self.writers.connect_options().get_filename().to_owned()
    }

    /// Closes the connections, which folds the write-ahead log back into the one file.
    pub async fn close(&self) {
        self.public.close().await;
        self.curators.close().await;
        self.writers.close().await;
    }
}

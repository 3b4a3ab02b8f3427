//! Making, migrating and checking a database, and leaving alone one that is not ours to change.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, SqlSafeStr, SqlStr, SqliteConnection, SqlitePool,
};

use super::error::Unfit;
use super::{BUSY_TIMEOUT, Store, StoreError};

/// A migration's version, description and SQL. Databases hold a checksum of the SQL.
pub(super) type MigrationText = (i64, &'static str, &'static str);

const MIGRATIONS: [MigrationText; 6] = [
    (1, "archive", include_str!("../../migrations/0001_archive.sql")),
    (2, "curating", include_str!("../../migrations/0002_curating.sql")),
    (3, "harvesting", include_str!("../../migrations/0003_harvesting.sql")),
    (4, "about", include_str!("../../migrations/0004_about.sql")),
    (5, "file parts", include_str!("../../migrations/0005_file_parts.sql")),
    (6, "small changes", include_str!("../../migrations/0006_small_changes.sql")),
];

impl Store {
    /// Writes the archive as it is at one moment into an empty file. Others can go on writing.
    pub async fn copy_into(&self, path: &str) -> Result<(), StoreError> {
        sqlx::query("VACUUM INTO ?").bind(path).execute(&self.writers).await?;
        Ok(())
    }

    /// Gives back the room that a large change took in the write-ahead log, kept or not. If
    /// others are using the log, it is left for later changes to reuse.
    pub async fn trim_log(&self) -> Result<(), StoreError> {
        let options =
            (*self.writers.connect_options()).clone().busy_timeout(Duration::from_secs(2));
        let mut connection = options.connect().await?;
        sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&mut connection).await?;
        Ok(connection.close().await?)
    }

    /// Fails if the archive's records are damaged.
    pub(crate) async fn check_sound(&self) -> Result<(), StoreError> {
        check_pages(&mut *self.writers.acquire().await?).await
    }

    /// Whether the file refuses every change. It does not wait for another writer.
    pub(crate) async fn is_read_only(&self) -> Result<bool, StoreError> {
        let options = (*self.writers.connect_options()).clone().busy_timeout(Duration::ZERO);
        let mut connection = options.connect().await?;
        let tried = sqlx::query("DELETE FROM sign_ins WHERE 0").execute(&mut connection).await;
        connection.close().await?;
        Ok(tried.is_err_and(|cause| StoreError::from(cause).is_read_only()))
    }
}

pub(super) fn migrator() -> Migrator {
    migrator_of(&MIGRATIONS)
}

/// `sqlx::migrate!` would do this, at the cost of compiling SQLite and sqlx twice.
pub(super) fn migrator_of(migrations: &[MigrationText]) -> Migrator {
    let migration = |&(version, description, sql): &MigrationText| {
        let sql = SqlStr::from_static(sql);
        Migration::new(version, description.into(), MigrationType::Simple, sql, false)
    };
    Migrator::with_migrations(migrations.iter().map(migration).collect())
}

/// Holding the write lock from the first look keeps two programs from both running a migration.
pub(super) async fn migrate(pool: &SqlitePool, migrator: &Migrator) -> Result<(), StoreError> {
    let mut transaction = pool.begin_with("BEGIN IMMEDIATE").await?;
    if let Some(first) = migrator.iter().next()
        && applied(&mut transaction, migrator).await? > 0
    {
        mend_checksum(&mut transaction, first).await?;
    }
    migrator.run(&mut *transaction).await?;
    Ok(transaction.commit().await?)
}

/// Release 0.1.0, built from a checkout with CRLF line ends, gave its migration another checksum.
async fn mend_checksum(
    database: &mut SqliteConnection,
    first: &Migration,
) -> Result<(), StoreError> {
    let sql = AssertSqlSafe(first.sql.as_str().replace('\n', "\r\n")).into_sql_str();
    let as_built = Migration::new(first.version, "".into(), MigrationType::Simple, sql, false);
    let mend = sqlx::query("UPDATE _sqlx_migrations SET checksum = ? WHERE checksum = ?");
    mend.bind(&*first.checksum).bind(&*as_built.checksum).execute(database).await?;
    Ok(())
}

/// Whether a database has every migration. One that is not there is made, empty, for its owner
/// alone to read; SQLite gives its log the same mode.
pub(super) async fn prepare(path: &Path, migrator: &Migrator) -> Result<bool, StoreError> {
    if path.exists() {
        let mut connection = look_at(path).await?;
        let applied = applied(&mut connection, migrator).await;
        connection.close().await?;
        return Ok(applied? == migrator.iter().count());
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path)?;
    Ok(false)
}

/// The file that SQLite keeps beside a database, under a suffix such as `-wal`.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// A connection that leaves a database's files as it finds them.
pub(super) async fn look_at(path: &Path) -> Result<SqliteConnection, StoreError> {
    // A writer would fold a waiting log into the file as it closes; a reader would leave a new
    // log behind. So which to be depends on whether there is one.
    let options = SqliteConnectOptions::new().filename(path).busy_timeout(BUSY_TIMEOUT);
    Ok(options.read_only(beside(path, "-wal").exists()).connect().await?)
}

/// How many migrations a database has. Another program's is refused, and so is a newer release's.
pub(super) async fn applied(
    connection: &mut SqliteConnection,
    migrator: &Migrator,
) -> Result<usize, StoreError> {
    const LEDGER: &str = "_sqlx_migrations";
    // One view of both tables, though another program may be making the archive.
    let mut view = connection.begin().await?;
    let tables = sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'");
    let tables: Vec<String> = tables.fetch_all(&mut *view).await?;
    let mut applied: Vec<(i64, String)> = Vec::new();
    if tables.iter().any(|name| name == LEDGER) {
        let rows = sqlx::query_as("SELECT version, description FROM _sqlx_migrations ORDER BY 1");
        applied = rows.fetch_all(&mut *view).await?;
    }
    view.rollback().await?;
    let is_ours = match (applied.first(), migrator.iter().next()) {
        (Some(first), Some(own)) => first.0 == own.version && first.1 == own.description,
        _ => tables.iter().all(|name| name == LEDGER),
    };
    if !is_ours {
        return Err(Unfit::Foreign.into());
    }
    match applied.iter().find(|(version, _)| !migrator.version_exists(*version)) {
        Some((version, _)) => Err(MigrateError::VersionMissing(*version).into()),
        None => Ok(applied.len()),
    }
}

/// Reads every page of a database but those of its scans, which are most of a large one.
pub(super) async fn check_pages(connection: &mut SqliteConnection) -> Result<(), StoreError> {
    let faults = "SELECT quick_check FROM sqlite_schema, pragma_quick_check(name)
                  WHERE type = 'table' AND rootpage > 0 AND name NOT LIKE 'file%' AND quick_check <> 'ok'";
    match sqlx::query(faults).fetch_optional(connection).await? {
        Some(_) => Err(Unfit::Damaged.into()),
        None => Ok(()),
    }
}

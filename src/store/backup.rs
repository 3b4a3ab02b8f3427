//! Copying an archive into one file, and putting such a copy in an archive's place.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use sqlx::sqlite::{SqliteConnectOptions, SqliteLockingMode};
use sqlx::{ConnectOptions, Connection, SqliteConnection};
use tempfile::{NamedTempFile, TempPath};

use super::error::Unfit;
use super::maintenance::{applied, beside, check_pages, look_at, migrator};
use super::{OpenError, StoreError};

#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    #[error(transparent)]
    Unusable(#[from] OpenError),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritten(PathBuf, StoreError),
}

/// Copies an archive, as it is at one moment, to a new file, and returns the copy's size.
/// The archive is not migrated or changed, and others can go on writing to it.
pub async fn back_up(archive: &Path, file: &Path) -> Result<u64, CopyError> {
    let copy = copy_beside(archive, file).await?;
    let keep = || io::Result::Ok(copy.persist_noclobber(file)?.metadata()?.len());
    keep().map_err(|cause| CopyError::Unwritten(file.to_owned(), cause.into()))
}

/// Makes a copy of a backup the archive. Returns where the archive that it replaces now is.
pub async fn restore(backup: &Path, archive: &Path) -> Result<Option<PathBuf>, CopyError> {
    let copy = copy_beside(backup, archive).await?;
    if is_foreign(archive).await {
        return Err(OpenError::new(archive, Unfit::Foreign.into()).into());
    } else if is_open(archive).await {
        return Err(OpenError::new(archive, Unfit::InUse.into()).into());
    }
    let replace = || {
        let former = set_aside(archive)?;
        copy.persist_noclobber(archive)?;
        io::Result::Ok(former)
    };
    replace().map_err(|cause| CopyError::Unwritten(archive.to_owned(), cause.into()))
}

/// A whole and sound copy on the disk, which is deleted unless it is given its name.
async fn copy_beside(archive: &Path, file: &Path) -> Result<NamedTempFile, CopyError> {
    let unusable = |cause| CopyError::from(OpenError::new(archive, cause));
    if !archive.exists() {
        return Err(unusable(Unfit::Missing.into()));
    }
    let mut connection = look_at(archive).await.map_err(unusable)?;
    let copied = match check(&mut connection).await {
        Ok(()) => {
            let copied = copy(&mut connection, file).await;
            copied.map_err(|cause| CopyError::Unwritten(file.to_owned(), cause))
        }
        Err(cause) => Err(unusable(cause)),
    };
    connection.close().await.map_err(|cause| unusable(cause.into()))?;
    copied
}

async fn check(archive: &mut SqliteConnection) -> Result<(), StoreError> {
    match applied(archive, &migrator()).await? {
        0 => Err(Unfit::Missing.into()),
        _ => check_pages(archive).await,
    }
}

async fn copy(archive: &mut SqliteConnection, file: &Path) -> Result<NamedTempFile, StoreError> {
    let partial = partial(file)?;
    let name = partial.path().to_str().ok_or(io::Error::other("its path is not Unicode"))?;
    // SQLite deletes this itself, unless the work is dropped.
    let _journal = TempPath::try_from_path(beside(partial.path(), "-journal"))?;
    sqlx::query("VACUUM INTO ?").bind(name).execute(archive).await?;
    partial.as_file().sync_all()?;
    Ok(partial)
}

/// A copy holds secrets, so one that a killed process leaves must be plain to see.
fn partial(file: &Path) -> io::Result<NamedTempFile> {
    let file = std::path::absolute(file)?;
    let parts = file.parent().zip(file.file_name());
    let (folder, name) = parts.ok_or(io::Error::other("it is not a file"))?;
    let prefix = beside(name.as_ref(), ".");
    tempfile::Builder::new().prefix(&prefix).suffix(".partial").tempfile_in(folder)
}

/// Whether a file is another program's database. One too damaged to tell is taken for ours.
async fn is_foreign(archive: &Path) -> bool {
    let Ok(mut connection) = look_at(archive).await else { return false };
    let applied = applied(&mut connection, &migrator()).await;
    let _ = connection.close().await;
    applied.is_err_and(|cause| matches!(cause.unfit(), Some(Unfit::Foreign)))
}

/// Every open connection holds a shared lock. Taking the sole one also folds in a waiting log.
async fn is_open(archive: &Path) -> bool {
    let options = SqliteConnectOptions::new().filename(archive).busy_timeout(Duration::ZERO);
    let lock = async {
        let mut connection = options.locking_mode(SqliteLockingMode::Exclusive).connect().await?;
        let locked = sqlx::raw_sql("BEGIN EXCLUSIVE; COMMIT").execute(&mut connection).await;
        connection.close().await?;
        locked
    };
    lock.await.is_err_and(|cause| StoreError::from(cause).is_busy())
}

/// Renames a database and its log, which would otherwise be played into the file that follows it.
fn set_aside(archive: &Path) -> io::Result<Option<PathBuf>> {
    const PARTS: [&str; 3] = ["-wal", "-shm", ""];
    let is_free = |name: &PathBuf| PARTS.iter().all(|part| !beside(name, part).exists());
    let mut names = (1..u32::MAX).map(|number| beside(archive, &format!(".replaced-{number}")));
    let former = names.find(is_free).ok_or(io::ErrorKind::AlreadyExists)?;
    for part in PARTS.into_iter().filter(|part| beside(archive, part).is_file()) {
        // That is only an index of the log, which SQLite makes again.
        if part == "-shm" {
            fs::remove_file(beside(archive, part))?;
        } else {
            fs::rename(beside(archive, part), beside(&former, part))?;
        }
    }
    Ok(former.exists().then_some(former))
}

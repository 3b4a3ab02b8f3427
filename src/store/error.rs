//! What can go wrong with the database.

use std::path::{Path, PathBuf};

use sqlx::migrate::MigrateError;

/// A read or a write failed.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{}", describe(.0))]
    Database(#[from] sqlx::Error),
    #[error("{0}")]
    Migration(#[from] MigrateError),
    #[error("a stored record cannot be read: {0}")]
    Record(#[from] serde_json::Error),
}

/// Why a file cannot serve as an archive. `StoreError` is released, and so can gain no variant.
#[derive(Debug, Clone, Copy, thiserror::Error)]
pub(super) enum Unfit {
    #[error("there is no archive there")]
    Missing,
    #[error("it is not a Ludarium archive, and has not been touched")]
    Foreign,
    #[error("it is damaged")]
    Damaged,
    #[error("another program has it open")]
    InUse,
}

impl From<Unfit> for StoreError {
    fn from(unfit: Unfit) -> Self {
        Self::Database(sqlx::Error::Configuration(unfit.into()))
    }
}

impl From<std::io::Error> for StoreError {
    fn from(cause: std::io::Error) -> Self {
        Self::Database(sqlx::Error::Configuration(cause.into()))
    }
}

fn describe(error: &sqlx::Error) -> String {
    if let sqlx::Error::Configuration(cause) = error {
        return cause.to_string();
    }
    match error.as_database_error() {
        Some(_) if extended_code(error).is_some_and(|code| NO_ROOM.contains(&code)) => {
            "the disk is full".to_owned()
        }
        Some(error) => error.message().to_owned(),
        None => error.to_string(),
    }
}

fn extended_code(error: &sqlx::Error) -> Option<i32> {
    error.as_database_error()?.code()?.parse().ok()
}

const BUSY: i32 = 5;
const READ_ONLY: i32 = 8;
const CORRUPT: i32 = 11;
/// `FULL`; `IOERR_WRITE`, which is what a quota gives; and `IOERR_SHMSIZE`, which comes when there
/// is no room for the index of the write-ahead log.
const NO_ROOM: [i32; 3] = [13, 778, 4874];

impl StoreError {
    /// Whether another writer, such as a long import, kept the database for too long.
    pub fn is_busy(&self) -> bool {
        // Writers that wait can take every connection.
        self.code() == Some(BUSY) || matches!(self, Self::Database(sqlx::Error::PoolTimedOut))
    }

    /// Whether the disk had no room for a write.
    pub fn is_full(&self) -> bool {
        self.extended_code().is_some_and(|code| NO_ROOM.contains(&code))
    }

    /// Whether the file, or its folder, may not be written.
    pub fn is_read_only(&self) -> bool {
        self.code() == Some(READ_ONLY)
    }

    pub(super) fn unfit(&self) -> Option<Unfit> {
        match self {
            Self::Database(sqlx::Error::Configuration(cause)) => cause.downcast_ref().copied(),
            _ => (self.code() == Some(CORRUPT)).then_some(Unfit::Damaged),
        }
    }

    /// SQLite's primary result code.
    fn code(&self) -> Option<i32> {
        self.extended_code().map(|code| code & 0xff)
    }

    fn extended_code(&self) -> Option<i32> {
        let (Self::Database(error)
        | Self::Migration(
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _),
        )) = self
        else {
            return None;
        };
        extended_code(error)
    }
}

/// The database could not be made ready. The message is one line, and says what to do.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the database {}: {}", .path.display(), advice(.cause))]
pub struct OpenError {
    path: PathBuf,
    cause: StoreError,
}

impl OpenError {
    pub fn new(path: &Path, cause: StoreError) -> Self {
        Self { path: path.to_owned(), cause }
    }
}

fn advice(cause: &StoreError) -> String {
    const NOT_A_DATABASE: i32 = 26;
    if let StoreError::Migration(MigrateError::VersionMissing(_)) = cause {
        return "it was made by a newer release, and has not been touched. Upgrade Ludarium to open it.".to_owned();
    }
    if cause.is_full() {
        return "the disk is full. Free some space on it.".to_owned();
    }
    if cause.is_read_only() {
        return "it is read-only. Let this user write to it and to its folder.".to_owned();
    }
    if let Some(unfit) = cause.unfit() {
        let remedy = match unfit {
            Unfit::Missing | Unfit::Foreign => "Name the archive's own file.",
            Unfit::Damaged => "Put a sound backup in the archive's place with `ludarium restore`.",
            Unfit::InUse => "Stop the server first.",
        };
        return format!("{unfit}. {remedy}");
    }
    let remedy = match cause.code() {
        Some(BUSY) => "Wait for the program that is writing to it to finish.",
        Some(NOT_A_DATABASE) => "Name another file with --database.",
        _ => {
            "Make sure that its folder exists and both can be written, or name another file with --database."
        }
    };
    format!("{cause}. {remedy}")
}

use std::path::{Path, PathBuf};

use super::Failure;
use super::output::print;
use crate::collection::open_archive;
use crate::store::Store;

#[derive(Debug, clap::Args)]
pub struct Backup {
    /// Where to write the copy. It must not exist yet
    file: PathBuf,
}

impl Backup {
    pub async fn run(self, database: &Path) -> Result<(), Failure> {
        let name = self.file.display();
        if self.file.exists() {
            return Err(format!("{name} exists, and is left as it is. Name a new file.").into());
        }
        if !database.exists() {
            eprintln!("{} is new, so it holds only the built-in collection", database.display());
        }
        let store = open_archive(database).await?;
        let copied = self.copy(&store).await;
        store.close().await;
        let size = copied.map_err(|cause| format!("cannot write the backup {name}: {cause}"))?;
        print(format_args!("Copied {} to {name} ({size} bytes).", database.display()))
    }

    /// The copy takes its name only once it is whole and on the disk.
    async fn copy(&self, store: &Store) -> Result<u64, Failure> {
        let path = std::path::absolute(&self.file)?;
        let partial = tempfile::NamedTempFile::new_in(path.parent().ok_or("it is not a file")?)?;
        store.copy_into(partial.path().to_str().ok_or("its path is not Unicode")?).await?;
        partial.as_file().sync_all()?;
        Ok(partial.persist_noclobber(path)?.metadata()?.len())
    }
}

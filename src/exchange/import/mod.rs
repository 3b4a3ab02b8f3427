//! Bringing files into the archive, all in one transaction.

mod additions;
mod games;
mod ids;
mod links;
mod mends;
mod merges;
mod omitted;
mod options;
mod overlay;
mod records;
mod report;
mod row_ids;
mod rows;
mod rulesets;
mod save;
mod sources;
mod typed;

pub(crate) use additions::Addition;
pub use ids::generate_id;
#[doc(hidden)]
pub use ids::generate_id as mint;
pub(crate) use options::ImportOptions;
pub use report::{Counts, FileReport, Listed, Report, Revision};
pub(crate) use report::{CuratorEdit, Outcome};

use self::additions::{Additions, Arrival};
use crate::catalogue::{Game, Source};
use crate::formats::import::{Batch, Format, ReadError};
use crate::store::{Change, Edit, Origin, Store, StoreError};

/// A file that [`crate::formats::import::read`] has read.
#[derive(Debug)]
pub struct File {
    pub name: String,
    pub format: Format,
    pub batch: Batch,
}

/// Why nothing was imported.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("cannot import {file}: {cause}. Nothing was changed.")]
    File { file: String, cause: ReadError },
    #[error("cannot import: {0}. Nothing was changed.")]
    Store(#[from] StoreError),
}

/// Merges files into the archive in order. A dry run does all the same work, and keeps none of it.
///
/// `step` is called for each record.
pub async fn import(
    store: &Store,
    files: Vec<File>,
    author: &str,
    dry_run: bool,
    step: &(dyn Fn() + Sync),
) -> Result<Report, ImportError> {
    let options = ImportOptions { dry_run, ..ImportOptions::default() };
    Ok(import_with(store, files, author, &options, step).await?.report)
}

/// As [`import`], with a curator's choices, and saying what there is to choose.
pub(crate) async fn import_with(
    store: &Store,
    files: Vec<File>,
    author: &str,
    options: &ImportOptions,
    step: &(dyn Fn() + Sync),
) -> Result<Outcome, ImportError> {
    let names: Vec<_> = files.iter().map(|file| file.name.as_str()).collect();
    let reason = format!("Imported from {}", names.join(", "));
    let change = Change { origin: Origin::Import, author: author.to_owned(), reason };
    let merge = Merge {
        edit: store.edit(change).await?,
        options,
        step,
        outcome: Outcome::default(),
        file: String::new(),
        games: games::Games::default(),
        sources: sources::Sources::default(),
        new_games: Additions::new(&options.games),
        new_sources: Additions::new(&options.sources),
        pending_rulesets: Vec::new(),
    };
    let outcome = merge.run(files).await;
    // The import stands or falls without this.
    let _ = store.trim_log().await;
    outcome
}

/// An import under way.
struct Merge<'a> {
    edit: Edit,
    options: &'a ImportOptions,
    step: &'a (dyn Fn() + Sync),
    outcome: Outcome,
    /// The name of the file that is being merged.
    file: String,
    games: games::Games,
    sources: sources::Sources,
    new_games: Additions<'a, Game>,
    new_sources: Additions<'a, Source>,
    pending_rulesets: Vec<rulesets::Pending>,
}

impl Merge<'_> {
    async fn run(mut self, files: Vec<File>) -> Result<Outcome, ImportError> {
        for file in files {
            self.file(file).await?;
        }
        let games = self.edit.all().await?;
        self.check_citations(&games).await?;
        self.outcome.new_games = self.new_games.report(&games);
        self.outcome.new_sources = self.new_sources.report(&self.edit.all().await?);
        let is_agreed = self.options.agrees_to(&self.outcome.replaced_edits);
        self.outcome.report.dry_run = self.options.dry_run || !is_agreed;
        if !self.outcome.report.dry_run {
            self.options.remember(&mut self.edit).await?;
            self.edit.commit().await?;
        }
        Ok(self.outcome)
    }

    async fn file(&mut self, File { name, format, batch }: File) -> Result<(), ImportError> {
        self.file.clone_from(&name);
        let mut remarks = batch.remarks;
        remarks.extend(row_ids::warning(&batch.rows));
        self.outcome.report.files.push(FileReport { name, format, remarks });
        self.outcome.report.list(&self.file, None, batch.problems);
        self.document(batch.document).await?;
        let first_imported = self.edit.as_first_imported().await?;
        self.games = games::Games::of(self.edit.all().await?, &first_imported);
        self.sources = sources::Sources::of(self.edit.all().await?);
        for game in self.games.merge(batch.games, &mut self.new_games) {
            self.save(game).await?;
        }
        for source in batch.sources {
            self.source_for(source, Arrival::Listed, &[]).await?;
        }
        self.rows(batch.rows, format).await
    }

    fn refusal(&self, cause: ReadError) -> ImportError {
        ImportError::File { file: self.file.clone(), cause }
    }
}

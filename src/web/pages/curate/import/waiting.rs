//! An upload between its dry run and its import, with what the curator has chosen for it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{Mutex as Lock, OwnedMutexGuard};

use crate::accounts::new_secret;
use crate::exchange::import::{File, ImportError, ImportOptions, Outcome, import_with};
use crate::exchange::source_text::SourceFiles;
use crate::formats::import::{
    ColumnUse, ReadError, ReadOptions, Reading, SourceText, TableColumn, read_with,
};
use crate::formats::row::Column;
use crate::store::{Store, StoreError};
use crate::web::http::{FormFields, WebError, WebResult};
use crate::web::pages::curate::upload::Received;

/// Each curator's last upload.
#[derive(Debug, Default)]
pub struct Uploads(Mutex<HashMap<String, Arc<Lock<Waiting>>>>);

#[derive(Debug)]
pub struct Waiting {
    /// What its reports' forms name it by.
    pub key: String,
    /// How many times it has been run. Only the form of the last report can apply it.
    pub runs: u32,
    files: Vec<Received>,
    /// The slug of the source whose own text the files are, if they are that.
    pub source: Option<String>,
    pub options: ImportOptions,
    /// What the last run gave, unless it failed or a table has no game column yet.
    pub outcome: Option<Outcome>,
    /// Each control of its last report, with the value that it showed.
    pub shown: Vec<(String, String)>,
}

impl Uploads {
    /// Waits for any other request about the upload, such as the first of two taps.
    pub async fn open(
        &self,
        curator: &str,
        new: Option<Waiting>,
    ) -> Option<OwnedMutexGuard<Waiting>> {
        let upload = {
            let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            all.extend(new.map(|upload| (curator.to_owned(), Arc::new(Lock::new(upload)))));
            all.get(curator)?.clone()
        };
        Some(upload.lock_owned().await)
    }
}

impl Waiting {
    pub async fn new(
        store: &Store,
        files: Vec<Received>,
        source: Option<String>,
    ) -> Result<Self, StoreError> {
        let mut options = ImportOptions::of(store).await?;
        options.choices.unknown = ColumnUse::Private;
        options.choices.public = store.public_headings().await?;
        Ok(Self {
            key: new_secret(),
            runs: 0,
            files,
            source,
            options,
            outcome: None,
            shown: Vec::new(),
        })
    }

    pub fn is_applied(&self) -> bool {
        self.outcome.as_ref().is_some_and(|outcome| !outcome.report.dry_run)
    }

    /// Takes in a report's form, and says whether it chooses anything that the report did not show.
    pub fn choose(&mut self, fields: &FormFields) -> WebResult<bool> {
        let mut changed = false;
        for (control, shown) in &self.shown {
            let sent = fields.pairs().find(|(name, _)| name == control).map(|(_, value)| value);
            let Some(value) = sent.filter(|value| value != shown) else { continue };
            changed = true;
            let (group, name) = control.split_once('.').unwrap_or((control, ""));
            let name = name.to_owned();
            match group {
                "column" => self
                    .options
                    .choices
                    .uses
                    .push((name, value.parse().map_err(WebError::bad_request)?)),
                "game" => drop(self.options.games.insert(name, value.to_owned())),
                "source" => drop(self.options.sources.insert(name, value.to_owned())),
                _ => self.options.keep_edits = value == "keep",
            }
        }
        Ok(changed)
    }

    /// The use that a column has been given, even if the files could not be read that way.
    pub fn use_of(&self, column: &TableColumn) -> ColumnUse {
        let chosen =
            self.options.choices.uses.iter().rfind(|(heading, _)| *heading == column.heading);
        chosen.map_or(column.used_as, |(_, used)| *used)
    }

    pub async fn run(
        &mut self,
        store: &Store,
        author: &str,
        dry_run: bool,
    ) -> Result<(), ImportError> {
        let shown = self.outcome.take().map(|outcome| outcome.replaced_edits);
        (self.options.may_replace, self.options.dry_run) =
            (Some(shown.unwrap_or_default()), dry_run);
        self.runs += 1;
        if let Some(slug) = &self.source {
            let files = self.files.iter().map(read_text).collect::<Result<_, _>>()?;
            self.outcome = Some(SourceFiles { slug, files }.import(store, author, dry_run).await?);
        } else if let Some(files) = self.read()? {
            self.outcome = Some(import_with(store, files, author, &self.options, &|| {}).await?);
        }
        if self.is_applied() {
            self.files.clear();
        }
        Ok(())
    }

    /// The files, unless a table has no game column yet.
    fn read(&mut self) -> Result<Option<Vec<File>>, ImportError> {
        let options = ReadOptions {
            needs_game: false,
            columns: self.options.choices.clone(),
            ..ReadOptions::default()
        };
        let read = |received: &Received| -> Result<_, ReadError> {
            read_with(&mut received.open()?, &options)
        };
        let (mut files, mut columns, mut lacks_game) =
            (Vec::new(), Vec::<TableColumn>::new(), false);
        for received in &self.files {
            let name = received.name.clone();
            let fault = |cause| ImportError::File { file: name.clone(), cause };
            let Reading { format, batch, columns: its_own, .. } = read(received).map_err(fault)?;
            let is_game = |column: &TableColumn| column.used_as == ColumnUse::Field(Column::Game);
            lacks_game |= !its_own.is_empty() && !its_own.iter().any(is_game);
            for column in its_own {
                if columns.iter().all(|held| held.heading != column.heading) {
                    columns.push(column);
                }
            }
            files.push(File { name, format, batch });
        }
        self.options.columns = columns;
        Ok((!lacks_game).then_some(files))
    }
}

fn read_text(received: &Received) -> Result<(String, SourceText), ImportError> {
    let read = || SourceText::read(&mut received.open()?, &ReadOptions::default());
    let file = received.name.clone();
    match read() {
        Ok(text) => Ok((file, text)),
        Err(cause) => Err(ImportError::File { file, cause }),
    }
}

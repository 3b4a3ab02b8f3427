//! `ludarium import`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use serde_json::to_string;

use super::Failure;
use super::output::{bar, print, tell};
use crate::collection::{Collection, open_archive};
use crate::exchange::history::import_history;
use crate::exchange::import::{
    Counts, File, ImportError, ImportOptions, Listed, Outcome, Report, Revision, import_with,
};
use crate::exchange::source_text::SourceFiles;
use crate::formats::import::{
    ColumnUse, History, ReadError, ReadOptions, Reading, SourceText, read_with,
};
use crate::sorting::Arrange;
use crate::store::Store;
use crate::words::counted;

const AUTHOR: &str = "Command line";

#[derive(Debug, clap::Args)]
pub struct Import {
    /// A DLP dump, Ludii portal text, CSV, TSV, xlsx, ods, JSON, TOML, BibTeX, RIS or CSL-JSON; or a history
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The encoding of text files, such as windows-1250 or macintosh [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// What to do with a table's column: a field's name, public, private (curators only) or skip
    #[arg(long = "column", value_name = "HEADING=USE", value_parser = column)]
    columns: Vec<(String, ColumnUse)>,
    /// Read the files as this source's own text: Project Gutenberg's HTML, or text with [Page N] marks
    #[arg(long, value_name = "SLUG", conflicts_with_all = ["columns", "keep_edits"])]
    source: Option<String>,
    /// Keep a curator's value even where the file has a new one
    #[arg(long)]
    keep_edits: bool,
    /// Report what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Import {
    pub async fn run(self, database: &Path) -> Result<(), Failure> {
        let store = open_archive(database).await?;
        let outcome = match &self.source {
            Some(slug) => self.import_text(&store, slug).await,
            None => self.import(&store).await,
        };
        store.close().await;
        print(if self.json {
            serde_json::to_string_pretty(&outcome?)?
        } else {
            readable(&outcome?)?
        })
    }

    async fn import_text(&self, store: &Store, slug: &str) -> Result<Outcome, Failure> {
        let options = ReadOptions { encoding: self.encoding, ..ReadOptions::default() };
        let read = |path: &PathBuf| SourceText::read(&mut std::fs::File::open(path)?, &options);
        let mut files = Vec::new();
        for path in &self.files {
            files.push((public_name(path), read(path).map_err(|cause| refusal(path, cause))?));
        }
        Ok(SourceFiles { slug, files }.import(store, AUTHOR, self.dry_run).await?)
    }

    async fn import(&self, store: &Store) -> Result<Outcome, Failure> {
        let Self { dry_run, keep_edits, encoding, .. } = *self;
        let mut options = ImportOptions { dry_run, keep_edits, ..ImportOptions::of(store).await? };
        options.choices.uses.clone_from(&self.columns);
        let reading = ReadOptions {
            encoding,
            columns: options.choices.clone(),
            takes_history: true,
            ..ReadOptions::default()
        };
        let (mut files, columns) = (Vec::new(), &mut options.columns);
        for path in &self.files {
            let Reading { format, batch, columns: its_own, history } =
                read_file(path, &reading).map_err(|cause| refusal(path, cause))?;
            if let Some(history) = history {
                if self.files.len() > 1 || keep_edits || !self.columns.is_empty() {
                    let cause = "a history is imported alone, without other files, --column or --keep-edits";
                    return Err(refusal(path, ReadError::new(cause)).into());
                }
                return replay(store, public_name(path), history, dry_run).await;
            }
            files.push(File { name: public_name(path), format, batch });
            columns.extend(its_own);
        }
        // A misspelt heading would publish the column that it was meant to keep back.
        let is_absent =
            |(heading, _): &&(String, _)| !columns.iter().any(|it| it.is_headed(heading));
        if let Some((heading, _)) = self.columns.iter().find(is_absent) {
            let found: Vec<_> = columns.iter().map(|it| format!("{:?}", it.heading)).collect();
            let found = if found.is_empty() {
                "No file is a table".to_owned()
            } else {
                format!("The headings are {}", found.join(", "))
            };
            return Err(
                format!("no column is headed {heading:?}. {found}. Nothing was changed.").into()
            );
        }

        let size: usize = files.iter().map(|file| file.batch.size()).sum();
        tell(format_args!("Comparing {} with the archive", counted(size, "record")));
        let bar = bar(size as u64);
        Ok(import_with(store, files, AUTHOR, &options, &|| bar.inc(1)).await?)
    }
}

/// A file's name goes into each revision's reason, which is public. Its folder is not.
fn public_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn refusal(path: &Path, cause: ReadError) -> ImportError {
    ImportError::File { file: path.display().to_string(), cause }
}

async fn replay(
    store: &Store,
    name: String,
    history: History,
    dry_run: bool,
) -> Result<Outcome, Failure> {
    tell(format_args!(
        "Comparing {} with the archive",
        counted(history.revisions.len(), "revision")
    ));
    let (collection, bar) = (Collection::built_in(), bar(history.revisions.len() as u64));
    let Collection { sources, games, evidence, rulesets, .. } = &collection;
    let records = (sources.iter().map(to_string).chain(games.iter().map(to_string)))
        .chain(evidence.iter().map(to_string).chain(rulesets.iter().map(to_string)));
    let records = records.collect::<Result<_, _>>()?;
    let report = import_history(store, (name, history), &records, dry_run, &|| bar.inc(1)).await?;
    // The history may come from an earlier release.
    collection.load(store).await?;
    Ok(Outcome { report, ..Outcome::default() })
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(
        "no encoding has that name; give one such as utf-8, utf-16le, windows-1252 or macintosh",
    )
}

/// A heading may have an equals sign of its own, and a use has none.
fn column(choice: &str) -> Result<(String, ColumnUse), String> {
    let (heading, used) =
        choice.rsplit_once('=').ok_or("write HEADING=USE, such as Donor=private")?;
    Ok((heading.trim().to_owned(), used.parse().map_err(|error| format!("{error}"))?))
}

fn read_file(path: &Path, options: &ReadOptions) -> Result<Reading, ReadError> {
    let file = std::fs::File::open(path)?;
    tell(format_args!("Reading {}", path.display()));
    let length = file.metadata()?.len();
    let options = ReadOptions { length: Some(length), ..options.clone() };
    read_with(&mut bar(length).wrap_read(file), &options)
}

/// The first of some lines, each indented under what comes before.
fn listed(lines: impl ExactSizeIterator<Item = String>) -> String {
    const MOST_LISTED: usize = 200;
    let more = (lines.len() > MOST_LISTED)
        .then(|| format!("These are the first {MOST_LISTED}; --json lists them all."));
    lines.take(MOST_LISTED).chain(more).map(|line| format!("\n  {line}")).collect()
}

fn readable(outcome: &Outcome) -> Result<String, std::fmt::Error> {
    let (mut text, report) = (String::new(), &outcome.report);
    for file in &report.files {
        writeln!(text, "{}: {}", file.name, file.format.label())?;
        file.remarks.iter().try_for_each(|remark| writeln!(text, "  {remark}"))?;
    }
    write!(text, "\n{:10}{:>8}{:>10}{:>12}", "", "added", "changed", "unchanged")?;
    let Report { evidence, games, sources, rulesets, .. } = report;
    for (kind, Counts { added, changed, unchanged }) in
        [("evidence", evidence), ("games", games), ("sources", sources), ("rulesets", rulesets)]
    {
        write!(text, "\n{kind:10}{added:>8}{changed:>10}{unchanged:>12}")?;
    }
    text += &listed(report.changed.iter().map(|Revision { kind, id, fields }| {
        format!("changed {} {id}: {}", kind.name(), fields.join(", "))
    }));
    for (kind, new) in [("games", &outcome.new_games), ("sources", &outcome.new_sources)] {
        // Those that may be duplicates come first, so that a long list does not hide them.
        let mut new: Vec<_> = new.iter().map(|new| (new.remark(), &new.name)).collect();
        new.arrange_by_key(|(remark, _)| remark.is_empty());
        let lines = new.iter().map(|(remark, name)| {
            if remark.is_empty() { name.to_string() } else { format!("{name}\n    {remark}") }
        });
        if !new.is_empty() {
            write!(text, "\n\nnew {kind}: {}{}", new.len(), listed(lines))?;
        }
    }
    for (fate, edits) in [("replaced", &outcome.replaced_edits), ("kept", &outcome.kept_edits)] {
        let lines = edits.iter().map(|edit| {
            let ([curators, files], kind) = (edit.quoted(), edit.kind.name());
            format!(
                "{kind} {}, {}: the curator has {curators}, and the file {files}",
                edit.id, edit.field
            )
        });
        if !edits.is_empty() {
            write!(text, "\n\ncurators' edits {fate}: {}{}", edits.len(), listed(lines))?;
        }
    }
    write!(text, "\n\nproblems: {}", report.problems.len())?;
    text += &listed(report.problems.iter().map(|Listed { file, id, problem }| {
        let row = problem.row.map(|row| format!(", row {row}")).unwrap_or_default();
        let id = id.as_ref().map(|id| format!(" ({id})")).unwrap_or_default();
        let value: String = problem.value.chars().take(120).collect();
        format!("{file}{row}{id}, {} {value:?}: {}", problem.column, problem.cause)
    }));
    if report.dry_run {
        text += "\n\nThis was a dry run. Nothing was changed.";
    }
    Ok(text)
}

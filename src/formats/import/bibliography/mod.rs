//! Sources from the files of reference managers. Each reader fills an [`Entry`], and one mapping
//! makes a source of it.

pub(super) mod bibtex;
pub(super) mod csl_json;
mod entry;
mod names;
pub(super) mod ris;
mod values;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Batch, ReadError, limits};
use crate::catalogue::{Problem, Source};
use crate::sorting::Arrange;
use entry::Entry;
pub(crate) use values::without_markup;

/// The sources of one file, as its entries are read.
struct Bibliography {
    format: &'static str,
    batch: Batch,
    /// Each key's first entry: its line, and its place in the batch.
    keys: FxHashMap<String, (u64, usize)>,
    left_out: BTreeSet<String>,
}

impl Bibliography {
    fn new(format: super::Format) -> Self {
        let (batch, keys, left_out) = Default::default();
        Self { format: format.label(), batch, keys, left_out }
    }

    fn add(&mut self, mut entry: Entry) -> Result<(), ReadError> {
        let mut source = entry.source(self.format);
        let says_nothing = source.title.is_none() && source.as_recorded.is_none();
        if source.slug.is_empty() && says_nothing && source.creators().is_empty() {
            return self.skip(entry.line, "", "it has no title and no author");
        }
        let fault = match self.keys.get(&source.slug) {
            Some((_, first)) if self.batch.sources[*first] == source => return Ok(()),
            Some((line, _)) => Some(format!("the entry in row {line} has this key already")),
            None if source.slug.is_empty() => None,
            None => limits::check_id(&source.slug).err().map(|error| error.cause),
        };
        if let Some(fault) = fault {
            entry.problem(
                "key",
                &source.slug,
                format!("{fault}, so this one gets an id of its own"),
            );
            source = Source { slug: String::new(), ..source };
        }
        if !source.slug.is_empty() {
            self.keys.insert(source.slug.clone(), (entry.line, self.batch.sources.len()));
        }
        self.batch.sources.push(source);
        self.batch.problems.extend(entry.problems);
        self.left_out.extend(entry.left_out);
        self.check_size()
    }

    /// Lists an entry that cannot be read.
    fn skip(&mut self, line: u64, opening: &str, cause: &str) -> Result<(), ReadError> {
        self.batch.problems.push(Problem {
            row: Some(line),
            column: "entry".to_owned(),
            value: opening.chars().take_while(|c| *c != '\n').take(120).collect(),
            cause: format!("{cause}, so it is not imported"),
        });
        self.check_size()
    }

    fn check_size(&self) -> Result<(), ReadError> {
        limits::RECORDS.check(self.batch.sources.len().max(self.batch.problems.len()))
    }

    /// A file of which no entry can be read is refused, with its first fault.
    fn finish(mut self) -> Result<Batch, ReadError> {
        self.batch.problems.arrange_by_key(|problem| problem.row);
        if let Some(first) = self.batch.problems.first().filter(|_| self.batch.sources.is_empty()) {
            let cause = format!("no entry can be read as {}: {}", self.format, first.cause);
            return Err(ReadError { line: first.row, cause });
        }
        if !self.left_out.is_empty() {
            self.batch.remarks.push(format!(
                "These fields are left out, since they may be private or have no place here: {}.",
                Vec::from_iter(self.left_out).join(", ")
            ));
        }
        Ok(self.batch)
    }
}

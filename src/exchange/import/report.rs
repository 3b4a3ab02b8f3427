//! What an import did.

use serde::Serialize;

use super::Addition;
use crate::catalogue::{Kind, Problem};
use crate::formats::import::Format;
use crate::formats::row::one_line;
use crate::store::Saved;

/// What an import did, or in a dry run would do.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub dry_run: bool,
    pub evidence: Counts,
    pub games: Counts,
    pub sources: Counts,
    pub rulesets: Counts,
    /// The records that the archive held and that get a new revision.
    pub changed: Vec<Revision>,
    pub files: Vec<FileReport>,
    pub problems: Vec<Listed>,
}

/// A [`Report`], with what a curator may want to decide otherwise.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Outcome {
    #[serde(flatten)]
    pub report: Report,
    pub new_games: Vec<Addition>,
    pub new_sources: Vec<Addition>,
    pub replaced_edits: Vec<CuratorEdit>,
    pub kept_edits: Vec<CuratorEdit>,
}

/// A field that a curator has changed, and for which a file has another value.
#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct CuratorEdit {
    pub kind: Kind,
    pub id: String,
    pub field: String,
    #[serde(rename = "curator")]
    pub curators: String,
    #[serde(rename = "file")]
    pub files: String,
}

impl CuratorEdit {
    /// The curator's value and the file's, each cut to a few lines from just before they differ.
    pub fn quoted(&self) -> [String; 2] {
        const LEAD: usize = 60;
        const LONGEST: usize = 300;
        let alike = self.curators.chars().zip(self.files.chars()).take_while(|(a, b)| a == b);
        let skipped = alike.count().saturating_sub(LEAD);
        [&self.curators, &self.files].map(|text| {
            if text.is_empty() {
                return "nothing".to_owned();
            }
            let mut letters = text.chars().skip(skipped);
            let part: String = letters.by_ref().take(LONGEST).collect();
            let dots = |is_cut| if is_cut { "…" } else { "" };
            format!("“{}{}{}”", dots(skipped > 0), one_line(&part), dots(letters.next().is_some()))
        })
    }
}

/// What became of the records of one kind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub added: u64,
    pub changed: u64,
    pub unchanged: u64,
}

/// A record that an import changes, and the fields that differ.
#[derive(Debug, Serialize)]
pub struct Revision {
    pub kind: Kind,
    pub id: String,
    pub fields: Vec<String>,
}

/// How a file was read.
#[derive(Debug, Serialize)]
pub struct FileReport {
    pub name: String,
    pub format: Format,
    pub remarks: Vec<String>,
}

/// A problem, with its file and the id of the record that keeps it.
#[derive(Debug, Serialize)]
pub struct Listed {
    pub file: String,
    pub id: Option<String>,
    #[serde(flatten)]
    pub problem: Problem,
}

impl Report {
    pub(super) fn count(&mut self, kind: Kind, saved: Saved) {
        let counts = match kind {
            Kind::Game => &mut self.games,
            Kind::Evidence => &mut self.evidence,
            Kind::Source => &mut self.sources,
            Kind::Ruleset => &mut self.rulesets,
        };
        *match saved {
            Saved::Added => &mut counts.added,
            Saved::Changed => &mut counts.changed,
            Saved::Unchanged => &mut counts.unchanged,
        } += 1;
    }

    pub(super) fn list(
        &mut self,
        file: &str,
        id: Option<&str>,
        problems: impl IntoIterator<Item = Problem>,
    ) {
        let listed = |problem| Listed { file: file.to_owned(), id: id.map(str::to_owned), problem };
        self.problems.extend(problems.into_iter().map(listed));
    }
}

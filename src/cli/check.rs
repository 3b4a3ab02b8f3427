use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Failure;
use super::game::read_ruleset;
use super::output::print;
use crate::catalogue::Evidence;
use crate::collection::open_archive;
use crate::draft::Review;
use crate::rules::chance::{Audit, Finding};
use crate::rules::{Fault, Faults};
use crate::words::counted;

/// How many kinds of fall a finding lists in a terminal.
const KINDS_SHOWN: usize = 12;

#[derive(Debug, clap::Args)]
pub struct Check {
    /// The ruleset file
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct CheckReport {
    faults: Vec<Fault>,
    /// What is not wrong with the file, but its author should know.
    warnings: Vec<String>,
    audit: Option<Audit>,
    /// The titles of the worked examples, all of which replay.
    examples: Vec<String>,
}

impl Check {
    pub async fn run(self, database: &Path) -> Result<(), Failure> {
        let mut report = CheckReport::default();
        let review = Review::of(&read_ruleset(&self.file)?);
        let (warnings, Review { faults, sound, audited }) = (review.warnings(), review);
        report.faults = faults;
        if let Some(game) = &sound {
            let store = open_archive(database).await?.for_curators();
            for id in game.ruleset().evidence() {
                if store.get::<Evidence>(id).await?.is_none() {
                    report.warnings.push(format!(
                        "the archive has no evidence record “{id}” yet, and will not admit the ruleset without it"
                    ));
                }
            }
            store.close().await;
            report.warnings.extend(warnings);
            report.examples.extend(game.ruleset().examples().iter().map(|it| it.title.clone()));
        }
        report.audit = audited.filter(|_| sound.is_some()).map(|(audit, _)| audit);
        let file = self.file.display();
        if self.json {
            print(serde_json::to_string_pretty(&report)?)?;
        } else if report.faults.is_empty() {
            print(format_args!("{file} is a sound ruleset."))?;
            for title in &report.examples {
                print(format_args!("The example “{title}” replays."))?;
            }
            for warning in &report.warnings {
                print(format_args!("Warning: {warning}."))?;
            }
            if let Some(audit) = &report.audit {
                print(format_args!("\n{}", audit_text(audit)))?;
            }
        } else {
            print(Faults(report.faults.clone()).in_file(&file))?;
        }
        match report.faults.len() {
            0 => Ok(()),
            faults => Err(format!("{file} has {}", counted(faults, "fault")).into()),
        }
    }
}

pub fn audit_text(audit: &Audit) -> String {
    let falls = audit.falls;
    let finding = |finding: &Finding| {
        let share = format!("{} of {falls} falls:", finding.falls);
        let mut lines = vec![match &finding.claimed_by[..] {
            [] => format!("No line covers {share}"),
            texts => format!("“{}” claim the same {share}", texts.join("” and “")),
        }];
        let kinds = finding.kinds.iter().take(KINDS_SHOWN);
        lines.extend(kinds.map(|kind| format!("  {} ({})", kind.description, kind.falls)));
        let more = finding.kind_count.saturating_sub(KINDS_SHOWN);
        lines.extend((more > 0).then(|| format!("  and {more} more kinds")));
        lines.extend(finding.count.iter().map(|count| format!("  Counted here as {count}.")));
        lines.join("\n")
    };
    let findings: Vec<_> = audit.unlisted.iter().chain(&audit.overlaps).map(finding).collect();
    if findings.is_empty() {
        return format!(
            "Audit of the source's table: each of the {falls} falls has exactly one line."
        );
    }
    format!("Audit of the source's table\n{}", findings.join("\n"))
}

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc;
use std::sync::{Mutex, PoisonError};

use clap::value_parser;

use super::Failure;
use super::output::tell;
use crate::collection::Collection;
use crate::reconstruction::finding::stored::{Wanted, read};

/// How many games strong computers play for a claim that is out of reach.
const GAMES: u64 = 10;

#[derive(Debug, clap::Args)]
pub struct Findings {
    /// The file to bring up to date: data/findings.jsonl
    file: PathBuf,
    /// Only these rulesets
    rulesets: Vec<String>,
    /// How many games an estimate for a claim has. Others have four times as many
    #[arg(long, value_name = "N", default_value_t = GAMES, value_parser = value_parser!(u64).range(1..=100_000))]
    games: u64,
    /// How many findings to work out at once
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(1..))]
    threads: u8,
}

impl Findings {
    /// Keeps what was found with at least as many games. The file is written after each finding,
    /// so a run that is stopped can be taken up again.
    pub fn run(self) -> Result<(), Failure> {
        let wanted = Wanted::all(&Collection::built_in().rulesets);
        let held = fs::read_to_string(&self.file);
        let mut entries = read(&held.map_err(|why| format!("{}: {why}", self.file.display()))?)?;
        let is_asked = |it: &&Wanted| {
            let is_its = |name: &String| it.name.split(' ').next() == Some(name.as_str());
            self.rulesets.is_empty() || self.rulesets.iter().any(is_its)
        };
        let is_due = |it: &&Wanted| entries.get(&it.digest).is_none_or(|it| it.games < self.games);
        let due: Vec<_> = wanted.iter().filter(is_asked).filter(is_due).collect();
        let (due, (sender, found)) = (Mutex::new(due.into_iter()), mpsc::channel());
        let next = || due.lock().unwrap_or_else(PoisonError::into_inner).next();
        std::thread::scope(|scope| {
            for sender in vec![sender; self.threads.into()] {
                scope.spawn(move || {
                    while next().is_some_and(|it| sender.send(it.work_out(self.games)).is_ok()) {}
                });
            }
            let mut found = found.into_iter();
            loop {
                let kept = wanted.iter().filter_map(|it| entries.get(&it.digest));
                let lines = kept.map(|entry| serde_json::to_string(entry).map(|line| line + "\n"));
                fs::write(&self.file, lines.collect::<Result<String, _>>()?)?;
                let Some(entry) = found.next() else { return Ok(()) };
                tell(format_args!("{}: {:?}", entry.name, entry.finding.verdict.result));
                entries.insert(entry.digest.clone(), entry);
            }
        })
    }
}

//! `solve`, for a race that is too large to list.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use indicatif::{DecimalBytes, HumanDuration};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use super::Failure;
use super::output::{bar, columns, tell};
use crate::analysis::large::{LargeReport, Solver};
use crate::analysis::{AnalysisError, Solution, cannot_end, grouped};
use crate::reconstruction::SolutionFile;
use crate::rules::Game;
use crate::rules::play::AnyState;
use crate::words::counted;

pub struct LargeSolve<'a> {
    pub game: &'a Arc<Game>,
    pub state: &'a AnyState,
    pub threads: usize,
    pub save: bool,
}

impl LargeSolve<'_> {
    /// From the game's saved solution, if it has a sound one.
    pub fn run(&self, database: &Path) -> Result<LargeReport, Failure> {
        if cannot_end(self.game) {
            return Err(AnalysisError::CannotEnd.into());
        }
        let (solver, file) = (Solver::new(self.game)?, SolutionFile::of(database, self.game));
        if let Some(file) = &file
            && let Some(saved) = open_saved(file, self.game)
        {
            let name = file.path.display();
            if let Some(report) = saved.large_report(self.state) {
                tell(format_args!("Read from {name}. Delete that to solve the game afresh."));
                return Ok(report);
            }
            tell(format_args!("{name} is not used: it cannot be read."));
        }
        let file = file.filter(|_| self.save);
        self.announce(&solver, file.is_some())?;
        const STEPS: f64 = 10_000.0;
        let bar = bar(STEPS as u64);
        let progress = |share: f64| bar.set_position(bar.position().max((share * STEPS) as u64));
        let solve =
            |out: Option<&mut dyn Write>| solver.solve(self.state, self.threads, &progress, out);
        let Some(file) = file else { return Ok(solve(None)?) };
        let report = file.save(|out| solve(Some(out)))?;
        bar.finish_and_clear();
        tell(format_args!("Saved in {}. The server now plays it perfectly.", file.path.display()));
        Ok(report)
    }

    /// Says what the solve will take, or that the machine has not got it.
    fn announce(&self, solver: &Solver<'_>, is_saved: bool) -> Result<(), String> {
        let needs = format!(
            "This game has {} positions. Solving it takes about {} of memory",
            grouped(solver.positions()),
            DecimalBytes(solver.memory())
        );
        if let Some(free) = free_memory().filter(|free| *free < solver.memory()) {
            return Err(format!(
                "{needs}, and {} is free. Choose fewer pieces.",
                DecimalBytes(free)
            ));
        }
        let threads = self.threads.min(super::cores());
        let time = HumanDuration(Duration::from_secs_f64(solver.seconds(threads).max(1.0)));
        let disk = is_saved.then(|| format!(" Its file takes {}.", DecimalBytes(solver.bytes())));
        let cores = counted(threads, "core");
        tell(format_args!("{needs}, and roughly {time} on {cores}.{}", disk.unwrap_or_default()));
        Ok(())
    }
}

/// The solution in a file, if there is one. It says why a file cannot be used.
pub fn open_saved(file: &SolutionFile, game: &Arc<Game>) -> Option<Solution> {
    file.stamp()?;
    let explain = |why: &_| tell(format_args!("{} is not used: {why}.", file.path.display()));
    file.open(game).inspect_err(explain).ok()
}

/// What the machine can give, within any container's limit. None where the system does not say.
fn free_memory() -> Option<u64> {
    let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(memory).ok()?;
    // A container's own figure for free memory leaves out the file cache, which can be had back.
    let allowed = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    Some(system.available_memory()).filter(|free| *free > 0).into_iter().chain(allowed).min()
}

pub fn text(report: &LargeReport) -> Vec<String> {
    let results = report.odds().results().into_iter();
    vec![
        columns(["Result", "Chance"], results.map(|(name, it)| [name, format!("{it:.10}")])),
        format!(
            "{} positions, best choices. The error of each chance is about {:.0e}, which is an \
             estimate and not a bound. Lengths are not worked out for so large a game.",
            grouped(report.positions),
            report.error_estimate
        ),
    ]
}

use std::path::Path;
use std::sync::atomic::AtomicBool;

use clap::value_parser;
use heck::ToTitleCase;

use super::game::GameOptions;
use super::output::{columns, percent, tell};
use super::solve_large::open_saved;
use super::{Failure, cores};
use crate::analysis::{AnalysisError, Level, Policy, Sample, Sampling, Simulation, decimal};
use crate::reconstruction::SolutionFile;
use crate::rules::Game;
use crate::rules::chance::fresh_seed;
use crate::words::counted;

const NEEDS_SAVED: &str = "needs `ludarium solve --save` first, with the same settings.";

#[derive(Debug, clap::Args)]
pub struct Simulate {
    #[command(flatten)]
    game: GameOptions,
    /// How many games to play [default: 100000, or 200 with --levels]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u64).range(1..=1_000_000_000_000))]
    games: Option<u64>,
    /// The seed that fixes every throw [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many threads to use; the result is the same [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How choices are made: best or random
    #[arg(long, default_value = "random")]
    policy: Policy,
    /// In place of a policy, the computer's level for each side, or one for all: random, easy,
    /// normal, strong or perfect
    #[arg(long, value_name = "LEVEL,LEVEL", conflicts_with = "policy")]
    levels: Option<String>,
    /// Count events and places too
    #[arg(long)]
    detail: bool,
}

impl Simulate {
    pub async fn run(self, database: &Path) -> Result<(), Failure> {
        let reconstruction = self.game.load(database).await?;
        let game = &reconstruction.game;
        let levels = self.levels.as_deref().map(|text| Level::for_sides(text, game.sides()));
        let levels = levels.transpose()?.unwrap_or_default();
        let games = self.games.unwrap_or(if levels.is_empty() { 100_000 } else { 200 });
        let sampling = Sampling {
            threads: self.threads.map_or_else(cores, usize::from),
            policy: self.policy,
            detail: self.detail,
            ..Sampling::new(games, self.seed.unwrap_or_else(fresh_seed))
        };
        let file = SolutionFile::of(database, game);
        let saved = file.as_ref().and_then(|file| open_saved(file, game));
        let sample = sampling.sample_unless(&AtomicBool::new(false), game, &levels, None, saved);
        let sample = sample.map_err(|cause| match cause {
            AnalysisError::NoBest(_) if file.is_some() => {
                format!("The policy “best” {NEEDS_SAVED}")
            }
            cause => cause.in_words(game),
        })?;
        if sample.levels != levels {
            tell(match file {
                Some(_) => format!("“perfect” has played as “strong”. It {NEEDS_SAVED}"),
                None => "This game cannot be solved, so “perfect” has played as “strong”.".into(),
            });
        }
        self.game.show(&reconstruction, &sample, || text(game, &sample))
    }
}

fn text(game: &Game, sample: &Sample) -> Vec<String> {
    let Sample { simulation, detail, turns, length_unit, levels } = sample;
    let unit = length_unit.unwrap_or("throws");
    let Simulation { games, seed, policy, throws, .. } = simulation;
    let results = simulation.results().into_iter().map(|(label, count, share)| {
        let interval = format!("{} to {}", percent(share.low), percent(share.high));
        [label, count.to_string(), percent(share.value), interval]
    });
    let choices = if levels.is_empty() {
        format!("{} choices", policy.name())
    } else {
        format!("levels {}", Level::list(levels))
    };
    let total = match turns {
        Some(turns) if length_unit.is_some() => format!("{turns} {unit}"),
        Some(turns) => format!("{throws} throws in {turns} turns"),
        None => format!("{throws} throws"),
    };
    let mut parts = vec![
        format!("{}, seed {seed}, {choices}, {total}", counted(games, "game")),
        columns(["Result", "Games", "Share", "95% interval"], results),
    ];
    if let Some(mean) = simulation.mean_throws {
        let [mean, low, high] = [mean.value, mean.low, mean.high].map(|it| decimal(it, 2));
        parts.push(format!("Mean length: {mean} {unit} (95% interval {low} to {high})"));
        parts.push(histogram(simulation, unit));
    }
    if let Some(detail) = detail {
        let events = detail
            .events
            .iter()
            .map(|it| [it.label.into(), it.count.to_string(), decimal(it.per_game, 3)]);
        parts.push(columns(["Event", "In all", "Per game"], events));
        let places = detail.heat.iter().enumerate().filter(|(_, stops)| **stops > 0);
        // Named places go by their names, and the others by their numbers in the JSON.
        let named = game.mechanism().filter(|_| game.ruleset().definition().has_diagram);
        let named = named.map(|mechanism| mechanism.places(game.ruleset()).number);
        let name = |place| named.as_ref().and_then(|name| name(place)).unwrap_or(place.to_string());
        let places = places.map(|(place, stops)| [name(place), stops.to_string()]);
        parts.push(columns(["Place", "Stops"], places));
    }
    parts
}

fn histogram(simulation: &Simulation, unit: &str) -> String {
    const WIDEST: f64 = 40.0;
    let bins = simulation.histogram(12);
    let tallest = bins.iter().map(|bin| bin.share).fold(f64::MIN_POSITIVE, f64::max);
    let bar =
        |share: f64| format!("{:<40}", "█".repeat((WIDEST * share / tallest).round() as usize));
    let rows = bins.iter().map(|bin| [bin.label(), percent(bin.share), bar(bin.share)]);
    columns([&unit.to_title_case(), "Share", ""], rows)
}

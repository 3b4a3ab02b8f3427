use std::path::Path;

use clap::value_parser;

use super::Failure;
use super::game::GameOptions;
use super::output::{columns, percent};
use crate::analysis::{Policy, Sample, Sampling, Simulation, decimal};
use crate::rules::chance::fresh_seed;

#[derive(Debug, clap::Args)]
pub struct Simulate {
    #[command(flatten)]
    game: GameOptions,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    #[arg(value_parser = value_parser!(u64).range(1..=1_000_000_000_000))]
    games: u64,
    /// The seed that fixes every throw [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many threads to use; the result is the same [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How choices are made: best or random
    #[arg(long, default_value = "random")]
    policy: Policy,
    /// Count events and places too
    #[arg(long)]
    detail: bool,
}

impl Simulate {
    pub async fn run(self, database: &Path) -> Result<(), Failure> {
        let reconstruction = self.game.load(database).await?;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let sampling = Sampling {
            threads: self.threads.map_or_else(cores, usize::from),
            policy: self.policy,
            detail: self.detail,
            ..Sampling::new(self.games, self.seed.unwrap_or_else(fresh_seed))
        };
        let sample = sampling.sample(&reconstruction.game)?;
        self.game.show(&reconstruction, &sample, || text(&sample))
    }
}

fn text(Sample { simulation, detail }: &Sample) -> Vec<String> {
    let Simulation { games, seed, policy, throws, .. } = simulation;
    let results = simulation.results().into_iter().map(|(label, count, share)| {
        let interval = format!("{} to {}", percent(share.low), percent(share.high));
        [label, count.to_string(), percent(share.value), interval]
    });
    let mut parts = vec![
        format!("{games} games, seed {seed}, {} choices, {throws} throws", policy.name()),
        columns(["Result", "Games", "Share", "95% interval"], results),
    ];
    if let Some(mean) = simulation.mean_throws {
        let [mean, low, high] = [mean.value, mean.low, mean.high].map(|it| decimal(it, 2));
        parts.push(format!("Mean length: {mean} throws (95% interval {low} to {high})"));
        parts.push(histogram(simulation));
    }
    if let Some(detail) = detail {
        let events = detail
            .events
            .iter()
            .map(|it| [it.label.into(), it.count.to_string(), decimal(it.per_game, 3)]);
        parts.push(columns(["Event", "In all", "Per game"], events));
        let places = detail.heat.iter().enumerate().filter(|(_, stops)| **stops > 0);
        let places = places.map(|(place, stops)| [place.to_string(), stops.to_string()]);
        parts.push(columns(["Place", "Stops"], places));
    }
    parts
}

fn histogram(simulation: &Simulation) -> String {
    const WIDEST: f64 = 40.0;
    let bins = simulation.histogram(12);
    let tallest = bins.iter().map(|bin| bin.share).fold(f64::MIN_POSITIVE, f64::max);
    let bar =
        |share: f64| format!("{:<40}", "█".repeat((WIDEST * share / tallest).round() as usize));
    let rows = bins.iter().map(|bin| [bin.label(), percent(bin.share), bar(bin.share)]);
    columns(["Throws", "Share", ""], rows)
}

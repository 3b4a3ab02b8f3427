//! The engine's speeds, as ratios taken in one run. docs/performance.md has the method.

use std::hint::black_box;
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::time::Instant;

use ludarium::analysis::{Limits, Policy, Sampling, Solution};
use ludarium::collection::Collection;
use ludarium::rules::{Game, Ruleset};

const GAMES: u64 = 3_000_000;

/// The awl game under its default settings and no others. Gives the throws and the first side's wins.
fn by_hand(games: u64) -> (u64, u64) {
    let counts: [(usize, bool); 16] = std::array::from_fn(|fall| match fall.count_ones() {
        0 => (10, true),
        4 => (6, true),
        flats => (flats as usize, fall & 1 == 1 && flats != 2),
    });
    let (mut random, mut throws, mut first_wins) = (1907_u64, 0, 0);
    for _ in 0..games {
        let (mut places, mut tallies, mut side) = ([1, 1], [0, 0], 0);
        loop {
            random ^= random << 13;
            random ^= random >> 7;
            random ^= random << 17;
            let (points, again) = counts[(random >> 60) as usize];
            let mut place = places[side] + points;
            throws += 1;
            if place > 40 {
                tallies[side] += 1;
                if tallies[side] == 2 {
                    break;
                }
                place = 1;
            }
            let in_river = (place == 20) | (place == 40);
            places[side] = std::hint::select_unpredictable(in_river, 1, place);
            let whipped = places[side] + places[side ^ 1] == 41;
            places[side ^ 1] = std::hint::select_unpredictable(whipped, 1, places[side ^ 1]);
            side ^= usize::from(!again);
        }
        first_wins += u64::from(side == 0);
    }
    (throws, first_wins)
}

/// The whole command, start-up included. Gives the throws and the first side's wins.
fn by_command(database: &std::path::Path, threads: usize) -> (u64, u64) {
    let output = Command::new(env!("CARGO_BIN_EXE_ludarium"))
        .args(["simulate", "awl-game", "--seed", "1907", "--json"])
        .args(["--games", &GAMES.to_string(), "--threads", &threads.to_string()])
        .env("LUDARIUM_DATABASE", database)
        .output()
        .expect("the program runs");
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).expect("it gives JSON");
    (result["throws"].as_u64().expect("throws"), result["wins"][0].as_u64().expect("wins"))
}

/// Runs the jobs in turn, several times. Gives the least time of each, in seconds, and its result.
fn race<T: Default, const N: usize>(rounds: usize, jobs: [&dyn Fn() -> T; N]) -> [(f64, T); N] {
    let mut best = std::array::from_fn(|_| (f64::INFINITY, T::default()));
    for _ in 0..rounds {
        for (job, best) in jobs.iter().zip(&mut best) {
            let started = Instant::now();
            let result = black_box(job());
            *best = (started.elapsed().as_secs_f64().min(best.0), result);
        }
    }
    best
}

fn judge(what: &str, ratio: f64, least: f64) -> bool {
    let verdict = if ratio >= least { "holds" } else { "MISSED" };
    println!("{what:58}{ratio:9.2}  (at least {least}: {verdict})");
    ratio >= least
}

fn throws_a_second() -> bool {
    let folder = tempfile::tempdir().expect("a folder for the database");
    let database = folder.path().join("ludarium.db");
    let runs = race(
        5,
        [&|| by_hand(black_box(GAMES)), &|| by_command(&database, 1), &|| by_command(&database, 2)],
    );
    let rates = runs.map(|(seconds, (throws, _))| throws as f64 / seconds);
    for ((name, rate), (_, (throws, wins))) in
        ["by hand", "one thread", "two threads"].iter().zip(rates).zip(runs)
    {
        let [length, share] = [throws, wins].map(|count| count as f64 / GAMES as f64);
        let millions = rate / 1e6;
        println!(
            "{name:12}{millions:6.0} million throws/s, {length:.2} a game, first wins {share:.4}"
        );
    }
    let [(_, (hand, _)), (_, one), (_, two)] = runs;
    assert_eq!(one, two, "threads change the result");
    assert!(hand.abs_diff(one.0) < hand / 200, "the loop by hand plays another game");
    judge("one thread, to the loop by hand", rates[1] / rates[0], 0.5)
        & judge("two threads, to one", rates[2] / rates[1], 1.7)
}

fn solving_against_sampling() -> bool {
    let mut held = true;
    for file in Collection::built_in().rulesets.iter().filter(|file| file.playable) {
        let ruleset = Arc::new(Ruleset::parse(&file.text).expect("a sound ruleset"));
        let game = Game::new(&ruleset, []).expect("sound defaults");
        // The races with pieces are mostly too large to solve.
        if game.engine().is_none() {
            continue;
        }
        let solve = || {
            let mut limits = Limits::COMMAND;
            Solution::new(&game, Policy::Best, &mut limits).map(|it| it.report(&mut limits)).is_ok()
        };
        let sample = || Sampling::new(1_000_000, 1907).run(&game).is_ok();
        let [(solving, solved), (sampling, sampled)] = race(2, [&solve, &sample]);
        assert!(solved && sampled, "{} cannot be both solved and sampled", file.name);
        held &=
            judge(&format!("{}: a million games, to a solve", file.name), sampling / solving, 1.0);
    }
    held
}

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    if throws_a_second() & solving_against_sampling() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

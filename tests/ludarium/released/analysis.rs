//! `ludarium::analysis`, as release 0.1.0 made it public.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::sync::Arc;

use ludarium::analysis::{
    AnalysisError, AnswerEffect, Bias, Bin, Comparison, CountChance, Detail, Estimate, EventRate,
    FallChance, Figures, Fraction, Lengths, Limits, MOST_REACH, MOST_THROWS, MOST_TURNS, Odds,
    Policy, Question, Reach, Sampling, Simulation, Solution, Solved, Throws, Wanted, cannot_end,
    computer_move, decimal, endless_readings, grouped, percent,
};
use ludarium::rules::chance::{Audit, Effect, Fall, Stage};
use ludarium::rules::mechanism::Position;
use ludarium::rules::play::{Move, Play};
use ludarium::rules::{EventKind, Fault, Ruleset, SettingKind};
use ludarium::{analysis, rules};
use serde::Serialize;
use utoipa::ToSchema;

// ludarium::analysis
released! {
    struct Bias { lot: String, up: u32, thrown: u32, chance: Estimate, setting: String };
    impl Bias: Clone, Debug, Send, Serialize, Sync, ToSchema;
    fn Bias::new: (String, u32, u32) -> Bias;
    fn Bias::may_be_even: (&Bias) -> bool;
    struct AnswerEffect { value: String, label: String, case: String, chosen: bool, figures: Figures
        };
    impl AnswerEffect: Clone, Debug, Send, Serialize, Sync, ToSchema;
    struct Comparison { current: Figures, questions: Vec<Question>, by_up: Vec<analysis::Point> };
    impl Comparison: Clone, Debug, Send, Serialize, Sync, ToSchema;
    fn Comparison::of: (&rules::Game, Policy, &mut Limits) -> Comparison;
    struct Figures { odds: Option<Odds>, edge: Option<f64>, mean_per_throw: Option<Fraction>,
        unsolved: Option<String> };
    impl Figures: Clone, Debug, Send, Serialize, Sync, ToSchema;
    fn Figures::of: (&rules::Game, Policy, &mut Limits) -> Figures;
    fn Figures::with: (&rules::Game, Result<Odds, AnalysisError>) -> Figures;
    fn Figures::first_wins: (&Figures) -> Option<f64>;
    fn Figures::length: (&Figures) -> Option<f64>;
    fn Figures::mean_count: (&Figures) -> Option<f64>;
    struct analysis::Point { up: f64, figures: Figures };
    impl analysis::Point: Clone, Debug, Send, Serialize, Sync, ToSchema;
    struct Question { name: String, kind: SettingKind, question: String, evidence: String,
        answers: Vec<AnswerEffect>, effect: f64, effect_on: &str, sentence: String };
    impl Question: Clone, Debug, Send, Serialize, Sync, ToSchema;
    fn Question::is_reading: (&Question) -> bool;
    fn computer_move: (&Play, Option<&Solution>) -> Move;
    fn cannot_end: (&rules::Game) -> bool;
    fn endless_readings: (&Arc<Ruleset>) -> Vec<Fault>;
    enum AnalysisError { NoMechanism, TooManySides { 0: u8 }, TooLarge { 0: usize }, TooSlow {
        0: u64 }, CannotEnd, CanStick, NoneEnded, TooManyThrows { 0: u64 }, NoBest {
        0: Box<AnalysisError> } };
    impl AnalysisError: Clone, Eq, Error, Send, Sync;
    impl Fraction: Clone, Debug, Display, Eq, Send, Serialize, Sync, ToSchema;
    fn Fraction::decimal: (&Fraction) -> f64;
    fn Fraction::short: (&Fraction) -> Option<String>;
    struct Bin { first: usize, last: Option<usize>, share: f64 };
    impl Bin: Copy, Debug, PartialEq, Send, Sync;
    fn Bin::label: (&Bin) -> String;
    struct Estimate { value: f64, low: f64, high: f64 };
    impl Estimate: Copy, Debug, PartialEq, Send, Serialize, Sync, ToSchema;
    fn Estimate::proportion: (u64, u64) -> Estimate;
    fn Estimate::mean: (&[u64]) -> Option<Estimate>;
    fn Estimate::covers: (&Estimate, f64) -> bool;
    fn decimal: (f64, usize) -> String;
    fn grouped: (u64) -> String;
    fn percent: (f64, usize) -> String;
    enum Policy { Best, Random };
    impl Policy: Copy, Debug, Eq, FromStr, Hash, Send, Serialize, Sync, ToSchema;
    fn Policy::name: (Policy) -> &str;
    struct Detail { events: Vec<EventRate>, heat: Vec<u64> };
    impl Detail: Clone, Debug, Default, PartialEq, Send, Serialize, Sync, ToSchema;
    struct EventRate { event: EventKind, label: &str, rule: Option<String>,
        rule_title: Option<String>, count: u64, per_game: f64 };
    impl EventRate: Clone, Debug, PartialEq, Send, Serialize, Sync, ToSchema;
    const MOST_THROWS: u32;
    struct Sampling { games: u64, seed: u64, threads: usize, policy: Policy, detail: bool,
        most_throws: u64, limits: Limits };
    impl Sampling: Copy, Debug, Send, Sync;
    fn Sampling::new: (u64, u64) -> Sampling;
    fn Sampling::run: (&Sampling, &rules::Game) -> Result<Simulation, AnalysisError>;
    struct Simulation { games: u64, seed: u64, policy: Policy, wins: Vec<u64>, draws: u64,
        called_off: u64, unfinished: u64, throws: u64, win_rates: Vec<Estimate>,
        mean_throws: Option<Estimate>, lengths: BTreeMap<usize, u64>, detail: Option<Detail> };
    impl Simulation: Clone, Debug, PartialEq, Send, Serialize, Sync, ToSchema;
    fn Simulation::results: (&Simulation) -> Vec<(String, u64, Estimate)>;
    fn Simulation::histogram: (&Simulation, usize) -> Vec<Bin>;
    struct Lengths { chances: Vec<f64>, longer: f64 };
    impl Lengths: Clone, Debug, Send, Serialize, Sync, ToSchema;
    fn Lengths::histogram: (&Lengths, usize) -> Vec<Bin>;
    fn Lengths::within: (&Lengths, &Bin) -> Option<f64>;
    fn Lengths::quantile: (&Lengths, f64) -> Option<usize>;
    struct Limits { positions: usize, work: u64, spent: u64 };
    impl Limits: Copy, Debug, Eq, Send, Sync;
    const Limits::COMMAND: Limits;
    const Limits::REQUEST: Limits;
    struct Odds { wins: [f64; 2], draw: f64, called_off: f64, mean_throws: f64 };
    impl Odds: Copy, Debug, Default, PartialEq, Send, Serialize, Sync, ToSchema;
    fn Odds::value: (&Odds, u8) -> f64;
    fn Odds::results: (&Odds) -> Vec<(String, f64)>;
    fn Odds::edge: (&Odds) -> f64;
    impl Solution: Debug, Send, Sync;
    fn Solution::new: (&rules::Game, Policy, &mut Limits) -> Result<Solution, AnalysisError>;
    fn Solution::from_positions: (&rules::Game, &[Position], Policy, &mut Limits)
        -> Result<Solution, AnalysisError>;
    fn Solution::positions: (&Solution) -> usize;
    fn Solution::at_start: (&Solution) -> Odds;
    fn Solution::at: (&Solution, &Position) -> Option<Odds>;
    fn Solution::options: (&Solution, &Position) -> Vec<Odds>;
    fn Solution::best_options: (&Solution, &Position) -> Vec<u8>;
    fn Solution::choice: (&Solution, &Position) -> Option<u8>;
    fn Solution::report: (&Solution, &mut Limits) -> Solved;
    struct Solved { policy: Policy, odds: Odds, error_bound: f64, mean_throws_error_bound: f64,
        positions: usize, lengths: Lengths };
    impl Solved: Clone, Debug, Send, Serialize, Sync, ToSchema;
    fn Solved::mean_throws_in_full: (&Solved) -> String;
    struct CountChance { points: u16, again: bool, effect: Effect, label: String,
        probability: Fraction };
    impl CountChance: Clone, Debug, Send, Serialize, Sync, ToSchema;
    fn CountChance::all: (&rules::Game, u8) -> Vec<CountChance>;
    fn CountChance::brief: (&CountChance) -> String;
    struct FallChance { fall: Fall, description: String, stage: Stage, probability: Fraction };
    impl FallChance: Clone, Debug, Send, Serialize, Sync, ToSchema;
    fn FallChance::of: (&rules::Game, Fall) -> Option<FallChance>;
    const MOST_REACH: u16;
    const MOST_TURNS: u16;
    struct Reach { points: u16, turns: u16, in_one_turn: Fraction, within_turns: Fraction,
        by_turn: Vec<f64> };
    impl Reach: Clone, Debug, Send, Serialize, Sync, ToSchema;
    struct Throws { counts: Vec<CountChance>, mean_per_throw: Option<Fraction>,
        mean_per_turn: Option<Fraction>, reach: Option<Reach>, by_attempt: bool,
        falls: Vec<FallChance>, assumed_weights: bool, assumed_sides: bool, audit: Audit };
    impl Throws: Clone, Debug, Send, Serialize, Sync, ToSchema;
    fn Throws::turn: (&Throws) -> &str;
    fn Throws::of: (&rules::Game, Wanted) -> Throws;
    struct Wanted { reach: u16, turns: u16, side: u8 };
    impl Wanted: Copy, Debug, Default, Send, Sync;
}

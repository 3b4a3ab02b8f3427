//! `ludarium::rules`, as release 0.1.0 made it public.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::sync::Arc;

use ludarium::rules;
use ludarium::rules::chance::{
    Audit, Chance, Claim, Claims, Clause, Count, Effect, Face, Fall, FallKind, Finding, Kinds,
    Line, LotGroup, Lots, MOST_FALLS, MOST_LOTS, MOST_POINTS, Matches, Outcome, Sampler, Stage,
    Streams, Table, fresh_seed,
};
use ludarium::rules::mechanism::{
    Ending, Engine, FieldState, Goal, Guess, GuessState, MOST_SIDES, Mechanism, Next, Position,
    Race, RaceState, Tally, TallyState, Track,
};
use ludarium::rules::play::{
    Ground, MOST_MOVES, Move, MoveError, Moves, Play, Sentence, Step, side_name,
};
use ludarium::rules::{
    Amount, Answer, Basis, Board, Body, Citation, Colour, Condition, Event, EventKind, Fault,
    Faults, Figure, Hook, LARGEST_FILE, Layout, Making, RESERVED_NAMES, Range, Rule, Ruleset,
    Setting, SettingError, SettingKind, Settings, Shape, Standing, Terms, Value,
};
use num_bigint::BigUint;
use num_rational::Ratio;
use rand::rngs::Xoshiro256PlusPlus;
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

// ludarium::rules
released! {
    struct Basis { standing: Standing, citation: Option<Citation>, why: Option<String> };
    impl Basis: Clone, Debug, Default, Eq, Send, Serialize, Sync, ToSchema;
    struct Citation { evidence: String, pages: Option<String>, section: Option<String> };
    impl Citation: Clone, Debug, Default, Eq, Send, Serialize, Sync, ToSchema;
    fn Citation::place: (&Citation) -> String;
    enum Standing { Attested, Inferred, Assumed };
    impl Standing: Copy, Debug, Default, DeserializeOwned, Eq, Send, Serialize, Sync, ToSchema;
    fn Standing::name: (Standing) -> &str;
    struct Board { description: String, size: [f32; 2], draw: Figure, rest: Figure, over: Figure,
        second_turned: f32, lots_within: f32, layout: Layout, between: Figure,
        wide_gap_every: Option<u8>, marker: Figure, pieces: Vec<Figure>, tally_colour: String };
    impl Board: Clone, Debug, Default, Send, Sync;
    enum Layout { Square, Circle, Points { 0: Vec<[f32; 2]> } };
    impl Layout: Clone, Debug, Default, DeserializeOwned, Send, Sync;
    struct Event { kind: EventKind, side: u8, other: u8, amount: u16, total: u16, place: Option<u16>
        };
    impl Event: Copy, Debug, Eq, Send, Sync;
    enum EventKind { ChoseCourse, Moved, Lost, Wrapped, Round, Carried, Fell, Forfeited, SentBack,
        LandedAgain, Scored, Short, Robbed, Outright, Guessed, GuessedRight, GuessedWrong, Drove,
        Retired, Nothing, Again, Passed, Won, Drawn, CalledOff };
    impl EventKind: Copy, Debug, DeserializeOwned, Ord, Send, Serialize, Sync, ToSchema;
    const EventKind::PLACEHOLDERS: [&str; 7];
    fn EventKind::telling: (EventKind) -> _;
    enum Body { Path { 0: String }, Circle { 0: f32 }, Text { 0: String }, Group { 0: Figure } };
    impl Body: Clone, Debug, PartialEq, Send, Sync;
    struct Colour { 0: String };
    impl Colour: Clone, Debug, Eq, Send, Sync;
    const Colour::OPPONENT: &str;
    fn Colour::named: (&str) -> Option<Colour>;
    fn Colour::names: () -> _;
    type Figure = Arc<[Shape]>;
    enum Hook { Thrown, Moved { 0: Vec<[f32; 2]> } };
    impl Hook: Clone, Debug, PartialEq, Send, Sync;
    struct Shape { body: Body, at: [f32; 2], turn: f32, scale: f32, mirrored: bool,
        fill: Option<Colour>, line: Option<Colour>, width: Option<f32>, opacity: Option<f32>,
        side: Option<Colour>, opponent: Option<Colour>, when: Condition, hook: Option<Hook> };
    impl Shape: Clone, Debug, PartialEq, Send, Sync;
    fn Shape::new: (Body) -> Shape;
    fn Shape::group: (Figure) -> Shape;
    fn Shape::path: (String) -> Shape;
    fn Shape::text: (&str) -> Shape;
    fn Shape::at: (Shape, [f32; 2]) -> Shape;
    fn Shape::turned: (Shape, f32) -> Shape;
    fn Shape::scaled: (Shape, f32) -> Shape;
    fn Shape::filled: (Shape, &str) -> Shape;
    fn Shape::lined: (Shape, &str, f32) -> Shape;
    fn Shape::faded: (Shape, f32) -> Shape;
    fn Shape::hooked: (Shape, Hook) -> Shape;
    struct Fault { line: usize, message: String };
    impl Fault: Clone, Debug, Ord, Send, Serialize, Sync;
    struct Faults { 0: Vec<Fault> };
    impl Faults: Clone, Eq, Error, Send, Serialize, Sync;
    fn Faults::in_file: (&Faults, &str) -> String;
    const LARGEST_FILE: usize;
    impl rules::Game: Clone, Debug, Send, Sync;
    fn rules::Game::new: (&Arc<Ruleset>, Vec<(&str, &str)>) -> Result<rules::Game, SettingError>;
    fn rules::Game::with: (&Arc<Ruleset>, Settings) -> Result<rules::Game, SettingError>;
    fn rules::Game::varied: (&rules::Game, &str, &str) -> Result<rules::Game, SettingError>;
    fn rules::Game::ruleset: (&rules::Game) -> &Arc<Ruleset>;
    fn rules::Game::settings: (&rules::Game) -> &Settings;
    fn rules::Game::chance: (&rules::Game) -> &Chance;
    fn rules::Game::engine: (&rules::Game) -> Option<&Engine>;
    fn rules::Game::has_choices: (&rules::Game) -> bool;
    fn rules::Game::count: (&rules::Game, Fall) -> (Count, Option<usize>);
    fn rules::Game::outcome: (&rules::Game, Fall) -> Option<&Outcome>;
    fn rules::Game::describe: (&rules::Game, Fall) -> String;
    fn rules::Game::rules: (&rules::Game) -> _;
    fn rules::Game::figures_in: (&rules::Game, &Rule) -> _;
    fn rules::Game::rule_setting: (&rules::Game, &str) -> Option<&Rule>;
    fn rules::Game::rule_for: (&rules::Game, EventKind) -> Option<&Rule>;
    fn rules::Game::line_label: (&rules::Game, usize) -> String;
    fn rules::Game::count_label: (&rules::Game, Count) -> String;
    struct Making { name: String, text: String, draw: Figure, basis: Basis };
    impl Making: Clone, Debug, Send, Sync;
    struct Rule { id: String, title: String, text: String, when: Condition, basis: Basis,
        sets: toml::Table, tell: BTreeMap<EventKind, String>, line: usize };
    impl Rule: Clone, Debug, Send, Sync;
    struct Ruleset { title: String, mechanism: Option<rules::mechanism::Kind>, terms: Terms,
        settings: Vec<Setting>, lots: Lots, outcomes: Vec<Outcome>, lines: Vec<Line>,
        claims: Claims, rules: Vec<Rule>, board: Board, making: Vec<Making> };
    impl Ruleset: Clone, Debug, Send, Sync;
    fn Ruleset::variants: (&Ruleset) -> Vec<Settings>;
    fn Ruleset::parse: (&str) -> Result<Ruleset, Faults>;
    fn Ruleset::names_a_mechanism: (&str) -> bool;
    fn Ruleset::has_weights: (&Ruleset) -> bool;
    fn Ruleset::bases: (&Ruleset) -> _;
    fn Ruleset::evidence: (&Ruleset) -> Vec<&str>;
    struct Terms { throw: [String; 2], actions: [String; 2], point: [String; 2], place: String };
    impl Terms: Clone, Debug, Send, Sync;
    fn Terms::points: (&Terms, u16) -> String;
    enum Amount { Fixed { 0: Value }, Setting { 0: String } };
    impl Amount: Clone, Debug, Eq, Send, Sync;
    struct Answer { value: String, label: String, case: String };
    impl Answer: Clone, Debug, Send, Serialize, Sync, ToSchema;
    struct Condition { 0: Vec<(String, Vec<Value>)> };
    impl Condition: Clone, Debug, Default, PartialEq, Send, Sync;
    enum Range { Answers { answers: Vec<Answer> }, Numbers { min: u32, max: u32, step: u32 } };
    impl Range: Clone, Debug, Send, Serialize, Sync, ToSchema;
    struct Setting { name: String, kind: SettingKind, question: String, evidence: String,
        default: Value, range: Range };
    impl Setting: Clone, Debug, Send, Serialize, Sync, ToSchema;
    fn Setting::answers: (&Setting) -> &[Answer];
    fn Setting::is_reading: (&Setting) -> bool;
    fn Setting::is_assumption: (&Setting) -> bool;
    fn Setting::read: (&Setting, &str) -> Option<Value>;
    fn Setting::allows: (&Setting, &Value) -> bool;
    fn Setting::wanted: (&Setting) -> String;
    enum SettingKind { Reading, Agreement, Assumption };
    impl SettingKind: Copy, Debug, Default, DeserializeOwned, Eq, Send, Serialize, Sync, ToSchema;
    enum Value { Word { 0: String }, Number { 0: u32 }, List { 0: Vec<u32> } };
    impl Value: Clone, Debug, DeserializeOwned, Display, Eq, Hash, Send, Serialize, Sync, ToSchema;
}

released! {
    const RESERVED_NAMES: [&str; 22];
    struct SettingError { 0: String };
    impl SettingError: Clone, Eq, Error, Send, Sync;
    impl Settings: Clone, Debug, Eq, Hash, Send, Sync;
    fn Settings::defaults: (&Ruleset) -> Settings;
    fn Settings::parse: (&Ruleset, Vec<(&str, &str)>) -> Result<Settings, SettingError>;
    fn Settings::set: (&mut Settings, &Ruleset, &str, &str) -> Result<(), SettingError>;
    fn Settings::get: (&Settings, &str) -> Option<&Value>;
    fn Settings::holds: (&Settings, &Condition) -> bool;
    fn Settings::numbers: (&Settings, &Amount) -> &[u32];
    fn Settings::fill: (&Settings, &str) -> String;
    fn Settings::up: (&Settings, usize) -> Ratio<u32>;
    fn Settings::up_text: (&Settings) -> String;
    fn Settings::weight: (&Settings, &str, Option<u8>) -> Option<u32>;
    fn Settings::pairs: (&Settings, &Ruleset) -> Vec<(String, String)>;
    fn Settings::changed: (&Settings, &Ruleset) -> Vec<(String, String)>;
}

// ludarium::rules::chance
released! {
    struct Audit { falls: u32, unlisted: Vec<Finding>, overlaps: Vec<Finding> };
    impl Audit: Clone, Debug, Default, Send, Serialize, Sync, ToSchema;
    fn Audit::of: (&rules::Game) -> Audit;
    fn Audit::unlisted_falls: (&Audit) -> u32;
    fn Audit::overlapping_falls: (&Audit) -> u32;
    struct FallKind { description: String, example: Fall, falls: u32 };
    impl FallKind: Clone, Debug, Send, Serialize, Sync, ToSchema;
    fn FallKind::all: (&rules::Game) -> Vec<FallKind>;
    struct Finding { falls: u32, claimed_by: Vec<String>, lines_agree: bool,
        counted_by: Option<String>, count: Option<String>, kinds: Vec<FallKind>, kind_count: usize,
        lines: Vec<usize>, deciding: Option<usize> };
    impl Finding: Clone, Debug, Send, Serialize, Sync, ToSchema;
    struct Kinds { each: Vec<(Fall, u32)>, of_fall: Vec<u32> };
    impl Kinds: Clone, Debug, Send, Sync;
    fn Kinds::of: (&Lots) -> Kinds;
    struct Claim { lines: Vec<usize>, example: Fall };
    impl Claim: Clone, Debug, Send, Sync;
    fn Claim::listed: (&Claim, &[Line]) -> _;
    fn Claim::decide: (&Claim, &[Line], &Settings) -> Option<usize>;
    fields Claims { distinct: Vec<Claim> };
    impl Claims: Clone, Debug, Default, Send, Sync;
    fn Claims::new: (&Lots, usize, &[Line]) -> Claims;
    fn Claims::number: (&Claims, Fall) -> Option<usize>;
    fn Claims::falls: (&Claims) -> u32;
    struct Clause { showing: Vec<(usize, usize)>, numbers: Vec<usize> };
    impl Clause: Clone, Debug, PartialEq, Send, Sync;
    struct Count { points: u16, again: bool, effect: Effect, by: u8 };
    impl Count: Copy, Debug, Default, Hash, Ord, Send, Sync;
    enum Effect { None, Game, ToOpponent, CallOff, ThrowerAttempts, OpponentAttempts, BothAttempt,
        Retire };
    impl Effect: Copy, Debug, Default, DeserializeOwned, Hash, Ord, Send, Serialize, Sync, ToSchema;
    fn Effect::leads_to_attempt: (Effect) -> bool;
    struct Line { text: String, ruling: bool, matches: Matches, when: Condition, count: Count,
        sum: bool, tell: Option<String>, basis: Basis, line: usize };
    impl Line: Clone, Debug, Send, Sync;
    enum Matches { Patterns { 0: Vec<Vec<Clause>> }, Unlisted, Outcome { 0: usize } };
    impl Matches: Clone, Debug, PartialEq, Send, Sync;
    struct Face { name: String, label: String, draw: Figure, per_thousand: Option<Amount>,
        value: Option<Amount> };
    impl Face: Clone, Debug, Send, Sync;
    struct Fall { 0: u32 };
    impl Fall: Copy, Debug, Default, Eq, Hash, Send, Serialize, Sync, ToSchema;
    struct LotGroup { name: String, label: String, count: usize, long: bool, faces: Vec<Face> };
    impl LotGroup: Clone, Debug, Send, Sync;
    struct Lots { groups: Vec<LotGroup> };
    impl Lots: Clone, Debug, Default, Send, Sync;
    fn Lots::each: (&Lots) -> _;
    fn Lots::len: (&Lots) -> usize;
    fn Lots::is_empty: (&Lots) -> bool;
    fn Lots::have_rare_sides: (&Lots) -> bool;
    fn Lots::labels: (&Lots) -> Vec<String>;
    fn Lots::falls: (&Lots) -> u32;
    fn Lots::faces: (&Lots, Fall) -> _;
    fn Lots::fall: (&Lots, Vec<usize>) -> Fall;
    fn Lots::kind: (&Lots, Fall) -> Fall;
    fn Lots::describe: (&Lots, Fall) -> String;
    const MOST_FALLS: u32;
    const MOST_LOTS: usize;
    struct Outcome { name: String, stage: Stage, weight: u32, when: Condition, draw: Figure };
    impl Outcome: Clone, Debug, Send, Sync;
    enum Stage { Opening, Attempt };
    impl Stage: Copy, Debug, Default, DeserializeOwned, Eq, Hash, Send, Serialize, Sync, ToSchema;
    impl Sampler: Clone, Debug, Send, Sync;
    fn Sampler::new: (&Table) -> Sampler;
    fn Sampler::draw: (&Sampler, &mut Xoshiro256PlusPlus) -> usize;
    impl Streams: Copy, Debug, Send, Sync;
    fn Streams::new: (u64) -> Streams;
    fn Streams::stream: (Streams, u64) -> Xoshiro256PlusPlus;
    fn Streams::below: (&mut Xoshiro256PlusPlus, u64) -> u64;
    fn fresh_seed: () -> u64;
    impl Chance: Clone, Debug, Send, Sync;
    fn Chance::values: (&Chance) -> &[Vec<u32>];
    fn Chance::tables: (&Chance) -> &[Table];
    fn Chance::table_number: (&Chance, Stage, u8) -> usize;
    fn Chance::table: (&Chance, Stage, u8) -> &Table;
    fn Chance::last_stage: (&Chance) -> Stage;
    const MOST_POINTS: u32;
    fields Table { counts: Vec<(Count, BigUint)>, total: BigUint };
    impl Table: Clone, Debug, Send, Sync;
    fn Table::probabilities: (&Table) -> Vec<f64>;
    fn Table::outcomes: (&Table) -> Vec<(Fall, u64)>;
    fn Table::weight: (&Table, Fall) -> Option<BigUint>;
    fn Table::throw: (&Table, &mut Xoshiro256PlusPlus) -> Fall;
}

// ludarium::rules::mechanism
released! {
    enum Engine { Race { 0: Race }, Tally { 0: Tally }, Guess { 0: Guess }, Field {
        0: rules::mechanism::Field } };
    impl Engine: Clone, Debug, Mechanism, Send, Sync;
    enum Position { Race { 0: RaceState }, Tally { 0: TallyState }, Guess { 0: GuessState }, Field {
        0: FieldState } };
    impl Position: Copy, Debug, Eq, From<FieldState>, From<GuessState>, From<RaceState>,
        From<TallyState>, Hash, Send, Sync;
    struct rules::mechanism::Field { length: u16, goal_width: u16, team: u16, stretch: u16,
        reach: i16 };
    impl rules::mechanism::Field: Clone, Debug, Mechanism, Send, Sync;
    fn rules::mechanism::Field::yards_to_go: (&rules::mechanism::Field, i16, u8) -> u16;
    fields FieldState { ball: i16, team: u16 };
    impl FieldState: Copy, Debug, Eq, Hash, Send, Sync;
    fields Guess { sticks: u16, target: u8 };
    impl Guess: Clone, Debug, Mechanism, Send, Sync;
    fn Guess::odd_heap: (Count) -> u8;
    impl GuessState: Copy, Debug, Eq, Hash, Send, Sync;
    fn GuessState::counts: (&GuessState, u8) -> [u8; 2];
    fields Race { track: Track, rounds: u8 };
    impl Race: Clone, Debug, Mechanism, Send, Sync;
    impl RaceState: Copy, Debug, Eq, Hash, Send, Sync;
    fn RaceState::step: (&RaceState, u8) -> u8;
    fn RaceState::course: (&RaceState, u8) -> Option<u8>;
    fn RaceState::rounds: (&RaceState, u8) -> u8;
    enum Goal { Target { 0: u16 }, Pile { 0: u16 }, WholePile { 0: u16 }, Turns { 0: u16 } };
    impl Goal: Copy, Debug, Eq, Send, Sync;
    fields Tally { goal: Goal, first_from_hand: bool };
    impl Tally: Clone, Debug, Mechanism, Send, Sync;
    impl TallyState: Copy, Debug, Eq, Hash, Send, Sync;
    fn TallyState::score: (&TallyState, u8) -> u16;
    fn TallyState::left: (&TallyState) -> u16;
    fields Track { places: u8, start: u8, goal: u8 };
    impl Track: Clone, Debug, Send, Sync;
    fn Track::courses: (&Track) -> u8;
    fn Track::gate: (&Track, u8) -> u8;
    fn Track::course_name: (&Track, u8) -> String;
    fn Track::place: (&Track, u8, u8) -> Option<u8>;
    const MOST_SIDES: usize;
    enum rules::mechanism::Kind { Race, Tally, Guess, Field };
    impl rules::mechanism::Kind: Copy, Debug, DeserializeOwned, Eq, Send, Serialize, Sync;
    fn rules::mechanism::Kind::takes: (rules::mechanism::Kind, Effect) -> bool;
    enum Next { Throw { side: u8, stage: Stage }, Choose { side: u8, options: u8 }, Over { 0: Ending
        } };
    impl Next: Copy, Debug, Eq, Send, Sync;
    enum Ending { Won { 0: u8 }, Drawn, CalledOff };
    impl Ending: Copy, Debug, Eq, Hash, Send, Serialize, Sync;
}

// ludarium::rules::play
released! {
    const MOST_MOVES: usize;
    enum Move { Throw, Enter { 0: Fall }, Choose { 0: u8 } };
    impl Move: Copy, Debug, Display, Eq, Send, Sync;
    enum MoveError { Unreadable { 0: String }, Illegal { number: usize, cause: &str }, TooMany };
    impl MoveError: Clone, Eq, Error, Send, Sync;
    struct Moves { 0: Vec<Move> };
    impl Moves: Clone, Debug, Default, Display, Eq, FromStr, Send, Sync;
    struct Ground { anchor: String, title: &str, basis: &Basis };
    impl Ground: Clone, Debug, Send, Sync;
    fn Ground::rule: (&Rule) -> Ground;
    fn Ground::line: (&rules::Game, usize) -> Ground;
    struct Sentence { text: String, ground: Option<Ground> };
    impl Sentence: Clone, Debug, Send, Sync;
    fn side_name: (u8) -> &str;
    impl Play: Clone, Debug, Send, Sync;
    fn Play::player_name: (&Play, u8) -> String;
    fn Play::tell: (&Play, &Step) -> Vec<Sentence>;
    fn Play::new: (&rules::Game, u64) -> Option<Play>;
    fn Play::game: (&Play) -> &rules::Game;
    fn Play::engine: (&Play) -> &Engine;
    fn Play::seed: (&Play) -> u64;
    fn Play::steps: (&Play) -> &[Step];
    fn Play::moves: (&Play) -> Moves;
    fn Play::position_at: (&Play, usize) -> Position;
    fn Play::position: (&Play) -> Position;
    fn Play::next: (&Play) -> Next;
    fn Play::ending: (&Play) -> Option<Ending>;
    fn Play::player: (&Play) -> Option<u8>;
    fn Play::seeded_fall: (&Play, usize, Stage, u8) -> Fall;
    fn Play::apply: (&mut Play, Move) -> Result<(), MoveError>;
    fn Play::apply_all: (&mut Play, &[Move]) -> Result<(), MoveError>;
    struct Step { made: Move, side: u8, player: u8, action: rules::play::Action, events: Vec<Event>,
        before: Position, after: Position };
    impl Step: Clone, Debug, Send, Sync;
    fn Step::fall: (&Step) -> Option<Fall>;
    enum rules::play::Action { Threw { fall: Fall, stage: Stage, first: bool }, Chose { 0: u8 } };
    impl rules::play::Action: Copy, Debug, Eq, Send, Sync;
}

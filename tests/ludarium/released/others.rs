//! The smaller modules, as release 0.1.0 made them public.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::net::TcpListener;
use std::path::Path;
use std::process::ExitCode;
use std::str::FromStr;
use std::sync::Arc;

use actix_web::dev::Server;
use askama::Template;
use clap::Parser;
use ludarium::accounts::{
    AccountError, CuratorName, SIGN_IN_SECONDS, checksum, hash_password, new_secret,
    password_matches,
};
use ludarium::catalogue::{Evidence, Facet, Filter, Problem, Revised, RulesetFile, Source};
use ludarium::cli::{Arguments, main};
use ludarium::collection::{Collection, open_archive};
use ludarium::draft::form::{Form, Input, rows_by_line};
use ludarium::draft::publish::{DRAFT, Destination, PublishError, objections, publish};
use ludarium::draft::{Draft, LONGEST_PACKED, MECHANISMS, PackError, Review, pack, unpack};
use ludarium::drawing::{Picture, board, face, fall, heat, outcome, scene, side_colour, tallies};
use ludarium::exchange::export::{ExportError, Pieces, export};
use ludarium::exchange::import::{
    Counts, FileReport, ImportError, Listed, Report, Revision, import, mint,
};
use ludarium::formats::import::{Batch, ReadError};
use ludarium::reconstruction::{NoRuleset, Reconstruction, Stamped, ensure_play, find_ruleset};
use ludarium::rules::chance::{Audit, Fall, Finding, LotGroup};
use ludarium::rules::play::Play;
use ludarium::rules::{Fault, Ruleset, Shape};
use ludarium::store::{Change, Logged, OpenError, Store, StoreError};
use ludarium::web::{Site, paths, serve, stop_signal};
use ludarium::{catalogue, draft, exchange, formats, rules};
use serde::Serialize;
use serde::de::DeserializeOwned;

// ludarium::accounts
released! {
    const SIGN_IN_SECONDS: i64;
    enum AccountError { Name, Password, Hash { 0: _ } };
    impl AccountError: Error, Send, Sync;
    impl CuratorName: Clone, Debug, Eq, FromStr, Send, Sync;
    fn CuratorName::as_str: (&CuratorName) -> &str;
    fn hash_password: (&str) -> Result<String, AccountError>;
    fn password_matches: (&str, Option<&str>) -> bool;
    fn new_secret: () -> String;
    fn checksum: (&[u8]) -> String;
}

// ludarium::cli
released! {
    impl Arguments: Debug, Parser, Send, Sync;
    async fn main: () -> ExitCode;
}

// ludarium::collection
released! {
    struct Collection { sources: Vec<Source>, games: Vec<catalogue::Game>, evidence: Vec<Evidence>,
        rulesets: Vec<RulesetFile> };
    impl Collection: Clone, Debug, Default, DeserializeOwned, Send, Sync;
    fn Collection::built_in: () -> Collection;
    async fn Collection::load: (&Collection, &Store) -> Result<(), StoreError>;
    async fn open_archive: (&Path) -> Result<Store, OpenError>;
}

// ludarium::draft
released! {
    enum draft::Action { Add { 0: &str }, Remove { 0: &str, 1: usize }, List, Rule };
    impl draft::Action: Copy, Debug, Eq, Send, Sync;
    fn draft::Action::named: (&str) -> Option<draft::Action>;
    const MECHANISMS: [(&str, &str); 5];
    const LONGEST_PACKED: usize;
    enum PackError { Damaged, TooLarge };
    impl PackError: Eq, Error, Send, Sync;
    fn pack: (&str) -> String;
    fn unpack: (&str) -> Result<String, PackError>;
    struct Review { faults: Vec<Fault>, sound: Option<rules::Game>, audited: Option<(Audit,
        rules::Game)> };
    impl Review: Debug, Default, Send, Sync;
    fn Review::of: (&str) -> Review;
    fn Review::counted: (&Review, &Finding) -> Option<&str>;
    impl Draft: Clone, Debug, Default, Display, FromStr, Send, Sync;
    fn Draft::apply: (&mut Draft, &BTreeMap<String, String>, Option<draft::Action>) -> ();
    fn Draft::plain: (&str) -> Draft;
    fn Draft::made_for: (Draft, &str, Option<&str>) -> Draft;
    fn Draft::borrowed_from: (Draft, &str) -> Draft;
}

// ludarium::draft::form
released! {
    enum Input { Words, Sentences, Number, Flag, Fall, Choice { 0: Vec<(String, String)> } };
    impl Input: Clone, Debug, Eq, Send, Sync;
    struct draft::form::Field { name: String, label: String, input: Input, value: String };
    impl draft::form::Field: Clone, Debug, Send, Sync;
    fn draft::form::Field::is_misread: (&draft::form::Field) -> bool;
    struct draft::form::Row { name: String, fields: Vec<draft::form::Field>,
        ground: Vec<draft::form::Field>, terms: Vec<(&str, String)> };
    impl draft::form::Row: Debug, Send, Sync;
    fn draft::form::Row::standing: (&draft::form::Row) -> &str;
    struct Form { head: Vec<draft::form::Field>, questions: Vec<Vec<draft::form::Field>>,
        lots: Vec<draft::form::Row>, counts: Vec<draft::form::Row>, outcomes: Vec<draft::form::Row>,
        rulings: Vec<draft::form::Row>, rules: Vec<draft::form::Row> };
    impl Form: Debug, Send, Sync;
    fn Form::of: (&Draft) -> Form;
    fn Form::lists: (&Form) -> Vec<(&str, &str, &str, &[draft::form::Row])>;
    fn rows_by_line: (&str) -> Vec<(usize, Option<String>)>;
}

// ludarium::draft::publish
released! {
    const DRAFT: &str;
    enum PublishError { Refused { 0: String }, Unseen { 0: Box<Logged> }, Store { 0: StoreError } };
    impl PublishError: Error, From<StoreError>, Send, Sync;
    struct Destination { game: &str, name: &str, first: bool, replaces: Option<u32> };
    impl Destination: Debug, Send, Sync;
    async fn objections: (&Store, &catalogue::Game, &Ruleset) -> Result<Vec<String>, StoreError>;
    async fn publish: (&Store, Change, &Destination, &str, &Ruleset) -> Result<u32, PublishError>;
}

// ludarium::drawing
released! {
    fn face: (&rules::Game, &LotGroup, usize) -> Picture;
    fn fall: (&rules::Game, Fall) -> Picture;
    impl Picture: Clone, Debug, Display, Send, Sync, Template;
    fn Picture::new: (&rules::Game, &str, [f32; 2], Vec<Shape>) -> Picture;
    fn Picture::described: (Picture, String) -> Picture;
    fn side_colour: (u8) -> &str;
    fn board: (&rules::Game) -> Picture;
    fn heat: (&rules::Game, &[u64]) -> Option<Picture>;
    fn outcome: (&rules::Game, Fall, u8) -> Option<Picture>;
    fn scene: (&Play, usize) -> Picture;
    fn tallies: (&rules::Game, u16, u16) -> Picture;
}

// ludarium::exchange::export
released! {
    enum ExportError { Store { 0: StoreError }, Json { 0: serde_json::Error }, Write {
        0: std::io::Error } };
    impl ExportError: Error, From<StoreError>, From<serde_json::Error>, From<std::io::Error>, Send,
        Sync;
    type Pieces = tokio::sync::mpsc::Receiver<Result<Vec<u8>, ExportError>>;
    fn export: (Store, catalogue::Kind, Filter, formats::export::Format) -> Pieces;
}

// ludarium::exchange::import
released! {
    fn mint: (&str, &str) -> String;
    struct Counts { added: u64, changed: u64, unchanged: u64 };
    impl Counts: Copy, Debug, Default, Eq, Send, Serialize, Sync;
    struct FileReport { name: String, format: formats::import::Format, remarks: Vec<String> };
    impl FileReport: Debug, Send, Serialize, Sync;
    struct Listed { file: String, id: Option<String>, problem: Problem };
    impl Listed: Debug, Send, Serialize, Sync;
    struct Report { dry_run: bool, evidence: Counts, games: Counts, sources: Counts,
        rulesets: Counts, changed: Vec<Revision>, files: Vec<FileReport>, problems: Vec<Listed> };
    impl Report: Debug, Default, Send, Serialize, Sync;
    struct Revision { kind: catalogue::Kind, id: String, fields: Vec<String> };
    impl Revision: Debug, Send, Serialize, Sync;
    struct exchange::import::File { name: String, format: formats::import::Format, batch: Batch };
    impl exchange::import::File: Debug, Send, Sync;
    enum ImportError { File { file: String, cause: ReadError }, Store { 0: StoreError } };
    impl ImportError: Error, From<StoreError>, Send, Sync;
    async fn import: (&Store, Vec<exchange::import::File>, &str, bool, &(dyn Fn() + Sync))
        -> Result<Report,
        ImportError>;
}

// ludarium::reconstruction
released! {
    struct Reconstruction { slug: Option<String>, ruleset: String, revision: Option<u32>,
        game: Arc<rules::Game> };
    impl Reconstruction: Clone, Debug, Send, Sync;
    fn Reconstruction::is_draft: (&Reconstruction) -> bool;
    fn Reconstruction::stamp::<u8>: (&Reconstruction, u8) -> Stamped<u8>;
    fn Reconstruction::version: (&Reconstruction) -> String;
    struct Stamped<u8> { game: Option<&str>, ruleset: &str, revision: Option<u32>, draft: bool,
        settings: serde_json::Map<String, serde_json::Value>, result: u8 };
    impl Stamped<u8>: Debug, Send, Serialize, Sync;
    enum NoRuleset { None { 0: String }, Named { wanted: String, has: Vec<String> }, Revision {
        0: String, 1: u32 }, PlayOff { 0: String }, Store { 0: StoreError } };
    impl NoRuleset: Error, From<StoreError>, Send, Sync;
    fn ensure_play: (&catalogue::Game) -> Result<(), NoRuleset>;
    async fn find_ruleset: (&Store, &catalogue::Game, Option<&str>, Option<u32>)
        -> Result<Revised<RulesetFile>, NoRuleset>;
}

// ludarium::web
released! {
    fn paths: () -> Vec<String>;
    fn serve: (TcpListener, Store, Option<Site>, Option<String>, std::future::Ready<()>)
        -> std::io::Result<Server>;
    fn stop_signal: () -> std::io::Result<_>;
    fields Site { base: String, curator: Option<_> };
    impl Site: Clone, Debug, Eq, FromStr, Send, Sync;
    fn Site::host: (&Site) -> &str;
    fn Site::absolute: (&Site, &str) -> String;
    fn Site::record: (&Site, catalogue::Kind, &str) -> String;
    fn Site::revision: (&Site, catalogue::Kind, &str, u32) -> String;
    fn Site::history: (&Site, catalogue::Kind, &str) -> String;
    fn Site::edit: (&Site, catalogue::Kind, &str) -> String;
    fn Site::add_evidence: (&Site, catalogue::Kind, &str) -> String;
    fn Site::game: (&Site, &str) -> String;
    fn Site::evidence: (&Site, &str) -> String;
    fn Site::source: (&Site, &str) -> String;
    fn Site::list_by: (&Site, catalogue::Kind, Facet, &str) -> String;
    fn Site::api: (&Site, &str) -> String;
}

//! `ludarium::formats`, as release 0.1.0 made it public.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use ludarium::catalogue::{Author, Evidence, Problem, Revised, RulesetFile, Source, SourceType};
use ludarium::formats::citation::{
    ARCHIVE, Bibliography, Formatted, Issued, Pages, Style, Work, evidence_title,
};
use ludarium::formats::export::csv::{guarded, header, row, unguarded};
use ludarium::formats::export::geojson::{CLOSING, OPENING, feature};
use ludarium::formats::export::json::Array;
use ludarium::formats::import::limits::{
    BRACES, COLUMNS, DUMP, DUMP_VALUE, FILE, ID, Limit, PIECES, RECORDS, WORKBOOK, check_id,
    check_values,
};
use ludarium::formats::import::{Batch, DLP, Document, ReadError, Supplied, read, year_in};
use ludarium::formats::row::{Column, Titles, capitalised, one_line, reference, tidy};
use ludarium::formats::scan::{LARGEST_MIB, PDF, Scan, ScanError, extension};
use ludarium::{catalogue, formats};
use serde::Serialize;

// ludarium::formats::citation
released! {
    impl Bibliography: Debug, Send, Sync;
    fn Bibliography::new: (formats::citation::Format) -> Bibliography;
    fn Bibliography::entry: (&mut Bibliography, &Work) -> String;
    fn Bibliography::end: (&Bibliography) -> &str;
    enum formats::citation::Format { Bibtex, Ris, CslJson };
    impl formats::citation::Format: Copy, Debug, Eq, Send, Sync;
    const formats::citation::Format::ALL: [formats::citation::Format; 3];
    fn formats::citation::Format::name: (formats::citation::Format) -> &str;
    fn formats::citation::Format::label: (formats::citation::Format) -> &str;
    fn formats::citation::Format::extension: (formats::citation::Format) -> &str;
    fn formats::citation::Format::media_type: (formats::citation::Format) -> &str;
    fn formats::citation::Format::file: (formats::citation::Format, &Work) -> String;
    impl Pages: Clone, Debug, Eq, Hash, Send, Sync;
    fn Pages::ends: (&Pages) -> (String, Option<String>);
    fn Pages::joined_by: (&Pages, &str) -> String;
    struct Formatted { runs: Vec<_> };
    impl Formatted: Clone, Debug, Default, Display, Eq, Send, Sync;
    enum Style { Chicago, Apa, Mla, Harvard };
    impl Style: Copy, Debug, Eq, Hash, Send, Sync;
    const Style::ALL: [Style; 4];
    fn Style::name: (Style) -> &str;
    fn Style::label: (Style) -> &str;
    fn Style::reference: (Style, &Work) -> Formatted;
    const ARCHIVE: &str;
    struct Issued { year: i32, day: Option<(u8, u8)> };
    impl Issued: Copy, Debug, Display, Eq, Hash, Send, Sync;
    struct Work { key: String, r#type: Option<SourceType>, authors: Vec<Author>, title: String,
        editors: Vec<Author>, // Added since 0.1.0.
        as_typed: bool, container: Option<String>, series: Option<String>, volume: Option<String>,
        issue: Option<String>, pages: Option<Pages>, publisher: Option<String>,
        place: Option<String>, issued: Option<Issued>, url: Option<String>, note: Option<String> };
    impl Work: Clone, Debug, Default, Eq, Hash, Send, Sync;
    const Work::AS_TYPED: &str;
    fn Work::web: (&str, &str, Option<&str>, &str) -> Work;
    fn Work::game: (&Revised<catalogue::Game>, &str) -> Work;
    fn Work::evidence: (&Revised<Evidence>, &[&str], &str) -> Work;
    fn Work::source: (&Source) -> Work;
    fn evidence_title: (&[&str]) -> String;
}

// ludarium::formats::export
released! {
    enum formats::export::Format { Json, Csv, GeoJson, Bibliography { 0: formats::citation::Format }
        };
    impl formats::export::Format: Copy, Debug, Eq, FromStr, Send, Sync;
    const formats::export::Format::RECORDS: [formats::export::Format; 3];
    const formats::export::Format::ALL: [formats::export::Format; 6];
    fn formats::export::Format::name: (formats::export::Format) -> &str;
    fn formats::export::Format::label: (formats::export::Format) -> &str;
    fn formats::export::Format::media_type: (formats::export::Format) -> &str;
    fn formats::export::Format::extension: (formats::export::Format) -> &str;
}

// ludarium::formats::export::csv
released! {
    fn header: (&mut Vec<u8>, &BTreeSet<String>) -> std::io::Result<()>;
    fn row: (&mut Vec<u8>, &formats::row::Row, &BTreeSet<String>) -> std::io::Result<()>;
    fn guarded: (&str) -> Cow<str>;
    fn unguarded: (&str) -> &str;
}

// ludarium::formats::export::geojson
released! {
    const OPENING: &str;
    const CLOSING: &str;
    fn feature: (&Evidence, &Titles) -> serde_json::Value;
}

// ludarium::formats::export::json
released! {
    impl Array: Debug, Default, Send, Sync;
    fn Array::push: (&mut Array, &mut Vec<u8>, &u8) -> serde_json::Result<()>;
}

// ludarium::formats::import
released! {
    struct Document { games: Vec<Supplied<catalogue::Game>>, evidence: Vec<Supplied<Evidence>>,
        sources: Vec<Supplied<Source>>, rulesets: Vec<RulesetFile> };
    impl Document: Debug, Default, Send, Sync;
    fn Document::from_json: (&str) -> Result<Document, ReadError>;
    fn Document::from_toml: (&str) -> Result<Document, ReadError>;
    fn Document::size: (&Document) -> usize;
    fields Supplied<u8> { record: u8 };
    impl Supplied<u8>: Debug, Send, Sync;
    fn Supplied::<u8>::over: (&Supplied<u8>, &u8) -> Result<u8, serde_json::Error>;
    struct ReadError { line: Option<u64>, cause: String };
    impl ReadError: Clone, Eq, Error, From<std::io::Error>, Send, Sync;
    fn ReadError::new: (&str) -> ReadError;
    fn ReadError::on_line: (u64, &str) -> ReadError;
    const DLP: &str;
    enum formats::import::Format { DlpDump, PortalText, Table, Xlsx, Json, Toml, Bibtex,
        Ods, Ris, CslJson, SourceText }; // These were added since 0.1.0.
    impl formats::import::Format: Copy, Debug, Eq, Send, Serialize, Sync;
    fn formats::import::Format::label: (formats::import::Format) -> &str;
    struct Batch { document: Document, games: Vec<catalogue::Game>, sources: Vec<Source>,
        rows: Vec<formats::row::Row>, problems: Vec<Problem>, remarks: Vec<String> };
    impl Batch: Debug, Default, Send, Sync;
    fn Batch::size: (&Batch) -> usize;
    fn read: (std::io::Cursor<Vec<u8>>) -> Result<(formats::import::Format, Batch), ReadError>;
    fn year_in: (&str) -> Option<i32>;
}

// ludarium::formats::import::limits
released! {
    fields Limit { most: u64 };
    impl Limit: Copy, Debug, Send, Sync;
    fn Limit::check: (Limit, usize) -> Result<(), ReadError>;
    fn Limit::check_on: (Limit, u64, usize) -> Result<(), ReadError>;
    const FILE: Limit;
    const DUMP: Limit;
    const DUMP_VALUE: Limit;
    const WORKBOOK: Limit;
    const RECORDS: Limit;
    const COLUMNS: Limit;
    const ID: Limit;
    const BRACES: Limit;
    const PIECES: Limit;
    fn check_values: (&formats::row::Row) -> Result<(), ReadError>;
    fn check_id: (&str) -> Result<(), ReadError>;
}

// ludarium::formats::row
released! {
    enum Column { Id, Game, Type, People, Place, Location, Latitude, Longitude, Precision, Date,
        Edtf, Confidence, ConfidenceBy, ConfidenceReason, Uncertainty, Source, Pages, Rules,
        Content, RecordedBy, Ages, Genders, Status, Spaces, Credit };
    impl Column: Copy, Debug, Ord, Send, Sync;
    fn Column::all: () -> _;
    fn Column::name: (Column) -> &str;
    fn Column::headed: (&str) -> Option<Column>;
    struct Titles { games: rustc_hash::FxHashMap<String, String>,
        sources: rustc_hash::FxHashMap<String, String> };
    impl Titles: Debug, Default, Send, Sync;
    fn Titles::games_of: (&Titles, &Evidence) -> _;
    fn Titles::sources_of: (&Titles, &Evidence) -> _;
    fn reference: (&Source) -> String;
    fields formats::row::Row { number: u64, extra: BTreeMap<String, String>, problems: Vec<Problem>
        };
    impl formats::row::Row: Clone, Debug, Default, PartialEq, Send, Sync;
    fn formats::row::Row::differs: (&formats::row::Row, &formats::row::Row, &[Column]) -> bool;
    fn formats::row::Row::apply: (&formats::row::Row, &formats::row::Row, &mut Evidence) -> ();
    fn formats::row::Row::of: (&Evidence, &Titles) -> formats::row::Row;
    fn formats::row::Row::new: (u64) -> formats::row::Row;
    fn formats::row::Row::get: (&formats::row::Row, Column) -> Option<&str>;
    fn formats::row::Row::cells: (&formats::row::Row) -> _;
    fn formats::row::Row::set: (&mut formats::row::Row, Column, &str) -> ();
    fn formats::row::Row::set_each: (&mut formats::row::Row, Column, Vec<&str>) -> ();
    fn formats::row::Row::set_extra: (&mut formats::row::Row, &str, &str) -> ();
    fn formats::row::Row::places: (&formats::row::Row, Column) -> Vec<String>;
    fn formats::row::Row::values: (&formats::row::Row, Column) -> Vec<String>;
    fn formats::row::Row::doubt: (&mut formats::row::Row, Column, &str) -> ();
    fn formats::row::Row::problem: (&formats::row::Row, Column, &str, &str) -> Problem;
    fn tidy: (&str) -> String;
    fn one_line: (&str) -> String;
    fn capitalised: (&str) -> String;
}

// ludarium::formats::scan
released! {
    const LARGEST_MIB: u64;
    const PDF: &str;
    struct Scan { media_type: &str, thumbnail: Option<Vec<u8>> };
    impl Scan: Debug, Send, Sync;
    fn Scan::read: (&[u8]) -> Result<Scan, ScanError>;
    enum ScanError { Type, TooLarge, Damaged { 0: _ } };
    impl ScanError: Error, Send, Sync;
    fn extension: (&str) -> &str;
}

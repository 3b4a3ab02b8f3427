//! Our own JSON of every revision, which `export --history` writes.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use edtf_core::Edtf;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::error::{json_cause, json_fault};
use super::{ReadError, limits};
use crate::accounts::checksum;
use crate::catalogue::history::{Release, WholeRevision, normalised};
use crate::catalogue::{Axis, Check, Evidence, Identity, Kind, RulesetFile, from_json_value};
use crate::formats::scan::Scan;
use crate::rules::Ruleset;

/// The value of the key `history`. It rises only if an earlier release would misread the file.
pub(crate) const HISTORY_VERSION: u32 = 1;

/// Far more than any record has had, and far from the end of the type.
const MOST_REVISIONS: u32 = 1_000_000_000;

/// An archive's revisions, in the order in which it made them.
#[derive(Debug, Deserialize)]
pub(crate) struct History {
    #[serde(rename = "history")]
    _version: IgnoredAny,
    /// Whether it has what only curators see.
    pub restricted: bool,
    #[serde(deserialize_with = "checked")]
    pub revisions: Vec<WholeRevision>,
    /// How many of the revisions it takes to have every import and edit from before an upgrade
    /// changed how files are read.
    #[serde(default)]
    pub before_reader_upgrade: usize,
    #[serde(default)]
    pub identity: Identity,
    #[serde(default)]
    pub checks: Vec<Check>,
    #[serde(default)]
    pub files: Vec<AttachedFile>,
    #[serde(default)]
    pub releases: Vec<Release>,
    /// How imports keep a column from the public, by its heading.
    #[serde(default)]
    pub withheld_columns: BTreeMap<String, Withholding>,
    /// What a later release has added.
    #[serde(flatten)]
    pub unknown: BTreeMap<String, IgnoredAny>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Withholding {
    Private,
    Skip,
}

/// A scan or photograph, examined as an upload is.
#[derive(Debug, Deserialize)]
#[serde(try_from = "EncodedFile")]
pub(crate) struct AttachedFile {
    pub checksum: String,
    pub scan: Scan,
    pub content: Vec<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EncodedFile {
    checksum: String,
    content: String,
}

impl TryFrom<EncodedFile> for AttachedFile {
    type Error = String;

    fn try_from(given: EncodedFile) -> Result<Self, String> {
        let name = format!("the attached file {:.64}", given.checksum);
        let content = STANDARD.decode(given.content).ok();
        let content = content.filter(|content| checksum(content) == given.checksum);
        let content =
            content.ok_or_else(|| format!("{name} is damaged; export the history again"))?;
        let scan = Scan::read(&content).map_err(|cause| format!("{name}: {cause}"))?;
        Ok(Self { checksum: given.checksum, scan, content })
    }
}

#[derive(Deserialize)]
struct Heading {
    history: Option<Value>,
}

impl History {
    /// Whether some text begins as an exported history does.
    pub(super) fn begins(text: &str) -> bool {
        let inside = text.trim_start().strip_prefix('{').unwrap_or_default();
        inside.trim_start().starts_with(r#""history""#)
    }

    /// Whether some JSON is a history, even one that is cut short.
    pub(super) fn is(json: &str) -> bool {
        Self::begins(json)
            || (json.contains(r#""history""#)
                && serde_json::from_str(json).is_ok_and(|it: Heading| it.history.is_some()))
    }

    pub(super) fn read(json: &str) -> Result<Self, ReadError> {
        #[derive(Deserialize)]
        struct Outline {
            history: u32,
            #[serde(default)]
            revisions: Vec<IgnoredAny>,
        }
        let Outline { history, revisions } = serde_json::from_str(json).map_err(json_fault)?;
        if history > HISTORY_VERSION {
            return Err(ReadError::new(format!(
                "it is a history of version {history}, and this release reads version \
                 {HISTORY_VERSION}; upgrade Ludarium"
            )));
        }
        limits::RECORDS.check(revisions.len())?;
        let history: Self = serde_json::from_str(json).map_err(json_fault)?;
        history.check_whole().map_err(ReadError::new)?;
        Ok(history)
    }

    fn check_whole(&self) -> Result<(), String> {
        let mut numbers = FxHashMap::<_, Vec<u32>>::default();
        for revision in &self.revisions {
            let earlier = numbers.entry(revision.key()).or_default();
            let last = earlier.last().copied().unwrap_or(0);
            if revision.revision <= last {
                return Err(format!("{} comes after revision {last}", revision.name()));
            }
            earlier.push(revision.revision);
        }
        for Release { kind, id, revision, guard, released_at, .. } in &self.releases {
            let held = numbers.get(&(*kind, id.as_str()));
            let release =
                format!("the release of revision {revision} of the {} {id:?}", kind.noun());
            if !held.is_some_and(|held| held.contains(revision) && held.contains(guard)) {
                return Err(format!("{release} names a revision that the file lacks"));
            }
            check_time(released_at).map_err(|cause| format!("{release}: {cause}"))?;
        }
        for Check { ruleset, revision, by, on } in &self.checks {
            let check = format!("the check of revision {revision} of the ruleset {ruleset:?}");
            if !numbers
                .get(&(Kind::Ruleset, ruleset.as_str()))
                .is_some_and(|it| it.contains(revision))
            {
                return Err(format!("{check} names a revision that the file lacks"));
            }
            if by.trim().is_empty() || check_time(&format!("{on}T00:00:00Z")).is_err() {
                return Err(format!(
                    "{check} needs a curator's name, and a day such as 2026-12-25"
                ));
            }
        }
        if let Some((field, fault)) = self.identity.fault() {
            return Err(format!("the archive's {field}: {fault}"));
        }
        // A plain export's records, pasted in, would be passed over without a word.
        match Kind::ALL.iter().find(|kind| self.unknown.contains_key(kind.plural())) {
            Some(kind) => Err(format!("a history has no {:?}; import those apart", kind.plural())),
            None => Ok(()),
        }
    }
}

/// Each is checked as it is read, so that a fault has its line, and only one is a `Value` at a time.
fn checked<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<WholeRevision>, D::Error> {
    struct Checked(WholeRevision);
    impl<'de> Deserialize<'de> for Checked {
        fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            let given = WholeRevision::<Value>::deserialize(from)?;
            match check(&given) {
                Ok(record) => Ok(Self(given.with_record(record))),
                Err(cause) => Err(serde::de::Error::custom(format!("{}: {cause}", given.name()))),
            }
        }
    }
    Ok(Vec::deserialize(from)?.into_iter().map(|Checked(revision)| revision).collect())
}

/// A revision's record as the archive would store it. Nothing in it is mended, as a plain import
/// would: it must stay what was cited.
fn check(given: &WholeRevision<Value>) -> Result<String, String> {
    limits::check_id(&given.id).map_err(|error| error.cause)?;
    if !(1..=MOST_REVISIONS).contains(&given.revision) {
        return Err(format!("revisions are numbered from 1 to {MOST_REVISIONS}"));
    }
    check_time(&given.revised_at)?;
    if !["built-in", "import", "curator"].contains(&given.origin.as_str()) {
        return Err(format!(
            "its origin is {:?}, and not built-in, import or curator",
            given.origin
        ));
    }
    let plainly = |error| json_cause(&error);
    let (id, record) = normalised(given.kind, &given.record.to_string()).map_err(plainly)?;
    if id != given.id {
        return Err(format!("its record has the id {id:?}"));
    }
    if given.kind == Kind::Ruleset {
        let file: RulesetFile = from_json_value(&given.record).map_err(plainly)?;
        Ruleset::parse(&file.text).map_err(|faults| faults.to_string())?;
    }
    if given.kind == Kind::Evidence {
        let evidence: Evidence = serde_json::from_str(&record).map_err(plainly)?;
        for (north, east) in evidence.locations.iter().filter_map(|at| at.point()) {
            let point = Axis::Latitude.check(north).and(Axis::Longitude.check(east));
            point.map_err(|cause| format!("its point {north}, {east}: {cause}"))?;
        }
        if evidence.confidence > Some(100) {
            return Err("its confidence is more than 100".to_owned());
        }
    }
    Ok(record)
}

fn check_time(time: &str) -> Result<(), String> {
    let shape = time.chars().map(|c| if c.is_ascii_digit() { '0' } else { c });
    if shape.eq("0000-00-00T00:00:00Z".chars()) && Edtf::parse(time).is_ok() {
        return Ok(());
    }
    Err(format!("its time is {time:?}, and not one in UTC such as 2026-12-25T06:00:00Z"))
}

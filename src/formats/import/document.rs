//! Our own JSON and TOML: arrays of whole records.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::error::json_fault;
use super::{ReadError, TomlAsJson, limits};
use crate::catalogue::{
    Axis, Evidence, Game, Kind, Problem, Record, RulesetFile, Source, Years, from_json_value,
    looks_like_coordinates, read_date, read_point,
};

/// The records of a file in our own form.
#[derive(Debug, Default)]
pub struct Document {
    pub games: Vec<Supplied<Game>>,
    pub evidence: Vec<Supplied<Evidence>>,
    pub sources: Vec<Supplied<Source>>,
    pub rulesets: Vec<RulesetFile>,
}

/// A record of which a file may give only some fields.
#[derive(Debug)]
pub struct Supplied<T> {
    pub record: T,
    shape: Shape,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arrays<G, E, S, R> {
    #[serde(default = "Vec::new")]
    games: Vec<G>,
    #[serde(default = "Vec::new")]
    evidence: Vec<E>,
    #[serde(default = "Vec::new")]
    sources: Vec<S>,
    #[serde(default = "Vec::new")]
    rulesets: Vec<R>,
    /// Editors add this to check a file as it is typed.
    #[serde(default, rename = "$schema")]
    _schema: IgnoredAny,
}

/// Which keys a record has. Its type cannot tell a key that is absent from one that is empty.
#[derive(Debug, Deserialize)]
#[serde(from = "Map<String, Value>")]
struct Shape {
    /// Parted by spaces: one allocation a record.
    keys: String,
    has_edtf: bool,
    has_latitude: Vec<bool>,
}

impl From<Map<String, Value>> for Shape {
    fn from(record: Map<String, Value>) -> Self {
        let locations = record.get("locations").and_then(Value::as_array).into_iter().flatten();
        Self {
            keys: record.keys().map(String::as_str).collect::<Vec<_>>().join(" "),
            has_edtf: record.get("date").is_some_and(|date| date.get("edtf").is_some()),
            has_latitude: locations.map(|at| at.get("latitude").is_some()).collect(),
        }
    }
}

pub(super) fn is_toml(first_line: &str) -> bool {
    let key = first_line.trim_start_matches(['[', ' ', '"']);
    let after = Kind::ALL.iter().find_map(|kind| key.strip_prefix(kind.plural()));
    after.is_some_and(|after| after.trim_start_matches([' ', '"']).starts_with([']', '=']))
}

pub(super) fn is_json(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '[').starts_with('{')
}

impl Document {
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        if !text.trim_start().starts_with('{') {
            let cause = "Ludarium's JSON is an object with the arrays games, evidence and sources";
            return Err(ReadError::on_line(1, cause));
        }
        Self::parse(text, &json_fault)
    }

    pub fn from_toml(text: &str) -> Result<Self, ReadError> {
        // A record is a table under a heading, or an inline one before all headings.
        let lines = || text.lines().map(str::trim_start);
        let headed = lines().filter(|line| line.starts_with("[[") && is_toml(line)).count();
        let inline = lines().take_while(|line| !line.starts_with("[["));
        limits::RECORDS.check(headed + inline.flat_map(|line| line.matches('{')).count())?;
        let file = TomlAsJson::new(text)?;
        Self::parse(&file.json, &|error| file.fault(error))
    }

    pub fn size(&self) -> usize {
        self.games.len() + self.evidence.len() + self.sources.len() + self.rulesets.len()
    }

    fn parse(
        json: &str,
        fault: &dyn Fn(serde_json::Error) -> ReadError,
    ) -> Result<Self, ReadError> {
        type Counted = Arrays<IgnoredAny, IgnoredAny, IgnoredAny, IgnoredAny>;
        if let Ok(Counted { games, evidence, sources, rulesets, .. }) = serde_json::from_str(json) {
            limits::RECORDS.check(games.len() + evidence.len() + sources.len() + rulesets.len())?;
        }
        let records: Arrays<Game, Evidence, Source, RulesetFile> =
            serde_json::from_str(json).map_err(fault)?;
        let shapes: Arrays<Shape, Shape, Shape, IgnoredAny> =
            serde_json::from_str(json).map_err(fault)?;
        check_ids(&records.rulesets)?;
        let mut evidence = paired(records.evidence, shapes.evidence)?;
        evidence.iter_mut().for_each(Supplied::parse_values);
        Ok(Self {
            games: paired(records.games, shapes.games)?,
            evidence,
            sources: paired(records.sources, shapes.sources)?,
            rulesets: records.rulesets,
        })
    }
}

fn paired<T: Record>(records: Vec<T>, shapes: Vec<Shape>) -> Result<Vec<Supplied<T>>, ReadError> {
    check_ids(&records)?;
    Ok(records.into_iter().zip(shapes).map(|(record, shape)| Supplied { record, shape }).collect())
}

fn check_ids<T: Record>(records: &[T]) -> Result<(), ReadError> {
    let mut seen = rustc_hash::FxHashMap::default();
    for (record, number) in records.iter().zip(1..) {
        let fault =
            |cause| ReadError::new(format!("entry {number} of {}: {cause}", T::KIND.plural()));
        if record.id().is_empty() {
            return Err(fault("it has no id, slug or name".to_owned()));
        }
        limits::check_id(record.id()).map_err(|error| fault(error.cause))?;
        if let Some(first) = seen.insert(record.id(), number) {
            return Err(fault(format!("entry {first} is also {:?}", record.id())));
        }
    }
    Ok(())
}

impl<T: Serialize + DeserializeOwned> Supplied<T> {
    /// The held record with the supplied fields in place of its own, and all its notes.
    pub fn over(&self, held: &T) -> Result<T, serde_json::Error> {
        let (mut merged, mut given) =
            (serde_json::to_value(held)?, serde_json::to_value(&self.record)?);
        if let (Value::Array(notes), Value::Array(held)) = (&mut given["notes"], &merged["notes"]) {
            let missing: Vec<_> =
                held.iter().filter(|note| !notes.contains(note)).cloned().collect();
            notes.extend(missing);
        }
        for key in self.shape.keys.split_whitespace() {
            match (given.get_mut(key), merged.as_object_mut()) {
                (Some(value), _) => merged[key] = value.take(),
                // Some fields are not written when they are empty.
                (None, fields) => drop(fields.map(|fields| fields.shift_remove(key))),
            }
        }
        from_json_value(&merged)
    }
}

impl Supplied<Evidence> {
    /// Reads the values that are only recorded, and sets aside those that cannot be true.
    fn parse_values(&mut self) {
        let Evidence { date, locations, confidence, problems, .. } = &mut self.record;
        let before = problems.len();
        let mut fault = |column: &str, value: String, cause: String| {
            problems.push(Problem { row: None, column: column.to_owned(), value, cause });
        };
        if let Some(edtf) = date.edtf.take_if(|edtf| Years::of_edtf(edtf).is_none()) {
            fault("date", edtf, "it is not a date in EDTF".to_owned());
        } else if !self.shape.has_edtf {
            match read_date(&date.as_recorded) {
                Ok(edtf) => date.edtf = edtf,
                Err(cause) => fault("date", date.as_recorded.clone(), cause.to_string()),
            }
        }
        if let Some(figure) = confidence.take_if(|figure| *figure > 100) {
            fault("confidence", figure.to_string(), "it is more than 100".to_owned());
        }
        for (at, has_latitude) in locations.iter_mut().zip(&self.shape.has_latitude) {
            let (value, point) = match at.point() {
                Some((north, east)) => (
                    format!("{north}, {east}"),
                    Axis::Latitude
                        .check(north)
                        .and(Axis::Longitude.check(east))
                        .map(|_| (north, east)),
                ),
                None if !has_latitude && looks_like_coordinates(&at.as_recorded) => {
                    (at.as_recorded.clone(), read_point(&at.as_recorded))
                }
                None => continue,
            };
            let point = point.inspect_err(|cause| fault("location", value, cause.to_string()));
            (at.latitude, at.longitude) = point.ok().unzip();
        }
        if problems.len() > before && !self.shape.keys.contains("problems") {
            self.shape.keys += " problems";
        }
    }
}

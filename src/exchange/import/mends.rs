//! Keeping curators' edits through an import: a three-way merge, a field at a time, of the record
//! as it is, as the file has it, and as imports alone would have left it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::catalogue::merge::join;
use crate::formats::row::same_heading;
use crate::store::Version;

/// The store itself sees that a file only ever adds to these.
const COMMUNITY: [&str; 5] = ["restricted", "coarsened", "play_off", "accounts", "notices"];

/// A field, with its part if it has parts that are edited apart. A curators-only column counts as
/// a part of `extra`, since a mend must outlast a change of its readers.
type Path = (String, Option<String>);

/// The values of a record that are not empty.
#[derive(Debug, Clone, Default)]
struct Values(BTreeMap<Path, Value>);

/// The past of a record that a curator has changed.
#[derive(Debug)]
pub struct History {
    versions: Vec<Values>,
    /// For each field, the last value that an import or a release gave it.
    imported: Values,
}

/// A field in which a file differs from what a curator made of it.
#[derive(Debug)]
pub struct Disagreement {
    pub field: String,
    pub curators: String,
    pub files: String,
    pub is_replaced: bool,
}

impl History {
    pub fn of(versions: &[Version]) -> Self {
        let mut history = Self { versions: vec![Values::default()], imported: Values::default() };
        for version in versions {
            let values = Values::of(&version.record);
            if !version.by_curator {
                let before = &history.versions[history.versions.len() - 1];
                for path in values.differing_from(before) {
                    let (old, new) = (before.get(&path), values.get(&path));
                    // A list may have kept a curator's changes beside the import's.
                    let imported = if old.is_array() && new.is_array() {
                        join(old, new, &as_list(history.imported.get(&path)), &mut false)
                    } else {
                        new.clone()
                    };
                    history.imported.0.insert(path, imported);
                }
            }
            history.imported.0.retain(|_, value| !is_empty(value));
            history.versions.push(values);
        }
        history
    }

    /// The record as it would be if no curator had touched it.
    pub fn unedited(&self, held: &Value) -> Value {
        let mut record = held.clone();
        for path in self.imported.differing_from(&Values::of(held)) {
            if !["id", "slug", "name"].contains(&path.0.as_str()) {
                set(&mut record, held, &path, self.imported.get(&path).clone());
            }
        }
        record
    }

    /// Puts a curator's values back into `given`, which is `held` with a file's values in it.
    ///
    /// `on_unedited` is [`Self::unedited`] with the same file's values in it. It shows which fields
    /// the file leaves as they were imported. The others are replaced, unless `keep_all`.
    pub fn keep_edits(
        &self,
        held: &Value,
        given: &mut Value,
        on_unedited: Option<&Value>,
        keep_all: bool,
    ) -> Vec<Disagreement> {
        let (ours, theirs) = (Values::of(held), Values::of(given));
        let (on_unedited, mut disagreements) = (on_unedited.map(Values::of), Vec::new());
        for path in theirs.differing_from(&ours) {
            let [imported, curators, files] =
                [&self.imported, &ours, &theirs].map(|it| it.get(&path));
            let is_unchanged = on_unedited.as_ref().is_some_and(|it| it.get(&path) == imported);
            if COMMUNITY.contains(&path.0.as_str()) || (imported == curators && !is_unchanged) {
                continue;
            }
            if path.0 == "problems" && !is_unchanged {
                let is_mended = |it: &&Value| has(imported, it) && !has(curators, it);
                set(
                    given,
                    held,
                    &path,
                    items(files).iter().filter(|it| !is_mended(it)).cloned().collect(),
                );
                continue;
            }
            // An export that was made before the edit has nothing new to say either.
            let is_stale = self.versions[1..].iter().any(|version| version.get(&path) == files);
            let is_old = is_unchanged || is_stale || only_undoes(imported, curators, files);
            // A note is a curator's remark, which no file corrects.
            let prevails = keep_all || path.0 == "notes";
            let new = on_unedited.as_ref().map_or(files, |it| it.get(&path));
            let (merged, clashes) = if is_old {
                (curators.clone(), true)
            } else {
                merge(&path.0, imported, curators, new, prevails)
            };
            set(given, held, &path, merged);
            let is_kept = is_old || prevails;
            if clashes && imported != curators && path.0 != "problems" {
                disagreements.push(Disagreement {
                    field: path.1.unwrap_or(path.0),
                    curators: in_words(curators),
                    files: in_words(files),
                    is_replaced: !is_kept,
                });
            }
        }
        disagreements
    }
}

impl Values {
    fn of(record: &Value) -> Self {
        let mut values = BTreeMap::new();
        for (field, value) in record.as_object().into_iter().flatten() {
            let group = if field == "private" { "extra" } else { field };
            match value {
                Value::Object(parts) if matches!(group, "players" | "extra") => values.extend(
                    parts.iter().map(|(part, it)| ((group.into(), Some(part.clone())), it.clone())),
                ),
                _ => drop(values.insert((field.clone(), None), value.clone())),
            }
        }
        values.retain(|_, value| !is_empty(value));
        Self(values)
    }

    fn get(&self, path: &Path) -> &Value {
        self.0.get(path).unwrap_or(&Value::Null)
    }

    fn differing_from(&self, other: &Self) -> BTreeSet<Path> {
        let paths = self.0.keys().chain(other.0.keys());
        paths.filter(|path| self.get(path) != other.get(path)).cloned().collect()
    }
}

/// Gives a field a value, or with null takes it out. A column that is for curators only in either
/// record stays so.
fn set(record: &mut Value, held: &Value, (field, part): &Path, value: Value) {
    let private = |record: &Value| {
        let mut headings = record["private"].as_object()?.keys();
        let part = part.as_ref().filter(|_| field == "extra")?;
        headings.find(|heading| same_heading(heading, part)).cloned()
    };
    let is_public_now = part.as_ref().is_some_and(|part| record["extra"].get(part).is_some());
    let heading = private(record).or_else(|| private(held).filter(|_| !is_public_now));
    let (within, key) = match (heading, part) {
        (Some(heading), _) => (&mut record["private"], heading),
        (None, Some(part)) => (&mut record[field], part.clone()),
        (None, None) => (record, field.clone()),
    };
    if within.is_null() {
        *within = Value::Object(Default::default());
    }
    match within.as_object_mut() {
        Some(object) if value.is_null() => drop(object.shift_remove(&key)),
        _ => within[key] = value,
    }
}

/// A field that a curator and a file have both changed, and whether the changes clash. A list's items
/// are merged one by one. Any other value's parts depend on each other, as a date's do.
fn merge(
    field: &str,
    imported: &Value,
    curators: &Value,
    files: &Value,
    curators_prevail: bool,
) -> (Value, bool) {
    let (ours, theirs) = if curators_prevail { (curators, files) } else { (files, curators) };
    // A curator's coordinates were for the place that the file used to name.
    let places = |list| {
        items(list).iter().map(|it| {
            it["place"].as_str().or(it["as_recorded"].as_str().filter(|_| it["latitude"].is_null()))
        })
    };
    if !curators.is_array() || (field == "locations" && !places(imported).eq(places(files))) {
        return (ours.clone(), true);
    }
    let mut clashes = false;
    (join(&as_list(imported), ours, theirs, &mut clashes), clashes)
}

/// Whether a file's list differs from a curator's only by what the curator added or took away.
fn only_undoes(imported: &Value, curators: &Value, files: &Value) -> bool {
    let is_known = |item: &Value| has(imported, item) || has(curators, item);
    let mut untouched = items(imported).iter().filter(|item| has(curators, item));
    files.is_array() && items(files).iter().all(is_known) && untouched.all(|item| has(files, item))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn as_list(value: &Value) -> Value {
    items(value).into()
}

fn has(list: &Value, item: &Value) -> bool {
    items(list).contains(item)
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(parts) => parts.values().all(is_empty),
        Value::Bool(true) | Value::Number(_) => false,
    }
}

fn in_words(value: &Value) -> String {
    let joined = |values: &mut dyn Iterator<Item = &Value>, mark| {
        let mut words: Vec<_> = values.map(in_words).filter(|it| !it.is_empty()).collect();
        words.dedup();
        words.join(mark)
    };
    match value {
        Value::Null | Value::Bool(_) => String::new(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => text.clone(),
        Value::Array(items) => joined(&mut items.iter(), "; "),
        Value::Object(parts) => {
            let told =
                parts.iter().filter(|(key, _)| !["precision", "about"].contains(&key.as_str()));
            joined(&mut told.map(|(_, part)| part), ", ")
        }
    }
}

//! What differs between two versions of a record, field by field.

use std::time::Duration;

use serde::Serialize;
use serde_json::Value;
use similar::{ChangeTag, TextDiff};
use utoipa::ToSchema;

use crate::catalogue::{Facet, Index};
use crate::web::widgets::record_form::{Editable, Group, label};
use crate::words::capitalised;

/// After this long, the words that changed are marked more coarsely.
const DIFF_TIMEOUT: Duration = Duration::from_millis(50);
/// How many unchanged lines of a file are shown on each side of a change.
const LINES_AROUND: usize = 2;

/// One field, before and after.
#[derive(Debug, Serialize, ToSchema)]
pub struct Difference {
    /// The field's key in the record.
    pub field: String,
    before: Value,
    after: Value,
    #[serde(skip)]
    pub label: String,
    /// Each side in words.
    #[serde(skip)]
    texts: [String; 2],
}

impl Difference {
    pub fn between<T: Editable>(
        before: &T,
        after: &T,
        index: &Index,
    ) -> serde_json::Result<Vec<Self>> {
        let (before, after) = (serde_json::to_value(before)?, serde_json::to_value(after)?);
        // A field that is empty may be left out of either.
        let keys = |record: &Value| record.as_object().cloned().unwrap_or_default();
        let mut fields = keys(&after);
        fields.extend(keys(&before));
        let changed = fields.keys().filter(|field| before[field] != after[field]);
        let difference = |field: &String| Self {
            field: field.clone(),
            label: field_label(T::FORM, field),
            texts: [&before, &after].map(|record| words(field, &record[field], index)),
            before: before[field].clone(),
            after: after[field].clone(),
        };
        Ok(changed.map(difference).collect())
    }

    /// Two versions of a file, if they differ. A reader is shown only the passages that do.
    pub fn of_files(before: &str, after: &str) -> Option<Self> {
        // A draft that was typed as TOML has the browser's line ends.
        let [old, new] = [before, after].map(|text| text.lines().collect::<Vec<_>>());
        let diff = TextDiff::configure().timeout(DIFF_TIMEOUT).diff_slices(&old, &new);
        let mut passages = [Vec::new(), Vec::new()];
        for group in diff.grouped_ops(LINES_AROUND) {
            let (first, last) = (group.first()?, group.last()?);
            passages[0].push(old[first.old_range().start..last.old_range().end].join("\n"));
            passages[1].push(new[first.new_range().start..last.new_range().end].join("\n"));
        }
        (!passages[0].is_empty()).then(|| Self {
            field: "text".to_owned(),
            label: "The ruleset’s file".to_owned(),
            texts: passages.map(|passages| passages.join("\n⋯\n")),
            before: before.into(),
            after: after.into(),
        })
    }

    /// The text before and the text after, in runs, each with whether the other side lacks it.
    pub fn sides(&self) -> [Vec<(bool, String)>; 2] {
        let [before, after] = &self.texts;
        let diff =
            TextDiff::configure().timeout(DIFF_TIMEOUT).diff_words(before.as_str(), after.as_str());
        [ChangeTag::Delete, ChangeTag::Insert].map(|own| {
            let mut runs: Vec<(bool, String)> = Vec::new();
            for change in diff.iter_all_changes() {
                let marked = change.tag() == own;
                if !marked && change.tag() != ChangeTag::Equal {
                    continue;
                }
                match runs.last_mut() {
                    Some((last, run)) if *last == marked => run.push_str(change.value()),
                    _ => runs.push((marked, change.value().to_owned())),
                }
            }
            runs
        })
    }
}

/// What to call one of a record's keys.
pub fn field_label(form: &[Group], key: &str) -> String {
    label(form, key).map_or_else(|| spelled_out(key), str::to_owned)
}

fn spelled_out(key: &str) -> String {
    if key == "edtf" { "EDTF".to_owned() } else { capitalised(&key.replace('_', " ")) }
}

/// A value as a reader would write it: a line for each item of a list, and records by name.
fn words(key: &str, value: &Value, index: &Index) -> String {
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => match key {
            "games" | "related" => index.label(Facet::Game, text).to_owned(),
            "source" => index.label(Facet::Source, text).to_owned(),
            "checksum" => format!("{text:.8}…"),
            _ => text.clone(),
        },
        Value::Array(items) => {
            let between = if items.iter().any(Value::is_object) { "\n\n" } else { "\n" };
            items.iter().map(|item| words(key, item, index)).collect::<Vec<_>>().join(between)
        }
        Value::Object(parts) => {
            let parts = parts.iter().map(|(key, part)| (key, words(key, part, index)));
            let stated = parts.filter(|(_, text)| !text.is_empty());
            let lines = stated.map(|(key, text)| format!("{}: {text}", spelled_out(key)));
            lines.collect::<Vec<_>>().join("\n")
        }
    }
}

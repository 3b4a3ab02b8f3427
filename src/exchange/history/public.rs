//! What the public's history keeps back, beyond what the store's views hide.

use serde_json::{Map, Value};

use crate::catalogue::Kind;
use crate::catalogue::history::{WholeRevision, normalised};
use crate::formats::import::{DLP, ENTERED_BY};

type Fields = Map<String, Value>;

/// What stays public of a revision of a withdrawn record: what its citation, and the pages of its
/// evidence, are made of.
pub(super) fn tombstone(revision: &WholeRevision) -> serde_json::Result<String> {
    let kept = match revision.kind {
        // Only today's notices are shown.
        Kind::Game if revision.withdrawn => "slug names english notes rulesets notices",
        Kind::Game => "slug names english notes rulesets",
        Kind::Evidence => "id games credit extra",
        Kind::Source => {
            "slug type authors editors title container series volume issue pages publisher place \
             year url page_url as_recorded parse"
        }
        Kind::Ruleset => "name",
    };
    let mut fields: Fields = serde_json::from_str(&revision.record)?;
    keep(&mut fields, kept);
    if let Some(Value::Array(names)) = fields.get_mut("names") {
        names.truncate(1);
        names.iter_mut().filter_map(Value::as_object_mut).for_each(|name| keep(name, "spelling"));
    }
    // A citation's credit is worked out from these two.
    if let Some(Value::Array(notes)) = fields.get_mut("notes") {
        notes.retain(|note| note["by"] == DLP);
        notes.iter_mut().for_each(|note| note["text"] = "".into());
    }
    let has_credit = fields.get("credit").is_some_and(Value::is_string);
    if let Some(Value::Object(extra)) = fields.get_mut("extra") {
        extra.retain(|heading, _| has_credit && heading == ENTERED_BY);
    }
    Ok(normalised(revision.kind, &Value::Object(fields).to_string())?.1)
}

fn keep(fields: &mut Fields, keys: &str) {
    fields.retain(|key, _| keys.split(' ').any(|kept| kept == key));
}

/// Whether two revisions say the same, apart from what the public may not have been shown.
pub(super) fn are_publicly_alike(
    one: &WholeRevision,
    other: &WholeRevision,
) -> serde_json::Result<bool> {
    let outline = |record: &str| {
        let mut fields: Fields = serde_json::from_str(record)?;
        if one.is_coarsened() || other.is_coarsened() {
            keep(&mut fields, "games");
        }
        let withheld = ["extra", "private", "problems", "related", "rulesets"];
        fields.retain(|key, _| !withheld.contains(&key.as_str()));
        serde_json::Result::Ok(fields)
    };
    let (first, second) = (outline(&one.record)?, outline(&other.record)?);
    Ok(first == second
        || outline(&tombstone(one)?)? == second
        || outline(&tombstone(other)?)? == first)
}

//! Saying what the import of a history does.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};

use super::plan::Plan;
use crate::catalogue::Kind;
use crate::catalogue::history::WholeRevision;
use crate::exchange::import::{Report, Revision};
use crate::formats::import::History;
use crate::store::HeldRevision;

/// Each record's last revision.
pub(super) fn lasts<'a>(
    revisions: impl IntoIterator<Item = &'a WholeRevision>,
) -> BTreeMap<(Kind, &'a str), &'a WholeRevision> {
    revisions.into_iter().map(|revision| (revision.key(), revision)).collect()
}

/// What becomes of each record that the history has.
pub(super) fn compare(
    held: &[HeldRevision],
    history: &History,
    plan: &Plan,
) -> serde_json::Result<Report> {
    let before = lasts(held.iter().map(|held| &held.placed.revision));
    let after = lasts(plan.steps.iter().map(|step| step.revision));
    let mut report = Report::default();
    for key @ (kind, id) in lasts(&history.revisions).into_keys() {
        let counts = match kind {
            Kind::Game => &mut report.games,
            Kind::Evidence => &mut report.evidence,
            Kind::Source => &mut report.sources,
            Kind::Ruleset => &mut report.rulesets,
        };
        match (before.get(&key), after.get(&key)) {
            (None, _) => counts.added += 1,
            (Some(old), Some(new))
                if (old.revision, &old.record) != (new.revision, &new.record) =>
            {
                counts.changed += 1;
                report.changed.push(Revision {
                    kind,
                    id: id.to_owned(),
                    fields: differences(old, new)?,
                });
            }
            _ => counts.unchanged += 1,
        }
    }
    Ok(report)
}

fn differences(old: &WholeRevision, new: &WholeRevision) -> serde_json::Result<Vec<String>> {
    let fields = |revision: &WholeRevision| {
        let mut fields: Map<String, Value> = serde_json::from_str(&revision.record)?;
        fields.insert("revision".to_owned(), revision.revision.into());
        fields.insert("withdrawn".to_owned(), revision.withdrawn.into());
        serde_json::Result::Ok(fields)
    };
    let (old, new) = (fields(old)?, fields(new)?);
    let names: BTreeSet<_> = old.keys().chain(new.keys()).collect();
    Ok(names.into_iter().filter(|name| old.get(*name) != new.get(*name)).cloned().collect())
}

/// What an import has brought besides revisions.
#[derive(Debug, Default)]
pub(super) struct Extras {
    pub releases: usize,
    pub checks: usize,
    pub files: usize,
    pub identity: Option<&'static str>,
}

pub(super) fn remarks(history: &History, plan: &Plan, extras: &Extras) -> Vec<String> {
    let copied = || plan.steps.iter().filter(|step| step.is_copied);
    let added = copied().filter(|step| step.held_at.is_none()).count();
    let (all, replaced) = (history.revisions.len(), copied().count() - added + plan.dropped.len());
    let whose = if history.restricted { "the curators'" } else { "the public's" };
    let mut remarks =
        vec![format!("It is {whose} history. Revisions in it: {all}. New here: {added}.")];
    for (count, remark) in [
        (replaced, "Built-in revisions and public copies that give way to the history's"),
        (extras.releases, "Earlier revisions that are released to the public"),
        (extras.checks, "Curators' checks of rulesets that are new here"),
        (extras.files, "Attached files that are new here"),
    ] {
        remarks.extend((count > 0).then(|| format!("{remark}: {count}.")));
    }
    remarks.extend(extras.identity.map(str::to_owned));
    remarks.extend(history.unknown.keys().map(|key| {
        format!(
            "This release does not know the key {key:?}, and has not imported what is under it."
        )
    }));
    remarks
}

//! Writing a history. Only one batch of its revisions, or one attached file, is in memory at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::public::tombstone;
use crate::catalogue::Kind;
use crate::catalogue::history::WholeRevision;
use crate::exchange::export::ExportError;
use crate::formats::export::json;
use crate::formats::import::HISTORY_VERSION;
use crate::store::{Origin, Placed, Store, StoreError};

const BATCH: u32 = 500;

/// Writes every revision as they all are at one moment: as curators see them if `restricted`, and
/// otherwise as the public does.
pub(crate) async fn export_history(
    store: &Store,
    restricted: bool,
    out: &mut (dyn Write + Send),
) -> Result<(), ExportError> {
    let seen = if restricted { store.for_curators() } else { store.for_public() };
    let snapshot = seen.snapshot().await?;
    let written = write(snapshot.store(), restricted, out).await;
    snapshot.close().await;
    written
}

async fn write(
    store: &Store,
    restricted: bool,
    out: &mut (dyn Write + Send),
) -> Result<(), ExportError> {
    // The public's views leave it to each reader to keep these two back.
    let rulesets = BTreeSet::from_iter(store.exported_rulesets().await?);
    let unreadable = if restricted { BTreeSet::new() } else { unreadable(store).await? };

    write!(out, r#"{{"history":{HISTORY_VERSION},"restricted":{restricted},"revisions":["#)?;
    let (mut array, mut after, mut written, mut early) = (json::Array::default(), 0, 0_u64, 0);
    let mut attached = Attached::new();
    loop {
        let (batch, mut text) = (store.revisions_after(after, BATCH).await?, Vec::new());
        let Some(last) = batch.last() else { break };
        after = last.sequence;
        for Placed { mut revision, is_early, .. } in batch {
            if revision.kind == Kind::Ruleset && !rulesets.contains(&revision.id) {
                continue;
            }
            if unreadable.contains(&(revision.kind, revision.id.clone())) {
                revision.record = tombstone(&revision)?;
            }
            let record: Value = serde_json::from_str(&revision.record)?;
            note_files(&mut attached, &revision, &record, restricted);
            written += 1;
            if is_early && revision.origin != Origin::BuiltIn.name() {
                early = written;
            }
            array.push(&mut text, &revision.with_record(record))?;
        }
        out.write_all(&text)?;
    }
    write!(out, "\n],\n\"before_reader_upgrade\":{early}")?;

    let mut checks = store.checks(None).await?;
    checks.retain(|check| rulesets.contains(&check.ruleset));
    let identity = serde_json::to_string(&store.identity().await?)?;
    write!(out, ",\n\"identity\":{identity},\n\"checks\":{}", serde_json::to_string(&checks)?)?;
    if restricted {
        let releases = serde_json::to_string(&store.releases().await?)?;
        let columns = serde_json::to_string(&BTreeMap::from_iter(store.withheld_columns().await?))?;
        write!(out, ",\n\"releases\":{releases},\n\"withheld_columns\":{columns}")?;
    }

    write!(out, ",\n\"files\":[")?;
    let mut array = json::Array::default();
    for checksum in BTreeSet::from_iter(attached.into_values().flatten()) {
        let (Some(content), mut text) = (store.file(&checksum).await?, Vec::new()) else {
            continue;
        };
        array.push(
            &mut text,
            &json!({ "checksum": checksum, "content": STANDARD.encode(content) }),
        )?;
        out.write_all(&text)?;
    }
    writeln!(out, "\n]}}")?;
    Ok(out.flush()?)
}

/// The withdrawn records, but for merged sources, whose revisions can still be cited.
async fn unreadable(store: &Store) -> Result<BTreeSet<(Kind, String)>, StoreError> {
    let mut records = BTreeSet::new();
    for (kind, id) in store.withdrawn().await? {
        if kind != Kind::Source || store.keeper_of(&id).await?.is_none() {
            records.insert((kind, id));
        }
    }
    Ok(records)
}

/// The checksums of the files to write, by the id of their evidence.
type Attached = BTreeMap<String, Vec<String>>;

/// A file that has been taken off its record, perhaps for want of rights, is only for curators.
fn note_files(attached: &mut Attached, revision: &WholeRevision, record: &Value, restricted: bool) {
    if revision.kind == Kind::Evidence && !restricted {
        attached.remove(&revision.id);
    }
    let files = record["reproductions"].as_array().into_iter().flatten();
    for checksum in files.filter_map(|file| file["checksum"].as_str()) {
        attached.entry(revision.id.clone()).or_default().push(checksum.to_owned());
    }
}

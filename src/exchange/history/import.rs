//! Bringing a history into the archive, all in one transaction.

use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::{Plan, plan};
use super::report::{Extras, compare, lasts, remarks};
use crate::catalogue::Identity;
use crate::catalogue::history::{Release, WholeRevision};
use crate::exchange::import::{FileReport, ImportError, Report};
use crate::formats::import::{AttachedFile, Format, History, ReadError, Withholding};
use crate::store::{Change, Edit, Origin, Provenance, Store, StoreError};

/// Gives the archive a history's revisions. `collection` has the JSON of each of this release's
/// records, and should be loaded again afterwards. `progress` is called for each revision written.
pub(crate) async fn import_history(
    store: &Store,
    (name, mut history): (String, History),
    collection: &FxHashSet<String>,
    dry_run: bool,
    progress: &(dyn Fn() + Sync),
) -> Result<Report, ImportError> {
    let (files, history) = (std::mem::take(&mut history.files), &history);
    // Each revision has its own author and reason.
    let change = Change { origin: Origin::Import, author: String::new(), reason: String::new() };
    let mut edit = store.edit(change).await?;
    let held = edit.held_revisions().await?;
    let plan = plan(&held, history, collection)
        .map_err(|cause| ImportError::File { file: name.clone(), cause: ReadError::new(cause) })?;
    if !plan.steps.is_empty() {
        let provenance = if history.restricted {
            Provenance::CuratorsHistory
        } else {
            Provenance::PublicHistory
        };
        edit.replay(&plan.steps, &plan.dropped, provenance, progress).await?;
        for (heading, used) in &history.withheld_columns {
            let used = if *used == Withholding::Private { "private" } else { "skip" };
            edit.withhold_column(heading, Some(used)).await?;
        }
    }
    let identity = adopt(store, &mut edit, &history.identity).await?;
    let mut extras = Extras { identity, ..Extras::default() };
    for release in history.releases.iter().chain(&implied_releases(history, &plan)) {
        extras.releases += usize::from(edit.copy_release(release).await?);
    }
    for check in &history.checks {
        extras.checks += usize::from(edit.copy_check(check).await?);
    }
    for AttachedFile { checksum, scan, content } in files {
        extras.files += usize::from(store.file_type(&checksum).await?.is_none());
        edit.add_file(&checksum, scan, content).await?;
    }

    let mut report = compare(&held, history, &plan).map_err(StoreError::from)?;
    let remarks = remarks(history, &plan, &extras);
    report.files.push(FileReport { name, format: Format::Json, remarks });
    report.dry_run = dry_run;
    if dry_run {
        drop(edit);
    } else {
        edit.commit().await?;
    }
    // The import stands or falls without this.
    let _ = store.trim_log().await;
    Ok(report)
}

/// Gives the archive a history's identity, unless it has its own, and says which.
async fn adopt(
    store: &Store,
    edit: &mut Edit,
    given: &Identity,
) -> Result<Option<&'static str>, StoreError> {
    let own = store.identity().await?;
    if own == *given || *given == Identity::default() {
        return Ok(None);
    }
    if own != Identity::default() {
        return Ok(Some(
            "The archive keeps its own name, keeper, contact and terms, which are not the history's.",
        ));
    }
    edit.set_identity(given).await?;
    Ok(Some("The archive takes the history's name, keeper, contact and terms."))
}

/// The public's history does not say who released what. But all that it has was public, so a
/// revision that was restricted or coarsened has been released, with those before it.
fn implied_releases(history: &History, plan: &Plan) -> Vec<Release> {
    if history.restricted {
        return Vec::new();
    }
    let copied = plan.steps.iter().filter(|step| step.is_copied);
    let revised: FxHashSet<_> = copied.map(|step| step.revision.key()).collect();
    let guards = history.revisions.iter().filter(|it| it.is_guard() && revised.contains(&it.key()));
    let guards: FxHashMap<_, _> = guards.map(|it| (it.key(), it.revision)).collect();
    let lasts = lasts(&history.revisions);
    let release = |revision: &WholeRevision| {
        let (guard, last) = (*guards.get(&revision.key())?, lasts.get(&revision.key())?);
        (revision.revision <= guard && guard < last.revision).then(|| Release {
            kind: revision.kind,
            id: revision.id.clone(),
            revision: revision.revision,
            guard,
            author: last.author.clone(),
            released_at: last.revised_at.clone(),
        })
    };
    history.revisions.iter().filter_map(release).collect()
}

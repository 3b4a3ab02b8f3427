//! Undoing a merge.

use super::{Keepers, MERGED};
use crate::catalogue::{Evidence, MergedSource, Reference, Source};
use crate::formats::reference::with_parse;
use crate::store::{Edit, StoreError};

/// Makes a merged source stand alone again, with the evidence that the merge took from it.
pub(crate) async fn unmerge(edit: &mut Edit, dropped: &str, kept: &str) -> Result<(), StoreError> {
    let Some(kept) = edit.get::<Source>(kept).await?.map(|it| it.record) else { return Ok(()) };
    let Some(entry) = kept.merged.iter().find(|it| it.slug == dropped) else { return Ok(()) };
    let source = match edit.get::<Source>(dropped).await? {
        Some(held) => held.record,
        // The merge came in an export, which holds only the kept source.
        None => with_parse(Source {
            slug: entry.slug.clone(),
            as_recorded: Some(entry.reference.clone()),
            restricted: kept.restricted,
            ..Source::default()
        }),
    };
    edit.save(&source).await?;
    edit.set_withdrawn::<Source>(dropped, false).await?;

    // It takes with it those that were merged into it before.
    let leaves = |it: &MergedSource| {
        it.slug == dropped || source.merged.iter().any(|own| own.slug == it.slug)
    };
    let staying = kept.merged.iter().filter(|it| !leaves(it)).map(|it| &it.slug);
    for slug in staying.chain([&kept.slug]) {
        if let Some(mut held) = edit.get::<Source>(slug).await? {
            held.record.merged.retain(|it| !leaves(it));
            edit.save(&held.record).await?;
        }
    }

    let merged = Keepers::of([&kept]);
    let remaining = kept.merged.iter().filter(|it| !leaves(it)).cloned().collect();
    let parted = Keepers::of([&Source { merged: remaining, ..kept.clone() }, &source]);
    for id in edit.ids_citing(&kept.slug).await? {
        let history = edit.evidence_history(&id).await?;
        let cites = |it: &Evidence| it.sources.iter().any(|cited| cited.source == dropped);
        let last = history.windows(2).rfind(|pair| cites(&pair[0].0));
        let (Some([(before, _), (_, reason)]), Some((now, _))) = (last, history.last()) else {
            continue;
        };
        if reason.starts_with(MERGED) && !cites(now) {
            let mut sources = restored(&now.sources, &before.sources, dropped, &merged);
            parted.redirect(&mut sources);
            edit.save(&Evidence { sources, ..now.clone() }).await?;
        }
    }
    Ok(())
}

/// A record's references without the merge, and with any change that they have had since.
fn restored(
    now: &[Reference],
    before: &[Reference],
    dropped: &str,
    merged: &Keepers,
) -> Vec<Reference> {
    let mut untouched = before.to_vec();
    merged.redirect(&mut untouched);
    if untouched == now {
        return before.to_vec();
    }
    let is_kept = |slug: &String| merged.get(dropped) == Some(slug);
    let is_same_work = |slug: &String| is_kept(merged.get(slug).unwrap_or(slug));
    let cited_both = before.iter().any(|it| it.source != dropped && is_same_work(&it.source));
    let mut now = now.to_vec();
    if cited_both {
        now.extend(before.iter().filter(|it| it.source == dropped).cloned());
    } else {
        now.iter_mut().filter(|it| is_kept(&it.source)).for_each(|it| it.source = dropped.into());
    }
    now
}

//! Merging two sources that are the same work, and undoing that.
//!
//! The kept source lists the other under `merged`, so an export carries the merge. The other is
//! withdrawn, which takes it out of every list and leaves its revisions to those who cited them.

mod keepers;
mod pairs;
mod undo;

pub(crate) use keepers::Keepers;
pub(crate) use pairs::likely_pairs;
pub(crate) use undo::unmerge;

use crate::catalogue::{Evidence, MergedSource, Source};
use crate::formats::row::reference;
use crate::store::{Edit, StoreError};

/// Begins the reason of each revision that a curator's merge makes, by which an undoing finds them.
/// It names neither source, since a reason stays public when they are restricted.
pub(crate) const MERGED: &str = "Merged two sources: ";

/// Why two sources cannot be merged, if they cannot.
pub(crate) fn obstacle(a: &Source, b: &Source) -> Option<&'static str> {
    if a.slug == b.slug {
        return Some("A source cannot be merged with itself. Choose another.");
    }
    // Evidence has its source's restriction, so it would be published or hidden unawares.
    (a.restricted != b.restricted).then_some(
        "One of these is restricted and the other is not. Restrict both, or neither, and then merge them.",
    )
}

/// Makes `kept` stand for `dropped`, and for all that were merged into that.
pub(crate) async fn merge(
    edit: &mut Edit,
    dropped: &Source,
    mut kept: Source,
) -> Result<(), StoreError> {
    let entry = MergedSource { slug: dropped.slug.clone(), reference: reference(dropped) };
    kept.add_merged(dropped.merged.iter().cloned().chain([entry]));
    // Pages are numbered by the edition, so its two addresses go together.
    if kept.url.is_none() && kept.page_url.is_none() {
        (kept.url, kept.page_url) = (dropped.url.clone(), dropped.page_url.clone());
    }
    edit.save(&kept).await?;
    retire(edit, &dropped.slug, &Keepers::of([&kept])).await
}

/// Withdraws a source that has been merged, and makes its evidence cite the kept one.
pub(crate) async fn retire(
    edit: &mut Edit,
    dropped: &str,
    keepers: &Keepers,
) -> Result<(), StoreError> {
    edit.set_withdrawn::<Source>(dropped, true).await?;
    for id in edit.ids_citing(dropped).await? {
        if let Some(mut held) = edit.get::<Evidence>(&id).await? {
            keepers.redirect(&mut held.record.sources);
            edit.save(&held.record).await?;
        }
    }
    Ok(())
}

/// Gives a kept source's restriction, or its lack of one, to those that were merged into it. Their
/// old revisions name the same work.
pub(crate) async fn share_restriction(edit: &mut Edit, kept: &str) -> Result<(), StoreError> {
    let Some(kept) = edit.get::<Source>(kept).await? else { return Ok(()) };
    for MergedSource { slug, .. } in &kept.merged {
        if let Some(held) = edit.get::<Source>(slug).await? {
            edit.save(&Source { restricted: kept.restricted, ..held.record }).await?;
        }
    }
    Ok(())
}

//! Which source stands for each one that has been merged.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalogue::{Reference, Source};

/// The kept source's slug, by that of each source that was merged into it.
#[derive(Debug, Default)]
pub(crate) struct Keepers(FxHashMap<String, String>);

impl Keepers {
    pub fn of<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Self {
        let merges = sources
            .into_iter()
            .flat_map(|kept| kept.merged.iter().map(move |dropped| (&dropped.slug, &kept.slug)));
        let merges: Vec<_> = merges.collect();
        // A kept source that was merged in its turn has handed its list on.
        let dropped: FxHashSet<_> = merges.iter().map(|(dropped, _)| dropped).collect();
        let standing = merges.iter().filter(|(_, kept)| !dropped.contains(kept));
        Self(standing.map(|(dropped, kept)| (dropped.to_string(), kept.to_string())).collect())
    }

    pub fn get(&self, slug: &str) -> Option<&String> {
        self.0.get(slug)
    }

    /// Makes references name the kept sources. One that then says no more than another is left out.
    pub fn redirect(&self, references: &mut Vec<Reference>) {
        while let Some((at, kept)) =
            references.iter().enumerate().find_map(|(at, it)| Some((at, self.get(&it.source)?)))
        {
            let Reference { pages, .. } = references.remove(at);
            let mut same = references.iter_mut().filter(|it| it.source == *kept);
            match same.find(|it| it.pages == pages || it.pages.is_none() || pages.is_none()) {
                Some(other) => other.pages = other.pages.take().or(pages),
                None => references.insert(at, Reference { source: kept.clone(), pages }),
            }
        }
    }
}

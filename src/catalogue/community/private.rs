//! Imported values that only curators may see.

use std::collections::{BTreeMap, BTreeSet};

use crate::catalogue::Evidence;
use crate::catalogue::search::name_key;

impl Evidence {
    /// Takes out the curators-only values, and the problems that quote them.
    pub(crate) fn remove_private_values(&mut self) {
        let private = std::mem::take(&mut self.private);
        self.extra.retain(|heading, _| !private.contains_key(heading));
        self.problems.retain(|problem| !private.contains_key(&problem.column));
    }

    /// Makes a record from JSON or TOML keep for curators all that `held` does. Such a file can
    /// change a value or add one, but cannot publish or drop it.
    pub(crate) fn keep_private_values(&mut self, held: &Self) {
        let given = std::mem::replace(&mut self.private, held.private.clone());
        for (heading, value) in std::mem::take(&mut self.extra) {
            // The next copy of a register may head the column "DONOR".
            let is_respelt = !held.extra.contains_key(&heading)
                && held.private.keys().any(|private| name_key(private) == name_key(&heading));
            if held.private.contains_key(&heading) || is_respelt {
                self.private.insert(heading, value);
            } else if !given.contains_key(&heading) {
                self.extra.insert(heading, value);
            }
        }
        let is_new = |(heading, value): &(String, String)| held.private.get(heading) != Some(value);
        self.private.extend(given.into_iter().filter(is_new));
    }
}

/// Makes curators-only, in each of a record's revisions, the values that a later one has removed
/// or kept for curators. A value that is public now stays public. The oldest revision comes first.
pub(crate) fn withhold_removed_values(revisions: &mut [Evidence]) {
    let Some((current, earlier)) = revisions.split_last_mut() else { return };
    current.extra.retain(|heading, _| !current.private.contains_key(heading));
    let mut public_since: BTreeSet<_> = current.extra.keys().collect();
    for old in earlier.iter_mut().rev() {
        let is_public = |(heading, value): &(String, String)| {
            public_since.contains(heading) || current.extra.get(heading) == Some(value)
        };
        let (public, withheld): (BTreeMap<_, _>, _) =
            std::mem::take(&mut old.extra).into_iter().partition(is_public);
        public_since.retain(|heading| public.contains_key(*heading));
        old.extra = public;
        old.private.extend(withheld);
        for (heading, value) in &current.private {
            old.private.entry(heading.clone()).or_insert_with(|| value.clone());
        }
    }
}

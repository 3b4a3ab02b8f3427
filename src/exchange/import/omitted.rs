//! The links that a JSON export has to leave out, since it does not hold the records that they name:
//! withdrawn ones, and for the public restricted ones. Importing the file does not break them.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Merge;
use crate::catalogue::{Game, Kind, Record, from_json_value};
use crate::store::StoreError;

/// The lists of links that records have.
const LINKS: [(&str, Kind); 4] = [
    ("games", Kind::Game),
    ("sources", Kind::Source),
    ("related", Kind::Game),
    ("rulesets", Kind::Ruleset),
];

impl Merge<'_> {
    /// `given`, with the links of `held` that an export would have left out of this file.
    pub(super) async fn with_omitted_links<T: Record>(
        &mut self,
        given: T,
        held: &T,
        in_file: &BTreeSet<(Kind, String)>,
    ) -> Result<T, StoreError> {
        let mut omitted = Vec::new();
        for (kind, id) in held.links() {
            if given.links().contains(&(kind, id)) || in_file.contains(&(kind, id.to_owned())) {
                continue;
            }
            // The file may be older than a reinstatement, or than the lifting of a restriction.
            let (withdrawn, restricted) = self.edit.ever_withdrawn_and_restricted(kind, id).await?;
            // The public gets a game without its restricted links, but no such evidence at all.
            let redacted = T::KIND == Kind::Game && (restricted || self.edit.is_hidden(kind, id));
            omitted.extend((withdrawn || redacted).then_some((kind, id)));
        }
        if omitted.is_empty() {
            return Ok(given);
        }
        let (mut merged, stored) = (serde_json::to_value(given)?, serde_json::to_value(held)?);
        for (key, kind) in LINKS {
            let Some(Value::Array(links)) = merged.get_mut(key) else { continue };
            for (at, link) in stored[key].as_array().into_iter().flatten().enumerate() {
                let id = link.as_str().or(link["source"].as_str()).unwrap_or_default();
                if omitted.contains(&(kind, id)) {
                    links.insert(at.min(links.len()), link.clone());
                }
            }
        }
        if T::KIND == Kind::Evidence {
            self.remove_inherited(&mut merged, &stored, &omitted).await?;
        }
        Ok(from_json_value(&merged)?)
    }

    /// An export gives evidence the restriction and the notices of the records that it no longer
    /// names. With the links back, it has those through them again.
    async fn remove_inherited(
        &mut self,
        evidence: &mut Value,
        stored: &Value,
        omitted: &[(Kind, &str)],
    ) -> Result<(), StoreError> {
        if self.edit.is_hidden(Kind::Evidence, stored["id"].as_str().unwrap_or_default()) {
            evidence["restricted"] = stored["restricted"].clone();
        }
        for (_, slug) in omitted.iter().filter(|(kind, _)| *kind == Kind::Game) {
            let Some(game) = self.edit.get::<Game>(slug).await? else { continue };
            let inherited = game.notices.iter().map(serde_json::to_value);
            let inherited: Vec<_> = inherited.collect::<Result<_, _>>()?;
            // Saving puts back any of these that the record has of its own.
            if let Value::Array(notices) = &mut evidence["notices"] {
                notices.retain(|notice| !inherited.contains(notice));
            }
        }
        Ok(())
    }
}

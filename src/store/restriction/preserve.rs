//! Only a curator's own edit lifts a restriction or takes away a community's words. A file or a
//! release may add to them. And a copy that the public was given replaces nothing that it lacks.

use serde_json::Value;

use crate::catalogue::{
    Coarsening, Evidence, Kind, Record, WITHHELD, from_json_value, with_restrictions_of,
};
use crate::store::{Edit, StoreError};

impl Edit {
    /// `given`, with what a community has asked for in `held` still in force.
    pub(crate) async fn with_restrictions_kept<T: Record>(
        &mut self,
        given: &T,
        held: &T,
    ) -> Result<T, StoreError> {
        let (mut merged, stored) = (serde_json::to_value(given)?, serde_json::to_value(held)?);
        let public = self.public_versions.public::<T>(from_json_value(&stored)?)?;
        let public = public.map(serde_json::to_value).transpose()?;
        for (key, value) in merged.as_object_mut().into_iter().flatten() {
            match (key.as_str(), &stored[key]) {
                ("accounts" | "notices", Value::Array(statements)) => {
                    let given = value.as_array().into_iter().flatten();
                    let new = given.filter(|it| !statements.contains(it));
                    *value = statements.iter().chain(new).cloned().collect();
                }
                _ if public.as_ref().is_some_and(|public| public[key] == *value) => {
                    *value = stored[key].clone()
                }
                _ => {}
            }
        }
        if T::KIND == Kind::Evidence {
            merged = self.with_withheld_kept(merged, &stored).await?;
        }
        let mut merged = with_restrictions_of(&from_json_value(&merged)?, held)?;
        // It may be restricted only through the game or source that it is being taken from.
        let moved = held.links().iter().any(|link| !given.links().contains(link));
        if moved && public.is_none() {
            merged.restrict();
        }
        Ok(merged)
    }

    /// Evidence with all that coarsening keeps from the public. The copy may have
    /// been edited, or made before a coarsening was lifted, so it is known by its marks.
    async fn with_withheld_kept(
        &mut self,
        mut given: Value,
        stored: &Value,
    ) -> Result<Value, StoreError> {
        let held: Evidence = from_json_value(stored)?;
        let coarsenings = self.coarsenings(&held.id).await?;
        if !coarsenings.is_empty() {
            for (key, value) in given.as_object_mut().into_iter().flatten() {
                undo_scrubbing(key, value, &stored[key]);
            }
        }
        let mut given: Evidence = from_json_value(&given)?;
        given.undo_coarsening(&held, &coarsenings);
        given.extra.retain(|heading, _| !given.private.contains_key(heading));
        Ok(serde_json::to_value(given)?)
    }

    /// Every coarsening that an evidence record has had.
    async fn coarsenings(&mut self, id: &str) -> Result<Vec<Coarsening>, StoreError> {
        let found = sqlx::query_scalar(
            r#"SELECT DISTINCT body -> 'coarsened' FROM revisions
               WHERE kind = 'evidence' AND id = +? AND instr(body, '"coarsened":{')"#,
        );
        let found: Vec<String> = found.bind(id).fetch_all(&mut *self.transaction).await?;
        found.iter().map(|it| Ok(serde_json::from_str(it)?)).collect()
    }

    /// Whether the public saw nothing of a record when the edit began.
    pub(crate) fn is_hidden(&self, kind: Kind, id: &str) -> bool {
        self.public_versions.hides(kind, id)
    }

    /// Whether a record has ever been withdrawn, and whether it has ever been restricted.
    pub(crate) async fn ever_withdrawn_and_restricted(
        &mut self,
        kind: Kind,
        id: &str,
    ) -> Result<(bool, bool), StoreError> {
        let ever = sqlx::query_as(
            r#"SELECT total(withdrawn) > 0, total(instr(body, '"restricted":true')) > 0
               FROM revisions WHERE kind = +? AND id = +?"#,
        );
        Ok(ever.bind(kind.name()).bind(id).fetch_one(&mut *self.transaction).await?)
    }
}

/// Keeps a field's stored words in place of any from which a place has been taken out.
fn undo_scrubbing(key: &str, given: &mut Value, stored: &Value) {
    let marks = |value: &Value| value.to_string().matches(WITHHELD).count();
    match (key, &mut *given, stored) {
        // Imports only add to these, so the whole items are there beside their scrubbed copies.
        ("notes" | "accounts" | "notices", Value::Array(items), Value::Array(held)) => {
            let new = items.iter().filter(|item| !held.contains(item) && marks(item) == 0);
            *items = held.iter().chain(new).cloned().collect();
        }
        (_, given, _) if marks(given) > marks(stored) && !stored.is_null() => {
            *given = stored.clone()
        }
        _ => {}
    }
}

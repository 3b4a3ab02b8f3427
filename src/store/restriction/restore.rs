//! Restoring an old revision lifts nothing, publishes no value that has been withheld since, and
//! leaves a community's words as they are.

use serde_json::Value;

use crate::catalogue::{
    Evidence, Kind, Record, from_json_value, with_restrictions_of, withhold_removed_values,
};
use crate::store::{Store, StoreError};

impl Store {
    /// What restoring a revision makes of a record that is now `held`. This is a curator's store.
    /// `with_statements` brings back the accounts and notices that have been removed since.
    pub(crate) async fn restored<T: Record>(
        &self,
        held: &T,
        revision: u32,
        with_statements: bool,
    ) -> Result<Option<T>, StoreError> {
        let old = self.withheld_revision(T::KIND, held.id(), revision).await?;
        let Some(mut old) = old.filter(|_| revision > 0) else {
            return Ok(None);
        };
        let now = serde_json::to_value(held)?;
        for key in ["accounts", "notices"] {
            let Value::Array(standing) = &now[key] else { continue };
            let former = old[key].as_array().into_iter().flatten();
            let removed = former.filter(|it| with_statements && !standing.contains(it));
            old[key] = standing.iter().chain(removed).cloned().collect();
        }
        // A ruleset that only restricted games use would be published by any game that named it.
        if let (Some(Value::Array(names)), Value::Array(standing)) =
            (old.get_mut("rulesets"), &now["rulesets"])
            && !self.is_hidden(T::KIND, held.id()).await?
        {
            for name in std::mem::take(names) {
                let is_hidden = self.is_hidden(Kind::Ruleset, name.as_str().unwrap_or("")).await?;
                names.extend((standing.contains(&name) || !is_hidden).then_some(name));
            }
        }
        let mut old = with_restrictions_of(&from_json_value(&old)?, held)?;
        // Evidence may be restricted only through a game or a source that it did not have then.
        if self.is_hidden(T::KIND, held.id()).await? && !self.names_hidden(&old).await? {
            old.restrict();
        }
        Ok(Some(old))
    }

    /// A revision, in which the values that the public no longer sees are for curators only.
    async fn withheld_revision(
        &self,
        kind: Kind,
        id: &str,
        revision: u32,
    ) -> Result<Option<Value>, StoreError> {
        let bodies = sqlx::query_scalar(
            "SELECT body FROM revisions WHERE kind = +? AND id = +? AND revision >= ?
             ORDER BY revision",
        );
        let bodies = bodies.bind(kind.name()).bind(id).bind(revision);
        let bodies: Vec<String> = bodies.fetch_all(&self.pool).await?;
        let Some(body) = bodies.first() else { return Ok(None) };
        if kind != Kind::Evidence {
            return Ok(Some(serde_json::from_str(body)?));
        }
        let since = bodies.iter().map(|body| serde_json::from_str(body));
        let mut since: Vec<Evidence> = since.collect::<Result<_, _>>()?;
        withhold_removed_values(&mut since);
        Ok(Some(serde_json::to_value(&since[0])?))
    }

    async fn names_hidden(&self, record: &impl Record) -> Result<bool, StoreError> {
        for (kind, id) in record.links() {
            if self.is_hidden(kind, id).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

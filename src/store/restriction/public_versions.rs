//! What is kept from the public, for use within a change, where the public's views cannot be.

use std::collections::BTreeMap;

use sqlx::SqliteConnection;

use crate::catalogue::{Kind, Record};
use crate::store::StoreError;

/// What the public sees of the records that it does not see as they are: another body, or nothing.
#[derive(Debug, Default)]
pub struct PublicVersions(BTreeMap<(Kind, String), Option<String>>);

impl PublicVersions {
    pub async fn read(database: &mut SqliteConnection) -> Result<Self, StoreError> {
        let rows = sqlx::query_as(
            "SELECT kind, id, veils.body FROM veils CROSS JOIN revisions USING (sequence)
             CROSS JOIN records USING (kind, id, sequence)",
        );
        let rows: Vec<(String, String, Option<String>)> = rows.fetch_all(database).await?;
        Ok(Self(
            rows.into_iter()
                .filter_map(|(kind, id, body)| Some(((Kind::named(&kind)?, id), body)))
                .collect(),
        ))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the public sees nothing of a record.
    pub fn hides(&self, kind: Kind, id: &str) -> bool {
        self.0.get(&(kind, id.to_owned())).is_some_and(Option::is_none)
    }

    /// The records that are kept from the public in another way in `other`, or not at all.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a (Kind, String)> {
        self.0.keys().chain(other.0.keys()).filter(|key| self.0.get(key) != other.0.get(key))
    }

    /// A record as the public sees it, if the public does.
    pub fn public<T: Record>(&self, mut record: T) -> Result<Option<T>, StoreError> {
        record.remove_private();
        match self.0.get(&(T::KIND, record.id().to_owned())) {
            None => Ok(Some(record)),
            Some(body) => Ok(body.as_deref().map(serde_json::from_str).transpose()?),
        }
    }
}

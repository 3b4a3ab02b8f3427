//! Keeping `public_bodies` up to date: the revisions of evidence without their curators-only values.

use std::collections::BTreeSet;

use sqlx::SqliteConnection;

use crate::catalogue::{Evidence, Kind, withhold_removed_values};
use crate::store::{Store, StoreError};

const BATCH: usize = 1000;

/// Every revision of those of some evidence records that have a curators-only value, or a public
/// one in a revision that has been replaced.
const HISTORIES: &str = r#"
    SELECT revisions.id, sequence, body FROM json_each(?) AS wanted
    CROSS JOIN revisions ON revisions.kind = 'evidence' AND revisions.id = wanted.value
    WHERE wanted.value IN (
        SELECT old.id FROM json_each(?) AS wanted
        CROSS JOIN records ON records.kind = 'evidence' AND records.id = wanted.value
        CROSS JOIN revisions AS old ON old.kind = 'evidence' AND old.id = records.id
        WHERE instr(body, '"private":{')
           OR (old.sequence != records.sequence AND instr(body, '"extra":{"')))
    ORDER BY wanted.key, revision"#;

pub async fn refresh_public_bodies(
    database: &mut SqliteConnection,
    changed: &BTreeSet<(Kind, String)>,
) -> Result<(), StoreError> {
    let evidence = changed.iter().filter(|(kind, _)| *kind == Kind::Evidence);
    for ids in evidence.map(|(_, id)| id).collect::<Vec<_>>().chunks(BATCH) {
        let ids = serde_json::to_string(ids)?;
        let rows: Vec<(String, i64, String)> =
            sqlx::query_as(HISTORIES).bind(&ids).bind(&ids).fetch_all(&mut *database).await?;
        let mut bodies = Vec::new();
        for history in rows.chunk_by(|a, b| a.0 == b.0) {
            let stored = history.iter().map(|(.., body)| serde_json::from_str(body));
            let stored: Vec<Evidence> = stored.collect::<Result<_, _>>()?;
            let mut public = stored.clone();
            withhold_removed_values(&mut public);
            for ((mut public, stored), (_, sequence, _)) in
                public.into_iter().zip(stored).zip(history)
            {
                public.remove_private_values();
                if public != stored {
                    bodies.push((sequence, serde_json::to_string(&public)?));
                }
            }
        }
        let former: Vec<_> = rows.iter().map(|(_, sequence, _)| sequence).collect();
        let delete = sqlx::query(
            "DELETE FROM public_bodies WHERE sequence IN (SELECT value FROM json_each(?))",
        );
        delete.bind(serde_json::to_string(&former)?).execute(&mut *database).await?;
        let insert = sqlx::query(
            "INSERT INTO public_bodies SELECT value ->> 0, value ->> 1 FROM json_each(?)",
        );
        insert.bind(serde_json::to_string(&bodies)?).execute(&mut *database).await?;
    }
    Ok(())
}

impl Store {
    /// How many records have values that only curators see.
    pub(crate) async fn count_with_private_values(&self) -> Result<u32, StoreError> {
        let count = sqlx::query_scalar(
            "SELECT count(*) FROM records WHERE sequence IN (SELECT sequence FROM public_bodies)",
        );
        Ok(count.fetch_one(&self.pool).await?)
    }
}

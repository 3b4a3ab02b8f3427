//! Reading evidence together with its games and sources. Most of a query's cost is the trip to
//! SQLite's thread and back, so a record's page makes only this one.

use super::{Store, StoreError};
use crate::catalogue::{Evidence, Game, Kind, Record, Revised, Source};
use crate::sorting::Arrange;

/// The games and sources that a revision of evidence names, in its order and as they are now.
#[derive(Debug)]
pub(crate) struct Linked {
    pub games: Vec<Revised<Game>>,
    pub sources: Vec<Revised<Source>>,
    /// Those of them that are withdrawn.
    pub withdrawn: Vec<(Kind, String)>,
}

/// SQL for the records of a kind that a list in `own.body` names, as one JSON array.
macro_rules! named {
    ($kind:literal, $list:literal, $id:literal) => {
        concat!(
            "(SELECT json_group_array(json_array(wanted.key, json(body), revision, made_at, records.withdrawn))
              FROM json_each(own.body, '", $list, "') AS wanted
              CROSS JOIN records ON records.kind = '", $kind, "' AND records.id = ", $id, "
              JOIN revisions USING (sequence))"
        )
    };
}

const QUERY: &str = concat!(
    "SELECT own.body, own.revision, own.made_at, ",
    named!("game", "$.games", "wanted.value"),
    ", ",
    named!("source", "$.sources", "wanted.value ->> 'source'"),
    " FROM records AS latest CROSS JOIN revisions AS own ON own.sequence = iif(
          ?2 IS NULL, latest.sequence,
          (SELECT sequence FROM revisions WHERE kind = 'evidence' AND id = +?1 AND revision = +?2))
      WHERE latest.kind = 'evidence' AND latest.id = +?1 AND NOT latest.withdrawn"
);

fn in_order<T: Record>(
    json: &str,
    withdrawn: &mut Vec<(Kind, String)>,
) -> Result<Vec<Revised<T>>, StoreError> {
    let mut rows: Vec<(usize, T, u32, String, u8)> = serde_json::from_str(json)?;
    rows.arrange_by_key(|(position, ..)| *position);
    let mut all = Vec::new();
    for (_, record, revision, revised_at, is_withdrawn) in rows {
        withdrawn.extend((is_withdrawn != 0).then(|| (T::KIND, record.id().to_owned())));
        all.push(Revised { record, revision, revised_at });
    }
    Ok(all)
}

impl Store {
    /// As [`Store::get_at`], with what the evidence names.
    pub(crate) async fn get_with_linked(
        &self,
        id: &str,
        revision: Option<u32>,
    ) -> Result<Option<(Revised<Evidence>, Linked)>, StoreError> {
        let row = sqlx::query_as(QUERY).bind(id).bind(revision).fetch_optional(&self.pool).await?;
        let Some((body, revision, revised_at, games, sources)): Option<(
            String,
            _,
            _,
            String,
            String,
        )> = row
        else {
            return Ok(None);
        };
        let record = Revised { record: serde_json::from_str(&body)?, revision, revised_at };
        let mut withdrawn = Vec::new();
        let (games, sources) =
            (in_order(&games, &mut withdrawn)?, in_order(&sources, &mut withdrawn)?);
        Ok(Some((record, Linked { games, sources, withdrawn })))
    }
}

//! When records last changed, for harvesters and crawlers.

use time::OffsetDateTime;

use super::{Store, StoreError};
use crate::catalogue::Kind;

/// A record, and when it or a record that it names last changed for the public: OAI-PMH's datestamp.
#[derive(Debug, Clone)]
pub struct Stamp {
    /// Given when the record is added and never lowered, so paging by it skips nothing.
    pub number: i64,
    pub kind: Kind,
    pub id: String,
    /// In UTC: `2026-12-25T06:00:00Z`.
    pub changed_at: String,
}

/// Which records to list. The default is every game, evidence record and source.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Changed {
    pub kind: Option<Kind>,
    /// The earliest and latest time of change, written as [`Stamp::changed_at`] is.
    pub from: Option<String>,
    pub until: Option<String>,
    /// Whether to leave out withdrawn records. Harvesters must hear of them; crawlers need not.
    pub standing_only: bool,
}

/// The latest time that a datestamp can stand for. See [`super::datestamps`].
macro_rules! latest {
    () => {
        "iif(settled, changed_at, max(changed_at, strftime('%Y-%m-%dT%H:%M:%SZ', 'now')))"
    };
}

/// The records that a [`Changed`] in the first four parameters picks.
macro_rules! changed {
    ($columns:expr, $rest:literal) => {
        concat!(
            "SELECT ",
            $columns,
            " FROM records CROSS JOIN datestamps USING (datestamp)
             WHERE kind != 'ruleset' AND (?1 IS NULL OR kind = ?1) AND (?2 IS NULL OR ?2 <= ",
            latest!(),
            ") AND (?3 IS NULL OR changed_at <= ?3) AND NOT (?4 AND withdrawn) ",
            $rest
        )
    };
}

impl Store {
    pub async fn count_changed(&self, changed: &Changed) -> Result<u32, StoreError> {
        let count = sqlx::query_scalar(changed!("count(*)", "")).bind(changed.kind.map(Kind::name));
        let count = count.bind(&changed.from).bind(&changed.until).bind(changed.standing_only);
        Ok(count.fetch_one(&self.pool).await?)
    }

    /// Up to `most` stamps, in the order of their numbers, leaving out the first `skip` of those
    /// after a number.
    pub async fn stamps(
        &self,
        changed: &Changed,
        after: i64,
        skip: u32,
        most: u32,
    ) -> Result<Vec<Stamp>, StoreError> {
        let rows = sqlx::query_as(changed!(
            concat!("number, kind, id, min(coalesce(?3, '9'), ", latest!(), ")"),
            "AND number > ?5 ORDER BY number LIMIT ?6 OFFSET ?7"
        ));
        let rows = rows.bind(changed.kind.map(Kind::name)).bind(&changed.from).bind(&changed.until);
        let rows = rows.bind(changed.standing_only).bind(after).bind(most).bind(skip);
        let rows = rows.fetch_all(&self.pool).await?;
        Ok(rows.into_iter().filter_map(last_change).collect())
    }

    pub async fn stamp(&self, kind: Kind, id: &str) -> Result<Option<Stamp>, StoreError> {
        let row = sqlx::query_as(concat!(
            "SELECT number, kind, id, ",
            latest!(),
            " FROM records CROSS JOIN datestamps USING (datestamp) WHERE kind = +? AND id = +?"
        ));
        Ok(row.bind(kind.name()).bind(id).fetch_optional(&self.pool).await?.and_then(last_change))
    }

    /// A time that no record's datestamp is before.
    pub(crate) async fn earliest_datestamp(&self) -> Result<String, StoreError> {
        let earliest = sqlx::query_scalar("SELECT min(changed_at) FROM datestamps");
        Ok(earliest.fetch_one(&self.pool).await?)
    }

    /// The time of the first revision, if there is one.
    pub async fn first_change(&self) -> Result<Option<String>, StoreError> {
        let first = sqlx::query_scalar("SELECT made_at FROM revisions ORDER BY sequence LIMIT 1");
        Ok(first.fetch_optional(&self.pool).await?)
    }

    /// The time now, written as [`Stamp::changed_at`] is.
    pub async fn now(&self) -> Result<String, StoreError> {
        let now = OffsetDateTime::now_utc();
        let (hour, minute, second) = now.to_hms();
        Ok(format!("{}T{hour:02}:{minute:02}:{second:02}Z", now.date()))
    }
}

fn last_change((number, kind, id, changed_at): (i64, String, String, String)) -> Option<Stamp> {
    let kind = Kind::named(&kind)?;
    Some(Stamp { number, kind, id, changed_at })
}

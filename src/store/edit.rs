//! Changing records. Nothing is overwritten: each change adds a revision.

use std::collections::BTreeSet;
use std::sync::Arc;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Sqlite, SqliteExecutor, Transaction};

use super::restriction::{self, PublicVersions};
use super::{Store, StoreError, datestamps, derive, index, read};
use crate::catalogue::{Kind, Record, Revised};

type JsonObject = serde_json::Map<String, serde_json::Value>;

/// Where a change comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The collection that a release ships. It gives way to every other origin.
    BuiltIn,
    Import,
    Curator,
}

impl Origin {
    pub fn name(self) -> &'static str {
        match self {
            Self::BuiltIn => "built-in",
            Self::Import => "import",
            Self::Curator => "curator",
        }
    }
}

/// Who makes a change, and why.
#[derive(Debug, Clone)]
pub struct Change {
    pub origin: Origin,
    pub author: String,
    pub reason: String,
}

/// What saving a record did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Saved {
    Added,
    Changed,
    Unchanged,
}

/// One transaction of changes. Dropping it without [`Edit::commit`] changes nothing.
#[derive(Debug)]
pub struct Edit {
    pub(super) transaction: Transaction<'static, Sqlite>,
    connect_options: Arc<SqliteConnectOptions>,
    pub(super) change: Change,
    /// The time to give the revisions that follow, if it is not now.
    pub(crate) made_at: Option<String>,
    touched: BTreeSet<(Kind, String)>,
    /// The games that those records name, or did.
    games: BTreeSet<String>,
    /// What was kept from the public when the edit began.
    pub(super) public_versions: PublicVersions,
    /// Whether the publisher or the rights that harvesters are given have changed.
    pub(super) has_new_imprint: bool,
    /// Whether it has only added revisions, and at most one to a record.
    pub(super) is_plain: bool,
}

impl Store {
    /// Begins an edit, waiting for any other to end.
    pub async fn edit(&self, change: Change) -> Result<Edit, StoreError> {
        let mut transaction = self.writers.begin_with("BEGIN IMMEDIATE").await?;
        let public_versions = PublicVersions::read(&mut transaction).await?;
        Ok(Edit {
            transaction,
            connect_options: self.writers.connect_options(),
            change,
            public_versions,
            made_at: None,
            touched: BTreeSet::new(),
            games: BTreeSet::new(),
            has_new_imprint: false,
            is_plain: true,
        })
    }

    /// Whether a release's version of a record has nothing to change: the archive has had that
    /// version, or someone has since made the record their own.
    pub async fn has_built_in<T: Record>(&self, record: &T) -> Result<bool, StoreError> {
        self.has_each_built_in(std::slice::from_ref(record)).await
    }

    /// The same of every one of some records.
    pub(crate) async fn has_each_built_in<T: Record>(
        &self,
        records: &[T],
    ) -> Result<bool, StoreError> {
        has_built_in(&self.writers, records).await
    }
}

async fn has_built_in<T: Record>(
    database: impl SqliteExecutor<'_>,
    records: &[T],
) -> Result<bool, StoreError> {
    let found = sqlx::query_scalar(
        "SELECT NOT EXISTS (SELECT 1 FROM json_each(?) AS given WHERE NOT EXISTS (
             SELECT 1 FROM revisions WHERE kind = +? AND revisions.id = given.value ->> 0
             AND (body = given.value ->> 1 OR origin != ?)))",
    );
    let bodies = records.iter().map(|record| Ok((record.id(), serde_json::to_string(record)?)));
    let bodies = bodies.collect::<Result<Vec<_>, StoreError>>()?;
    let found = found.bind(serde_json::to_string(&bodies)?).bind(T::KIND.name());
    Ok(found.bind(Origin::BuiltIn.name()).fetch_one(database).await?)
}

impl Edit {
    /// A record as this edit has left it so far, even if it is withdrawn.
    pub async fn get<T: Record>(&mut self, id: &str) -> Result<Option<Revised<T>>, StoreError> {
        read::even_withdrawn(&mut *self.transaction, id, None).await
    }

    /// The fields in which a record's latest revision differs from the one before.
    pub async fn last_changed<T: Record>(&mut self, id: &str) -> Result<Vec<String>, StoreError> {
        let bodies = sqlx::query_scalar(
            "SELECT body FROM revisions WHERE kind = +? AND id = +? ORDER BY revision DESC LIMIT 2",
        );
        let bodies: Vec<String> =
            bodies.bind(T::KIND.name()).bind(id).fetch_all(&mut *self.transaction).await?;
        let [new, old] = &bodies[..] else { return Ok(Vec::new()) };
        let (new, old): (JsonObject, JsonObject) =
            (serde_json::from_str(new)?, serde_json::from_str(old)?);
        let names: BTreeSet<_> = new.keys().chain(old.keys()).collect();
        Ok(names.into_iter().filter(|name| new.get(*name) != old.get(*name)).cloned().collect())
    }

    /// Every record of a kind as this edit has left it so far, the oldest first.
    pub async fn all<T: Record>(&mut self) -> Result<Vec<T>, StoreError> {
        read::all(&mut *self.transaction).await
    }

    /// Makes this the record's current state, as a new revision unless it is that already.
    /// A withdrawn record stays withdrawn.
    pub async fn save<T: Record + PartialEq>(&mut self, record: &T) -> Result<Saved, StoreError> {
        let held = self.get::<T>(record.id()).await?;
        let outside = self.change.origin != Origin::Curator;
        let preserved = match held.as_ref().filter(|held| outside && held.record != *record) {
            Some(held) => Some(self.with_restrictions_kept(record, &held.record).await?),
            None => None,
        };
        let record = preserved.as_ref().unwrap_or(record);
        let (saved, revision) = match held {
            Some(held) if held.record == *record => return Ok(Saved::Unchanged),
            Some(held) => (Saved::Changed, held.revision + 1),
            None => (Saved::Added, 1),
        };
        let withdrawn = saved == Saved::Changed && self.is_withdrawn(T::KIND, record.id()).await?;
        self.revise(record, revision, withdrawn).await?;
        Ok(saved)
    }

    /// Withdraws a record or reinstates it, as a new revision unless it stands so already.
    pub async fn set_withdrawn<T: Record>(
        &mut self,
        id: &str,
        withdrawn: bool,
    ) -> Result<Saved, StoreError> {
        match self.get::<T>(id).await? {
            Some(held) if self.is_withdrawn(T::KIND, id).await? != withdrawn => {
                self.revise(&held.record, held.revision + 1, withdrawn).await?;
                Ok(Saved::Changed)
            }
            _ => Ok(Saved::Unchanged),
        }
    }

    async fn is_withdrawn(&mut self, kind: Kind, id: &str) -> Result<bool, StoreError> {
        let withdrawn =
            sqlx::query_scalar("SELECT withdrawn FROM records WHERE kind = +? AND id = +?");
        Ok(withdrawn.bind(kind.name()).bind(id).fetch_one(&mut *self.transaction).await?)
    }

    async fn revise<T: Record>(
        &mut self,
        record: &T,
        revision: u32,
        withdrawn: bool,
    ) -> Result<(), StoreError> {
        let sequence: i64 = sqlx::query_scalar(
            "INSERT INTO revisions
                 (kind, id, revision, body, origin, author, reason, withdrawn, made_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, coalesce(?, strftime('%Y-%m-%dT%H:%M:%SZ', 'now')))
             RETURNING sequence",
        )
        .bind(T::KIND.name())
        .bind(record.id())
        .bind(revision)
        .bind(serde_json::to_string(record)?)
        .bind(self.change.origin.name())
        .bind(&self.change.author)
        .bind(&self.change.reason)
        .bind(withdrawn)
        .bind(&self.made_at)
        .fetch_one(&mut *self.transaction)
        .await?;
        self.make_current(record, sequence, withdrawn).await
    }

    /// Makes a stored revision the record's present state.
    pub(super) async fn make_current<T: Record>(
        &mut self,
        record: &T,
        sequence: i64,
        withdrawn: bool,
    ) -> Result<(), StoreError> {
        let number: i64 = sqlx::query_scalar(
            "INSERT INTO records (kind, id, sequence, withdrawn) VALUES (?, ?, ?, ?)
             ON CONFLICT (kind, id) DO UPDATE
             SET sequence = excluded.sequence, withdrawn = excluded.withdrawn RETURNING number",
        )
        .bind(T::KIND.name())
        .bind(record.id())
        .bind(sequence)
        .bind(withdrawn)
        .fetch_one(&mut *self.transaction)
        .await?;
        self.relink(number, record).await?;
        self.is_plain &= self.touched.insert((T::KIND, record.id().to_owned()));
        Ok(())
    }

    /// Saves a release's version of a record, unless [`Store::has_built_in`] holds of it.
    pub async fn save_built_in<T: Record + PartialEq>(
        &mut self,
        record: &T,
    ) -> Result<Saved, StoreError> {
        match has_built_in(&mut *self.transaction, std::slice::from_ref(record)).await? {
            true => Ok(Saved::Unchanged),
            false => self.save(record).await,
        }
    }

    /// Replaces a record's links. The games that gain or lose it are searched by other words now.
    async fn relink<T: Record>(&mut self, number: i64, record: &T) -> Result<(), StoreError> {
        let former = sqlx::query_as("DELETE FROM links WHERE number = +? RETURNING kind, id");
        let former: Vec<(String, String)> =
            former.bind(number).fetch_all(&mut *self.transaction).await?;
        let former_games = former.into_iter().filter(|(kind, _)| kind == Kind::Game.name());
        self.games.extend(former_games.map(|(_, slug)| slug));
        for (kind, id) in record.links() {
            let link =
                sqlx::query("INSERT OR IGNORE INTO links (kind, id, number) VALUES (?, ?, ?)");
            link.bind(kind.name()).bind(id).bind(number).execute(&mut *self.transaction).await?;
            self.games.extend((kind == Kind::Game).then(|| id.to_owned()));
        }
        Ok(())
    }

    /// Brings cards, search and datestamps up to date, and makes the whole edit last.
    pub async fn commit(mut self) -> Result<(), StoreError> {
        let (database, touched, before) =
            (&mut *self.transaction, self.touched, &self.public_versions);
        let is_apart = self.is_plain
            && touched.len() <= index::FEW
            && restriction::is_apart(database, &touched).await?;
        let unaltered = is_apart.then_some(before);
        let derived = derive::refresh(database, touched.clone(), self.games, unaltered).await?;
        index::note_change(database, self.is_plain.then_some(&derived)).await?;
        let before = (!is_apart).then_some(before);
        datestamps::stamp(database, touched, before, self.has_new_imprint).await?;
        self.transaction.commit().await?;
        datestamps::try_to_settle(&self.connect_options).await;
        Ok(())
    }
}

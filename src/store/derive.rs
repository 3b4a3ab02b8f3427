//! Keeping cards and search text in step with the records.

use std::collections::{BTreeMap, BTreeSet};

use sqlx::SqliteConnection;

use super::restriction::{self, PublicVersions};
use super::search::first_row;
use super::{Audience, Store, StoreError, read};
use crate::catalogue::atlas::Place;
use crate::catalogue::search::search_words;
use crate::catalogue::{Card, Evidence, Game, Kind, Record, Revised, RulesetFile, Source};

/// Raise this when a card, the folding or the rows of `search` change: every archive is then derived afresh.
const VERSION: i64 = 5;

/// FTS5 writes out a new segment of its index at each statement, so each has many records.
const BATCH: usize = 1000;

impl Store {
    pub(super) async fn derive_if_outdated(&self) -> Result<(), StoreError> {
        let version = sqlx::query_scalar::<_, i64>("SELECT version FROM derivation");
        if version.fetch_one(&self.writers).await? == VERSION {
            return Ok(());
        }
        let mut transaction = self.writers.begin_with("BEGIN IMMEDIATE").await?;
        let mut all = BTreeSet::new();
        for kind in Kind::ALL {
            let ids =
                sqlx::query_scalar("SELECT id FROM records WHERE kind = +?").bind(kind.name());
            all.extend(ids.fetch_all(&mut *transaction).await?.into_iter().map(|id| (kind, id)));
        }
        refresh(&mut transaction, all, BTreeSet::new(), None).await?;
        let done = sqlx::query("UPDATE derivation SET version = ?").bind(VERSION);
        done.execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }
}

/// Derives these records again, and those that are searched by their names. `games` are unchanged
/// themselves, but have evidence that is not. `unaltered` is what is kept from the public, if it
/// is known that the change leaves that alone. Gives all that were derived.
pub(super) async fn refresh(
    database: &mut SqliteConnection,
    mut stale: BTreeSet<(Kind, String)>,
    games: BTreeSet<String>,
    unaltered: Option<&PublicVersions>,
) -> Result<BTreeSet<(Kind, String)>, StoreError> {
    restriction::refresh_public_bodies(database, &stale).await?;
    let fresh;
    let (altered, public_versions) = match unaltered {
        Some(public_versions) => (BTreeSet::new(), public_versions),
        None => {
            let altered = restriction::refresh(database).await?;
            fresh = PublicVersions::read(database).await?;
            (altered, &fresh)
        }
    };
    for (_, id) in altered.iter().filter(|(kind, _)| *kind == Kind::Evidence) {
        let games = read::current::<Evidence>(&mut *database, id)
            .await?
            .into_iter()
            .flat_map(|it| it.record.games);
        stale.extend(games.map(|slug| (Kind::Game, slug)));
    }
    stale.extend(altered);
    let (audience, names) = (Audience::Curators, BTreeMap::new());
    let mut deriver = Deriver { database, public_versions, audience, names, has_private: false };
    for (kind, id) in stale.clone() {
        if kind == Kind::Ruleset {
            let games = read::linking::<Game>(&mut *deriver.database, kind, &id).await?;
            stale.extend(games.into_iter().map(|game| (Kind::Game, game.record.slug)));
        }
        if matches!(kind, Kind::Game | Kind::Source) && deriver.has_new_names(kind, &id).await? {
            for evidence in read::linking::<Evidence>(&mut *deriver.database, kind, &id).await? {
                if kind == Kind::Source {
                    stale.extend(evidence.games.iter().map(|slug| (Kind::Game, slug.clone())));
                }
                stale.insert((Kind::Evidence, evidence.record.id));
            }
        }
    }
    stale.extend(games.into_iter().map(|slug| (Kind::Game, slug)));
    for batch in Vec::from_iter(&stale).chunks(BATCH) {
        deriver.write(batch).await?;
    }
    if stale.len() > BATCH {
        merge_segments(deriver.database, stale.len()).await?;
    }
    Ok(stale)
}

/// A search looks in every segment of its index. Merging them all costs as much as the archive is
/// large, so it is done only after a change to a quarter of it.
async fn merge_segments(database: &mut SqliteConnection, changed: usize) -> Result<(), StoreError> {
    let count = sqlx::query_scalar("SELECT count(*) FROM records");
    let all: u32 = count.fetch_one(&mut *database).await?;
    if 4 * changed >= all as usize {
        sqlx::query("INSERT INTO search (search) VALUES ('optimize')").execute(database).await?;
    }
    Ok(())
}

struct Deriver<'a> {
    database: &'a mut SqliteConnection,
    public_versions: &'a PublicVersions,
    /// Whose card and text are being derived.
    audience: Audience,
    /// The search text of each game's and source's names, read once.
    names: BTreeMap<(Audience, Kind, String), String>,
    /// Whether the record last derived has values that only curators see.
    has_private: bool,
}

impl Deriver<'_> {
    /// Notes the names that a game or source lends to its evidence, and says whether they are new.
    async fn has_new_names(&mut self, kind: Kind, id: &str) -> Result<bool, StoreError> {
        let mut lent = String::new();
        for audience in [Audience::Public, Audience::Curators] {
            self.audience = audience;
            lent += &(self.names_of(kind, id).await? + "\n");
        }
        let note = sqlx::query(
            "UPDATE records SET lent_names = ?1 WHERE kind = +?2 AND id = +?3 AND lent_names IS NOT ?1",
        );
        let noted = note.bind(lent).bind(kind.name()).bind(id).execute(&mut *self.database).await?;
        Ok(noted.rows_affected() > 0)
    }

    async fn write(&mut self, batch: &[&(Kind, String)]) -> Result<(), StoreError> {
        let (mut former, mut texts) = (Vec::new(), Vec::new());
        for (kind, id) in batch {
            let Some(full) = self.derive(Audience::Curators, *kind, id).await? else { continue };
            let public = if self.public_versions.is_empty() && !self.has_private {
                Some(full.clone())
            } else {
                self.derive(Audience::Public, *kind, id).await?
            };
            let differing = public.as_ref().map(|(card, ..)| card).filter(|card| **card != full.0);
            let number = sqlx::query_scalar(
                "UPDATE records SET card = ?, public_card = ? WHERE kind = +? AND id = +? RETURNING number",
            );
            let number = number.bind(serde_json::to_string(&full.0)?);
            let number = number.bind(differing.map(serde_json::to_string).transpose()?);
            let number: i64 =
                number.bind(kind.name()).bind(id).fetch_one(&mut *self.database).await?;
            let rows =
                [Audience::Public, Audience::Curators].map(|to| first_row(*kind, to) + number);
            let private = (public.as_ref() != Some(&full)).then_some(full);
            for (row, derived) in rows.into_iter().zip([public, private]) {
                former.push(row);
                texts.extend(derived.map(|(_, names, text)| (row, names, text)));
            }
        }
        texts.sort_unstable();
        let delete =
            sqlx::query("DELETE FROM search WHERE rowid IN (SELECT value FROM json_each(?))");
        delete.bind(serde_json::to_string(&former)?).execute(&mut *self.database).await?;
        let insert = sqlx::query(
            "INSERT INTO search (rowid, names, text)
             SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)",
        );
        insert.bind(serde_json::to_string(&texts)?).execute(&mut *self.database).await?;
        Ok(())
    }

    async fn derive(&mut self, audience: Audience, kind: Kind, id: &str) -> Derived {
        (self.audience, self.has_private) = (audience, false);
        match kind {
            Kind::Game => self.game(id).await,
            Kind::Evidence => self.evidence(id).await,
            Kind::Source => self.source(id).await,
            Kind::Ruleset => {
                let ruleset = self.get::<RulesetFile>(id).await?;
                Ok(ruleset.map(|ruleset| (Card::from(&ruleset), String::new(), String::new())))
            }
        }
    }

    fn seen<T: Record>(&self, held: Revised<T>) -> Result<Option<T>, StoreError> {
        match self.audience {
            Audience::Public => self.public_versions.public(held.record),
            Audience::Curators => Ok(Some(held.record)),
        }
    }

    async fn get<T: Record>(&mut self, id: &str) -> Result<Option<T>, StoreError> {
        read::current(&mut *self.database, id).await?.map_or(Ok(None), |held| self.seen(held))
    }

    async fn game(&mut self, slug: &str) -> Derived {
        let Some(game) = self.get::<Game>(slug).await? else {
            return Ok(None);
        };
        let mut borrowed = BTreeSet::new();
        for evidence in read::linking::<Evidence>(&mut *self.database, Kind::Game, slug).await? {
            let Some(evidence) = self.seen(evidence)? else { continue };
            borrowed.extend(evidence.place_names().map(search_words));
            let Card { peoples, countries, .. } = Card::from(&evidence);
            borrowed.extend(peoples.iter().chain(&countries).map(|name| search_words(name)));
            for cited in &evidence.sources {
                borrowed.insert(self.names_of(Kind::Source, &cited.source).await?);
            }
        }
        for name in &game.rulesets {
            let ruleset = self.get::<RulesetFile>(name).await?;
            borrowed.extend(
                ruleset.iter().flat_map(RulesetFile::prose).map(|text| search_words(&text)),
            );
        }
        let text = prose(game.prose(), borrowed);
        Ok(Some((Card::from(&game), self.names_of(Kind::Game, slug).await?, text)))
    }

    async fn evidence(&mut self, id: &str) -> Derived {
        let Some(evidence) = self.get::<Evidence>(id).await? else {
            return Ok(None);
        };
        self.has_private = !evidence.private.is_empty();
        let (mut names, mut borrowed) = (vec![search_words(id)], Vec::new());
        for slug in &evidence.games {
            names.push(self.names_of(Kind::Game, slug).await?);
        }
        for cited in &evidence.sources {
            borrowed.push(self.names_of(Kind::Source, &cited.source).await?);
        }
        // A list shows these, though the record does not hold them in so many words.
        let card = Card::from(&evidence);
        let unnamed = card.places.first().filter(|place| place.name.is_none());
        let shown = [evidence.date.label()].into_iter().chain(unnamed.map(Place::in_words));
        borrowed.extend(shown.chain(card.countries.clone()).map(|text| search_words(&text)));
        Ok(Some((card, names.join(" "), prose(evidence.prose(), borrowed))))
    }

    async fn source(&mut self, slug: &str) -> Derived {
        let Some(source) = self.get::<Source>(slug).await? else {
            return Ok(None);
        };
        let names = self.names_of(Kind::Source, slug).await?;
        Ok(Some((Card::from(&source), names, prose(source.prose(), []))))
    }

    async fn names_of(&mut self, kind: Kind, id: &str) -> Result<String, StoreError> {
        let key = (self.audience, kind, id.to_owned());
        if let Some(names) = self.names.get(&key) {
            return Ok(names.clone());
        }
        let mut names = Vec::new();
        if kind == Kind::Source {
            let source = self.get::<Source>(id).await?;
            let known_by = source.iter().flat_map(|it| it.names().into_iter().chain([it.label()]));
            names.extend(known_by.map(|name| search_words(&name)));
        } else if let Some(game) = self.get::<Game>(id).await? {
            // Readers also type a hyphenated name as one word.
            let joined = game.spellings().filter(|name| name.contains('-'));
            let joined = joined.map(|name| search_words(name).replace(' ', ""));
            names.extend(game.spellings().map(search_words).chain(joined));
        }
        Ok(self.names.entry(key).or_insert(names.join(" ")).clone())
    }
}

/// A record's card, and the folded names and text that it is found by.
type Derived = Result<Option<(Card, String, String)>, StoreError>;

fn prose(own: Vec<&str>, borrowed: impl IntoIterator<Item = String>) -> String {
    own.into_iter().map(search_words).chain(borrowed).collect::<Vec<_>>().join(" ")
}

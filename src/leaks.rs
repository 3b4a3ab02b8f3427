//! Restricting or coarsening changes one record. Others may still give its name or its place.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::catalogue::search::Query;
use crate::catalogue::{Evidence, Filter, Game, Kind, Scrubber, Source};
use crate::store::{RevisionText, Store, StoreError};

/// A game whose name is an ordinary word may be named by thousands of records.
pub const MOST_LEAKS: usize = 50;
const BATCH: usize = 500;

/// What the public is not meant to know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Secret {
    /// The name of a restricted record.
    Name,
    /// A place of coarsened evidence.
    Place,
}

/// A public record that gives a secret away.
#[derive(Debug, PartialEq, Eq)]
pub struct Leak {
    pub secret: Secret,
    pub label: String,
    /// The record that it is, or the game whose ruleset it is.
    pub record: (Kind, String),
    pub ruleset: Option<String>,
    /// The fields that give it away. With none, only the record's history does.
    pub fields: Vec<String>,
}

/// Where the public can read a restricted record's name, or a coarsened one's place. `store` is a
/// curator's.
pub async fn leaks(store: &Store, kind: Kind, id: &str) -> Result<Vec<Leak>, StoreError> {
    let names = restricted_names(store, kind, id).await?;
    if !names.is_empty() {
        return name_leaks(store.for_public(), &names).await;
    }
    if kind == Kind::Evidence { place_leaks(store, id).await } else { Ok(Vec::new()) }
}

/// What a record is called, if it is restricted. A game's English name is mostly a description.
async fn restricted_names(store: &Store, kind: Kind, id: &str) -> Result<Vec<String>, StoreError> {
    let names = match kind {
        Kind::Game => {
            let game = store.get::<Game>(id).await?.filter(|it| it.restricted);
            game.map(|game| game.own_names().into_iter().map(str::to_owned).collect())
        }
        Kind::Source => {
            let source = store.get::<Source>(id).await?.filter(|it| it.restricted);
            source.map(|source| vec![source.label(), source.heading().to_owned()])
        }
        Kind::Evidence => {
            store.get::<Evidence>(id).await?.filter(|it| it.restricted).map(|_| vec![id.to_owned()])
        }
        Kind::Ruleset => None,
    };
    Ok(names.unwrap_or_default())
}

async fn name_leaks(public: Store, names: &[String]) -> Result<Vec<Leak>, StoreError> {
    // There is too much evidence to read it all. Search finds what names it now, and what has
    // ceased to is among the records that curators have changed.
    let index = public.index().await?;
    let mut evidence = BTreeSet::from_iter(public.ids_curated(Kind::Evidence).await?);
    for name in names {
        let Ok(query) = Query::parse(&format!("\"{}\"", name.replace(['"', '“', '”'], " ")))
        else {
            continue;
        };
        let filter = Filter { query, ..Filter::default() };
        let found = public.select(&index, Kind::Evidence, &filter).await?;
        evidence.extend(found.entries.iter().map(|entry| entry.id.clone()));
    }
    let scrubber = Scrubber::of_names(names.iter().map(String::as_str));
    let mut finder = Finder { public, secret: Secret::Name, scrubber, found: Vec::new() };
    for kind in [Kind::Game, Kind::Ruleset, Kind::Source] {
        finder.read(kind, &finder.public.ids(kind).await?).await?;
    }
    finder.read(Kind::Evidence, &Vec::from_iter(evidence)).await?;
    Ok(finder.found)
}

/// Another game from the same village gives nothing away, so only what the record leads to is read.
async fn place_leaks(store: &Store, id: &str) -> Result<Vec<Leak>, StoreError> {
    let (public, ids) = (store.for_public(), [id.to_owned()]);
    let Some(shown) = public.get::<Evidence>(id).await?.filter(|it| it.coarsened.is_some()) else {
        return Ok(Vec::new());
    };
    let mut history = Vec::new();
    for revision in store.revision_texts(Kind::Evidence, &ids).await? {
        history.push(serde_json::from_str::<Evidence>(&revision.body)?);
    }
    let former: Vec<_> = history.iter().flat_map(|it| it.locations.clone()).collect();
    let Some(scrubber) = history.last().and_then(|it| it.withheld_places(&former)) else {
        return Ok(Vec::new());
    };
    let games = public.get_each::<Game>(&shown.games).await?;
    let rulesets: BTreeSet<_> = games.iter().flat_map(|game| game.rulesets.clone()).collect();
    let sources: BTreeSet<_> = shown.sources.iter().map(|cited| cited.source.clone()).collect();
    let mut finder = Finder { public, secret: Secret::Place, scrubber, found: Vec::new() };
    finder.read(Kind::Evidence, &ids).await?;
    finder.read(Kind::Game, &shown.games).await?;
    finder.read(Kind::Ruleset, &Vec::from_iter(rulesets)).await?;
    finder.read(Kind::Source, &Vec::from_iter(sources)).await?;
    Ok(finder.found)
}

struct Finder {
    public: Store,
    secret: Secret,
    scrubber: Scrubber,
    found: Vec<Leak>,
}

impl Finder {
    /// Reads all that the public can of some records, their histories included.
    async fn read(&mut self, kind: Kind, ids: &[String]) -> Result<(), StoreError> {
        for batch in ids.chunks(BATCH) {
            let revisions = self.public.revision_texts(kind, batch).await?;
            for history in revisions.chunk_by(|a, b| a.id == b.id) {
                if self.found.len() == MOST_LEAKS {
                    return Ok(());
                }
                let (mut fields, mut ever) = (Vec::new(), false);
                for revision in history {
                    fields = self.telling_fields(&serde_json::from_str(&revision.body)?);
                    ever |= !fields.is_empty() || self.scrubber.finds(&revision.reason);
                }
                if let Some(latest) = history.last().filter(|_| ever) {
                    self.add(kind, latest, fields).await?;
                }
            }
        }
        Ok(())
    }

    fn telling_fields(&self, record: &Value) -> Vec<String> {
        // What a coarsening itself shows is meant to be public.
        let is_coarse =
            |key: &str| self.secret == Secret::Place && matches!(key, "locations" | "coarsened");
        let fields = record.as_object().into_iter().flatten();
        let telling = fields.filter(|(key, value)| !is_coarse(key) && self.tells(value));
        telling.map(|(key, _)| key.clone()).collect()
    }

    fn tells(&self, value: &Value) -> bool {
        match value {
            Value::String(text) => self.scrubber.finds(text),
            Value::Array(items) => items.iter().any(|item| self.tells(item)),
            Value::Object(parts) => parts.values().any(|part| self.tells(part)),
            _ => false,
        }
    }

    async fn add(
        &mut self,
        kind: Kind,
        RevisionText { id, body, .. }: &RevisionText,
        fields: Vec<String>,
    ) -> Result<(), StoreError> {
        let label = match kind {
            Kind::Game => format!("The entry for {}", serde_json::from_str::<Game>(body)?.title()),
            Kind::Source => format!("The source {}", serde_json::from_str::<Source>(body)?.label()),
            Kind::Evidence | Kind::Ruleset => format!("The {} {id}", kind.noun()),
        };
        let (mut record, mut ruleset) = ((kind, id.clone()), None);
        if kind == Kind::Ruleset {
            let games = self.public.linking::<Game>(kind, id).await?;
            let Some(game) = games.first() else { return Ok(()) };
            (record, ruleset) = ((Kind::Game, game.slug.clone()), Some(id.clone()));
        }
        self.found.push(Leak { secret: self.secret, label, record, ruleset, fields });
        Ok(())
    }
}

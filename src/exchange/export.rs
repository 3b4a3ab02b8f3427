//! Exporting a list. Only one batch of its records is in memory at a time.

use std::collections::{BTreeMap, BTreeSet};

use tokio::sync::mpsc;

use super::scope::{List, Scope};
use crate::catalogue::{Evidence, Filter, Game, Kind, Record, Revised, RulesetFile, Source};
use crate::formats::citation::{Bibliography, Work};
use crate::formats::export::{Format, csv, geojson, json};
use crate::formats::row::{Row, Titles, reference};
use crate::store::{Store, StoreError};

/// Why an export stopped short.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Write(#[from] std::io::Error),
}

/// The pieces of an export, in order. Dropping it stops the work.
pub type Pieces = mpsc::Receiver<Result<Vec<u8>, ExportError>>;

/// Begins to export the records of a list that meet a filter, as they all are at one moment.
pub fn export(store: Store, list: Kind, filter: Filter, format: Format) -> Pieces {
    let (sender, pieces) = mpsc::channel(1);
    tokio::spawn(async move {
        let written = async {
            let (snapshot, index) = match is_whole(list, &filter, format) {
                true => (store.snapshot().await?, None),
                false => store.indexed_snapshot().await.map(|(it, index)| (it, Some(index)))?,
            };
            let store = snapshot.store();
            let list = index.map(|index| List { store, index, kind: list, filter: &filter });
            let written =
                Writer { store, sender: &sender, out: Vec::new() }.write(list, format).await;
            snapshot.close().await;
            written
        };
        if let Err(error) = written.await {
            // If the reader has gone, there is nobody to tell.
            let _ = sender.send(Err(error)).await;
        }
    });
    pieces
}

/// Whether an export is of all records in the order of their ids, for which no index is needed.
fn is_whole(list: Kind, filter: &Filter, format: Format) -> bool {
    let keeps_order = matches!(format, Format::Csv | Format::GeoJson);
    filter.is_blank() && (!keeps_order || list == Kind::Evidence && filter.sort.is_none())
}

struct Writer<'a> {
    store: &'a Store,
    sender: &'a mpsc::Sender<Result<Vec<u8>, ExportError>>,
    out: Vec<u8>,
}

impl Writer<'_> {
    /// Writes the records of a list, or else all of them.
    async fn write(&mut self, list: Option<List<'_>>, format: Format) -> Result<(), ExportError> {
        match (format, list) {
            (Format::Json, None) => {
                let rulesets = Scope::only(self.store.exported_rulesets().await?);
                self.json(
                    |kind| if kind == Kind::Ruleset { rulesets.clone() } else { Scope::all() },
                )
                .await?;
            }
            (Format::Json, Some(list)) => {
                let held = list.closure().await?;
                self.json(|kind| Scope::among(kind, &held)).await?;
            }
            (Format::Csv, None) => self.csv(Scope::all()).await?,
            (Format::Csv, Some(list)) => self.csv(list.evidence().await?).await?,
            (Format::GeoJson, None) => self.geojson(Scope::all()).await?,
            (Format::GeoJson, Some(list)) => self.geojson(list.evidence().await?).await?,
            (Format::Bibliography(format), list) => {
                let sources = match list {
                    Some(list) => list.sources().await?,
                    None => Scope::all(),
                };
                self.bibliography(sources, Bibliography::new(format)).await?;
            }
        }
        self.flush().await
    }

    async fn bibliography(
        &mut self,
        mut scope: Scope,
        mut file: Bibliography,
    ) -> Result<(), ExportError> {
        while let Some(batch) = scope.next::<Source>(self.store).await? {
            for source in batch {
                self.out.extend(file.entry(&Work::source(&source)).bytes());
            }
            self.flush().await?;
        }
        self.out.extend(file.end().bytes());
        Ok(())
    }

    /// Hands over what has been written, and waits for the reader to want more.
    async fn flush(&mut self) -> Result<(), ExportError> {
        let sent = self.sender.send(Ok(std::mem::take(&mut self.out))).await;
        sent.map_err(|_| std::io::Error::from(std::io::ErrorKind::BrokenPipe).into())
    }

    async fn json(&mut self, scope: impl Fn(Kind) -> Scope) -> Result<(), ExportError> {
        // The file does not hold a withdrawn game, so its evidence carries its notices.
        let withdrawn = self.store.all_withdrawn::<Game>().await?;
        let notices: BTreeMap<_, _> = withdrawn.iter().map(|it| (&it.slug, &it.notices)).collect();
        let add_notices = |evidence: &mut Evidence| {
            for notice in evidence.games.iter().filter_map(|it| notices.get(it).copied()).flatten()
            {
                if !evidence.notices.contains(notice) {
                    evidence.notices.push(notice.clone());
                }
            }
        };
        self.array::<Game>("{", scope(Kind::Game), |_| {}).await?;
        self.array::<Evidence>(",\n", scope(Kind::Evidence), add_notices).await?;
        self.array::<Source>(",\n", scope(Kind::Source), |_| {}).await?;
        self.array::<RulesetFile>(",\n", scope(Kind::Ruleset), |_| {}).await?;
        self.out.extend_from_slice(b"}\n");
        Ok(())
    }

    /// Revision numbers and times are left out: they belong to one archive, and not to the record.
    async fn array<T: Record>(
        &mut self,
        before: &str,
        mut scope: Scope,
        prepare: impl Fn(&mut T),
    ) -> Result<(), ExportError> {
        self.out.extend(format!("{before}\"{}\":[", T::KIND.plural()).bytes());
        let mut array = json::Array::default();
        // A file that named a record which it does not hold could not be imported.
        let withdrawn: BTreeSet<_> = self.store.withdrawn().await?.into_iter().collect();
        while let Some(batch) = scope.next::<T>(self.store).await? {
            for mut held in batch {
                prepare(&mut held.record);
                let links = held.links().len();
                held.record.unlink(&|kind, id| withdrawn.contains(&(kind, id.to_owned())));
                if held.links().len() < links
                    && self.store.for_public().get::<T>(held.id()).await?.is_none()
                {
                    // It may be restricted only through the record that it no longer names.
                    held.record.restrict();
                }
                array.push(&mut self.out, &held.record)?;
            }
            self.flush().await?;
        }
        self.out.extend_from_slice(b"\n]");
        Ok(())
    }

    async fn csv(&mut self, mut scope: Scope) -> Result<(), ExportError> {
        let (mut extra, mut first_pass) = (BTreeSet::new(), scope.clone());
        while let Some(batch) = first_pass.next::<Evidence>(self.store).await? {
            extra.extend(batch.into_iter().flat_map(|evidence| csv::headings(evidence.record)));
        }
        csv::header(&mut self.out, &extra)?;
        while let Some(records) = scope.next(self.store).await? {
            let titles = self.titles(&records).await?;
            for evidence in records {
                csv::row(&mut self.out, &Row::of(&evidence, &titles), &extra)?;
            }
            self.flush().await?;
        }
        Ok(())
    }

    async fn geojson(&mut self, mut scope: Scope) -> Result<(), ExportError> {
        self.out.extend(geojson::OPENING.bytes());
        let mut array = json::Array::default();
        while let Some(records) = scope.next(self.store).await? {
            let titles = self.titles(&records).await?;
            for evidence in records {
                array.push(&mut self.out, &geojson::feature(&evidence, &titles))?;
            }
            self.flush().await?;
        }
        self.out.extend(geojson::CLOSING.bytes());
        Ok(())
    }

    /// The titles of the games and sources that some evidence names.
    async fn titles(&self, records: &[Revised<Evidence>]) -> Result<Titles, StoreError> {
        let (mut games, mut sources) = (BTreeSet::new(), BTreeSet::new());
        for evidence in records {
            games.extend(evidence.games.clone());
            sources.extend(evidence.sources.iter().map(|cited| cited.source.clone()));
        }
        let mut titles = Titles::default();
        for game in self.store.get_each::<Game>(games).await? {
            titles.games.insert(game.slug.clone(), game.title().to_owned());
        }
        for source in self.store.get_each::<Source>(sources).await? {
            titles.sources.insert(source.slug.clone(), reference(&source));
        }
        Ok(titles)
    }
}

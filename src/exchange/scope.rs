//! Which records an export holds.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::catalogue::{Evidence, Filter, Game, Index, Kind, Record, Revised, Sort, Source};
use crate::store::{Store, StoreError};

const BATCH: u32 = 250;

pub type Ids = BTreeSet<(Kind, String)>;

/// Records of one kind, to be read a batch at a time.
#[derive(Debug, Clone)]
pub enum Scope {
    /// All of them that come after this id. Their number costs no memory.
    After(String),
    Only(std::vec::IntoIter<String>),
}

impl Scope {
    pub fn all() -> Self {
        Self::After(String::new())
    }

    pub fn only(ids: impl IntoIterator<Item = String>) -> Self {
        Self::Only(Vec::from_iter(ids).into_iter())
    }

    pub fn among(kind: Kind, records: &Ids) -> Self {
        Self::only(records.iter().filter(|(own, _)| *own == kind).map(|(_, id)| id.clone()))
    }

    /// The next batch, until there are no more.
    pub async fn next<T: Record>(
        &mut self,
        store: &Store,
    ) -> Result<Option<Vec<Revised<T>>>, StoreError> {
        let ids = match self {
            Self::After(id) => store.ids_after(T::KIND, id, BATCH).await?,
            Self::Only(ids) => ids.take(BATCH as usize).collect(),
        };
        let Some(last) = ids.last() else { return Ok(None) };
        if let Self::After(id) = self {
            id.clone_from(last);
        }
        store.get_each(&ids).await.map(Some)
    }
}

/// A filtered or sorted list, from which an export takes its records. The index is let go once they
/// are chosen, since the export may outlast it.
pub struct List<'a> {
    pub store: &'a Store,
    pub index: Arc<Index>,
    pub kind: Kind,
    pub filter: &'a Filter,
}

impl List<'_> {
    /// Its own records, or all the evidence for its games or sources.
    pub async fn evidence(self) -> Result<Scope, StoreError> {
        self.evidence_ids().await.map(Scope::only)
    }

    /// Its own records, or the sources that its evidence cites, in the order of their slugs.
    pub async fn sources(self) -> Result<Scope, StoreError> {
        if self.kind == Kind::Source {
            return Ok(Scope::only(BTreeSet::from_iter(self.ids(self.kind, self.filter).await?)));
        }
        let ids = self.evidence_ids().await?.into_iter().map(|id| (Kind::Evidence, id));
        Ok(Scope::among(Kind::Source, &named_by::<Evidence>(self.store, &ids.collect()).await?))
    }

    /// Its records, its evidence, and all that they name, so that a file of them stands on its own.
    pub async fn closure(self) -> Result<Ids, StoreError> {
        let (ids, store) = (self.ids(self.kind, self.filter).await?, self.store);
        let (mut held, mut fresh) = (Ids::new(), Ids::new());
        if self.kind != Kind::Evidence {
            let evidence = store.ids_linking(Kind::Evidence, self.kind, &ids).await?;
            fresh.extend(evidence.into_iter().map(|id| (Kind::Evidence, id)));
        }
        fresh.extend(ids.into_iter().map(|id| (self.kind, id)));
        while !fresh.is_empty() {
            let mut named = named_by::<Evidence>(store, &fresh).await?;
            named.extend(named_by::<Game>(store, &fresh).await?);
            named.extend(named_by::<Source>(store, &fresh).await?);
            held.append(&mut fresh);
            fresh = &named - &held;
        }
        Ok(held)
    }

    async fn ids(&self, kind: Kind, filter: &Filter) -> Result<Vec<String>, StoreError> {
        // Relevance depends on what else the archive holds, and an export must not.
        let sort = filter.sort.filter(|sort| *sort != Sort::Relevance).or(Some(Sort::Name));
        let filter = Filter { sort, ..filter.clone() };
        let selection = self.store.select(&self.index, kind, &filter).await?;
        Ok(selection.entries.iter().map(|entry| entry.id.clone()).collect())
    }

    async fn evidence_ids(&self) -> Result<Vec<String>, StoreError> {
        let ids = self.ids(self.kind, self.filter).await?;
        if self.kind == Kind::Evidence {
            return Ok(ids);
        }
        let linked = self.store.ids_linking(Kind::Evidence, self.kind, &ids).await?;
        let linked = BTreeSet::from_iter(linked);
        let mut all = self.ids(Kind::Evidence, &Filter::default()).await?;
        all.retain(|id| linked.contains(id));
        Ok(all)
    }
}

async fn named_by<T: Record>(store: &Store, records: &Ids) -> Result<Ids, StoreError> {
    let (mut scope, mut named) = (Scope::among(T::KIND, records), Ids::new());
    while let Some(batch) = scope.next::<T>(store).await? {
        let links = batch.iter().flat_map(|record| record.links());
        named.extend(links.map(|(kind, id)| (kind, id.to_owned())));
    }
    Ok(named)
}

//! The games and sources that an import adds, each with the held ones that it may duplicate.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::catalogue::near_match::{near_games, near_sources};
use crate::catalogue::{Game, Record, Source};
use crate::formats::row::reference;

/// The search for near matches stops after this many comparisons of one kind of record.
const MOST_COMPARISONS: usize = 10_000_000;

/// A game or source that a file names, and that the archive does not have under that name.
#[derive(Debug, Serialize)]
pub(crate) struct Addition {
    /// The record that was added, or the one that was used in its place.
    pub id: String,
    pub name: String,
    pub added: bool,
    pub near: Vec<NearMatch>,
    /// Whether another record can be used in its place. One with an id of its own cannot.
    #[serde(skip)]
    pub is_optional: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct NearMatch {
    pub id: String,
    pub name: String,
}

impl Addition {
    pub fn likeness(&self) -> String {
        let names: Vec<_> = self.near.iter().map(|near| format!("“{}”", near.name)).collect();
        format!("It is like {}", names.join(" and "))
    }

    /// What became of it, unless it was added and is like nothing else.
    pub fn remark(&self) -> String {
        match self.near.iter().find(|near| near.id == self.id) {
            Some(used) if !self.added => format!("Not added, but taken as “{}”", used.name),
            _ if self.near.is_empty() => String::new(),
            _ => self.likeness(),
        }
    }
}

/// A kind of record that files name in words.
pub trait Named: Record + Clone {
    /// What a file calls it.
    fn name(&self) -> String;
    /// What tells it from others of that name.
    fn full_name(&self) -> String {
        self.name()
    }
    fn near<'a>(&self, held: impl Iterator<Item = &'a Self>) -> Vec<&'a Self>;
}

impl Named for Game {
    fn name(&self) -> String {
        self.title().to_owned()
    }

    fn full_name(&self) -> String {
        let about = self.subtitle().into_iter().chain(self.peoples.iter().map(String::as_str));
        match about.collect::<Vec<_>>().join(", ") {
            about if about.is_empty() => self.name(),
            about => format!("{} ({about})", self.title()),
        }
    }

    fn near<'a>(&self, held: impl Iterator<Item = &'a Self>) -> Vec<&'a Self> {
        near_games(self.title(), held)
    }
}

impl Named for Source {
    fn name(&self) -> String {
        reference(self)
    }

    fn near<'a>(&self, held: impl Iterator<Item = &'a Self>) -> Vec<&'a Self> {
        near_sources(self, held)
    }
}

/// How a new name came, and what became of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Arrival {
    /// Typed in a row, where it may be a slip for another of the same file.
    Typed,
    /// In a list whose maker tells its entries apart.
    Listed,
    /// With an id of its own.
    Whole,
    /// This record was used in its place.
    TakenAs(String),
}

/// The new names of one kind of record, in the order in which they came.
#[derive(Debug)]
pub struct Additions<'a, T> {
    /// For a name, the id of the record to use in its place, or an empty one to add it.
    picks: &'a BTreeMap<String, String>,
    names: Vec<(T, Arrival)>,
    taken: BTreeMap<String, String>,
}

impl<'a, T: Named> Additions<'a, T> {
    pub fn new(picks: &'a BTreeMap<String, String>) -> Self {
        Self { picks, names: Vec::new(), taken: BTreeMap::new() }
    }

    /// The held record to use for a new name, if any: the one that was picked for it, or else a
    /// near match among those that the record in hand names already.
    pub fn instead_of<'h>(
        &mut self,
        new: &T,
        linked: &[String],
        held: impl Fn(&str) -> Option<&'h T>,
    ) -> Option<String>
    where
        T: 'h,
    {
        let name = new.name();
        let found = match self.picks.get(&name) {
            Some(id) => held(id),
            None => new.near(linked.iter().filter_map(|id| held(id))).into_iter().next(),
        };
        let Some(id) = found.map(|record| record.id().to_owned()) else {
            // What an earlier row's name was taken as holds for the rest of the file.
            return self.taken.get(&name).cloned();
        };
        if self.taken.insert(name, id.clone()).is_none() {
            self.note(new.clone(), Arrival::TakenAs(id.clone()));
        }
        Some(id)
    }

    pub fn note(&mut self, record: T, arrival: Arrival) {
        self.names.push((record, arrival));
    }

    /// `all` is every record of the kind, the oldest first, with those that were added at its end.
    pub(super) fn report(&self, all: &[T]) -> Vec<Addition> {
        let is_added = |arrival: &Arrival| !matches!(arrival, Arrival::TakenAs(_));
        let before = all.len() - self.names.iter().filter(|(_, it)| is_added(it)).count();
        let (mut added, mut compared) = (0, 0);
        let addition = |(record, arrival): &(T, Arrival)| {
            let is_apart = matches!(arrival, Arrival::Listed | Arrival::Whole);
            let held = &all[..if is_apart { before } else { before + added }];
            added += usize::from(is_added(arrival));
            compared += held.len();
            let mut near =
                if compared <= MOST_COMPARISONS { record.near(held.iter()) } else { Vec::new() };
            let id = if let Arrival::TakenAs(id) = arrival { id } else { record.id() };
            if !is_added(arrival) && near.iter().all(|it| it.id() != id) {
                near.extend(all.iter().find(|it| it.id() == id));
            }
            let near = near.iter().map(|it| NearMatch { id: it.id().into(), name: it.full_name() });
            Addition {
                id: id.to_owned(),
                name: record.name(),
                added: is_added(arrival),
                near: near.collect(),
                is_optional: *arrival != Arrival::Whole,
            }
        };
        self.names.iter().map(addition).collect()
    }
}

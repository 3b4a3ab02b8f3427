//! The catalogue in memory, for filtering, counting and sorting.
//!
//! Counting facets in SQL reads every matching row once for each. Here it is one pass over
//! small arrays of numbers.

mod build;

pub use build::IndexBuilder;

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;
use utoipa::ToSchema;

use super::atlas::Place;
use super::search::{fold, name_key};
use super::{Facet, Filter, Kind, Missing, Sort, Years};

/// Every listed record, with its facet values.
#[derive(Debug, Default)]
pub struct Index {
    lists: FxHashMap<Kind, KindList>,
    values: Vec<FacetValue>,
    numbers: FxHashMap<(Facet, String), u32>,
    /// Each facet's values, in the order that they are listed in when their counts are equal.
    listed: Vec<(Facet, Vec<u32>)>,
    /// Every entry's values, side by side in the order of the lists, so that counting them
    /// reads memory in order.
    held: Vec<u32>,
    places: Vec<Place>,
    /// The names that a near miss is compared with.
    names: Vec<String>,
}

/// The records of one kind, in the order of their names.
#[derive(Debug, Default)]
struct KindList {
    entries: Vec<Entry>,
    by_number: FxHashMap<i64, u32>,
    /// The entries that have each value, in order.
    by_value: FxHashMap<u32, Vec<u32>>,
}

/// A record in the index.
#[derive(Debug, Clone, Default)]
pub struct Entry {
    /// The record's number in the store.
    pub number: i64,
    pub id: String,
    /// Whether it is, or is evidence for, a game that can be played.
    pub playable: bool,
    /// Its confidence, or the highest of its evidence.
    pub confidence: Option<u8>,
    /// Its date, or those of its evidence.
    pub dates: Vec<Years>,
    /// The year that it is sorted by.
    pub year: Option<i32>,
    /// How many evidence records it has.
    pub evidence: usize,
    /// Its part of [`Index::held`].
    values: Range<u32>,
    /// Its places, or those of its evidence.
    places: Vec<u32>,
}

impl Entry {
    /// An entry with nothing but an id.
    pub fn named(id: &str) -> Self {
        Self { id: id.to_owned(), ..Self::default() }
    }

    /// Whether it can be drawn on a map.
    pub fn is_placed(&self) -> bool {
        !self.places.is_empty()
    }
}

#[derive(Debug)]
struct FacetValue {
    facet: Facet,
    value: String,
    label: String,
}

/// How many of a selection's records have a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, ToSchema)]
pub struct FacetCount<'a> {
    pub value: &'a str,
    pub label: &'a str,
    pub count: usize,
}

/// The records that meet a filter, in its order.
#[derive(Debug)]
pub struct Selection<'a> {
    index: &'a Index,
    pub entries: Vec<&'a Entry>,
}

impl Index {
    /// Every record of a kind, in the order of their names.
    pub fn entries(&self, kind: Kind) -> &[Entry] {
        self.lists.get(&kind).map_or(&[], |list| &list.entries)
    }

    /// Applies a filter. `hits` are the numbers that its query found, best first, if it has one.
    pub fn select(&self, kind: Kind, filter: &Filter, hits: Option<&[i64]>) -> Selection<'_> {
        let wanted: Option<Vec<u32>> =
            filter.values.iter().map(|(facet, value)| self.number(*facet, value)).collect();
        let (Some(wanted), Some(list)) = (wanted, self.lists.get(&kind)) else {
            return Selection { index: self, entries: Vec::new() };
        };
        let meets = |entry: &&Entry| {
            wanted.iter().all(|value| self.values(entry).contains(value))
                && filter.confidence.is_none_or(|least| entry.confidence.unwrap_or(0) >= least)
                && filter.years.is_none_or(|years| entry.dates.iter().any(|d| d.overlaps(years)))
                && filter.area.is_none_or(|a| self.places(entry).any(|p| a.contains(p.point())))
                && filter.missing.is_none_or(|missing| match missing {
                    Missing::Place => !entry.is_placed(),
                    Missing::Date => entry.dates.is_empty(),
                })
        };
        let order = filter.order();
        let at = |place: &u32| &list.entries[*place as usize];
        let having = |value| list.by_value.get(value).map_or(&[][..], Vec::as_slice);
        let fewest = wanted.iter().map(having).min_by_key(|places| places.len());
        let mut entries: Vec<&Entry> = match (hits, fewest) {
            (None, None) => list.entries.iter().filter(meets).collect(),
            (None, Some(places)) => places.iter().map(at).filter(meets).collect(),
            (Some(hits), _) => {
                let mut places: Vec<_> =
                    hits.iter().filter_map(|n| list.by_number.get(n)).collect();
                if order != Sort::Relevance {
                    places.sort_unstable();
                }
                places.into_iter().map(at).filter(meets).collect()
            }
        };
        match order {
            Sort::Relevance | Sort::Name => {}
            Sort::Playable => entries.sort_by_key(|entry| !entry.playable),
            Sort::Oldest => entries.sort_by_key(|entry| entry.year.unwrap_or(i32::MAX)),
            Sort::Newest => entries.sort_by_key(|entry| Reverse(entry.year)),
            Sort::Confidence => entries.sort_by_key(|entry| Reverse(entry.confidence)),
        }
        Selection { index: self, entries }
    }

    /// What a facet's value is called: for a game or a source, its name.
    pub fn label<'a>(&'a self, facet: Facet, value: &'a str) -> &'a str {
        self.number(facet, value).map_or(value, |number| &self.values[number as usize].label)
    }

    /// What an entry's values of a facet are called.
    pub fn labels(&self, entry: &Entry, facet: Facet) -> impl Iterator<Item = &str> {
        let values = self.values(entry).iter().map(|number| &self.values[*number as usize]);
        values.filter(move |value| value.facet == facet).map(|value| value.label.as_str())
    }

    /// Where an entry is drawn on a map.
    pub fn places(&self, entry: &Entry) -> impl Iterator<Item = &Place> {
        entry.places.iter().map(|number| &self.places[*number as usize])
    }

    /// The name of a game or people that the text was probably meant to be.
    pub fn suggest(&self, text: &str) -> Option<&str> {
        let typed = name_key(text);
        let allowed = (typed.chars().count() / 3).min(3);
        let distance = |name: &str| {
            let (whole, folded) = (name_key(name), fold(name));
            let forms = folded.split(' ').chain([whole.as_str()]);
            let near = forms.filter(|form| form.len().abs_diff(typed.len()) <= 2 * allowed);
            near.map(|form| strsim::osa_distance(form, &typed)).min()
        };
        let scored = self.names.iter().filter_map(|name| Some((distance(name)?, name.as_str())));
        let (best, name) = scored.min_by_key(|(distance, name)| (*distance, name.len()))?;
        (1..=allowed).contains(&best).then_some(name)
    }

    fn values(&self, entry: &Entry) -> &[u32] {
        &self.held[entry.values.start as usize..entry.values.end as usize]
    }

    fn number(&self, facet: Facet, value: &str) -> Option<u32> {
        self.numbers.get(&(facet, facet.key(value))).copied()
    }
}

impl<'a> Selection<'a> {
    /// Each facet that the selection has values for: the commonest first, but centuries in order.
    pub fn facets(&self) -> Vec<(Facet, Vec<FacetCount<'a>>)> {
        let index = self.index;
        let mut counts = vec![0; index.values.len()];
        for entry in &self.entries {
            index.values(entry).iter().for_each(|number| counts[*number as usize] += 1);
        }
        let counted = |number: &u32| {
            let (FacetValue { value, label, .. }, count) =
                (&index.values[*number as usize], counts[*number as usize]);
            (count > 0).then_some(FacetCount { value, label, count })
        };
        let of = |(facet, numbers): &(Facet, Vec<u32>)| {
            let mut found: Vec<_> = numbers.iter().filter_map(counted).collect();
            if !matches!(facet, Facet::Century | Facet::Playable) {
                found.sort_by_key(|found| Reverse(found.count));
            }
            (!found.is_empty()).then_some((*facet, found))
        };
        index.listed.iter().filter_map(of).collect()
    }
}

//! Where some records are, gathered into as few marks as a map has room for.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Area, Place, Point, View};
use crate::catalogue::{Entry, Index};

/// The places of some records.
#[derive(Debug)]
pub struct Survey<'a> {
    /// Each distinct point with its records, those with the most first.
    pub spots: Vec<Cluster<'a>>,
    /// How many of the records have no place.
    pub unplaced: usize,
}

/// Records that are at one point, or too close to be drawn apart.
#[derive(Debug, Clone)]
pub struct Cluster<'a> {
    /// The first is where the mark is drawn.
    pub places: Vec<&'a Place>,
    /// Each record once, however many of the places it has.
    pub records: Vec<&'a Entry>,
}

impl<'a> Survey<'a> {
    /// Surveys the records' places, or only those within an area.
    pub fn new(index: &'a Index, entries: &[&'a Entry], within: Option<Area>) -> Self {
        let mut numbers = FxHashMap::default();
        let mut spots: Vec<Cluster<'a>> = Vec::new();
        for &entry in entries {
            for place in index.places(entry) {
                if within.is_some_and(|area| !area.contains(place.point())) {
                    continue;
                }
                let point = (place.latitude.to_bits(), place.longitude.to_bits());
                let number = *numbers.entry(point).or_insert_with(|| {
                    spots.push(Cluster { places: Vec::new(), records: Vec::new() });
                    spots.len() - 1
                });
                spots[number].places.push(place);
                spots[number].records.push(entry);
            }
        }
        spots.iter_mut().for_each(Cluster::drop_repeats);
        spots.sort_by_key(|spot| Reverse(spot.records.len()));
        Self { spots, unplaced: entries.iter().filter(|entry| !entry.is_placed()).count() }
    }

    /// The view that a map of the records opens with, if any has a place.
    pub fn view(&self) -> Option<View> {
        // A few places need a coast or a border to go by, and many need room.
        let deepest = if self.spots.len() < 10 { 2.5 } else { 5.0 };
        Some(View::fitting(Area::narrowest(self.spots.iter().map(Cluster::point))?, deepest))
    }

    pub fn in_view(&self, view: View) -> impl Iterator<Item = &Cluster<'a>> {
        let area = view.extent();
        self.spots.iter().filter(move |spot| area.contains(spot.point()))
    }

    /// What is in view, as marks that are at least `gap` apart on the map.
    ///
    /// A mark stays on its busiest place, because the mean of some ports may be out at sea.
    pub fn clusters(&self, view: View, gap: f64) -> Vec<Cluster<'a>> {
        let project = view.locator();
        let mut clusters: Vec<Cluster<'a>> = Vec::new();
        // Marks by the square of the map that they are in, so that only neighbours are compared.
        let mut squares: FxHashMap<(i32, i32), Vec<(Point, usize)>> = FxHashMap::default();
        for spot in self.in_view(view) {
            let at = project(spot.point());
            let (column, row) = ((at.x / gap) as i32, (at.y / gap) as i32);
            let nearest = (0..9)
                .filter_map(|n| squares.get(&(column + n % 3 - 1, row + n / 3 - 1)))
                .flatten()
                .map(|(mark, number)| ((mark.x - at.x).hypot(mark.y - at.y), *number))
                .filter(|(distance, _)| *distance < gap)
                .min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, number)) = nearest {
                clusters[number].places.extend(&spot.places);
                clusters[number].records.extend(&spot.records);
            } else {
                squares.entry((column, row)).or_default().push((at, clusters.len()));
                clusters.push(spot.clone());
            }
        }
        clusters.iter_mut().for_each(Cluster::drop_repeats);
        clusters
    }
}

impl Cluster<'_> {
    /// The latitude and longitude of the mark.
    pub fn point(&self) -> (f64, f64) {
        self.places[0].point()
    }

    pub fn area(&self) -> Area {
        let points = self.places.iter().map(|place| place.point());
        Area::narrowest(points).expect("a cluster is made from a place")
    }

    fn drop_repeats(&mut self) {
        self.places.dedup();
        self.records.sort_unstable_by_key(|entry| entry.number);
        self.records.dedup_by_key(|entry| entry.number);
    }
}

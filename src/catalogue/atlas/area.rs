//! A part of the world between two meridians and two parallels.

use std::fmt;

/// Written `west,south,east,north` in degrees, as GeoJSON writes a bounding box. Where `west`
/// is greater than `east`, the area lies across 180° (RFC 7946, section 5.2).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Area {
    pub west: f64,
    pub south: f64,
    pub east: f64,
    pub north: f64,
}

impl Area {
    /// The least area that holds these latitudes and longitudes, if there are any.
    pub fn around(points: impl IntoIterator<Item = (f64, f64)>) -> Option<Self> {
        let points = points.into_iter().map(|(y, x)| Self { west: x, south: y, east: x, north: y });
        points.reduce(|a, b| Self {
            west: a.west.min(b.west),
            south: a.south.min(b.south),
            east: a.east.max(b.east),
            north: a.north.max(b.north),
        })
    }

    pub fn parse(text: &str) -> Option<Self> {
        let numbers: Option<Vec<f64>> = text.split(',').map(|n| n.trim().parse().ok()).collect();
        let [west, south, east, north] = numbers?.try_into().ok()?;
        let sound = [west, east].iter().all(|edge| (-180.0..=180.0).contains(edge))
            && [-90.0, south, north, 90.0].is_sorted();
        sound.then_some(Self { west, south, east, north })
    }

    /// Whether a latitude and longitude are in the area or on its edge.
    pub fn contains(&self, (latitude, longitude): (f64, f64)) -> bool {
        self.south <= latitude && latitude <= self.north && self.spans(longitude)
    }

    #[inline]
    fn spans(&self, longitude: f64) -> bool {
        let (past_west, before_east) = (self.west <= longitude, longitude <= self.east);
        past_west && before_east || self.west > self.east && (past_west || before_east)
    }

    /// The part of the area that is also in one that overlaps it. If there are two such parts, it
    /// includes what this area has between them.
    pub fn cut_to(&self, other: &Self) -> Self {
        let joined = self.shared_longitudes(other).reduce(|(west, _), (_, east)| (west, east));
        let (west, east) = joined.unwrap_or((self.west, self.east));
        Self { west, south: self.south.max(other.south), east, north: self.north.min(other.north) }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        // Two spans of a circle meet only if one begins within the other.
        self.south <= other.north
            && other.south <= self.north
            && (self.spans(other.west) || other.spans(self.west))
    }

    /// Its longitudes, cut at 180°, going east from its western edge.
    fn longitudes(&self) -> impl DoubleEndedIterator<Item = (f64, f64)> {
        let crosses = self.west > self.east;
        let first = (self.west, if crosses { 180.0 } else { self.east });
        std::iter::once(first).chain(crosses.then_some((-180.0, self.east)))
    }

    /// The longitudes that both areas have, going east from this one's western edge.
    fn shared_longitudes(&self, other: &Self) -> impl Iterator<Item = (f64, f64)> {
        let pairs = self.longitudes().flat_map(move |(west, east)| {
            other.longitudes().rev().map(move |(from, to)| (west.max(from), east.min(to)))
        });
        pairs.filter(|(west, east)| west <= east)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{}", self.west, self.south, self.east, self.north)
    }
}

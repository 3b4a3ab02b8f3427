//! Today's countries, from Natural Earth (public domain). `scripts/outlines.js` makes the file.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::Area;
use crate::catalogue::search::fold;

static COUNTRIES: LazyLock<Vec<Country>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("outlines.json")).expect("the tests read the outlines")
});

static BY_NAME: LazyLock<FxHashMap<String, &Country>> = LazyLock::new(|| {
    let mut by_name = FxHashMap::default();
    for country in Country::all() {
        for name in &country.names {
            // An outlying territory follows its country in the file, and may share its name.
            by_name.entry(fold(name)).or_insert(country);
        }
    }
    by_name
});

const STEPS_PER_DEGREE: f64 = 100.0;

/// A country's names and outline.
#[derive(Debug, Deserialize)]
pub struct Country {
    /// Natural Earth's own comes first.
    names: Vec<String>,
    /// The middle of its largest part.
    pub latitude: f64,
    pub longitude: f64,
    pub rings: Vec<Ring>,
}

/// The edge of a piece of land, or of a hole in one.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<(i32, i32, u8)>")]
pub struct Ring {
    pub area: Area,
    /// Latitude and longitude, and the least zoom at which the point is drawn.
    points: Vec<((f64, f64), u8)>,
}

impl TryFrom<Vec<(i32, i32, u8)>> for Ring {
    type Error = &'static str;

    fn try_from(steps: Vec<(i32, i32, u8)>) -> Result<Self, Self::Error> {
        let degrees = |steps: i32| f64::from(steps) / STEPS_PER_DEGREE;
        let (mut x, mut y) = (0, 0);
        let follow = |(east, north, zoom)| {
            (x, y) = (x + east, y + north);
            ((degrees(y), degrees(x)), zoom)
        };
        let points: Vec<_> = steps.into_iter().map(follow).collect();
        let area = Area::around(points.iter().map(|(point, _)| *point)).ok_or("an empty ring")?;
        Ok(Self { area, points })
    }
}

impl Country {
    pub fn all() -> &'static [Self] {
        &COUNTRIES
    }

    /// The country whose whole name this is.
    pub fn named(name: &str) -> Option<&'static Self> {
        BY_NAME.get(&fold(name)).copied()
    }

    /// The country that a latitude and longitude are in.
    pub fn at(point: (f64, f64)) -> Option<&'static Self> {
        let inside =
            |country: &&Self| country.rings.iter().filter(|r| r.holds(point)).count() % 2 == 1;
        Self::all().iter().find(inside)
    }

    /// The country just beside a point. The outlines are coarse, and leave many a port at sea.
    pub fn near((latitude, longitude): (f64, f64)) -> Option<&'static Self> {
        let round = |by: f64| [(by, 0.0), (-by, 0.0), (0.0, by), (0.0, -by)];
        let mut steps = [0.05, 0.1, 0.2].into_iter().flat_map(round);
        steps.find_map(|(north, east)| Self::at((latitude + north, longitude + east)))
    }

    /// Roughly how far a point is outside the country, in degrees of latitude.
    pub(crate) fn degrees_from(&self, point @ (north, east): (f64, f64)) -> f64 {
        // An outlying territory may have its country's name.
        let namesakes =
            Self::all().iter().filter(|other| other.names.iter().any(|name| name == self.name()));
        let rings = || namesakes.clone().flat_map(|country| &country.rings);
        if rings().any(|ring| ring.holds(point)) {
            return 0.0;
        }
        let narrowing = north.to_radians().cos();
        let corners = rings().flat_map(|ring| &ring.points);
        let distances = corners.map(|((y, x), _)| {
            let across = (x - east).abs();
            (y - north).hypot(across.min(360.0 - across) * narrowing)
        });
        distances.fold(f64::INFINITY, f64::min)
    }

    pub fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    /// The area of the part that the country's middle is in.
    pub fn mainland(&self) -> Option<Area> {
        let middle = (self.latitude, self.longitude);
        self.rings.iter().find(|ring| ring.holds(middle)).map(|ring| ring.area)
    }
}

impl Ring {
    /// The points that are drawn at a zoom.
    pub fn at(&self, zoom: u8) -> impl Iterator<Item = (f64, f64)> {
        self.points.iter().filter(move |(_, least)| *least <= zoom).map(|(point, _)| *point)
    }

    /// Whether a line due east from the point crosses the ring an odd number of times.
    pub(super) fn holds(&self, (y, x): (f64, f64)) -> bool {
        let corners = || self.points.iter().map(|(point, _)| *point);
        let crossed = |((y0, x0), (y1, x1)): &((f64, f64), (f64, f64))| {
            (*y0 > y) != (*y1 > y) && x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        };
        self.area.contains((y, x))
            && corners().zip(corners().cycle().skip(1)).filter(crossed).count() % 2 == 1
    }
}

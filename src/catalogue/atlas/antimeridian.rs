//! Views and areas that lie across 180°, where the world's two edges meet.

use super::{Area, Point, View};

/// A wider view shows most of the world, and keeps to the usual map of it.
const FIRST_ZOOM: f64 = 1.0;

/// The same meridian, from -180 to 180.
fn wrapped(longitude: f64) -> f64 {
    longitude - 360.0 * ((longitude + 180.0) / 360.0).floor()
}

fn rounded(degrees: f64) -> f64 {
    (degrees * 1e4).round() / 1e4 + 0.0
}

impl Area {
    /// As [`Self::around`], but across 180° if that spans less than half the world.
    pub(crate) fn narrowest(points: impl Iterator<Item = (f64, f64)> + Clone) -> Option<Self> {
        let plain = Self::around(points.clone())?;
        if plain.east - plain.west <= 180.0 {
            return Some(plain);
        }
        let longitudes = points.map(|(_, longitude)| longitude);
        let west = longitudes.clone().filter(|it| *it >= 0.0).fold(plain.east, f64::min);
        let east = longitudes.filter(|it| *it < 0.0).fold(plain.west, f64::max);
        Some(if west - east > 180.0 { Self { west, east, ..plain } } else { plain })
    }
}

impl View {
    /// As [`Self::new`], but the view goes over 180° where that would stop it short.
    pub(crate) fn centred(latitude: f64, longitude: f64, zoom: f64) -> Self {
        let view = Self::new(latitude, longitude, zoom);
        if view.zoom < FIRST_ZOOM {
            return view;
        }
        Self { longitude: rounded(wrapped(longitude)), ..view }
    }

    /// As [`Self::moved`], but going east or west leads round the world.
    pub(crate) fn steered(self, north: f64, east: f64, steps: f64) -> Self {
        let moved = self.moved(north, east, steps);
        if east == 0.0 && !self.crosses() {
            return moved;
        }
        Self::centred(moved.latitude, self.longitude + east * self.width(), moved.zoom)
    }

    /// Whether 180° runs through the view. One that only ends there may be off by a rounding.
    pub(crate) fn crosses(self) -> bool {
        self.longitude.abs() + self.width() / 2.0 > 180.0 + 1e-4
    }

    /// All that the view shows, where [`Self::area`] stops at 180°.
    pub(crate) fn extent(self) -> Area {
        if !self.crosses() {
            return self.area();
        }
        let edge = |side: f64| wrapped(self.longitude + side * self.width() / 2.0);
        Area { west: edge(-1.0), east: edge(1.0), ..self.area() }
    }

    /// As [`Self::projection`], for single points, which go to whichever side of 180° is in view.
    pub(crate) fn locator(self) -> impl Fn((f64, f64)) -> Point {
        let (project, crosses) = (self.projection(), self.crosses());
        move |(latitude, longitude)| {
            let nearest = self.longitude + wrapped(longitude - self.longitude);
            project((latitude, if crosses { nearest } else { longitude }))
        }
    }

    /// The projections that bring a shape with these bounds into view: none, or one for each side
    /// of the view that it shows at. A shape's longitudes may run on past 180.
    pub(crate) fn projections(
        self,
        bounds: Area,
    ) -> impl Iterator<Item = impl Fn((f64, f64)) -> Point> {
        let (across, up) = (self.width() / 2.0, self.height() / 2.0);
        let is_level = bounds.south <= self.latitude + up && self.latitude - up <= bounds.north;
        let turns = [0.0, -360.0, 360.0].into_iter().filter(move |_| is_level);
        let middles = turns.map(move |turn| self.longitude + turn);
        middles
            .filter(move |middle| bounds.west <= middle + across && middle - across <= bounds.east)
            .map(move |longitude| Self { longitude, ..self }.projection())
    }
}

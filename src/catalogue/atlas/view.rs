//! The part of the world that a map shows.

use super::Area;

/// A position on the map, from its top left corner.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// An equirectangular map, true to shape at its middle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct View {
    pub latitude: f64,
    pub longitude: f64,
    /// 0 is the whole world, and each step halves the width.
    pub zoom: f64,
}

impl View {
    pub const WIDTH: f64 = 1600.0;
    pub const HEIGHT: f64 = 1000.0;
    /// About 2 km across: close enough to tell the tombs of one cemetery apart.
    pub const DEEPEST: f64 = 14.0;
    pub const WORLD: Self = Self { latitude: 0.0, longitude: 0.0, zoom: 0.0 };

    /// The view nearest to the one asked for that stays on the world.
    pub fn new(latitude: f64, longitude: f64, zoom: f64) -> Self {
        let asked = Self { latitude, longitude, zoom: zoom.clamp(0.0, Self::DEEPEST) };
        let within = |middle: f64, edge: f64, span: f64| {
            let furthest = (edge - span / 2.0).max(0.0);
            (middle.clamp(-furthest, furthest) * 1e4).round() / 1e4 + 0.0
        };
        Self {
            latitude: within(latitude, 90.0, asked.height()),
            longitude: within(longitude, 180.0, asked.width()),
            ..asked
        }
    }

    /// The closest view, up to a zoom, that shows an area with a margin.
    pub fn fitting(area: Area, deepest: f64) -> Self {
        const FILLED: f64 = 0.82;
        let crosses = area.west > area.east;
        let east = if crosses { area.east + 360.0 } else { area.east };
        let (latitude, longitude) = ((area.south + area.north) / 2.0, (area.west + east) / 2.0);
        let at = if crosses { Self::centred } else { Self::new };
        let fits = |view: &Self| {
            east - area.west <= view.width() * FILLED
                && (!crosses || view.crosses())
                && area.north - area.south <= view.height() * FILLED
        };
        let zooms = (0..=(deepest * 4.0) as u8).rev().map(|quarters| f64::from(quarters) / 4.0);
        zooms.map(|zoom| at(latitude, longitude, zoom)).find(fits).unwrap_or(Self::WORLD)
    }

    /// The view moved by fractions of its own size, and zoomed by some steps.
    pub fn moved(self, north: f64, east: f64, steps: f64) -> Self {
        let (latitude, longitude) = (north * self.height(), east * self.width());
        Self::new(self.latitude + latitude, self.longitude + longitude, self.zoom + steps)
    }

    /// In degrees of longitude.
    pub fn width(self) -> f64 {
        360.0 / self.zoom.exp2()
    }

    /// In degrees of latitude.
    pub fn height(self) -> f64 {
        // No one parallel suits a wide view, so it takes the one that fits pole to pole.
        let squeeze = if self.zoom < 2.0 { 0.8 } else { self.latitude.to_radians().cos().max(0.3) };
        self.width() * squeeze * Self::HEIGHT / Self::WIDTH
    }

    /// The distance across the middle of the view.
    pub fn kilometres(self) -> f64 {
        const PER_DEGREE: f64 = 111.32;
        self.width() * PER_DEGREE * self.latitude.to_radians().cos()
    }

    /// What the view shows, as far as 180°.
    pub fn area(self) -> Area {
        let (across, up) = (self.width() / 2.0, self.height() / 2.0);
        Area {
            west: (self.longitude - across).max(-180.0),
            south: (self.latitude - up).max(-90.0),
            east: (self.longitude + across).min(180.0),
            north: (self.latitude + up).min(90.0),
        }
    }

    /// The function from a latitude and longitude to the map.
    pub fn projection(self) -> impl Fn((f64, f64)) -> Point {
        let (across, down) = (Self::WIDTH / self.width(), Self::HEIGHT / self.height());
        move |(latitude, longitude)| Point {
            x: Self::WIDTH / 2.0 + (longitude - self.longitude) * across,
            y: Self::HEIGHT / 2.0 - (latitude - self.latitude) * down,
        }
    }

    /// The part of a closed shape that is on the map, or just beyond its edge.
    pub fn clipped(shape: impl IntoIterator<Item = Point>) -> Vec<Point> {
        const MARGIN: f64 = 10.0;
        let shape = clip(Vec::from_iter(shape), |point| point.x + MARGIN);
        let shape = clip(shape, |point| point.y + MARGIN);
        let shape = clip(shape, |point| Self::WIDTH + MARGIN - point.x);
        clip(shape, |point| Self::HEIGHT + MARGIN - point.y)
    }
}

/// The part of a shape where `depth` is positive: one pass of Sutherland and Hodgman's method.
fn clip(shape: Vec<Point>, depth: impl Fn(Point) -> f64) -> Vec<Point> {
    if shape.iter().all(|point| depth(*point) >= 0.0) {
        return shape;
    }
    let mut kept = Vec::with_capacity(shape.len());
    for (&from, &to) in shape.iter().zip(shape.iter().cycle().skip(1)) {
        let (here, there) = (depth(from), depth(to));
        if here >= 0.0 {
            kept.push(from);
        }
        if (here >= 0.0) != (there >= 0.0) {
            let share = here / (here - there);
            let (x, y) = (from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
            kept.push(Point { x, y });
        }
    }
    kept
}

//! The states, provinces, rivers and lakes of a closer map, as path data.

use super::path::{clipped, open, stretches};
use crate::catalogue::atlas::{Detail, DetailKind, Point, View};
use crate::sorting::Arrange;

/// How far across the map a river must run to be named, in the map's units.
const NAMED_LENGTH: f64 = 200.0;

#[derive(Debug, Default)]
pub struct Inland {
    borders: String,
    rivers: String,
    lakes: String,
    /// The longer stretches of river in view, the longest first, each with its name.
    pub named_rivers: Vec<(&'static str, Vec<Point>)>,
}

impl Inland {
    pub fn new(view: View, detail: u8) -> Self {
        let mut inland = Self::default();
        for Detail { kind, name, lines, .. } in Detail::at(view.zoom) {
            let lines = lines.iter().map(|line| &line.0);
            if *kind == DetailKind::Lake {
                inland.lakes.extend(lines.map(|ring| clipped(ring, view, detail)));
                continue;
            }
            for stretch in lines.flat_map(|line| stretches(line, view, detail)) {
                let is_river = *kind == DetailKind::River;
                let path = if is_river { &mut inland.rivers } else { &mut inland.borders };
                path.push_str(&open(&stretch));
                let name = name.as_deref().filter(|_| length(&stretch) > NAMED_LENGTH);
                inland.named_rivers.extend(name.map(|name| (name, stretch)));
            }
        }
        inland.named_rivers.arrange_by(|(_, a), (_, b)| length(b).total_cmp(&length(a)));
        inland
    }

    /// Each layer that has something in view, the lowest first: its class and its path.
    pub fn layers(&self) -> Vec<(&'static str, &str)> {
        let layers = [("borders", &self.borders), ("rivers", &self.rivers), ("lakes", &self.lakes)];
        let drawn = layers.into_iter().filter(|(_, path)| !path.is_empty());
        drawn.map(|(class, path)| (class, path.as_str())).collect()
    }
}

/// The distance between a line's ends.
fn length(line: &[Point]) -> f64 {
    line.first().zip(line.last()).map_or(0.0, |(a, b)| (a.x - b.x).hypot(a.y - b.y))
}

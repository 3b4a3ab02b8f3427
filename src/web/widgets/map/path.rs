//! Shapes and lines as path data, in whole steps, which are the shortest to write.

use crate::catalogue::atlas::{Point, Ring, View};

/// A ring's part of the view, as a shape to fill.
pub fn clipped(ring: &Ring, view: View, detail: u8) -> String {
    let copies = view.projections(ring.area);
    copies.map(|project| closed(View::clipped(ring.at(detail).map(project)))).collect()
}

/// The stretches of a line that are in the view, each with the points just outside it.
pub fn stretches(line: &Ring, view: View, detail: u8) -> Vec<Vec<Point>> {
    let is_seen = |a: &Point, b: &Point| {
        a.x.max(b.x) >= 0.0
            && a.x.min(b.x) <= View::WIDTH
            && a.y.max(b.y) >= 0.0
            && a.y.min(b.y) <= View::HEIGHT
    };
    let mut stretches = Vec::new();
    for project in view.projections(line.area) {
        let points: Vec<_> = line.at(detail).map(project).collect();
        stretches.extend(points.chunk_by(is_seen).filter(|it| it.len() > 1).map(<[_]>::to_vec));
    }
    stretches
}

pub fn closed(shape: impl IntoIterator<Item = Point>) -> String {
    steps(shape, 3).map(|path| path + "z").unwrap_or_default()
}

pub fn open(line: &[Point]) -> String {
    steps(line.iter().copied(), 2).unwrap_or_default()
}

fn steps(points: impl IntoIterator<Item = Point>, fewest: usize) -> Option<String> {
    let whole = |point: Point| (point.x.round() as i32, point.y.round() as i32);
    let mut corners: Vec<_> = points.into_iter().map(whole).collect();
    corners.dedup();
    let (x, y) = corners.first().filter(|_| corners.len() >= fewest)?;
    let steps: Vec<_> =
        corners.windows(2).map(|c| format!("{} {}", c[1].0 - c[0].0, c[1].1 - c[0].1)).collect();
    Some(format!("M{x} {y}l{}", steps.join(" ").replace(" -", "-")))
}

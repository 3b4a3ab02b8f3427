//! The part of a picture that is nearer to one point than to any other: its Voronoi cell.

use std::f32::consts::TAU;

use crate::rules::figure::short;

type Point = [f32; 2];

/// The corners of the polygon that stands for a circle.
const CORNERS: u8 = 12;

/// A point's cell among some others, as far as `reach` from it, as an SVG polygon's `points`.
pub(crate) fn cell(centre: Point, reach: f32, others: impl Iterator<Item = Point>) -> String {
    let corners = corners(centre, reach, others);
    let written = corners.iter().map(|[x, y]| format!("{},{}", short(*x), short(*y)));
    written.collect::<Vec<_>>().join(" ")
}

fn corners(centre: Point, reach: f32, others: impl Iterator<Item = Point>) -> Vec<Point> {
    let corner = |number| {
        let (sin, cos) = (TAU * f32::from(number) / f32::from(CORNERS)).sin_cos();
        [centre[0] + reach * cos, centre[1] + reach * sin]
    };
    others.fold((0..CORNERS).map(corner).collect(), |cell, other| nearer(&cell, centre, other))
}

/// The part of a convex polygon that is no nearer to `other` than to `centre`.
fn nearer(polygon: &[Point], centre: Point, other: Point) -> Vec<Point> {
    let beyond = |point: Point| {
        let along = |axis: usize| {
            (point[axis] - f32::midpoint(centre[axis], other[axis])) * (other[axis] - centre[axis])
        };
        along(0) + along(1)
    };
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (beyond(from), beyond(to));
        if start <= 0.0 {
            kept.push(from);
        }
        if (start <= 0.0) != (end <= 0.0) {
            let share = start / (start - end);
            kept.push([0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_ends_halfway_to_a_neighbour_and_elsewhere_at_its_reach() {
        let cell = corners([0.0, 0.0], 40.0, [[20.0, 0.0], [0.0, 0.0], [0.0, -200.0]].into_iter());
        let furthest = |axis: usize, sign: f32| {
            cell.iter().map(|corner| sign * corner[axis]).fold(0.0, f32::max).round()
        };
        let extents = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)];
        assert_eq!(extents.map(|(axis, sign)| furthest(axis, sign)), [10.0, 40.0, 40.0, 40.0]);
    }
}

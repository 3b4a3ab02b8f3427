//! The countries of a map, as path data.

use std::sync::LazyLock;

use crate::catalogue::atlas::{Country, Point, Ring, Survey, View};

/// The finest detail that is traced once for the whole world, and its steps to a degree.
const SPARSE: u8 = 2;
const STEPS: f64 = 10.0;

/// Each ring of each country, at each detail up to [`SPARSE`]. Nearly every record's page has a
/// small map, and needs only to frame these.
static WORLD: LazyLock<Vec<Vec<Vec<String>>>> = LazyLock::new(|| {
    let project = |(latitude, longitude): (f64, f64)| Point {
        x: (longitude + 180.0) * STEPS,
        y: (90.0 - latitude) * STEPS,
    };
    let rings = |country: &Country, detail| {
        country.rings.iter().map(|ring| path(ring.at(detail).map(project))).collect()
    };
    (0..=SPARSE).map(|detail| Country::all().iter().map(|it| rings(it, detail)).collect()).collect()
});

#[derive(Debug)]
pub struct Land {
    /// What takes the paths to the map's own units, if they are in others.
    pub transform: Option<String>,
    /// Each country's path, and whether a record names the country as its location.
    pub countries: Vec<(String, bool)>,
}

impl Land {
    /// A `coarse` outline suits a small map.
    pub fn new(survey: &Survey<'_>, view: View, coarse: bool) -> Self {
        let detail = (view.zoom.round() as u8).saturating_sub(coarse.into());
        let (area, project) = (view.area(), view.projection());
        let world = (coarse && detail <= SPARSE).then(|| &WORLD[usize::from(detail)]);
        let places = survey.spots.iter().flat_map(|spot| &spot.places);
        let named: Vec<_> = places.filter(|it| it.country).map(|place| place.point()).collect();
        let draw = |(number, country): (usize, &Country)| {
            let rings = country.rings.iter().enumerate().filter(|(_, it)| it.area.overlaps(&area));
            let clipped = |ring: &Ring| path(View::clipped(ring.at(detail).map(&project)));
            let data: String = match world {
                Some(world) => rings.map(|(ring, _)| &*world[number][ring]).collect(),
                None => rings.map(|(_, ring)| clipped(ring)).collect(),
            };
            (!data.is_empty())
                .then(|| (data, named.contains(&(country.latitude, country.longitude))))
        };
        let transform = world.map(|_| {
            let (corner, next) = (project((90.0, -180.0)), project((89.0, -179.0)));
            let (across, down) = ((next.x - corner.x) / STEPS, (next.y - corner.y) / STEPS);
            format!("matrix({across:.4} 0 0 {down:.4} {:.1} {:.1})", corner.x, corner.y)
        });
        Self { transform, countries: Country::all().iter().enumerate().filter_map(draw).collect() }
    }
}

/// A shape as path data, in whole steps, which are the shortest to write.
fn path(shape: impl IntoIterator<Item = Point>) -> String {
    let whole = |point: Point| (point.x.round() as i32, point.y.round() as i32);
    let mut corners: Vec<_> = shape.into_iter().map(whole).collect();
    corners.dedup();
    let [(x, y), _, _, ..] = corners[..] else { return String::new() };
    let steps: Vec<_> =
        corners.windows(2).map(|c| format!("{} {}", c[1].0 - c[0].0, c[1].1 - c[0].1)).collect();
    format!("M{x} {y}l{}z", steps.join(" ").replace(" -", "-"))
}

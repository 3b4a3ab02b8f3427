//! The countries of a map, as path data.

use std::sync::LazyLock;

use super::inland::Inland;
use super::path::{clipped, closed};
use crate::catalogue::atlas::{Cluster, Country, Point, Region, Survey, View};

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
        country.rings.iter().map(|ring| closed(ring.at(detail).map(project))).collect()
    };
    (0..=SPARSE).map(|detail| Country::all().iter().map(|it| rings(it, detail)).collect()).collect()
});

#[derive(Debug)]
pub struct Land {
    /// What takes the paths to the map's own units, if they are in others.
    pub transform: Option<String>,
    /// Each country's path, and whether a record's location names the country.
    pub countries: Vec<(String, bool)>,
    /// The paths of the states and other regions that locations name.
    pub regions: Vec<String>,
    pub inland: Inland,
}

impl Land {
    /// A `coarse` outline suits a small map.
    pub fn new(survey: &Survey<'_>, view: View, coarse: bool) -> Self {
        let detail = (view.zoom.round() as u8).saturating_sub(coarse.into());
        let (area, project) = (view.area(), view.projection());
        let is_traced = coarse && detail <= SPARSE && !view.crosses();
        let world = is_traced.then(|| &WORLD[usize::from(detail)]);
        let regions = named_regions(survey);
        let draw = |(number, country): (usize, &Country)| {
            let rings = country.rings.iter().enumerate();
            let data: String = if let Some(world) = world {
                let seen = rings.filter(|(_, ring)| ring.area.overlaps(&area));
                seen.map(|(ring, _)| &*world[number][ring]).collect()
            } else {
                // A ring that runs over 180° has a copy a turn to the west, for the traced world.
                let once = rings.filter(|(_, ring)| ring.area.west >= -180.0);
                once.map(|(_, ring)| clipped(ring, view, detail)).collect()
            };
            let mut shaded = regions.iter().flat_map(|region| &region.shaded);
            (!data.is_empty()).then(|| (data, shaded.any(|it| std::ptr::eq(*it, country))))
        };
        let transform = world.map(|_| {
            let (corner, next) = (project((90.0, -180.0)), project((89.0, -179.0)));
            let (across, down) = ((next.x - corner.x) / STEPS, (next.y - corner.y) / STEPS);
            format!("matrix({across:.4} 0 0 {down:.4} {:.1} {:.1})", corner.x, corner.y)
        });
        let outline = |region: &&Region| -> String {
            region.rings.iter().map(|ring| clipped(&ring.0, view, detail)).collect()
        };
        Self {
            transform,
            countries: Country::all().iter().enumerate().filter_map(draw).collect(),
            regions: regions.iter().map(outline).filter(|path| !path.is_empty()).collect(),
            inland: if is_traced { Inland::default() } else { Inland::new(view, detail) },
        }
    }
}

/// The regions that records were placed in by name alone.
fn named_regions(survey: &Survey<'_>) -> Vec<&'static Region> {
    // The places of a spot have one point, so any that has a region has the same one.
    let region = |spot: &Cluster<'_>| spot.places.iter().find_map(|place| place.named_region());
    survey.spots.iter().filter_map(region).collect()
}

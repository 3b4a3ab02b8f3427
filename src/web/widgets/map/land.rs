//! The countries of a map, as path data.

use std::sync::LazyLock;

use super::inland::Inland;
use super::path::{clipped, closed};
use crate::catalogue::atlas::{Area, Cluster, Country, Point, Region, Survey, View};

/// The finest detail that is traced once for the whole world, and its steps to a degree.
const SPARSE: u8 = 2;
const STEPS: f64 = 10.0;

/// A ring that is large enough to draw: its country's number, its area and its path.
type Traced = (usize, Area, String);

/// The rings at each detail up to [`SPARSE`]. Nearly every record's page has a small map, and needs
/// only to frame these.
static WORLD: LazyLock<Vec<Vec<Traced>>> = LazyLock::new(|| {
    let project = |(latitude, longitude): (f64, f64)| Point {
        x: (longitude + 180.0) * STEPS,
        y: (90.0 - latitude) * STEPS,
    };
    let mut world = vec![Vec::new(); usize::from(SPARSE) + 1];
    for (detail, traced) in (0..).zip(&mut world) {
        for (number, country) in Country::all().iter().enumerate() {
            let paths = country
                .rings
                .iter()
                .map(|it| (number, it.area, closed(it.at(detail).map(project))));
            traced.extend(paths.filter(|(.., path)| !path.is_empty()));
        }
    }
    world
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
        let with_shading = |(country, path): (&Country, String)| {
            let mut shaded = regions.iter().flat_map(|region| &region.shaded);
            (path, shaded.any(|it| std::ptr::eq(*it, country)))
        };
        let paths = world.map_or_else(|| drawn(view, detail), |world| framed(world, &area));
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
            countries: paths.into_iter().map(with_shading).collect(),
            regions: regions.iter().map(outline).filter(|path| !path.is_empty()).collect(),
            inland: if is_traced { Inland::default() } else { Inland::new(view, detail) },
        }
    }
}

/// Each country that has traced rings in an area, with their paths.
fn framed(world: &[Traced], area: &Area) -> Vec<(&'static Country, String)> {
    let seen: Vec<_> = world.iter().filter(|(_, own, _)| own.overlaps(area)).collect();
    let joined = |rings: &[&Traced]| {
        (&Country::all()[rings[0].0], rings.iter().map(|(.., path)| path.as_str()).collect())
    };
    seen.chunk_by(|a, b| a.0 == b.0).map(joined).collect()
}

/// Each country that is in a view, with its path there.
fn drawn(view: View, detail: u8) -> Vec<(&'static Country, String)> {
    let path = |country: &Country| -> String {
        // A ring that runs over 180° has a copy a turn to the west, for the traced world.
        let once = country.rings.iter().filter(|ring| ring.area.west >= -180.0);
        once.map(|ring| clipped(ring, view, detail)).collect()
    };
    let all = Country::all().iter().map(|country| (country, path(country)));
    all.filter(|(_, path)| !path.is_empty()).collect()
}

/// The regions that records were placed in by name alone.
fn named_regions(survey: &Survey<'_>) -> Vec<&'static Region> {
    // The places of a spot have one point, so any that has a region has the same one.
    let region = |spot: &Cluster<'_>| spot.places.iter().find_map(|place| place.named_region());
    survey.spots.iter().filter_map(region).collect()
}

//! The names written on the map.

use super::Mark;
use super::inland::Inland;
use crate::catalogue::atlas::{Country, Detail, Point, Region, View};

/// Sizes in the map's units, as they are on a screen of usual width.
const HALF_LETTER: f64 = 7.0;
const CLEARANCE: f64 = 36.0;
const UNDER_MARK: f64 = 62.0;
const OVER_MARK: f64 = 46.0;
/// Any nearer to another mark, and a name would be read as that one's.
const FROM_OTHERS: f64 = 75.0;
/// Where to try a name whose own place is out of view or taken, in views north and east of the middle.
const SPARE_PLACES: [(f64, f64); 8] = [
    (0.0, -0.35),
    (0.0, 0.35),
    (0.38, -0.2),
    (0.38, 0.2),
    (-0.33, -0.2),
    (-0.33, 0.2),
    (0.38, 0.4),
    (-0.33, 0.4),
];

#[derive(Debug)]
pub struct MapLabel {
    pub at: Point,
    pub text: String,
    pub class: &'static str,
    /// How many times its usual size it is, beside the land.
    size: f64,
}

/// The names of places, countries, provinces and rivers, as far as they are clear of the marks and
/// of each other. Letters keep their size as the land shrinks, so on a phone `size` is more than 1.
pub fn names(view: View, marks: Vec<(Point, &Mark)>, inland: &Inland, size: f64) -> Vec<MapLabel> {
    let clearance = CLEARANCE * size;
    let places = marks.iter().filter_map(|(at, mark)| {
        let text = mark.name.clone()?;
        let name = |down: f64| {
            let at = Point { y: at.y + down * size, ..*at };
            MapLabel { at, text: text.clone(), class: "place", size }
        };
        let is_its_own = |name: &MapLabel| {
            let is_far =
                |it: &Point| (it.x - name.at.x).hypot(it.y - name.at.y) > FROM_OTHERS * size;
            marks.iter().all(|(other, _)| other == at || is_far(other))
        };
        Some([name(UNDER_MARK), name(-OVER_MARK)].into_iter().filter(is_its_own).collect())
    });
    let project = view.locator();
    let countries = Country::all().iter().filter_map(|country| {
        let at = project((country.latitude, country.longitude));
        let name = MapLabel { at, text: country.name().to_owned(), class: "country", size };
        let mainland = name.is_in_view().then(|| country.mainland()).flatten()?;
        let room = (mainland.east - mainland.west) / view.width() * View::WIDTH;
        (room > 2.8 * name.half_width()).then_some(name)
    });
    let regions = (view.zoom >= Detail::FIRST_ZOOM).then(Region::of_natural_earth);
    let provinces = regions.unwrap_or_default().iter().filter_map(|it| province(view, it, size));
    let mut taken: Vec<_> = marks.iter().map(|(at, _)| (*at, clearance)).collect();
    let mut take_room = |name: &MapLabel| {
        let clear = taken.iter().all(|(other, reach)| {
            (other.x - name.at.x).abs() > name.half_width() + reach
                || (other.y - name.at.y).abs() > clearance
        });
        taken.extend(clear.then(|| (name.at, name.half_width())));
        clear
    };
    let mut first_clear =
        |ways: Vec<MapLabel>| ways.into_iter().filter(MapLabel::is_in_view).find(&mut take_room);
    // A province that a mark is named for is not named again.
    let is_new = |ways: &Vec<MapLabel>| {
        let is_marked =
            |name: &MapLabel| marks.iter().any(|(_, mark)| mark.name.as_ref() == Some(&name.text));
        !ways.first().is_some_and(is_marked)
    };
    let wanted = places.chain(countries.map(|name| vec![name])).chain(provinces.filter(is_new));
    let mut names: Vec<_> = wanted.filter_map(&mut first_clear).collect();
    for (river, course) in &inland.named_rivers {
        let name = |eighths: usize| {
            let at = course[course.len() * eighths / 8];
            MapLabel { at, text: (*river).to_owned(), class: "river", size }
        };
        if !names.iter().any(|name| name.class == "river" && name.text == *river) {
            names.extend(first_clear([4, 2, 6].map(name).into()));
        }
    }
    names
}

/// Where a province's name may go, the best first: about its middle, or else well inside the part
/// of it that is in view.
fn province(view: View, region: &Region, size: f64) -> Option<Vec<MapLabel>> {
    region.zoom.filter(|zoom| *zoom <= view.zoom)?;
    let text = region.names.iter().min_by_key(|name| name.chars().count())?;
    let project = view.locator();
    let name = |point| MapLabel { at: project(point), text: text.clone(), class: "province", size };
    let (width, height) = region.size;
    let half_width = name(region.point()).half_width() / View::WIDTH * view.width();
    if width <= 2.2 * half_width {
        return None;
    }
    let middle = [0.0, -0.2, 0.2].map(|up| (region.latitude + up * height, region.longitude));
    let elsewhere = SPARE_PLACES
        .map(|(north, east)| {
            (view.latitude + north * view.height(), view.longitude + east * view.width())
        })
        .into_iter()
        .filter(|point| region.surrounds(*point, half_width));
    Some(middle.into_iter().chain(elsewhere).map(name).collect())
}

impl MapLabel {
    fn half_width(&self) -> f64 {
        HALF_LETTER * self.size * self.text.chars().count() as f64
    }

    fn is_in_view(&self) -> bool {
        (self.half_width()..View::WIDTH - self.half_width()).contains(&self.at.x)
            && (CLEARANCE * self.size..View::HEIGHT - 2.0 * CLEARANCE * self.size)
                .contains(&self.at.y)
    }
}

//! The names written on the map.

use super::Mark;
use crate::catalogue::atlas::{Country, Point, View};

/// Sizes in the map's units, as they are on a screen of usual width.
const HALF_LETTER: f64 = 7.0;
const CLEARANCE: f64 = 36.0;
const UNDER_MARK: f64 = 62.0;
const OVER_MARK: f64 = 46.0;
/// Any nearer to another mark, and a name would be read as that one's.
const FROM_OTHERS: f64 = 75.0;

#[derive(Debug)]
pub struct MapLabel {
    pub at: Point,
    pub text: String,
    pub class: &'static str,
    /// How many times its usual size it is, beside the land.
    size: f64,
}

/// The names of places, and then of countries, that are clear of the marks and of each other.
/// Letters keep their size as the land shrinks, so on a narrow screen `size` is more than 1.
pub fn names(view: View, marks: Vec<(Point, &Mark)>, size: f64) -> Vec<MapLabel> {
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
    let project = view.projection();
    let countries = Country::all().iter().filter_map(|country| {
        let at = project((country.latitude, country.longitude));
        let name = MapLabel { at, text: country.name().to_owned(), class: "country", size };
        let mainland = name.is_in_view().then(|| country.mainland()).flatten()?;
        let room = (mainland.east - mainland.west) / view.width() * View::WIDTH;
        (room > 2.8 * name.half_width()).then_some(name)
    });
    let mut taken: Vec<_> = marks.iter().map(|(at, _)| (*at, clearance)).collect();
    let mut take_room = |name: &MapLabel| {
        let clear = taken.iter().all(|(other, reach)| {
            (other.x - name.at.x).abs() > name.half_width() + reach
                || (other.y - name.at.y).abs() > clearance
        });
        taken.extend(clear.then(|| (name.at, name.half_width())));
        clear
    };
    let first_clear =
        |ways: Vec<MapLabel>| ways.into_iter().filter(MapLabel::is_in_view).find(&mut take_room);
    let mut names: Vec<_> = places.filter_map(first_clear).collect();
    names.extend(countries.filter(take_room));
    names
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

//! Countries, views of the map and periods of the timeline.

use ludarium::catalogue::atlas::{Area, Country, Place, View};
use ludarium::catalogue::{Location, Period, year_label};
use proptest::prelude::*;

#[test]
fn cities_are_in_their_countries_on_both_sides_of_the_date_line() {
    for (point, name) in [
        ((30.04, 31.24), "Egypt"),
        ((-29.5, 28.2), "Lesotho"),
        ((67.0, -177.5), "Russia"),
        ((55.75, 37.62), "Russia"),
    ] {
        assert_eq!(Country::at(point).map(Country::name), Some(name));
    }
    assert!(Country::at((30.0, -40.0)).is_none());
}

#[test]
fn a_country_is_found_by_its_whole_name_only() {
    assert_eq!(Country::named("south sudan").map(Country::name), Some("S. Sudan"));
    assert_eq!(Country::named("Australia").map(Country::name), Some("Australia"));
    assert!(Country::named("New Mexico").is_none());
}

fn placed(name: &str) -> Option<Place> {
    Place::of(&Location { as_recorded: name.to_owned(), ..Location::default() })
}

#[test]
fn a_named_region_is_placed_as_a_region_where_it_is() {
    for (name, bounds) in [
        ("Ancient Egypt", "29,24,34,31"),
        ("England", "-3,51,0,54"),
        ("Korea", "126,37,129,39"),
        ("new mexico", "-108,33,-104,36"),
        ("Tibet", "84,29,92,34"),
        ("Orissa", "83,19,86,22"),
        ("Borneo", "112,-1,116,3"),
        ("Sonora, Mexico", "-112,28,-109,31"),
        ("Córdoba, Argentina", "-65,-34,-62,-30"),
        ("Punjab, Pakistan", "70,29,74,33"),
        ("Georgia, USA", "-85,31,-82,34"),
        ("Georgia", "42,41,45,43"),
        ("Northern Iran", "50,35,57,38"),
        ("South India", "75,10,80,17"),
        ("North Dakota", "-103,46,-98,49"),
        ("15 c France", "0,45,5,48"),
        ("19th-century China", "100,30,110,40"),
    ] {
        let place = placed(name).expect(name);
        assert!(Area::parse(bounds).unwrap().contains(place.point()), "{place:?}");
        assert!(place.region && place.name.as_deref() == Some(name), "{place:?}");
    }
    assert!(placed("Ceylon").unwrap().country && !placed("England").unwrap().country);
}

#[test]
fn a_name_that_could_mislead_is_not_placed() {
    let towns = ["Santa Fe", "Córdoba", "Thebes, Egypt", "Sonora, Peru", "Victoria", "Washington"];
    let others =
        ["Ancient Ghana", "South Georgia", "Northern", "Kikuyu", "", ",", "North ", "3 c é"];
    for name in towns.into_iter().chain(others) {
        assert_eq!(placed(name), None, "{name}");
    }
}

proptest! {
    #[test]
    fn a_fitted_view_shows_what_it_was_fitted_to(
        points in prop::collection::vec((-90.0..=90.0, -180.0..=180.0), 1..4),
    ) {
        let view = View::fitting(Area::around(points.clone()).unwrap(), View::DEEPEST);
        prop_assert!(points.iter().all(|point| view.area().contains(*point)));
    }
}

#[test]
fn round_years_are_round_on_both_sides_of_the_era() {
    let years = Period::new(-1100, 1100).round_years(5);
    let labels: Vec<_> = years.into_iter().map(year_label).collect();
    assert_eq!(labels, ["1000 BCE", "500 BCE", "1", "500", "1000"]);
}

proptest! {
    #[test]
    fn parts_hold_each_year_once(first in -3000..3000, length in prop_oneof![0..40, 0..2_000_000_000]) {
        let period = Period::new(first, first + length);
        let parts = period.parts(60);
        prop_assert!(parts.len() <= 62 && parts.iter().all(|part| part.length() > 0));
        prop_assert_eq!(parts.iter().map(|part| part.length()).sum::<i32>(), period.length());
    }
}

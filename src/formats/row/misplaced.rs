//! Points that can be read, and cannot be right.

use crate::catalogue::atlas::Country;

/// Borders move and outlines are coarse, so a point may be this many degrees outside its country.
const FAR: f64 = 6.0;
/// Nearer than this, it is not doubted even if a slip would explain it.
const NEAR: f64 = 1.0;

/// Why a point is not believed, given the name of its place.
pub(super) fn cause(point: (f64, f64), place: &str) -> Option<String> {
    if point == (0.0, 0.0) {
        return Some(
            "0, 0 is in the sea, and is what programs write for no coordinates".to_owned(),
        );
    }
    let name = place.rsplit([',', '(']).next()?.trim_matches([' ', ')']);
    let country = Country::named(name)?;
    let outside = country.degrees_from(point);
    if outside < NEAR {
        return None;
    }
    let found = Country::at(point).or_else(|| Country::near(point));
    let (north, east) = point;
    let slips = [
        ((east, north), "the latitude and the longitude may have changed places"),
        ((north, -east), "the longitude may have the wrong sign"),
        ((-north, east), "the latitude may have the wrong sign"),
        ((-north, -east), "both angles may have the wrong sign"),
    ];
    let slip = slips.into_iter().find(|(mended, _)| country.degrees_from(*mended) == 0.0);
    // The outlines lack small islands, and list many a territory apart from its country.
    let may_be_overseas = name != place && found.is_none();
    let is_namesake =
        name == "Georgia" && found.is_some_and(|it| it.name().starts_with("United States"));
    if slip.is_none() && (outside < FAR || may_be_overseas || is_namesake) {
        return None;
    }
    let advice = slip.map_or("check the point and the name", |(_, advice)| advice);
    Some(format!("the point is far outside {name}; {advice}"))
}

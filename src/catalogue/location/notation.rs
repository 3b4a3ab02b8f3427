//! Points whose notation says which angle is which, and telling coordinates from names.

use super::read::{Axis, CoordinateError, is_angle_word, read_angle, read_pair};

/// Signs for degrees, minutes and seconds that Unicode counts as letters.
const SIGNS: [char; 5] = ['º', 'ᵒ', 'ʹ', 'ʼ', 'ʺ'];
const LATITUDE: [&str; 2] = ["latitude", "lat"];
const LONGITUDE: [&str; 4] = ["longitude", "long", "lng", "lon"];

/// Latitude and longitude from one text. Latitude is first, unless hemispheres or labels say
/// otherwise, or the text is WKT.
///
/// ```
/// use ludarium::catalogue::read_point;
///
/// assert_eq!(read_point("W 0°30′, N 51°15′"), Ok((51.25, -0.5)));
/// assert_eq!(read_point("POINT (-0.5 51.25)"), Ok((51.25, -0.5)));
/// ```
pub fn read_point(text: &str) -> Result<(f64, f64), CoordinateError> {
    let Some((north, east)) = named_angles(text.trim()) else { return read_pair(text) };
    Ok((read_angle(north, Axis::Latitude)?, read_angle(east, Axis::Longitude)?))
}

/// The latitude and longitude of `POINT (x y)`, `geo:y,x` or `lat: y, long: x`.
fn named_angles(text: &str) -> Option<(&str, &str)> {
    let wkt = after(text, &["srid=4326;"]).unwrap_or(text);
    if let Some(point) = after(wkt, &["point z", "pointz", "point"]) {
        let mut angles = point.strip_prefix('(')?.strip_suffix(')')?.split_whitespace();
        let (east, north) = (angles.next()?, angles.next()?);
        return (!east.ends_with(',')).then_some((north, east));
    } else if let Some(uri) = after(text, &["geo:"]) {
        let mut angles = uri.split([',', ';', '?']);
        return angles.next().zip(angles.next());
    }
    let labelled = |first: &[&str], second: &[&str]| {
        let rest = after(text, first)?;
        let (one, other) = rest.split_at(rest.find(['l', 'L'])?);
        Some((one.trim_end_matches([' ', ',', ';', '/']), after(other, second)?))
    };
    labelled(&LATITUDE, &LONGITUDE).or_else(|| labelled(&LONGITUDE, &LATITUDE).map(|(x, y)| (y, x)))
}

/// What follows a label that the text opens with, in any case.
fn after<'a>(text: &'a str, labels: &[&str]) -> Option<&'a str> {
    labels.iter().find_map(|label| {
        let (start, rest) = text.split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then(|| rest.trim_start_matches([' ', ':', '=', '.']))
    })
}

/// Whether the text is meant as coordinates, readable or not, and not as the name of a place.
pub fn looks_like_coordinates(text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let words = text.split(|c: char| !c.is_alphabetic() || SIGNS.contains(&c));
    let only_angle_words = words.into_iter().all(|word| word.len() <= 2 || is_angle_word(word));
    // The ring of `n° 5` follows no number.
    let has_degrees =
        text.split('°').rev().skip(1).any(|before| before.trim_end().ends_with(is_digit));
    // `near 35.97, -106.09`, or a shape in WKT or GeoJSON.
    let fractions = text.split('.').zip(text.split('.').skip(1)).filter(|(whole, fraction)| {
        whole.ends_with(is_digit) && fraction.bytes().take_while(u8::is_ascii_digit).count() >= 2
    });
    let is_shape = after(text, &["polygon", "linestring", "multipoint", "multipolygon", "point"])
        .is_some_and(|rest| rest.starts_with('('))
        || text.starts_with("SRID=");
    text.contains(is_digit)
        && (only_angle_words
            || has_degrees
            || fractions.count() >= 2
            || is_shape
            || read_point(text).is_ok())
}

/// The name and the point of `Taos (36.4, -105.6)`. Whole numbers alone are taken for part of the
/// name, as a tomb's or a grid square's are.
pub(crate) fn named_point(text: &str) -> Option<(&str, (f64, f64))> {
    let (name, pair) = text.strip_suffix(')')?.rsplit_once('(')?;
    let decimals = pair.as_bytes().windows(3).filter(|three| {
        three[0].is_ascii_digit() && b".,".contains(&three[1]) && three[2].is_ascii_digit()
    });
    let is_wkt = named_angles(text).is_some() || name.starts_with("SRID=");
    let point = read_point(pair).ok().filter(|_| !is_wkt)?;
    let is_marked = pair.contains(['°', 'º', '˚', '′']) || named_angles(pair).is_some();
    let is_signed = point.0 < 0.0 || point.1 < 0.0;
    (is_marked || decimals.count() >= 2 || is_signed && pair.contains(','))
        .then(|| (name.trim(), point))
}

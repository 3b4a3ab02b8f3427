//! The locations that a row gives.

use super::{Column, Row, misplaced};
use crate::catalogue::{
    Axis, Location, Precision, Problem, looks_like_coordinates, named_point, read_angle, read_point,
};

pub(super) const COLUMNS: [Column; 5] =
    [Column::Place, Column::Location, Column::Latitude, Column::Longitude, Column::Precision];

/// Degrees within which two points are one, rounded differently: about ten metres.
const ROUNDING: f64 = 1e-4;

/// Replaces a record's locations with the row's, keeping what the archive has added to them.
pub(super) fn apply(row: &Row, held: &mut Vec<Location>) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut given = read(row, &mut problems);
    if given.is_empty() {
        return problems;
    }
    let names_only = COLUMNS[1..].iter().all(|column| row.stated(*column).is_none());
    if names_only && held.iter().any(|at| at.point().is_some()) {
        // The row says nothing of coordinates, so it names the points and does not remove them.
        let mut current: Vec<_> = held.iter_mut().filter(|at| !at.superseded).collect();
        if current.len() == given.len() {
            current.iter_mut().zip(given).for_each(|(at, named)| at.place = named.place);
        } else {
            given.retain(|named| current.iter().all(|at| at.label() != named.label()));
            held.extend(given);
        }
        return problems;
    }
    let mut keeps_corrections = false;
    let mut kept = vec![false; held.len()];
    given.retain_mut(|new| {
        let same = |at: &usize| !kept[*at] && is_same(&held[*at], new);
        let Some(at) = (0..held.len()).find(same) else { return true };
        kept[at] = true;
        keeps_corrections |= held[at].superseded;
        held[at].place = new.place.take().or(held[at].place.take());
        if row.stated(Column::Precision).is_some() {
            held[at].precision = new.precision;
        }
        false
    });
    let mut kept = kept.into_iter();
    held.retain(|at| kept.next() == Some(true) || at.superseded || keeps_corrections);
    held.extend(given);
    problems
}

fn is_same(held: &Location, new: &Location) -> bool {
    match (held.point(), new.point()) {
        (Some(a), Some(b)) => is_near(a, b),
        // The held one may have a point because a curator has placed what the file only names.
        (_, None) => held.as_recorded == new.as_recorded,
        (None, Some(_)) => false,
    }
}

fn is_near(a: (f64, f64), b: (f64, f64)) -> bool {
    (a.0 - b.0).abs() < ROUNDING && (a.1 - b.1).abs() < ROUNDING
}

/// The nth values of the location columns belong together.
fn read(row: &Row, problems: &mut Vec<Problem>) -> Vec<Location> {
    let [mut places, mut texts, latitudes, longitudes, precisions] =
        COLUMNS.map(|column| row.stated(column).map_or(Vec::new(), |_| row.places(column)));
    // Where the comma is the decimal mark, a semicolon parts the two angles of one point.
    if let [a, b] = &texts[..]
        && read_angle(a, Axis::Latitude).is_ok()
        && read_angle(b, Axis::Longitude).is_ok()
    {
        texts = vec![format!("{a}; {b}")];
    }
    // Nor does the semicolon of `SRID=4326;POINT (…)` part two places.
    if let [system, point] = &texts[..]
        && system.starts_with("SRID=")
    {
        texts = vec![format!("{system};{point}")];
    }
    let points = texts.len().max(latitudes.len()).max(longitudes.len());
    if let [place] = &places[..] {
        places = vec![place.clone(); points.max(1)];
    } else if places.len() != points {
        // Nothing says which name goes with which point, so the names stand on their own.
        places.splice(..0, vec![String::new(); points]);
    }
    let located = (0..points.max(places.len())).filter_map(|at| {
        let columns = [&places, &texts, &latitudes, &longitudes, &precisions];
        let cells = columns.map(|values| values.get(at).map_or("", String::as_str));
        cells[..4].iter().any(|cell| !cell.is_empty()).then(|| location(row, cells, problems))
    });
    located.collect()
}

fn location(row: &Row, cells: [&str; 5], problems: &mut Vec<Problem>) -> Location {
    let [mut place, text, latitude, longitude, precision] = cells;
    let mut fault = |column, value: &str, cause: &dyn ToString| {
        problems.push(row.problem(column, value, cause.to_string()));
    };
    let doubt = |column| row.ambiguous.get(&column);
    let named = named_point(text);
    let is_point = named.is_some() || looks_like_coordinates(text);
    let mut point = match (named, doubt(Column::Location)) {
        (_, Some(cause)) => {
            fault(Column::Location, text, cause);
            None
        }
        (Some((name, point)), _) => {
            place = if place.is_empty() { name } else { place };
            Some(point)
        }
        _ if is_point => {
            read_point(text).inspect_err(|cause| fault(Column::Location, text, cause)).ok()
        }
        _ => None,
    };
    let angles = [latitude, longitude].into_iter().filter(|angle| !angle.is_empty());
    let angles = angles.collect::<Vec<_>>().join(", ");
    if !angles.is_empty() {
        let mut angle = |column, text: &str, axis| {
            if let Some(cause) = doubt(column) {
                fault(column, text, cause);
                return None;
            }
            let angle = read_angle(text, axis);
            match angle {
                Err(_) if text.is_empty() => fault(column, text, &"a point needs both its angles"),
                Err(cause) => fault(column, text, &cause),
                Ok(_) => {}
            }
            angle.ok()
        };
        let north = angle(Column::Latitude, latitude, Axis::Latitude);
        let given = north.zip(angle(Column::Longitude, longitude, Axis::Longitude));
        if given.zip(point).is_some_and(|(a, b)| !is_near(a, b)) {
            let cause = "it disagrees with the latitude and longitude, which are used";
            fault(Column::Location, text, &cause);
        }
        point = given.or(point);
    }
    let name = if place.is_empty() && !is_point { text } else { place };
    let country = row.extra.iter().find(|(heading, _)| heading.eq_ignore_ascii_case("country"));
    let mut names = [name].into_iter().chain(country.map(|(_, country)| country.as_str()));
    if let Some(cause) = names.find_map(|name| misplaced::cause(point?, name)) {
        let (column, value) =
            if angles.is_empty() { (Column::Location, text) } else { (Column::Latitude, &*angles) };
        fault(column, value, &cause);
        point = None;
    }
    let is_name = angles.is_empty() && !is_point;
    let precision = match precision.to_lowercase().as_str() {
        "point" => Some(Precision::Point),
        "region" => Some(Precision::Region),
        "" if point.is_some() => Some(Precision::Point),
        "" => is_name.then_some(Precision::Region),
        _ => {
            fault(Column::Precision, precision, &"a precision is either point or region");
            None
        }
    };
    let recorded = [text, &angles, place].into_iter().find(|text| !text.is_empty());
    Location {
        as_recorded: recorded.unwrap_or_default().to_owned(),
        place: (!place.is_empty()).then(|| place.to_owned()),
        latitude: point.map(|(latitude, _)| latitude),
        longitude: point.map(|(_, longitude)| longitude),
        precision,
        ..Location::default()
    }
}

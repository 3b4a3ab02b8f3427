//! What a heading's brackets say of the values under it: their era, order, hemisphere or scale.
//!
//! It is written into each value, so that the value still says it in a record and in an export.

use super::heading::{NEUTRAL, Words, is_among};
use super::{Cell, Doubt, date_gloss};
use crate::catalogue::{looks_like_coordinates, read_point};
use crate::formats::row::{Column, split_values};

const NEUTRAL_IN_ANGLES: &str = "deg degree degrees decimal dec dd dms d m min minutes sec seconds \
    wgs wgs84 84 epsg 4326 gps approx approximate estimated signed wkt point coordinates";
const LATITUDE: &str = "lat latitude y n north northing";
const LONGITUDE: &str = "lon long lng longitude x e east easting";

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) enum Gloss {
    #[default]
    None,
    Date(date_gloss::DateGloss),
    /// Angles count towards the south or the west, which has this letter.
    Towards(char),
    LongitudeFirst,
    /// The top of a scale that begins at 0.
    OutOf(f64),
    /// The brackets' text.
    Unknown(String),
}

impl Gloss {
    pub fn of(heading: &str, field: Column) -> Self {
        let words = Words::of(heading);
        let gloss = match field {
            Column::Date | Column::Edtf => date_gloss::DateGloss::of(&words).map(Self::Date),
            // The small letter of "Latitude(s)" is a plural.
            Column::Latitude if heading.ends_with("(s)") => Some(Self::None),
            Column::Latitude => Self::angle(&words, LATITUDE, "s south", 'S'),
            Column::Longitude => Self::angle(&words, LONGITUDE, "w west", 'W'),
            Column::Location => Self::point(&words),
            Column::Confidence => Self::scale(&words),
            _ => words.are_among(&[]).then_some(Self::None),
        };
        gloss.unwrap_or(Self::Unknown(words.brackets))
    }

    fn angle(words: &Words, positive: &str, negative: &str, letter: char) -> Option<Self> {
        const SIGNED: &str = "negative minus neg";
        let names_both = words.has("n north e east") && words.has(negative);
        let is_signed = words.has(SIGNED) || words.brackets.contains(['-', '−']);
        // "+W, -E" and "east negative" turn the usual signs round.
        let is_reversed = words.brackets.contains(&format!("+{letter}"))
            || words.has(SIGNED) && !words.has(negative);
        let is_a_part = words.has("min minutes sec seconds") && !words.has("d deg degree degrees");
        if is_reversed
            || is_a_part
            || !words.are_among(&[NEUTRAL_IN_ANGLES, positive, negative, SIGNED, "is for"])
        {
            return None;
        }
        let counts_back = words.has(negative) && !names_both && !is_signed;
        Some(if counts_back { Self::Towards(letter) } else { Self::None })
    }

    fn point(words: &Words) -> Option<Self> {
        let order = words.place_of(LONGITUDE).zip(words.place_of(LATITUDE));
        let is_reversed = order.is_some_and(|(longitude, latitude)| longitude < latitude)
            || words.has("lonlat longlat lnglat xy geojson");
        let known = [
            NEUTRAL_IN_ANGLES,
            LATITUDE,
            LONGITUDE,
            "latlon latlong lonlat longlat lnglat xy geojson place",
        ];
        words.are_among(&known).then_some(if is_reversed {
            Self::LongitudeFirst
        } else {
            Self::None
        })
    }

    fn scale(words: &Words) -> Option<Self> {
        let numbers: Vec<u16> = words.all.iter().filter_map(|word| word.parse().ok()).collect();
        let is_known = |word: &String| {
            word.parse::<u16>().is_ok()
                || is_among(word, "out of to from scale percent per cent pct")
        };
        match numbers[..] {
            _ if !words.bracketed.iter().all(|it| is_known(it) || is_among(it, NEUTRAL)) => None,
            [] | [100] | [0 | 1, 100] => Some(Self::None),
            [0, top @ 1..=u16::MAX] => Some(Self::OutOf(top.into())),
            [top @ 1..=u16::MAX] if words.has("out") || words.brackets.starts_with('/') => {
                Some(Self::OutOf(top.into()))
            }
            // On a scale from 1 to 5, 3 could be 50 or 60, and 1 could be the best.
            _ => None,
        }
    }

    /// Writes what the heading says into a cell, or casts doubt on the cell.
    pub fn apply(&self, field: Column, cell: &mut Cell) {
        let text = cell.text.trim();
        let each = |value: &dyn Fn(&str) -> Option<String>| {
            let values: Option<Vec<_>> = split_values(text).iter().map(|it| value(it)).collect();
            values.map(|values| values.join("; "))
        };
        let meant = match self {
            Self::None => return,
            _ if !text.contains(|c: char| c.is_ascii_digit()) && field != Column::Date => return,
            Self::Date(gloss) => gloss.apply(text),
            Self::Towards(letter) => each(&|angle| towards(angle, *letter)),
            Self::LongitudeFirst => {
                longitude_first(text).filter(|it| it != text).or_else(|| each(&longitude_first))
            }
            Self::OutOf(top) => out_of(text, *top),
            Self::Unknown(brackets) => {
                let doubted = match field {
                    Column::Date | Column::Edtf if date_gloss::needs_era(text) => {
                        format!("{text} {brackets}")
                    }
                    Column::Location if !looks_like_coordinates(text) => return,
                    Column::Location
                    | Column::Latitude
                    | Column::Longitude
                    | Column::Confidence => {
                        format!("{text} ({brackets})")
                    }
                    _ => return,
                };
                cell.show(doubted);
                None
            }
        };
        match meant {
            Some(meant) => cell.show(meant),
            None => cell.doubt = Some(Doubt::Brackets),
        }
    }
}

/// Under "west", a negative angle could be west as well, or east.
fn towards(angle: &str, letter: char) -> Option<String> {
    if angle.is_empty() || angle.contains(['N', 'S', 'E', 'W']) {
        return Some(angle.to_owned());
    }
    (!angle.starts_with(['-', '−', '–'])).then(|| format!("{angle} {letter}"))
}

fn longitude_first(text: &str) -> Option<String> {
    if text.contains(char::is_alphabetic) {
        // Letters say which angle is which, unless they are only a name before the brackets.
        let named = text.split_once('(').filter(|_| read_point(text).is_err());
        let is_bare = |pair: &str| pair.contains('.') && !pair.contains(char::is_alphabetic);
        return match named.filter(|(_, pair)| is_bare(pair)) {
            Some((name, pair)) => Some(format!("{name}({})", longitude_first(pair)?)),
            None => Some(text.to_owned()),
        };
    }
    let pair = text.trim_matches(['(', ')', '[', ']']);
    let labelled =
        |joint| pair.split_once(joint).map(|(x, y)| format!("lon {}, lat {}", x.trim(), y.trim()));
    let mut readings = [";", ", ", "/", " ", ","].into_iter().filter_map(labelled);
    readings.find(|point| read_point(point).is_ok()).map(|point| point.replace(';', ","))
}

fn out_of(text: &str, top: f64) -> Option<String> {
    if text.ends_with('%') {
        return Some(text.to_owned());
    }
    let figure: f64 = text.replace(',', ".").parse().ok()?;
    (0.0..=top).contains(&figure).then(|| format!("{:.0}%", figure * 100.0 / top))
}

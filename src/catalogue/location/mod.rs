//! Where evidence comes from.

mod notation;
mod read;

pub(crate) use notation::named_point;
pub use notation::{looks_like_coordinates, read_point};
pub use read::{Axis, CoordinateError, read_angle};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A point, a named region, or both.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Location {
    /// The text that the location came with.
    pub as_recorded: String,
    /// The name of the place as we understand it.
    pub place: Option<String>,
    pub latitude: Option<f64>,
    pub longitude: Option<f64>,
    pub precision: Option<Precision>,
    /// The source does not state the place: it is worked out, and a note says how.
    pub inferred: bool,
    /// Another location of the record corrects this one. Both are shown; the other is mapped.
    pub superseded: bool,
}

/// How closely the coordinates stand for the place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Precision {
    /// The place itself.
    Point,
    /// Somewhere in a region; any coordinates only stand for it.
    Region,
}

impl Location {
    /// What to call the location.
    pub fn label(&self) -> &str {
        self.place.as_deref().unwrap_or(&self.as_recorded)
    }

    /// Latitude and longitude, if both are known.
    pub fn point(&self) -> Option<(f64, f64)> {
        self.latitude.zip(self.longitude)
    }

    /// Whether the location is a region and not a point.
    pub fn is_region(&self) -> bool {
        self.precision == Some(Precision::Region)
    }

    /// The coordinates as a reader would write them.
    pub fn coordinates(&self) -> Option<String> {
        let (latitude, longitude) = self.point()?;
        let digits = if self.is_region() { 1 } else { 4 };
        Some(format!(
            "{:.digits$}° {}, {:.digits$}° {}",
            latitude.abs(),
            if latitude < 0.0 { 'S' } else { 'N' },
            longitude.abs(),
            if longitude < 0.0 { 'W' } else { 'E' },
        ))
    }
}

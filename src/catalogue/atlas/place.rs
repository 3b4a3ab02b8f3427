//! A location that can be drawn.

use serde::{Deserialize, Serialize};

use super::gazetteer::{is_middle, locate};
use super::{Country, Region};
use crate::catalogue::Location;

/// Where a location goes on the map.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// Absent where the location is only coordinates.
    pub name: Option<String>,
    pub latitude: f64,
    pub longitude: f64,
    /// The coordinates only stand for a region.
    pub region: bool,
    /// The location names a country and no more, and the coordinates are that country's middle.
    pub country: bool,
}

impl Place {
    pub fn of(location: &Location) -> Option<Self> {
        let label = location.label();
        let is_name = label.contains(|c: char| c.is_alphabetic() && !"NSEWnsewdº".contains(c));
        let name = is_name.then(|| label.trim().to_owned());
        if let Some((latitude, longitude)) = location.point() {
            let place =
                Self { name, latitude, longitude, region: location.is_region(), country: false };
            return (latitude.abs() <= 90.0 && longitude.abs() <= 180.0).then_some(place);
        }
        if let Some(&Country { latitude, longitude, .. }) = Country::named(label) {
            return Some(Self { name, latitude, longitude, region: true, country: true });
        }
        let located = locate(label)?;
        let (latitude, longitude) = located.point;
        let country = located.whole.is_some_and(Region::is_country);
        Some(Self { name, latitude, longitude, region: true, country })
    }

    /// The region whose middle this is, if it was placed by that region's name alone.
    pub(crate) fn named_region(&self) -> Option<&'static Region> {
        let name = self.name.as_deref().filter(|_| self.region && is_middle(self.point()))?;
        locate(name).filter(|located| located.point == self.point())?.whole
    }

    pub fn point(&self) -> (f64, f64) {
        (self.latitude, self.longitude)
    }

    /// Its name, or else the country that it is in today. Only the open sea gets coordinates.
    pub fn in_words(&self) -> String {
        let within = || Country::at(self.point()).map(|it| format!("Present-day {}", it.name()));
        let beside = || Country::near(self.point()).map(|it| format!("Coast of {}", it.name()));
        self.name.clone().or_else(within).or_else(beside).unwrap_or_else(|| self.label())
    }

    /// Its name, or else its coordinates and the country that they are in today.
    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| {
            let (latitude, longitude) = (Some(self.latitude), Some(self.longitude));
            let location = Location { latitude, longitude, ..Location::default() };
            let mut label = location.coordinates().unwrap_or_default();
            label.extend(Country::at(self.point()).map(|country| format!(" ({})", country.name())));
            label
        })
    }
}

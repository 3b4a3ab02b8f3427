//! Named parts of the world. Most are Natural Earth's (public domain), by `scripts/regions.sh`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Country;
use super::packed::Packed;

static REGIONS: LazyLock<Vec<Region>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("regions.json")).expect("the tests read the regions")
});

/// A country, a state or province, an island, or a historical or physical region.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Region {
    /// The English one comes last.
    pub names: Vec<String>,
    /// The country that all of it is in, if there is one.
    pub within: Option<String>,
    /// Its middle.
    pub latitude: f64,
    pub longitude: f64,
    /// The width and height of its largest part in degrees, or nothing if they are not known.
    pub size: (f64, f64),
    /// For a state or province, the least zoom at which its borders are drawn.
    pub zoom: Option<f64>,
    /// A lesser province, whose name alone could as well be a town's on another continent.
    pub minor: bool,
    /// What the map shades for it: its own outline, or whole countries.
    pub rings: Vec<Packed>,
    #[serde(skip)]
    pub shaded: Vec<&'static Country>,
}

impl Region {
    pub fn of_natural_earth() -> &'static [Self] {
        &REGIONS
    }

    pub fn of_country(country: &'static Country) -> Self {
        let size = country.mainland().map(|it| (it.east - it.west, it.north - it.south));
        Self {
            names: country.names().to_vec(),
            within: Some(country.name().to_owned()),
            latitude: country.latitude,
            longitude: country.longitude,
            size: size.unwrap_or_default(),
            shaded: vec![country],
            ..Self::default()
        }
    }

    pub fn point(&self) -> (f64, f64) {
        (self.latitude, self.longitude)
    }

    pub fn is_country(&self) -> bool {
        matches!(self.shaded[..], [country] if self.point() == (country.latitude, country.longitude))
    }

    /// Whether its outline holds a point and the land for some degrees east and west of it.
    pub fn surrounds(&self, (latitude, longitude): (f64, f64), reach: f64) -> bool {
        // The outline is rough, the more so for a large region.
        let slack = self.size.0.max(self.size.1) / 30.0;
        let holds = |(north, east): (f64, f64)| {
            let corner = (latitude + north * slack, longitude + east * (reach + slack));
            self.rings.iter().any(|ring| ring.0.holds(corner))
        };
        [(0.0, 0.0), (1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].into_iter().all(holds)
    }

    /// The middle of the part that lies some steps north and east, unless its shape defeats that.
    pub fn part(&self, (north, east): (f64, f64)) -> Option<(f64, f64)> {
        let (width, height) = self.size;
        let rounded = |degrees: f64| (degrees * 100.0).round() / 100.0;
        let point = (
            rounded(self.latitude + north * height / 4.0),
            rounded(self.longitude + east * width / 4.0),
        );
        let country = Country::at(self.point())?;
        let is_inside = Country::at(point).is_some_and(|it| std::ptr::eq(it, country))
            && (self.rings.is_empty() || self.rings.iter().any(|ring| ring.0.holds(point)));
        (width > 0.0 && is_inside).then_some(point)
    }
}

//! A mark on the map: what it says, and where it leads.

use serde::Serialize;
use utoipa::ToSchema;

use crate::catalogue::atlas::{Cluster, View};
use crate::web::http::{Parameters, Site};

/// The records at one place, or at places too close to be drawn apart.
#[derive(Debug, Serialize, ToSchema)]
pub struct Mark {
    pub label: String,
    pub latitude: f64,
    pub longitude: f64,
    /// "point", "region", or "mixed" where the mark stands for both.
    pub precision: &'static str,
    /// How many records it stands for.
    pub count: usize,
    /// The record's id, if there is only one.
    pub id: Option<String>,
    /// The least area that holds its places, as the `bbox` filter takes it.
    pub bbox: String,
    /// The names of its places, if they are few enough to write on the map.
    #[serde(skip)]
    pub name: Option<String>,
    /// A closer view, if one would part its places.
    #[serde(skip)]
    closer: Option<View>,
}

impl Mark {
    pub fn new(cluster: &Cluster<'_>, view: View) -> Self {
        let (area, (latitude, longitude)) = (cluster.area(), cluster.point());
        let spread = area.west != area.east || area.south < area.north;
        let regions = cluster.places.iter().filter(|place| place.region).count();
        let mut label = cluster.places[0].label();
        label.extend(spread.then_some(" and nearby"));
        // Going down a few steps at a time lets the reader keep their bearings.
        let closer = View::fitting(area, (view.zoom + 4.0).min(View::DEEPEST));
        Self {
            label,
            latitude,
            longitude,
            precision: match regions {
                0 => "point",
                _ if regions == cluster.places.len() => "region",
                _ => "mixed",
            },
            count: cluster.records.len(),
            id: (cluster.records.len() == 1).then(|| cluster.records[0].id.clone()),
            bbox: area.to_string(),
            name: names(cluster),
            closer: (spread && closer.zoom > view.zoom).then_some(closer),
        }
    }

    /// The link to its one record, to a closer view, or to the list of its records.
    pub fn link(&self, site: &Site, filters: &Parameters) -> String {
        match (&self.id, self.closer) {
            (Some(id), _) => site.evidence(id),
            (None, Some(view)) => view_link(site, filters, view),
            (None, None) => site.page("/evidence", &filters.with("bbox", &self.bbox)),
        }
    }

    /// The count in at most four characters.
    pub fn figure(&self) -> String {
        match self.count {
            ..1000 => self.count.to_string(),
            count => format!("{}k", count / 1000),
        }
    }

    /// The radius within which it can be tapped.
    pub fn reach(&self) -> u32 {
        (self.radius() + 3).max(15)
    }

    /// In pixels.
    pub fn radius(&self) -> u32 {
        match self.count {
            ..=1 if self.precision == "point" => 6,
            count => 11 + 2 * count.max(1).ilog10().min(2),
        }
    }
}

fn names(cluster: &Cluster<'_>) -> Option<String> {
    const MOST: usize = 3;
    let mut names = Vec::new();
    for place in &cluster.places {
        // What follows a comma is the wider region, and what is in brackets is another name.
        let name =
            place.name.as_deref()?.split([',', '(']).map(str::trim).find(|it| !it.is_empty())?;
        names.extend((!names.contains(&name)).then_some(name));
        if names.len() > MOST {
            return None;
        }
    }
    Some(names.join(" · "))
}

/// The link to a view of the map, which opens scrolled to the drawing.
pub fn view_link(site: &Site, filters: &Parameters, view: View) -> String {
    format!("{}#map", site.page("/map", &with_view(filters, view)))
}

pub fn with_view(filters: &Parameters, view: View) -> Parameters {
    filters.with("lat", view.latitude).and("lon", view.longitude).and("zoom", view.zoom)
}

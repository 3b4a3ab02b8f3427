//! The map as a picture.

use askama::Template;

use super::Mark;
use super::land::Land;
use super::names::{MapLabel, names};
use crate::catalogue::atlas::{Point, Survey, View};
use crate::web::http::{Parameters, Site};
use crate::web::widgets::figures::{Figure, Swatch};

/// The least distance between marks, in the map's units, on a phone and on a wider screen.
/// Marks keep their size as the land shrinks, so a narrow map needs fewer of them.
const NARROW_GAP: f64 = 165.0;
pub const WIDE_GAP: f64 = 66.0;

/// Land with marks on it. Its size does not grow with the number of records.
#[derive(Debug, Template)]
#[template(path = "map/drawing.html", blocks = ["contents"])]
pub struct Drawing {
    land: Land,
    /// The names and marks for each width of screen, by the class that shows them.
    layers: Vec<(&'static str, Vec<MapLabel>, Vec<Pin>)>,
    /// A round number of kilometres, and its length as a percentage of the map's width.
    scale: Option<(f64, f64)>,
}

#[derive(Template)]
#[template(path = "map/figure.svg")]
struct MapFigure<'a> {
    drawing: &'a Drawing,
    height: f64,
}

#[derive(Debug)]
struct Pin {
    mark: Mark,
    at: Point,
    link: String,
}

impl Drawing {
    /// A map for the width of a page.
    pub fn large(site: &Site, filters: &Parameters, survey: &Survey<'_>, view: View) -> Self {
        Self::named(site, filters, survey, view, &[("wide", WIDE_GAP), ("narrow", NARROW_GAP)])
    }

    /// The large map as a file has it, which is of one width.
    pub fn figure(site: &Site, filters: &Parameters, survey: &Survey<'_>, view: View) -> Figure {
        let drawing = Self::named(site, filters, survey, view, &[("always", WIDE_GAP)]);
        let height = Figure::WIDTH * View::HEIGHT / View::WIDTH;
        let body = MapFigure { drawing: &drawing, height }.to_string();
        let mut figure = Figure::new("map", "Map of the evidence", height, body);
        figure.key = vec![
            (Swatch::Point, "An exact point".to_owned()),
            (Swatch::Region, "Somewhere in a region".to_owned()),
            (Swatch::Mixed, "Some of each".to_owned()),
            (Swatch::Area("shaded"), "A region given only by name".to_owned()),
        ];
        figure.noted(
            "A number counts records. Coasts, borders and rivers are today’s, from Natural Earth \
             (public domain), and say nothing of any people’s territory.",
        )
    }

    /// A map with names on it, and a layer for each class and gap.
    fn named(
        site: &Site,
        filters: &Parameters,
        survey: &Survey<'_>,
        view: View,
        widths: &[(&'static str, f64)],
    ) -> Self {
        let land = Land::new(survey, view, false);
        let layer = |&(class, gap): &(&'static str, f64)| {
            let pins = pins(site, filters, survey, view, gap);
            let marks = pins.iter().map(|pin| (pin.at, &pin.mark)).collect();
            (class, names(view, marks, &land.inland, gap / WIDE_GAP), pins)
        };
        let layers = widths.iter().map(layer).collect();
        Self { land, layers, scale: scale(view) }
    }

    /// A map for a corner of a page, if any record has a place.
    pub fn small(site: &Site, filters: &Parameters, survey: &Survey<'_>) -> Option<Self> {
        let view = survey.view()?;
        let layers = vec![("always", Vec::new(), pins(site, filters, survey, view, NARROW_GAP))];
        Some(Self { land: Land::new(survey, view, true), layers, scale: scale(view) })
    }

    fn left(at: &Point) -> String {
        format!("{:.2}%", 100.0 * at.x / View::WIDTH)
    }

    fn top(at: &Point) -> String {
        format!("{:.2}%", 100.0 * at.y / View::HEIGHT)
    }
}

fn pins(site: &Site, filters: &Parameters, survey: &Survey<'_>, view: View, gap: f64) -> Vec<Pin> {
    let project = view.locator();
    let pin = |cluster| {
        let mark = Mark::new(cluster, view);
        Pin { at: project((mark.latitude, mark.longitude)), link: mark.link(site, filters), mark }
    };
    survey.clusters(view, gap).iter().map(pin).collect()
}

/// None on a wide view, where the scale differs too much from place to place.
fn scale(view: View) -> Option<(f64, f64)> {
    let most = view.kilometres() / 5.0;
    let power = 10_f64.powf(most.log10().floor());
    let length = [5.0, 2.0, 1.0].into_iter().map(|n| n * power).find(|length| *length <= most)?;
    (view.zoom >= 2.0).then(|| ((length * 1e3).round() / 1e3, 100.0 * length / view.kilometres()))
}

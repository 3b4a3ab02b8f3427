use askama::Template;
use rustc_hash::FxHashSet;
use serde::Serialize;
use utoipa::ToSchema;

use crate::catalogue::atlas::{Area, Cluster, Survey, View};
use crate::catalogue::{Facet, Index, Kind};
use crate::web::http::query::{Filters, MapView};
use crate::web::http::{Parameters, RequestContext, Site, WebError, WebResult};
use crate::web::widgets::figures::{FigureLink, Origin};
use crate::web::widgets::map::{Drawing, Mark, WIDE_GAP, view_link, with_view};
use crate::web::widgets::refine::{Refine, read_filter};

const PLACES_LISTED: usize = 40;

/// The evidence that meets the filters, as marks in a view.
#[derive(Serialize, ToSchema)]
struct MapJson {
    total: usize,
    /// How many of the records have no place. `/evidence?missing=place` lists them.
    unplaced: usize,
    in_view: usize,
    /// The view's area: west, south, east and north. Across 180°, west is the greater.
    bbox: String,
    zoom: f64,
    marks: Vec<Mark>,
}

#[derive(Template)]
#[template(path = "map/page.html")]
struct MapPage<'a> {
    site: &'a Site,
    /// Its parameters are the page's without its view.
    refine: Refine,
    /// The link to this view.
    link: String,
    within: Option<Area>,
    view: View,
    drawing: Drawing,
    total: usize,
    unplaced: usize,
    in_view: usize,
    /// The busiest places in view, each with the names of its games.
    places: Vec<(Mark, String)>,
    places_in_view: usize,
}

impl MapPage<'_> {
    /// Each control's sign, name and link. It has no link where the view can go no further.
    fn controls(&self) -> [(&'static str, &'static str, Option<String>); 6] {
        let to = |north, east, steps| {
            let moved = self.view.steered(north, east, steps);
            (moved != self.view).then(|| view_link(self.site, &self.refine.parameters, moved))
        };
        [
            ("+", "Zoom in", to(0.0, 0.0, 1.0)),
            ("−", "Zoom out", to(0.0, 0.0, -1.0)),
            ("←", "Move west", to(0.0, -0.4, 0.0)),
            ("↑", "Move north", to(0.4, 0.0, 0.0)),
            ("↓", "Move south", to(-0.4, 0.0, 0.0)),
            ("→", "Move east", to(0.0, 0.4, 0.0)),
        ]
    }

    fn list_in_view(&self) -> String {
        let area = self.within.map_or(self.view.extent(), |area| area.cut_to(&self.view.extent()));
        self.site.page("/evidence", &self.refine.parameters.with("bbox", area))
    }
}

/// The evidence on a map
#[utoipa::path(get, path = "/map", params(Filters, MapView), responses((status = OK, body = MapJson)))]
pub async fn show(context: RequestContext) -> WebResult {
    let (filter, status) = read_filter(&context)?;
    let index = context.store.index().await?;
    let selection = context.store.select(&index, Kind::Evidence, &filter).await?;
    let survey = Survey::new(&index, &selection.entries, filter.area);
    let view = asked_view(&context.parameters, &survey)?;
    let (total, unplaced) = (selection.entries.len(), survey.unplaced);
    let seen = survey.in_view(view).flat_map(|spot| &spot.records).map(|entry| entry.number);
    let in_view = FxHashSet::from_iter(seen).len();
    let reply = context.reply().status(status).json(|| {
        let marks = survey.clusters(view, WIDE_GAP).iter().map(|c| Mark::new(c, view)).collect();
        MapJson {
            total,
            unplaced,
            in_view,
            bbox: view.extent().to_string(),
            zoom: view.zoom,
            marks,
        }
    });
    let path = format!("{}/map", context.site.base);
    let row = |spot| (Mark::new(spot, view), games(&index, spot));
    let html = async {
        let refine = Refine::of(path, &context.parameters, &filter, &selection);
        let filters = refine.parameters.clone();
        let link = with_view(&filters, view).link(&refine.path);
        let reply = context.reply().figures(|| {
            let figure = Drawing::figure(&context.site, &filters, &survey, view);
            let counts = format!("In view: {in_view}. Could not be placed: {unplaced}.");
            (Origin::of_evidence(&refine, total, link.clone()), vec![figure.noted(counts)])
        });
        reply.page(&MapPage {
            site: &context.site,
            refine,
            link,
            drawing: Drawing::large(&context.site, &filters, &survey, view),
            places: survey.in_view(view).take(PLACES_LISTED).map(row).collect(),
            places_in_view: survey.in_view(view).count(),
            within: filter.area,
            view,
            total,
            unplaced,
            in_view,
        })
    };
    reply.or_else(html).await
}

fn asked_view(parameters: &Parameters, survey: &Survey<'_>) -> WebResult<View> {
    let fitted = survey.view().unwrap_or(View::WORLD);
    let number = |name, least: f64, most: f64| {
        let wanted = format!("a number from {least} to {most}");
        let number = parameters.number(name, least..=most);
        number.map_err(|_| WebError::bad_parameter(name, parameters.typed(name), &wanted))
    };
    let longitude = number("lon", -180.0, 180.0)?;
    let at = if longitude.is_some() || fitted.crosses() { View::centred } else { View::new };
    Ok(at(
        number("lat", -90.0, 90.0)?.unwrap_or(fitted.latitude),
        longitude.unwrap_or(fitted.longitude),
        number("zoom", 0.0, View::DEEPEST)?.unwrap_or(fitted.zoom),
    ))
}

fn games(index: &Index, spot: &Cluster<'_>) -> String {
    const NAMED: usize = 3;
    let mut names: Vec<_> =
        spot.records.iter().flat_map(|entry| index.labels(entry, Facet::Game)).collect();
    names.sort_unstable();
    names.dedup();
    match names.len().saturating_sub(NAMED) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names[..NAMED].join(", ")),
    }
}

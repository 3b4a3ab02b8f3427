//! The small map and timeline on the page of a game or of an evidence record.

use askama::Template;

use crate::catalogue::atlas::{Cluster, Place, Survey};
use crate::catalogue::{Entry, Evidence, Facet, Filter, Kind, Period};
use crate::web::http::{Parameters, RequestContext, WebResult};
use crate::web::widgets::figures::Sheet;
use crate::web::widgets::map::Drawing;
use crate::web::widgets::timeline::{Span, TimelineChart, YearAxis, extent};

/// Where and when some evidence is from. A page shows it with `{{ mini_map|safe }}`.
#[derive(Debug, Template)]
#[template(path = "map/mini_map.html")]
pub struct MiniMap {
    map: Option<Drawing>,
    map_caption: String,
    map_link: String,
    /// The period drawn, if there is a date to draw in it.
    period: Option<Period>,
    chart: Option<(TimelineChart, Sheet)>,
    span: Option<Span>,
    /// The dates in words, which head the drawing.
    years: String,
    time_caption: String,
    timeline_link: String,
}

impl MiniMap {
    /// All the evidence for a game.
    pub async fn of_game(context: &RequestContext, slug: &str) -> WebResult<Self> {
        let (site, filters) = (&context.site, Parameters::default().and("game", slug));
        let index = context.store.index().await?;
        let filter = Filter::by(Facet::Game, slug);
        let entries = context.store.select(&index, Kind::Evidence, &filter).await?.entries;
        let survey = Survey::new(&index, &entries, None);
        let undated = entries.iter().filter(|entry| entry.dates.is_empty()).count();
        let but = |count: usize, lack| match count {
            0 => String::new(),
            _ => format!("; {count} of {} records {lack}", entries.len()),
        };
        let dates = extent(&entries);
        let period = dates.map(up_to_now);
        // One record is drawn as its own bar, which columns would round off.
        let only = entries.first().filter(|_| entries.len() == 1);
        let years = only.map_or(dates.map(Period::years), |only| only.dates.first().copied());
        let span = only.and_then(|only| Span::new(years?, only.confidence, period?));
        let chart = period.filter(|_| span.is_none()).map(|period| {
            let chart = TimelineChart::new(site, &filters, &entries, period);
            // The timeline of the same years has the same table to download.
            let same = filters.with("from", period.first).with("to", period.last);
            let table = chart.table("columns").offered_at(&site.page("/timeline", &same));
            (chart, table)
        });
        Ok(Self {
            map: Drawing::small(site, &filters, &survey),
            map_caption: places(&survey) + &but(survey.unplaced, "not placed"),
            map_link: site.page("/map", &filters),
            period,
            chart,
            span,
            years: years.unwrap_or_default().label(),
            time_caption: match only {
                Some(only) => assessed(only.confidence),
                None => "Records over time".to_owned(),
            } + &but(undated, "undated"),
            timeline_link: site.page("/timeline", &filters),
        })
    }

    /// One record, as the revision in hand has it. The index knows only the latest.
    pub fn of_evidence(context: &RequestContext, record: &Evidence) -> Self {
        let site = &context.site;
        let filters: Parameters = record.games.iter().take(1).map(|slug| ("game", slug)).collect();
        let entry = Entry::named(&record.id);
        let located: Vec<_> = record.current_locations().filter_map(Place::of).collect();
        let spot = |place| Cluster { places: vec![place], records: vec![&entry] };
        let survey = Survey { spots: located.iter().map(spot).collect(), unplaced: 0 };
        let years = record.date.years();
        let period = years.and_then(Period::known).map(up_to_now);
        Self {
            map: Drawing::small(site, &filters, &survey),
            map_caption: places(&survey),
            map_link: site.page("/map", &filters),
            period,
            chart: None,
            span: years.zip(period).and_then(|(y, period)| Span::new(y, record.confidence, period)),
            years: record.date.label(),
            time_caption: assessed(record.confidence),
            timeline_link: site.page("/timeline", &filters),
        }
    }
}

/// A date means little alone, so it is drawn against the time since.
fn up_to_now(dates: Period) -> Period {
    let now = Period::history().last;
    let whole = dates.joined(Period::new(now, now));
    Period::new(whole.first - (whole.length() / 4).max(20), whole.last)
}

fn assessed(confidence: Option<u8>) -> String {
    confidence.map_or("Confidence not assessed".to_owned(), |it| format!("Confidence {it}"))
}

fn places(survey: &Survey<'_>) -> String {
    match &survey.spots[..] {
        [spot] if spot.places[0].region => format!("{} (a region)", spot.places[0].label()),
        [spot] => spot.places[0].label(),
        spots => format!("{} places", spots.len()),
    }
}

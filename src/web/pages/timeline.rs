use askama::Template;
use serde::Serialize;
use utoipa::ToSchema;

use crate::catalogue::atlas::Place;
use crate::catalogue::{Date, Entry, Evidence, Facet, Filter, Index, Kind, Period, Sort, Years};
use crate::web::http::query::{Filters, PageNumber};
use crate::web::http::{RequestContext, Site, WebError, WebResult};
use crate::web::widgets::figures::{Figure, FigureLink, Origin, Sheet};
use crate::web::widgets::refine::{Refine, lasting, read_filter};
use crate::web::widgets::timeline::{
    BANDS, Lane, Span, TimelineChart, TimelineColumn, YearAxis, extent,
};

const ROWS_IN_A_PAGE: usize = 50;

/// The evidence that meets the filters, over time.
#[derive(Serialize, ToSchema)]
struct TimelineJson<'a> {
    total: usize,
    /// How many of the records have no date. `/evidence?missing=date` lists them.
    undated: usize,
    /// The first year drawn, numbered as in EDTF: 0 is 1 BCE.
    from: i32,
    to: i32,
    columns: &'a [TimelineColumn],
    /// The dated records, the oldest first.
    items: &'a [TimelineRow],
    next: Option<String>,
}

/// A dated record.
#[derive(Serialize, ToSchema)]
#[schema(as = Row)]
struct TimelineRow {
    id: String,
    /// The names of its games.
    title: String,
    place: Option<String>,
    date: Date,
    /// Null at an open end.
    from: Option<i32>,
    to: Option<i32>,
    confidence: Option<u8>,
}

#[derive(Template)]
#[template(path = "timeline/page.html")]
struct TimelinePage<'a> {
    site: &'a Site,
    refine: Refine,
    /// The link to this page of the timeline.
    link: String,
    total: usize,
    undated: usize,
    overview: TimelineChart,
    chart: TimelineChart,
    /// The tables of the overview and of the chart.
    tables: [Sheet; 2],
    rows: Vec<TimelineRow>,
    number: usize,
    pages: usize,
}

impl TimelinePage<'_> {
    fn span(&self, row: &TimelineRow) -> Option<Span> {
        Span::new(Years { first: row.from, last: row.to }, row.confidence, self.chart.period)
    }

    fn figures(&self) -> Vec<Figure> {
        let lane = |row: &TimelineRow| Lane {
            title: if row.title.is_empty() { &row.id } else { &row.title }.clone(),
            detail: format!("{} · {}", row.date.label(), row.id),
            span: self.span(row),
        };
        let lanes: Vec<_> = self.rows.iter().map(lane).collect();
        let page = format!("The bars are page {} of {}, oldest first.", self.number, self.pages);
        vec![
            self.overview
                .figure("overview", &[])
                .noted("These columns take no account of the filter of years."),
            self.chart.figure("columns", &[]),
            self.chart.figure("records", &lanes).noted(page),
        ]
    }

    fn page_link(&self, number: usize) -> String {
        format!("{}#records", self.refine.parameters.with("page", number).link(&self.refine.path))
    }

    /// Links that move the period, each with its name.
    fn moves(&self) -> Vec<(&'static str, String)> {
        let (period, history) = (self.chart.period, self.overview.period);
        let (Period { first, last }, length) = (period, period.length());
        let moves = [
            ("← Earlier", first - length, first - 1),
            ("Wider", first - length, last + length),
            ("Later →", last + 1, last + length),
        ];
        let link = |(name, first, last): (&'static str, i32, i32)| {
            let (first, last) = (first.max(history.first), last.min(history.last));
            let parameters = self.refine.parameters.with("from", first).with("to", last);
            let moved = first <= last && Period::new(first, last) != period;
            moved.then(|| (name, parameters.link(&self.refine.path)))
        };
        moves.into_iter().filter_map(link).collect()
    }
}

/// The evidence on a timeline
#[utoipa::path(get, path = "/timeline", params(Filters, PageNumber), responses((status = OK, body = TimelineJson)))]
pub async fn show(context: RequestContext) -> WebResult {
    let (filter, status) = read_filter(&context)?;
    let filter = Filter { sort: Some(Sort::Oldest), ..filter };
    let number = context.parameters.number("page", 1..=1_000_000_usize)?.unwrap_or(1);
    let index = context.store.index().await?;
    let selection = context.store.select(&index, Kind::Evidence, &filter).await?;
    let dated: Vec<_> = selection.entries.iter().copied().filter(|e| !e.dates.is_empty()).collect();
    let total = selection.entries.len();
    let undated = total - dated.len();
    let pages = dated.len().div_ceil(ROWS_IN_A_PAGE).max(1);
    if number > pages {
        return Err(WebError::NotFound(format!("This timeline ends at page {pages}.")));
    }
    let shown = dated.chunks(ROWS_IN_A_PAGE).nth(number - 1).unwrap_or_default();
    let records = context.store.fetch::<Evidence>(shown).await?;
    let rows: Vec<_> =
        records.into_iter().zip(shown).map(|(r, entry)| row(&index, r.record, entry)).collect();
    let period = period(&dated, filter.years.unwrap_or_default());
    let filters = lasting(&context.parameters);
    let chart = TimelineChart::new(&context.site, &filters, &dated, period);
    let path = format!("{}/timeline", context.site.base);
    let reply = context.reply().status(status).json(|| {
        let next = filters.with("page", number + 1).link(&context.site.api(&path));
        let next = (number < pages).then(|| context.site.absolute(&next));
        let Period { first: from, last: to } = period;
        TimelineJson { total, undated, from, to, columns: &chart.columns, items: &rows, next }
    });
    let html = async {
        let refine = Refine::of(path, &context.parameters, &filter, &selection);
        // The overview shows what lies outside the chosen years too, so that it can lead there.
        let mut at_any_time = selection;
        if filter.years.is_some() {
            let filter = Filter { years: None, ..filter };
            at_any_time = context.store.select(&index, Kind::Evidence, &filter).await?;
        }
        let history = Period::history();
        let history = extent(&at_any_time.entries).map_or(history, |dates| dates.joined(history));
        let mut overview =
            TimelineChart::new(&context.site, &filters, &at_any_time.entries, history);
        overview.window = Some(period);
        let link = filters.link(&refine.path);
        let tables = [overview.table("overview"), chart.table("columns")];
        let tables = tables.map(|table| table.offered_at(&link));
        let reply = context.reply().tables("timeline", &tables);
        let link = if number > 1 { filters.with("page", number).link(&refine.path) } else { link };
        let page = TimelinePage {
            link,
            site: &context.site,
            refine,
            total,
            undated,
            overview,
            chart,
            tables,
            rows,
            number,
            pages,
        };
        let origin = || Origin::of_evidence(&page.refine, total, page.link.clone());
        reply.figures(|| (origin(), page.figures())).page(&page)
    };
    reply.or_else(html).await
}

/// The years asked for. An end that is not asked for fits the records.
fn period(dated: &[&Entry], asked: Years) -> Period {
    let fitted = extent(dated).map_or_else(Period::history, Period::with_margin);
    let first = asked.first.unwrap_or(fitted.first.min(asked.last.unwrap_or(i32::MAX)));
    Period::new(first, asked.last.unwrap_or(fitted.last.max(first)))
}

fn row(index: &Index, record: Evidence, entry: &Entry) -> TimelineRow {
    let years = record.date.years().unwrap_or_default();
    let named = || record.current_locations().next().map(|location| location.label().to_owned());
    TimelineRow {
        title: index.labels(entry, Facet::Game).collect::<Vec<_>>().join(", "),
        place: index.places(entry).next().map(Place::label).or_else(named),
        from: years.first,
        to: years.last,
        confidence: record.confidence,
        id: record.id,
        date: record.date,
    }
}

//! A timeline as a figure to download.

use askama::Template;

use super::{BANDS, Span, TimelineChart, YearAxis};
use crate::web::widgets::figures::{Figure, Swatch};

/// A record's bar under the columns.
#[derive(Debug)]
pub struct Lane {
    pub title: String,
    pub detail: String,
    pub span: Option<Span>,
}

#[derive(Template)]
#[template(path = "timeline/figure.svg")]
struct TimelineFigure<'a> {
    chart: &'a TimelineChart,
    lanes: &'a [Lane],
    /// The width of the lanes' labels.
    left: f64,
}

impl TimelineFigure<'_> {
    const COLUMNS: f64 = 170.0;
    const AXIS: f64 = 30.0;

    fn top(lane: usize) -> f64 {
        Self::COLUMNS + Self::AXIS + 34.0 * lane as f64
    }
}

impl TimelineChart {
    pub fn figure(&self, name: &'static str, lanes: &[Lane]) -> Figure {
        let left = if lanes.is_empty() { 0.0 } else { 300.0 };
        let body = TimelineFigure { chart: self, lanes, left }.to_string();
        let title = format!("Records over time, {}", self.period.years().label());
        let mut figure = Figure::new(name, &title, TimelineFigure::top(lanes.len()), body);
        let bands = BANDS.map(|(class, meaning)| (Swatch::Band(class), meaning.to_owned()));
        figure.key.extend(bands);
        figure.key.push((Swatch::Line("open"), "An open end".to_owned()));
        figure.key.extend(self.window.map(|it| (Swatch::Area("window"), it.years().label())));
        figure.noted(format!(
            "A record counts in every column that its date may fall in. The tallest has {}.",
            self.tallest
        ))
    }
}

//! Charts. Everything is placed in per cent, so a chart fits any width and its words keep their size.

use askama::Template;

use super::{Figure, FigureLink, Sheet, Swatch};

/// The most labels along the bottom. More would collide on a phone.
const MOST_LABELS: usize = 9;

/// How the values of a chart are written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scale {
    Percent,
    #[default]
    Plain,
}

/// Values over evenly spaced positions, as columns, a line, or both.
#[derive(Debug, Clone, Default, Template)]
#[template(path = "figures/chart.html", blocks = ["plot"])]
pub struct Chart {
    title: String,
    /// What the positions are.
    across: String,
    labels: Vec<String>,
    scale: Scale,
    columns: Vec<f64>,
    line: Vec<f64>,
    /// What the columns and the line are, when there are both.
    pub key: Option<[&'static str; 2]>,
    /// Positions on the line to number.
    pub marks: Vec<usize>,
    /// Values that the upright axis must reach.
    including: Vec<f64>,
    /// The same values, for those who cannot see the chart. None if a table stands beside it.
    pub table: Option<Sheet>,
    /// What `figure.svg=` calls it, and the link that does.
    file: Option<(&'static str, FigureLink)>,
}

#[derive(Template)]
#[template(path = "figures/chart.svg")]
struct ChartFigure<'a> {
    chart: &'a Chart,
}

impl ChartFigure<'_> {
    const HEIGHT: f64 = 360.0;
}

/// The upright axis: round values from `low` to `high`.
struct ValueAxis {
    low: f64,
    high: f64,
    step: f64,
}

impl ValueAxis {
    fn y(&self, value: f64) -> f64 {
        hundredths(100.0 * (self.high - value) / (self.high - self.low))
    }
}

fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

impl Chart {
    pub fn new(title: &str, across: &str, labels: Vec<String>, scale: Scale) -> Self {
        Self { title: title.into(), across: across.into(), labels, scale, ..Self::default() }
    }

    pub fn columns(self, values: impl IntoIterator<Item = f64>) -> Self {
        Self { columns: values.into_iter().collect(), ..self }.including(0.0)
    }

    pub fn line(self, values: impl IntoIterator<Item = f64>) -> Self {
        Self { line: values.into_iter().collect(), ..self }
    }

    pub fn including(mut self, value: f64) -> Self {
        self.including.push(value);
        self
    }

    /// Offers the chart as a file, at the address of the result that it is part of.
    pub fn offered_at(self, link: &str, name: &'static str) -> Self {
        Self { file: Some((name, FigureLink::new(link, name, &self.title))), ..self }
    }

    /// The chart as a file has it, if it is offered as one.
    pub fn figure(&self) -> Option<Figure> {
        let (name, _) = self.file.as_ref()?;
        // On a page a heading says what the chart is of. Here its table's caption must.
        let title = self.table.as_ref().map_or(self.title.as_str(), Sheet::caption);
        let body = ChartFigure { chart: self }.to_string();
        let mut figure = Figure::new(name, title, ChartFigure::HEIGHT, body);
        let series = [(Swatch::Area("column"), &self.columns), (Swatch::Line("curve"), &self.line)];
        for (number, (swatch, values)) in series.into_iter().enumerate() {
            let which = self.key.map(|key| format!(", {}", key[number])).unwrap_or_default();
            figure.key.extend((!values.is_empty()).then(|| (swatch, self.title.clone() + &which)));
        }
        if !self.marks.is_empty() {
            figure = figure.noted("The numbers mark the largest changes.");
        }
        Some(figure)
    }

    fn axis(&self) -> ValueAxis {
        let values = || self.columns.iter().chain(&self.line).chain(&self.including).copied();
        let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        let rough = ((most - least) / 4.0).max(1e-4);
        let power = 10_f64.powf(rough.log10().floor());
        let steps = [1.0, 2.0, 2.5, 5.0, 10.0].map(|multiple| multiple * power);
        let step = steps.into_iter().find(|step| *step >= rough * 0.999).unwrap_or(rough);
        let low = (least / step + 1e-6).floor() * step;
        ValueAxis { low, high: ((most / step - 1e-6).ceil() * step).max(low + step), step }
    }

    /// Each line of the grid: how far down it is, and its value.
    fn grid(&self) -> Vec<(f64, String)> {
        let axis = self.axis();
        let values = (0..=6).map(|line| axis.low + axis.step * f64::from(line));
        let label = |value: f64| match self.scale {
            Scale::Percent => format!("{}%", hundredths(100.0 * value)),
            Scale::Plain => hundredths(value).to_string(),
        };
        values
            .filter(|value| *value <= axis.high + axis.step / 2.0)
            .map(|value| (axis.y(value), label(value).replace('-', "−")))
            .collect()
    }

    /// How far across the middle of a position is.
    fn x(&self, position: usize) -> f64 {
        hundredths(100.0 * (position as f64 + 0.5) / self.labels.len().max(1) as f64)
    }

    fn ticks(&self) -> Vec<(f64, &str)> {
        let long = self.labels.iter().any(|label| label.chars().count() > 3);
        let most = if long { MOST_LABELS - 4 } else { MOST_LABELS };
        let every =
            if self.labels.len() <= 12 && !long { 1 } else { self.labels.len().div_ceil(most) };
        let labelled = self.labels.iter().enumerate().step_by(every);
        labelled.map(|(at, label)| (self.x(at), label.as_str())).collect()
    }

    /// Each column's left, top, width and height.
    fn rectangles(&self) -> Vec<[f64; 4]> {
        let (axis, width) = (self.axis(), (80.0 / self.labels.len().max(1) as f64).min(16.0));
        let rectangle = |(at, value): (usize, &f64)| {
            [self.x(at) - width / 2.0, axis.y(*value), width, 100.0 - axis.y(*value)]
                .map(hundredths)
        };
        self.columns.iter().enumerate().map(rectangle).collect()
    }

    /// Whether each position on the line has a dot.
    fn is_dotted(&self) -> bool {
        self.line.len() <= 40 && self.marks.is_empty()
    }

    fn vertices(&self) -> Vec<(f64, f64)> {
        let axis = self.axis();
        self.line.iter().enumerate().map(|(at, value)| (self.x(at), axis.y(*value))).collect()
    }
}

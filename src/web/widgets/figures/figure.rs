//! A map or chart as an SVG file that stands alone, for `figure.svg=NAME` on its page's address.

use askama::Template;

use super::layout::{FigureFile, wrap};
use crate::drawing::Picture;
use crate::web::http::{FIGURE, Reply, WebError, svg};
use crate::web::widgets::game::Setup;
use crate::web::widgets::refine::Refine;
use crate::words::counted;

#[derive(Debug)]
pub struct Figure {
    /// What `figure.svg=` calls it.
    name: &'static str,
    pub(super) title: String,
    /// SVG elements that fill [`Self::WIDTH`] and this height.
    pub(super) height: f64,
    pub(super) body: String,
    pub key: Vec<(Swatch, String)>,
    pub(super) notes: Vec<String>,
}

/// A sample in a key. A class is one of `templates/figures/file.css`.
#[derive(Debug, Clone, Copy)]
pub enum Swatch {
    Area(&'static str),
    /// A band of confidence.
    Band(&'static str),
    Line(&'static str),
    Point,
    Region,
    Mixed,
}

/// What a page's figures are of, and where they came from.
#[derive(Debug)]
pub struct Origin {
    /// The start of their files' names.
    pub stem: String,
    /// What a reader needs besides a figure's title: the game and its ruleset, or the filters.
    pub subject: String,
    pub link: String,
}

impl Origin {
    /// One of a game's pages, at the link that will always give the same result.
    pub fn of_game(setup: &Setup, page: &str, link: &str) -> Self {
        let draft = if setup.reconstruction.is_draft() {
            ", under a visitor’s own draft rules"
        } else {
            ""
        };
        let subject = format!("{}{draft}: {}", setup.entry.title(), setup.reconstruction.version());
        Self { stem: setup.file_stem(page), subject, link: link.to_owned() }
    }

    /// A view of the evidence that meets the filters in force.
    pub fn of_evidence(refine: &Refine, total: usize, link: String) -> Self {
        let records = counted(total, "evidence record");
        let words = refine.parameters.get("q").map(|words| format!("“{words}”"));
        let filters = refine.chosen.iter().map(|chosen| chosen.label.clone());
        let parts: Vec<_> = [records].into_iter().chain(words).chain(filters).collect();
        Self { stem: "evidence".to_owned(), subject: parts.join(" · "), link }
    }
}

/// The link that downloads a figure.
#[derive(Debug, Clone, Template)]
#[template(path = "figures/link.html")]
pub struct FigureLink {
    link: String,
    title: String,
}

impl FigureLink {
    /// `page` is the link to the result that the figure is part of.
    pub fn new(page: &str, name: &str, title: &str) -> Self {
        let joint = if page.contains('?') { '&' } else { '?' };
        Self { link: format!("{page}{joint}{FIGURE}={name}"), title: title.to_owned() }
    }
}

#[derive(Template)]
#[template(path = "figures/bars.svg")]
struct Bars {
    /// Each bar's top, the lines of its label above that, its length, and its value in words.
    bars: Vec<(usize, Vec<String>, f64, String)>,
}

#[derive(Template)]
#[template(path = "figures/picture.svg")]
struct Framed<'a> {
    picture: &'a Picture,
    height: f64,
}

impl Figure {
    pub const WIDTH: f64 = 800.0;

    pub fn new(name: &'static str, title: &str, height: f64, body: String) -> Self {
        Self { name, title: title.to_owned(), height, body, key: Vec::new(), notes: Vec::new() }
    }

    /// Bars, each with its label, its length in per cent, and its value in words.
    pub fn bars(
        name: &'static str,
        title: &str,
        rows: impl IntoIterator<Item = (String, f64, String)>,
    ) -> Self {
        let mut height = 0;
        let bar = |(label, length, value): (String, f64, String)| {
            let lines = wrap(&label, 105);
            height += 16 * lines.len() + 32;
            (height - 26, lines, length, value)
        };
        let bars = rows.into_iter().map(bar).collect();
        Self::new(name, title, height as f64, Bars { bars }.to_string())
    }

    pub fn picture(name: &'static str, title: &str, picture: &Picture) -> Self {
        let [width, height] = picture.size().map(f64::from);
        let height = (Self::WIDTH * height / width).min(560.0).round();
        Self::new(name, title, height, Framed { picture, height }.to_string())
    }

    pub fn noted(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}

impl Reply<'_> {
    /// Offers each figure as a file. They are drawn only if one is asked for.
    pub fn figures(self, draw: impl FnOnce() -> (Origin, Vec<Figure>)) -> Self {
        let context = self.context;
        let name = context.parameters.typed(FIGURE);
        self.offer(!name.is_empty(), || {
            let (origin, figures) = draw();
            let Some(figure) = figures.iter().find(|figure| figure.name == name) else {
                let names: Vec<_> = figures.iter().map(|figure| figure.name).collect();
                let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
                let message = format!("This page has no figure “{name}”. It has: {names}.");
                return Err(WebError::NotFound(message));
            };
            let file = FigureFile::new(&context.site, &origin, figure);
            svg(&file, format!("{}-{name}.svg", origin.stem))
        })
    }
}

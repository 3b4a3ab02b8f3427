//! Drawings as data: the shapes that boards, lots and implements are made of.

use std::sync::Arc;

use super::Condition;
use super::chance::Streams;
use super::mechanism::MOST_SIDES;

/// Shapes, drawn in order.
pub type Figure = Arc<[Shape]>;

/// A shape, placed and coloured. What it leaves unsaid, it takes from the shape that holds it.
#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    pub body: Body,
    pub at: [f32; 2],
    /// Degrees clockwise.
    pub turn: f32,
    pub scale: f32,
    /// Whether it is turned over, left to right.
    pub mirrored: bool,
    pub fill: Option<Colour>,
    pub line: Option<Colour>,
    /// The width of its lines.
    pub width: Option<f32>,
    pub opacity: Option<f32>,
    /// What the colour `side` stands for within it.
    pub side: Option<Colour>,
    /// What the colour `opponent` stands for within it.
    pub opponent: Option<Colour>,
    pub when: Condition,
    pub hook: Option<Hook>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Body {
    /// SVG path data.
    Path(String),
    /// A circle of this radius.
    Circle(f32),
    /// Words, centred on the shape's place.
    Text(String),
    Group(Figure),
}

/// What a page may animate a shape as.
#[derive(Debug, Clone, PartialEq)]
pub enum Hook {
    /// It has just been thrown.
    Thrown,
    /// It has just come along these points, the last of which is where it is.
    Moved(Vec<[f32; 2]>),
}

/// A colour as SVG writes it, or else [`Colour::OPPONENT`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Colour(pub String);

const PALETTE: [(&str, &str); 21] = [
    ("none", "none"),
    ("side", "currentColor"),
    ("opponent", Colour::OPPONENT),
    ("ink", "#2b2620"),
    ("black", "#26221f"),
    ("white", "#fdfaf2"),
    ("bone", "#f1e8d2"),
    ("pale-wood", "#ecd5a6"),
    ("wood", "#b9854a"),
    ("dark-wood", "#6b4423"),
    ("hide", "#d2b083"),
    ("straw", "#dcbf7f"),
    ("corn", "#e9b82f"),
    ("brass", "#dcb23c"),
    ("stone", "#a9a59b"),
    ("earth", "#e4d3b4"),
    ("cloth", "#e9dfcb"),
    ("grass", "#cfd8a8"),
    ("red", "#b5341f"),
    ("green", "#23803f"),
    ("blue", "#2a62a8"),
];

impl Colour {
    /// SVG hands down only one colour, which is the side's. A picture fills this one in itself.
    pub const OPPONENT: &str = "opponent";

    /// A colour of the palette, or one written `#rrggbb`.
    pub fn named(name: &str) -> Option<Self> {
        let hex = |digits: &str| digits.len() == 6 && digits.bytes().all(|d| d.is_ascii_hexdigit());
        let own = name.strip_prefix('#').is_some_and(hex).then_some(name);
        let known = PALETTE.iter().find(|(known, _)| *known == name).map(|(_, colour)| *colour);
        known.or(own).map(|colour| Self(colour.to_owned()))
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        PALETTE.iter().map(|(name, _)| *name)
    }
}

impl Shape {
    pub fn new(body: Body) -> Self {
        Self {
            body,
            at: [0.0; 2],
            turn: 0.0,
            scale: 1.0,
            mirrored: false,
            fill: None,
            line: None,
            width: None,
            opacity: None,
            side: None,
            opponent: None,
            when: Condition::default(),
            hook: None,
        }
    }

    pub fn group(figure: impl Into<Figure>) -> Self {
        Self::new(Body::Group(figure.into()))
    }

    /// The ruleset's figure, or a plain shape if it draws none.
    pub(crate) fn figure_or(figure: &Figure, plain: Self) -> Self {
        if figure.is_empty() { plain } else { Self::group(figure.clone()) }
    }

    pub(crate) fn circle(radius: f32) -> Self {
        Self::new(Body::Circle(radius))
    }

    pub fn path(data: impl Into<String>) -> Self {
        Self::new(Body::Path(data.into()))
    }

    pub fn text(words: impl ToString) -> Self {
        Self::new(Body::Text(words.to_string()))
    }

    pub fn at(self, at: [f32; 2]) -> Self {
        Self { at, ..self }
    }

    pub fn turned(self, turn: f32) -> Self {
        Self { turn, ..self }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    pub fn filled(self, colour: &str) -> Self {
        Self { fill: Colour::named(colour), ..self }
    }

    pub fn lined(self, colour: &str, width: f32) -> Self {
        Self { line: Colour::named(colour), width: Some(width), ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity: Some(opacity), ..self }
    }

    pub fn hooked(self, hook: Hook) -> Self {
        Self { hook: Some(hook), ..self }
    }

    /// In a side's colour.
    pub(crate) fn of_side(self, side: u8) -> Self {
        Self { side: Colour::named(side_colour(side)), ..self }
    }

    /// How many bytes of markup it comes to, roughly, and how deep it nests.
    pub(super) fn extent(&self) -> (usize, usize) {
        const MARKUP: usize = 60;
        match &self.body {
            Body::Path(text) | Body::Text(text) => (MARKUP + text.len(), 1),
            Body::Circle(_) => (MARKUP, 1),
            Body::Group(shapes) => shapes
                .iter()
                .map(Self::extent)
                .fold((MARKUP, 1), |all, one| (all.0 + one.0, all.1.max(one.1 + 1))),
        }
    }
}

/// The colours that the sides are named for.
const SIDE_COLOURS: [&str; MOST_SIDES] = [
    "#1f62b5", "#d97a06", "#23803f", "#7446b8", "#0f8585", "#d04a78", "#5b6876", "#7d8420",
    "#1b2f6b", "#a8431c", "#7d2a63", "#6b4a2b",
];

pub fn side_colour(side: u8) -> &'static str {
    SIDE_COLOURS[usize::from(side) % MOST_SIDES]
}

/// Numbers from -1 to 1 that look scattered, but are the same whenever a picture is drawn again.
pub fn scatter(seed: u64, number: usize) -> impl FnMut() -> f32 {
    // Throws and choices take their streams from either end of the range.
    let mut random = Streams::new(seed).stream((1 << 63) + number as u64);
    move || Streams::below(&mut random, 2001) as f32 / 1000.0 - 1.0
}

pub fn short(number: f32) -> f32 {
    (number * 10.0).round() / 10.0 + 0.0
}

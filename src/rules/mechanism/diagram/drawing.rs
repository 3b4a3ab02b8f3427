//! Drawing the places, and what stands on them.

use serde::Deserialize;

use super::Diagram;
use crate::rules::mechanism::{Places, Spot};
use crate::rules::{Ruleset, Shape};

/// A figure for a place, a mark or a piece is drawn for a place of this radius.
const DRAWN_FOR: f32 = 20.0;
/// The most bytes of markup in a figure that every place may repeat.
const LARGEST: usize = 2048;
/// The usual pieces, whose shapes tell the sides apart where their colours do not.
const COUNTERS: [&str; 4] =
    ["counter-round", "counter-diamond", "counter-square", "counter-triangle"];

/// An item of `marks`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    at: String,
    figure: Option<String>,
    text: Option<String>,
}

pub fn figure(ruleset: &Ruleset, name: &str) -> Result<Shape, String> {
    let figure = ruleset.figure(name);
    let figure = figure.ok_or_else(|| format!("names the figure “{name}”, which there is not"))?;
    let shape = Shape::group(figure.clone());
    if shape.extent().0 > LARGEST {
        return Err(format!(
            "can repeat a figure of at most {LARGEST} bytes, and “{name}” has more"
        ));
    }
    Ok(shape)
}

/// The board's `pieces`, or else its `marker`, or else the usual ones.
pub fn pieces(ruleset: &Ruleset) -> Vec<Shape> {
    let board = &ruleset.board;
    let figures: Vec<_> = if !board.pieces.is_empty() {
        board.pieces.iter().collect()
    } else if !board.marker.is_empty() {
        vec![&board.marker]
    } else {
        COUNTERS.iter().filter_map(|name| ruleset.figure(name)).collect()
    };
    figures.into_iter().map(|figure| Shape::group(figure.clone()).filled("side")).collect()
}

/// A shape on a place, as large as there is room for.
pub fn on(place: &Spot, shape: Shape) -> Shape {
    shape.at(place.at).scaled(place.radius / DRAWN_FOR)
}

pub fn name(words: &str, at: [f32; 2], radius: f32) -> Shape {
    Shape::text(words).at(at).scaled((0.8 * radius / DRAWN_FOR).clamp(0.55, 0.85)).faded(0.75)
}

impl Diagram {
    pub(super) fn marks(&self, mark: &Mark, ruleset: &Ruleset) -> Result<Vec<Shape>, String> {
        let shape = match (&mark.figure, &mark.text) {
            (Some(name), None) => figure(ruleset, name)?,
            (None, Some(text)) if text.chars().count() <= 12 => Shape::text(text),
            _ => return Err("needs a “figure”, or a “text” of at most 12 letters".to_owned()),
        };
        let places = self.list(&mark.at)?;
        if self.shapes.len() + places.len() > 3 * self.len() {
            return Err("can have at most two marks for each place of the board".to_owned());
        }
        Ok(places.into_iter().map(|place| on(self.spot(place), shape.clone())).collect())
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// A piece, standing on a spot in a side's colour.
    pub fn piece(&self, kind: usize, side: u8, spot: &Spot) -> Shape {
        let figure = self.pieces[kind % self.pieces.len()].clone();
        // The outer group is not scaled, so that a route is in the board's own units.
        Shape::group([figure.scaled(spot.radius / DRAWN_FOR)]).at(spot.at).of_side(side)
    }

    /// For a table and a picture of where play stops.
    pub fn places(&self) -> Places {
        let names: Vec<_> = self.places.iter().map(|spot| spot.name.clone()).collect();
        let radius = self.places.iter().map(|spot| spot.radius).fold(DRAWN_FOR, f32::min);
        Places {
            heading: "Place",
            number: Box::new(move |at| names.get(at).cloned()),
            points: Some((self.places.iter().map(|spot| spot.at).collect(), radius)),
        }
    }
}

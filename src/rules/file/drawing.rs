//! Reading `[[figures]]`, `[board]` and each `draw`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use toml::Value;

use super::env::{Env, When};
use super::fields::{Fields, Reader};
use crate::rules::ruleset::Extension;
use crate::rules::{Board, Body, Colour, Figure, Shape};
use crate::type_errors::in_plain_words;

/// Limits on one drawing with all its figures written out: bytes of markup, and depth.
const LARGEST: usize = 24 * 1024;
const DEEPEST: usize = 8;
/// The limit in bytes for a drawing that a page repeats many times.
const LARGEST_REPEATED: usize = 4 * 1024;

/// The figures that every ruleset may use.
static COMMON: LazyLock<BTreeMap<String, Figure>> = LazyLock::new(|| {
    let reader = Reader::new(include_str!("../../../data/figures.toml"));
    let mut env = Env::default();
    reader.document(|file| read_own_figures(file, &mut env));
    assert_eq!(reader.faults(), [], "data/figures.toml");
    env.figures
});

/// A shape as it is written.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    figure: Option<String>,
    path: Option<String>,
    circle: Option<f32>,
    text: Option<String>,
    at: [f32; 2],
    turn: f32,
    scale: Option<f32>,
    fill: Option<String>,
    line: Option<String>,
    width: Option<f32>,
    opacity: Option<f32>,
    when: When,
}

pub fn read_figures(file: &mut Fields<'_>, env: &mut Env) {
    env.figures = COMMON.clone();
    read_own_figures(file, env);
}

/// A figure may use only those before it, so none can hold itself.
fn read_own_figures(file: &mut Fields<'_>, env: &mut Env) {
    file.each("figures", 100, |figure| {
        let drawn = read_figure(figure, "draw", env);
        env.figures.insert(figure.name("name"), drawn);
    });
}

pub fn read_figure(fields: &mut Fields<'_>, key: &'static str, env: &Env) -> Figure {
    let written = fields.or_default(key);
    resolve(fields, key, env, written, LARGEST)
}

/// A drawing that a page repeats many times.
pub fn read_small_figure(fields: &mut Fields<'_>, key: &'static str, env: &Env) -> Figure {
    let written = fields.or_default(key);
    resolve(fields, key, env, written, LARGEST_REPEATED)
}

fn resolve(fields: &Fields<'_>, key: &str, env: &Env, list: Vec<Value>, largest: usize) -> Figure {
    let mut shapes = Vec::new();
    let mut bytes = 0;
    for value in list {
        match read_shape(value, env, fields, key) {
            Err(message) => fields.fault(key, message),
            Ok(shape) => {
                let (size, depth) = shape.extent();
                bytes += size;
                if bytes > largest || depth > DEEPEST {
                    fields.fault(key, format!("this drawing can come to at most {largest} bytes, {DEEPEST} figures deep"));
                    return Figure::default();
                }
                shapes.push(shape);
            }
        }
    }
    shapes.into()
}

fn read_shape(value: Value, env: &Env, fields: &Fields<'_>, key: &str) -> Result<Shape, String> {
    let written = match value {
        Value::String(name) => Written { figure: Some(name), ..Written::default() },
        table => Written::deserialize(table)
            .map_err(|error| format!("a shape is wrong: {}", in_plain_words(error.message())))?,
    };
    let Written { turn, scale, width, opacity, circle, .. } = written;
    let numbers = [scale, width, opacity, circle].into_iter().flatten();
    check_numbers(numbers.chain(written.at).chain([turn]))?;
    let body = match (written.figure, written.path, circle, written.text) {
        (Some(name), None, None, None) => match env.figures.get(&name) {
            Some(figure) => Body::Group(figure.clone()),
            None => return Err(format!("there is no figure “{name}” before this")),
        },
        (None, Some(path), None, None) => Body::Path(path),
        (None, None, Some(radius), None) => Body::Circle(radius),
        (None, None, None, Some(text)) => Body::Text(text),
        _ => return Err("a shape needs just one of “figure”, “path”, “circle” and “text”".into()),
    };
    Ok(Shape {
        at: written.at,
        turn,
        scale: scale.unwrap_or(1.0),
        fill: written.fill.as_deref().map(colour).transpose()?,
        line: written.line.as_deref().map(colour).transpose()?,
        width,
        opacity,
        when: env.resolve(fields, key, written.when),
        ..Shape::new(body)
    })
}

pub(in crate::rules) fn check_numbers(
    numbers: impl IntoIterator<Item = f32>,
) -> Result<(), &'static str> {
    let fit = numbers.into_iter().all(|number| number.abs() <= 10_000.0);
    fit.then_some(()).ok_or("the numbers of a drawing must be between -10000 and 10000")
}

fn colour(name: &str) -> Result<Colour, String> {
    let names = || Colour::names().collect::<Vec<_>>().join(", ");
    Colour::named(name)
        .ok_or_else(|| format!("“{name}” is no colour: write #rrggbb, or one of {}", names()))
}

pub fn read_board(fields: &mut Fields<'_>, env: &Env, extension: &mut Extension) -> Board {
    let pieces: Vec<Value> = fields.or_default("pieces");
    let piece = |shape| resolve(fields, "pieces", env, vec![shape], LARGEST_REPEATED / 4);
    let board = Board {
        pieces: pieces.into_iter().map(piece).collect(),
        description: fields.or_default("description"),
        size: fields.optional("size").unwrap_or([400.0, 400.0]),
        draw: read_figure(fields, "draw", env),
        rest: read_figure(fields, "rest", env),
        over: read_figure(fields, "over", env),
        second_turned: fields.or_default("second_turned"),
        lots_within: fields.optional("lots_within").unwrap_or(70.0),
        layout: fields.or_default("layout"),
        between: read_small_figure(fields, "between", env),
        wide_gap_every: fields.optional::<std::num::NonZeroU8>("wide_gap_every").map(u8::from),
        marker: read_small_figure(fields, "marker", env),
        tally_colour: fields.optional("tally_colour").unwrap_or_else(|| "wood".to_owned()),
    };
    if let Err(message) = colour(&board.tally_colour) {
        fields.fault("tally_colour", message);
    }
    if let Err(message) = check_numbers([board.second_turned, board.lots_within]) {
        fields.fault("lots_within", message);
    }
    extension.lots_at = fields.or_default("lots_at");
    extension.lots_scale = fields.optional("lots_scale").unwrap_or(1.0);
    if let Err(message) = check_numbers(extension.lots_at.into_iter().chain([extension.lots_scale]))
    {
        fields.fault("lots_at", message);
    }
    let fits = board.size.iter().all(|side| (100.0..=1000.0).contains(side));
    fields.fault_if(!fits, "size", "a board's width and height must each be from 100 to 1000");
    board
}

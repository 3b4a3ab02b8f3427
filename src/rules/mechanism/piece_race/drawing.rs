//! Drawing a race: the way that its routes run, the trays beside the board, and the pieces.

use std::collections::{BTreeMap, BTreeSet};

use super::build::seat_for;
use super::course::{HAND, HOME, LOST, Status};
use super::plan::TrayItem;
use super::{PieceRace, Win};
use crate::rules::figure::short;
use crate::rules::file::check_numbers;
use crate::rules::mechanism::diagram::{Seat, TRAYS};
use crate::rules::mechanism::provisions::Given;
use crate::rules::mechanism::{Moment, Provisions, Spot};
use crate::rules::play::Action;
use crate::rules::{Hook, Shape};
use crate::sorting::Arrange;

const MANY_ARROWS: usize = 40;
/// The circuits after the first, in Roman numerals so that none is taken for the size of a stack.
const CIRCUITS: [&str; 9] = ["II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"];

/// Where a set's pieces lie while they are off the board: the first of each row, and the step to the next.
#[derive(Debug, Clone, Copy)]
pub struct Tray {
    hand: [[f32; 2]; 2],
    home: [[f32; 2]; 2],
    radius: f32,
}

impl Tray {
    pub fn all(provisions: &mut Provisions<'_>, sets: u8, seat: impl Fn(u8) -> Seat) -> Vec<Self> {
        let mut trays: Vec<_> =
            (0..sets).map(|set| Self::usual(provisions.ruleset.board.size, set)).collect();
        for Given { value, by } in provisions.each::<TrayItem>(TRAYS) {
            let rows =
                [[value.hand, value.step], [value.home, value.home_step.unwrap_or(value.step)]];
            let numbers = check_numbers(rows.into_iter().flatten().flatten().chain(value.gap));
            provisions.checked(by, numbers.map_err(|cause| format!("is wrong: {cause}")));
            for (set, tray) in (0..).zip(&mut trays) {
                let Some(seat) = seat_for(&value, set, seat(set)) else { continue };
                let [hand, home] = rows.map(|row| row.map(|point| seat.point(point)));
                let gap = value.gap.unwrap_or(value.step[0].hypot(value.step[1]));
                *tray = Self { hand, home, radius: gap.max(8.0) / 2.0 };
            }
        }
        trays
    }

    /// Along the bottom, the top, the left or the right edge.
    fn usual([width, height]: [f32; 2], set: u8) -> Self {
        let sign = if set.is_multiple_of(2) { 1.0 } else { -1.0 };
        let point = |along: f32, across: f32| {
            if set < 2 { [sign * along, sign * across] } else { [-sign * across, sign * along] }
        };
        let (length, depth) = if set < 2 { (width, height) } else { (height, width) };
        let row = |end: f32| {
            [point(end * (length / 2.0 - 36.0), depth / 2.0 - 13.0), point(-end * 22.0, 0.0)]
        };
        Self { hand: row(-1.0), home: row(1.0), radius: 12.0 }
    }
}

/// The turn that makes an arrow point from one place to another.
fn heading([x, y]: [f32; 2], [to_x, to_y]: [f32; 2]) -> f32 {
    (to_y - y).atan2(to_x - x).to_degrees()
}

impl PieceRace {
    /// A node's place, or off the board the place of the piece with this number in its row.
    pub(super) fn spot(&self, set: u8, node: u8, number: usize) -> Spot {
        if let Some(place) = self.course(set).node(node).place {
            return self.diagram.spot(place).clone();
        }
        let Tray { hand, home, radius } = self.trays[usize::from(set)];
        let [first, step] = if node == HAND { hand } else { home };
        let at = [0, 1].map(|axis| first[axis] + step[axis] * number as f32);
        Spot { name: self.place_name(set, node).to_owned(), at, radius }
    }

    /// A strip under each hand, and an empty ring for each piece that is to be brought home.
    pub(super) fn tray_shapes(&self) -> Vec<Shape> {
        let tray = |set: u8| {
            let (start, mut shapes) = (&self.course(set).start, Vec::new());
            if start.contains(&HAND) {
                let [first, last] = [0, start.len() - 1].map(|number| self.spot(set, HAND, number));
                let [[x, y], [to_x, to_y]] = [first.at, last.at].map(|at| at.map(short));
                let strip = Shape::path(format!("M{x} {y}L{to_x} {to_y}"));
                shapes.push(strip.lined("side", short(1.9 * first.radius)).faded(0.16));
            }
            for number in (0..start.len()).filter(|_| self.win != Win::Capture) {
                let Spot { at, radius, .. } = self.spot(set, HOME, number);
                shapes
                    .push(Shape::circle(short(0.7 * radius)).lined("side", 1.4).faded(0.7).at(at));
            }
            Shape::group(shapes).of_side(self.side_of(set))
        };
        self.sets().map(tray).collect()
    }

    /// An arrow for each step of the routes: in a side's colour, unless several take that step.
    /// A step that the same sides also take backwards has none, since it would say nothing.
    pub(super) fn arrows(&self) -> Vec<Shape> {
        let mut steps = BTreeMap::<[u8; 2], BTreeSet<u8>>::new();
        for set in self.sets() {
            let course = self.course(set);
            for node in course.nodes.iter().filter(|node| node.status == Status::Running) {
                for way in node.starting.iter().chain(&node.passing) {
                    if let Some(step) = node.place.zip(course.node(way.to).place) {
                        steps.entry(step.into()).or_default().insert(self.side_of(set));
                    }
                }
            }
        }
        let mut paths = BTreeMap::<Option<u8>, String>::new();
        for ([from, to], sides) in &steps {
            let back = steps.get(&[*to, *from]);
            let is_third = from.min(to) % 3 == 1;
            let (from, to) = (self.diagram.spot(*from), self.diagram.spot(*to));
            let apart = (to.at[0] - from.at[0]).hypot(to.at[1] - from.at[1]);
            // Where there is no room between places, or for so many pairs, a few arrows lie beside them.
            let is_beside = apart < 0.9 * (from.radius + to.radius)
                || (back.is_some() && steps.len() > MANY_ARROWS);
            if back == Some(sides) || (is_beside && !is_third) {
                continue;
            }
            let size =
                if is_beside { 0.3 } else { 0.24 } * from.radius.min(to.radius).clamp(11.0, 20.0);
            let (sin, cos) = heading(from.at, to.at).to_radians().sin_cos();
            let aside = if is_beside || back.is_some() { 2.9 } else { 0.0 };
            let point = |along: f32, across: f32| {
                let x = f32::midpoint(from.at[0], to.at[0])
                    + size * (along * cos - (across + aside) * sin);
                let y = f32::midpoint(from.at[1], to.at[1])
                    + size * (along * sin + (across + aside) * cos);
                format!("{} {}", short(x), short(y))
            };
            let arrow = format!("M{}L{} {}z", point(-0.8, -1.0), point(1.0, 0.0), point(-0.8, 1.0));
            *paths.entry(sides.first().copied().filter(|_| sides.len() == 1)).or_default() +=
                &arrow;
        }
        let shape = |(side, path): (Option<u8>, String)| {
            let arrows = Shape::path(path).lined("white", 0.7);
            match side {
                Some(side) => arrows.filled("side").of_side(side),
                None => arrows.filled("dark-wood"),
            }
        };
        paths.into_iter().map(shape).collect()
    }

    pub(super) fn drawn(&self, moment: &Moment<'_, Self>) -> Vec<Shape> {
        let state = moment.state;
        let mut stacks = Vec::new();
        for set in self.sets() {
            let pieces: Vec<_> = self.pieces_shown(state, set).collect();
            stacks.extend(pieces.chunk_by(u8::eq).map(|stack| (set, stack[0], stack.len())));
        }
        // Captives lie under their captor, and the pieces that have just moved pass over the rest.
        let mover = moment.steps.last().map(|step| step.before.set);
        stacks.arrange_by_key(|(set, node, _)| {
            (self.course(*set).node(*node).status != Status::Captive, Some(*set) == mover)
        });
        let place = |(set, node, _): &(u8, u8, usize)| self.course(*set).node(*node).place;
        let mut shapes = Vec::new();
        for (number, stack @ &(set, node, count)) in stacks.iter().enumerate() {
            let piece = |spot: &Spot| self.diagram.piece(set.into(), self.side_of(set), spot);
            let way = self.way_come(moment, set, node);
            if place(stack).is_none() {
                let home =
                    self.pieces_shown(state, set).filter(|it| *it == HOME && node == LOST).count();
                for number in 0..count {
                    let shape = piece(&self.spot(set, node, home + number));
                    let shape = if node == LOST { shape.faded(0.3) } else { shape };
                    shapes.push(arriving(
                        shape,
                        way.as_ref().filter(|(_, pieces)| number + pieces >= count),
                    ));
                }
                continue;
            }
            let sharing = |stacks: &[_]| {
                stacks.iter().filter(|other| place(other) == place(stack)).count() as f32
            };
            let (mut spot, all) = (self.spot(set, node, 0), sharing(&stacks));
            if all > 1.0 {
                let aside = spot.radius * (0.8 * sharing(&stacks[..number]) / (all - 1.0) - 0.4);
                (spot.at, spot.radius) =
                    ([spot.at[0] - aside, spot.at[1] - aside], spot.radius * 0.82);
            }
            if matches!(self.course(set).node(node).status, Status::Waiting | Status::Captive) {
                spot.radius *= 0.75;
            }
            let signs = self.signs(set, node, count, &spot);
            let shape = Shape::group([vec![piece(&spot).at([0.0; 2])], signs].concat()).at(spot.at);
            shapes.push(arriving(shape, way.as_ref()));
        }
        shapes
    }

    /// How many times a piece on a node has come this way before, where its route goes round again.
    fn circuits_made(&self, set: u8, node: u8) -> usize {
        let course = self.course(set);
        let route = course.route_of(node).filter(|route| route.nodes.contains(&node));
        let first = route.map_or(node, |route| route.nodes.start);
        let place = |node: u8| course.node(node).place;
        let is_same_way = |other: u8| {
            course.heading(other) == course.heading(node)
                || (other > first && place(other - 1) == place(node - 1))
        };
        (first..node).filter(|other| place(*other) == place(node) && is_same_way(*other)).count()
    }

    /// What is written on a stack: how many it has, its circuit, or its way if that could be either.
    fn signs(&self, set: u8, node: u8, count: usize, spot: &Spot) -> Vec<Shape> {
        let (course, scale) = (self.course(set), spot.radius / 20.0);
        let here = course.node(node);
        let written = |text: Shape| vec![text.filled("white").scaled(scale.max(0.6) * 1.3)];
        if count > 1 {
            return written(Shape::text(count));
        }
        let made = self.circuits_made(set, node);
        if let Some(numeral) = made.checked_sub(1).and_then(|it| CIRCUITS.get(it)) {
            return written(Shape::text(numeral));
        }
        let mut others = (0..course.nodes.len() as u8)
            .filter(|other| course.node(*other).standing() == here.place);
        let is_doubtful = others.any(|other| course.heading(other) != course.heading(node));
        let onward = course.heading(node).or(course.node(here.before.unwrap_or(HAND)).place);
        let arrow = onward.filter(|_| is_doubtful && here.status != Status::Captive).map(|place| {
            let turn = heading(self.spot(set, node, 0).at, self.diagram.spot(place).at);
            let turn = if course.heading(node).is_some() { turn } else { turn + 180.0 };
            Shape::path("M-3-6l6 6l-6 6").lined("white", 3.0).turned(turn).scaled(scale)
        });
        arrow.into_iter().collect()
    }

    /// The points by which pieces came to a node in the last step, and how many came.
    fn way_come(
        &self,
        moment: &Moment<'_, Self>,
        set: u8,
        node: u8,
    ) -> Option<(Vec<[f32; 2]>, usize)> {
        let step = moment.steps.last()?;
        let Action::Chose(option) = step.action else { return None };
        let (mover, walk) = (step.before.set, self.walk_numbered(&step.before, option)?);
        let count =
            |state, set, node| self.pieces_shown(state, set).filter(|it| *it == node).count();
        let come = count(&step.after, set, node).saturating_sub(count(&step.before, set, node));
        let first = self.spot(mover, walk.from, count(&step.after, mover, walk.from)).at;
        let on_board = walk.path().iter().filter_map(|node| self.course(mover).node(*node).place);
        let mut points: Vec<_> =
            [first].into_iter().chain(on_board.map(|it| self.diagram.spot(it).at)).collect();
        let was_carried = self.course(mover).node(walk.from).status == Status::Carrying;
        if set != mover && !was_carried {
            // A piece that is captured waits where it stood until its captor arrives.
            let stood = self
                .pieces_shown(&step.before, set)
                .find(|node| count(&step.before, set, *node) > count(&step.after, set, *node));
            points.fill(self.spot(set, stood?, 0).at);
        }
        (come > 0).then_some((points, come))
    }
}

fn arriving(shape: Shape, way: Option<&(Vec<[f32; 2]>, usize)>) -> Shape {
    let Some((points, _)) = way else { return shape };
    let route = [&points[..], &[shape.at]].concat();
    shape.hooked(Hook::Moved(route))
}

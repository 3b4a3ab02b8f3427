//! Showing a game on points and lines.

use super::Board;
use super::options::Act;
use super::pieces::Kind;
use super::state::State;
use crate::rules::mechanism::diagram::on;
use crate::rules::mechanism::{Layer, Moment, Places, Present, Score, Spot};
use crate::rules::play::{Action, side_name};
use crate::rules::{self, Hook, Shape, Terms};
use crate::sorting::Arrange;

/// What tells a side's later kinds from its first, where they have no figures of their own.
const BADGES: [&str; 3] =
    ["M-8 6v-12l4 5l4-7l4 7l4-5v12z", "M-3-9h6v6h6v6h-6v6h-6v-6h-6v-6h6z", "M0-8L8 6H-8z"];
/// The radius of a piece in the hand, and how many of them are drawn.
const HELD: f32 = 12.0;
const MOST_HELD: usize = 48;
/// The radius of the largest piece, however far apart the places are.
const LARGEST: f32 = 32.0;

impl Board {
    fn spot(&self, place: u8) -> Spot {
        let spot = self.diagram.spot(place);
        Spot { radius: spot.radius.min(LARGEST), ..spot.clone() }
    }

    fn piece(&self, kind: Kind, spot: &Spot) -> Shape {
        let (side, drawn) = (kind.side(), &self.pieces.piece(kind).figure);
        let here = Spot { at: [0.0; 2], ..spot.clone() };
        let parts = match drawn {
            Some(figure) => vec![on(&here, figure.clone().filled("side"))],
            None => {
                let badge =
                    kind.rank().checked_sub(1).map(|it| Shape::path(BADGES[usize::from(it)]));
                let counter = self.diagram.piece(side.into(), side, &here);
                [counter].into_iter().chain(badge.map(|it| on(&here, it.filled("white")))).collect()
            }
        };
        Shape::group(parts).at(spot.at).of_side(side)
    }

    /// Where a side's piece with this number waits: along the bottom edge, or the top.
    fn in_hand(&self, side: u8, number: usize, [width, height]: [f32; 2]) -> Spot {
        let all: usize =
            self.kinds.of(side).each().map(|kind| usize::from(self.start.hand(kind))).sum();
        let last = all.clamp(2, MOST_HELD) as f32 - 1.0;
        let gap = ((width - 3.0 * HELD) / last).min(2.0 * HELD);
        let sign = if side == self.pieces.written_first { 1.0 } else { -1.0 };
        let at =
            [gap * ((number as f32).min(last) - last / 2.0), sign * (height / 2.0 - HELD - 3.0)];
        Spot { name: "hand".to_owned(), at, radius: HELD }
    }

    fn held(&self, state: &State, side: u8) -> Vec<Kind> {
        let each = |kind| std::iter::repeat_n(kind, state.hand(kind).into());
        self.kinds.of(side).each().flat_map(each).collect()
    }

    /// What the last turn did: a trail for each move, and a ghost of each piece that it took off.
    fn traces(&self, moment: &Moment<'_, Self>) -> Vec<Shape> {
        let (mut shapes, side) = (Vec::new(), moment.steps.last().map(|step| step.side));
        for step in moment.steps.iter().rev().take_while(|step| Some(step.side) == side) {
            let Action::Chose(option) = step.action else { continue };
            let places = self.act(&step.before, option).places();
            let spots: Vec<_> = places.iter().map(|place| self.spot(*place)).collect();
            if let (Some(from), Some(to)) = (spots.first(), spots.last()) {
                let ([x, y], [to_x, to_y]) = (from.at.map(f32::round), to.at.map(f32::round));
                let trail = Shape::path(format!("M{x} {y}L{to_x} {to_y}"))
                    .lined("side", (0.5 * to.radius).round());
                let halo = Shape::circle(to.radius.round()).filled("side").at(to.at);
                shapes.push(Shape::group([trail, halo]).faded(0.3).of_side(step.side));
            }
            let gone =
                (*step.before.of(0) | *step.before.of(1)) - *step.after.of(0) - *step.after.of(1);
            for place in gone.places().filter(|place| places.len() < 2 || *place != places[0]) {
                let (kind, spot) = (step.before.piece_on(place), &self.spot(place));
                shapes.extend(kind.map(|kind| self.piece(kind, spot).faded(0.2)));
                shapes.push(on(spot, Shape::path("M-8-8L8 8M-8 8L8-8").lined("red", 3.0)));
            }
        }
        shapes
    }

    /// Where a side's pieces stand, for those who cannot see the board.
    fn whereabouts(&self, state: &State, kind: Kind) -> Option<String> {
        let places: Vec<_> = state.of_kind(kind).places().map(|it| self.diagram.name(it)).collect();
        let (side, pieces) = (side_name(kind.side()), self.counted(kind, places.len()));
        (!places.is_empty()).then(|| format!("{side} has {pieces}, on {}.", places.join(", ")))
    }
}

impl Present for Board {
    fn facts(&self) -> Vec<(&'static str, String)> {
        let ends: usize = self.diagram.all().map(|place| self.lines.beside(place).len()).sum();
        let [fewer, more] = {
            let [first, second] = [0, 1].map(|side| self.start.count(self.kinds.of(side)));
            [first.min(second), first.max(second)]
        };
        let pieces = if fewer == more { "each".to_owned() } else { format!("against {fewer}") };
        let is_placed = self.start.hands.iter().any(|held| *held > 0);
        vec![
            ("track", format!("{} places", self.diagram.len())),
            ("track", format!("{} links between them", ends / 2)),
            ("pieces", format!("{more} pieces {pieces}")),
            ("start", if is_placed { "Placed in turn" } else { "On the board" }.to_owned()),
        ]
    }

    fn score(&self, state: &State, side: u8, _: &Terms) -> Score {
        let kinds = self.kinds.of(side);
        let counts = kinds.each().map(|kind| (kind, state.count([kind].into_iter().collect())));
        let shown = counts.filter(|(kind, count)| *count > 0 || kind.rank() == 0);
        let mut parts: Vec<_> = shown.map(|(kind, count)| self.counted(kind, count)).collect();
        let (held, lost) =
            (self.held(state, side).len(), self.start.count(kinds) - state.count(kinds));
        parts.extend((held > 0).then(|| format!("{held} to place")));
        parts.extend((lost > 0).then(|| format!("{lost} lost")));
        Score::of(side, parts.join(" · "), None)
    }

    fn prompt(&self, state: &State, player: &str) -> Option<String> {
        let party = self.pieces.party(state.actor()).map(|party| format!(" ({party})"));
        Some(format!("{player}{} to {}", party.unwrap_or_default(), self.task(state)))
    }

    fn joins(&self, state: &State, option: u8) -> Vec<String> {
        self.name(state, self.act(state, option))
    }

    fn spots(&self, state: &State, option: u8) -> Vec<Spot> {
        let act = self.act(state, option);
        // Nearly every place may be open to a piece from the hand, and full rings would hide the lines.
        let share = if matches!(act, Act::Place { .. }) { 0.45 } else { 1.0 };
        let spots = act.places().into_iter().map(|place| self.spot(place));
        spots.map(|spot| Spot { radius: share * spot.radius, ..spot }).collect()
    }

    fn fixtures(&self, _: &rules::Board) -> Vec<Shape> {
        self.lines.shape().into_iter().chain(self.diagram.shapes().iter().cloned()).collect()
    }

    fn pieces(&self, moment: &Moment<'_, Self>, _: Option<u8>) -> Option<Layer> {
        let (state, size) = (moment.state, moment.play.game().ruleset().board.size);
        let shut = |place| on(&self.spot(place), Shape::circle(19.0).filled("ink").faded(0.3));
        let mut shapes: Vec<_> = self.goals.closed(state).places().map(shut).collect();
        shapes.extend(self.traces(moment));
        for side in 0..2 {
            let held = self.held(state, side).into_iter().take(MOST_HELD).enumerate();
            shapes.extend(
                held.map(|(number, kind)| self.piece(kind, &self.in_hand(side, number, size))),
            );
        }
        let arrival = moment.steps.last().and_then(|step| {
            let Action::Chose(option) = step.action else { return None };
            match self.act(&step.before, option) {
                Act::Move { from, to } | Act::Leap { from, to } => Some((self.spot(from).at, to)),
                Act::Place { to, .. } => {
                    Some((self.in_hand(step.side, self.held(state, step.side).len(), size).at, to))
                }
                _ => None,
            }
        });
        // The piece that has just moved is drawn last, to pass over the rest.
        let mut places: Vec<_> = self.diagram.all().collect();
        places.arrange_by_key(|place| arrival.is_some_and(|(_, to)| to == *place));
        for place in places {
            let (Some(kind), spot) = (state.piece_on(place), &self.spot(place)) else {
                continue;
            };
            let hook = arrival
                .filter(|(_, to)| *to == place)
                .map(|(from, _)| Hook::Moved(vec![from, spot.at]));
            shapes.push(Shape { hook, ..self.piece(kind, spot) });
        }
        let remarks: Vec<_> =
            self.kinds.each().filter_map(|kind| self.whereabouts(state, kind)).collect();
        Some(Layer { shapes, remark: Some(remarks.join(" ")), handling: None })
    }

    fn places(&self, _: &rules::Board) -> Places {
        self.diagram.places()
    }
}

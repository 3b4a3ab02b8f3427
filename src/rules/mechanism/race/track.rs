//! The track of a race: its places, the courses round it, and where each move ends.

use serde::Deserialize;

use super::table::*;
use crate::rules::mechanism::Provisions;

/// A ring of places. Each side counts steps along its own course: a starting place and a direction.
#[derive(Debug, Clone)]
pub struct Track {
    pub places: u8,
    /// The step at which a marker begins.
    pub start: u8,
    /// The step that completes a round.
    pub goal: u8,
    gates: Vec<Gate>,
    /// What comes of reaching each step, and each beyond the goal, whatever the course.
    landings: Vec<Landing>,
    /// The place at each step of each course, with [`NOWHERE`] for the start, which is safe.
    exposed: Vec<[u8; 256]>,
}

/// The place of a marker that nothing can land on.
pub(super) const NOWHERE: u8 = u8::MAX;

/// A place that a course may start from.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Gate {
    place: u8,
    name: String,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Start {
    /// On a place that is also the finish.
    #[default]
    Shared,
    /// On the first place of the side's own direction.
    FirstPlace,
    /// Just before that place.
    OffBoard,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Finish {
    /// Land on the goal; a larger throw is lost.
    Exact,
    /// Land on the goal; a larger throw carries on into a new lap.
    Wrap,
    /// Reach or pass the goal.
    #[default]
    Pass,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Surplus {
    #[default]
    Dropped,
    Carried,
}

/// The end of a move.
#[derive(Debug, Clone, Copy)]
pub(super) struct Landing {
    pub passage: Passage,
    /// The step that the marker comes to.
    pub reached: u8,
    /// The step that it is left on: the start, if `reached` is a hazard.
    pub left_on: u8,
    pub again: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Passage {
    Along,
    Lost,
    Wrapped,
    Round,
}

impl Track {
    pub(super) fn new(provisions: &mut Provisions<'_>) -> Self {
        let places = provisions.number(PLACES, 2..=200) as u8;
        let (start, goal) = match provisions.or_default(START) {
            Start::Shared => (0, places),
            Start::FirstPlace => (1, places + 1),
            Start::OffBoard => (0, places + 1),
        };
        let (finish, surplus) = (provisions.required(FINISH), provisions.or_default(SURPLUS));
        let [hazards, again_at] = [HAZARDS, AGAIN_AT].map(|name| {
            let steps: Vec<u8> = provisions.or_default(name);
            if steps.iter().any(|step| *step <= start || *step >= goal) {
                provisions
                    .fault(name, format!("must list places from {} to {}", start + 1, goal - 1));
            }
            steps
        });
        let mut gates: Vec<Gate> = provisions.or_default(GATES);
        if gates.len() > 8 || gates.iter().any(|gate| gate.place >= places) {
            provisions.fault(GATES, format!("may list up to 8 places, each below {places}"));
            gates.clear();
        }
        gates.resize(gates.len().max(1), Gate::default());

        let land = |sum: usize| {
            let (goal, lap) = (usize::from(goal), usize::from(goal - start));
            let beyond = start + (sum.saturating_sub(goal) % lap) as u8;
            let (passage, reached) = match finish {
                _ if sum < goal => (Passage::Along, sum as u8),
                Finish::Exact if sum > goal => (Passage::Lost, start),
                Finish::Wrap if beyond != start => (Passage::Wrapped, beyond),
                _ if Surplus::Carried == surplus => (Passage::Round, beyond),
                _ => (Passage::Round, start),
            };
            let left_on = if hazards.contains(&reached) { start } else { reached };
            Landing { passage, reached, left_on, again: again_at.contains(&reached) }
        };
        // Past one whole lap beyond the goal, the landings repeat.
        let landings = (0..=2 * usize::from(goal) - usize::from(start)).map(land).collect();
        let mut track = Self { places, start, goal, gates, landings, exposed: Vec::new() };
        let exposed = |course| {
            std::array::from_fn(|step| match step as u8 {
                step if step <= start || step >= goal => NOWHERE,
                step => track.place(course, step).unwrap_or(NOWHERE),
            })
        };
        track.exposed = (0..track.courses()).map(exposed).collect();
        track
    }

    /// How many courses there are. Even ones run clockwise.
    pub fn courses(&self) -> u8 {
        2 * self.gates.len() as u8
    }

    /// The place that a course starts from.
    pub fn gate(&self, course: u8) -> u8 {
        self.gates[usize::from(course / 2)].place
    }

    /// A course in words.
    pub fn course_name(&self, course: u8) -> String {
        let direction = if course.is_multiple_of(2) { "clockwise" } else { "anticlockwise" };
        match self.gates[usize::from(course / 2)].name.as_str() {
            "" => direction.to_owned(),
            gate => format!("{direction} from {gate}"),
        }
    }

    /// The place, counted clockwise from 0, at a step of a course. None if that is off the board.
    pub fn place(&self, course: u8, step: u8) -> Option<u8> {
        let clockwise = if course.is_multiple_of(2) { step } else { self.goal - step };
        // Unless the start is a place that is also the finish, the first place is step 1.
        let along = clockwise.checked_sub(self.goal - self.places)?;
        let place = (u16::from(self.gate(course)) + u16::from(along)) % u16::from(self.places);
        (self.goal == self.places || along < self.places).then_some(place as u8)
    }

    #[inline(always)]
    pub(super) fn land(&self, step: u8, points: u16) -> Landing {
        let sum = usize::from(step) + usize::from(points);
        self.landings.get(sum).copied().unwrap_or_else(|| self.land_far(sum))
    }

    #[cold]
    fn land_far(&self, sum: usize) -> Landing {
        let (goal, lap) = (usize::from(self.goal), usize::from(self.goal - self.start));
        self.landings[goal + 1 + (sum - goal - 1) % lap]
    }

    #[inline(always)]
    pub(super) fn exposed(&self, course: u8, step: u8) -> u8 {
        self.exposed[usize::from(course)][usize::from(step)]
    }
}

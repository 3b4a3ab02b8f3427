//! What a race's rules say of places, and of pieces that meet on them.

use serde::Deserialize;

use super::table::{
    AGAIN_AT, BLOCKS, CAPTURE, CAPTURE_AGAIN, CAPTURED, DIVIDE, ON_SAFE, SAFE, STACKS,
};
use super::throws::Counts;
use crate::rules::mechanism::diagram::Diagram;
use crate::rules::mechanism::provisions::{Given, Giver};
use crate::rules::mechanism::{Provision, Provisions};

#[derive(Debug, Clone)]
pub struct Meeting {
    pub capture: Capture,
    pub captured: Captured,
    pub capture_again: bool,
    pub stacks: Stacks,
    /// The throws with which one piece may leave a joined stack.
    pub divide: Counts,
    pub blocks: Option<Blocks>,
    pub on_safe: OnSafe,
    /// For each place, the rule that makes it safe, and the one that gives another throw there.
    pub safe: Vec<Option<Giver>>,
    pub again: Vec<Option<Giver>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Capture {
    #[default]
    None,
    Landing,
    /// By landing or by passing.
    Passing,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Captured {
    #[default]
    Hand,
    Out,
    /// The captor takes them along the route of this name.
    Carried(String),
}

/// What a side's own pieces do on one place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stacks {
    #[default]
    Forbidden,
    /// They share it, and move singly.
    Apart,
    /// Any number of them may move together.
    Any,
    /// They move as one.
    Joined,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blocks {
    pub of: std::num::NonZeroU8,
    pub stop: Stop,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    Landing,
    /// Landing and passing.
    Passing,
}

/// What happens to a piece that would land on an opponent on a safe place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OnSafe {
    #[default]
    Barred,
    Share,
}

impl Meeting {
    pub fn new(provisions: &mut Provisions<'_>, diagram: &Diagram) -> Self {
        let own = Self {
            capture: provisions.required(CAPTURE),
            captured: provisions.or_default(CAPTURED),
            capture_again: provisions.or_default(CAPTURE_AGAIN),
            stacks: provisions.required(STACKS),
            divide: provisions.or_default(DIVIDE),
            blocks: provisions.optional(BLOCKS),
            safe: places(provisions, diagram, SAFE),
            on_safe: provisions.or_default(ON_SAFE),
            again: places(provisions, diagram, AGAIN_AT),
        };
        if own.capture != Capture::None {
            provisions.demand(CAPTURED);
        }
        if own.safe.iter().any(Option::is_some) {
            provisions.demand(ON_SAFE);
        }
        if own.carried_along().is_some() && own.capture != Capture::Landing {
            provisions.fault(CAPTURED, "can be “carried” only where capture is by landing");
        }
        if own.divide != Counts::default() && own.stacks != Stacks::Joined {
            provisions.fault(DIVIDE, "has a use only where stacks are “joined”");
        }
        own
    }

    /// The name of the route along which captives are carried, if they are.
    pub fn carried_along(&self) -> Option<&str> {
        if let Captured::Carried(route) = &self.captured { Some(route) } else { None }
    }

    #[inline]
    pub fn is_safe(&self, place: u8) -> bool {
        self.safe[usize::from(place)].is_some()
    }
}

fn places(
    provisions: &mut Provisions<'_>,
    diagram: &Diagram,
    name: Provision,
) -> Vec<Option<Giver>> {
    let mut rules = vec![None; diagram.len()];
    for Given { value, by } in provisions.each::<String>(name) {
        for place in provisions.checked(by, diagram.list(&value)).into_iter().flatten() {
            rules[usize::from(place)] = Some(by);
        }
    }
    rules
}

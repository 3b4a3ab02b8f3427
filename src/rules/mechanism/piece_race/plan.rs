//! The provisions that make up a side's course, as a ruleset writes them.

use serde::Deserialize;

use super::MOST_PIECES;
use super::table::{ENTRY, FORKS, PIECES, REDUCE, ROUTES, SENDS, START, TRAPS, WAITS};
use super::throws::Counts;
use crate::rules::mechanism::Provisions;
use crate::rules::mechanism::provisions::Given;

/// Declares an item that applies to every side as it is seated, or else just as it is written to
/// the `sides` that it names, counted from 1.
macro_rules! items {
    ($($name:ident { $($field:tt)* })*) => {$(
        #[derive(Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            pub sides: Option<Vec<std::num::NonZeroU8>>,
            $($field)*
        }

        impl Item for $name {
            fn sides(&self) -> Option<&[std::num::NonZeroU8]> {
                self.sides.as_deref()
            }
        }
    )*};
}

pub trait Item {
    fn sides(&self) -> Option<&[std::num::NonZeroU8]>;
}

// `on` names a route and `at` some places. Together they pick nodes, and either may be left out.
items! {
    RouteItem { pub name: Option<String>, pub along: String, pub then: Option<String> }
    ForkItem {
        pub on: Option<String>,
        pub at: String,
        pub to: String,
        #[serde(rename = "if")]
        pub when: Option<Arrival>,
        #[serde(default)]
        pub must: bool,
        #[serde(rename = "while")]
        pub during: Option<During>,
    }
    StartItem {
        pub on: Option<String>,
        pub at: String,
        #[serde(default)]
        pub started: bool,
    }
    SendItem { pub on: Option<String>, pub at: String, pub to: String }
    TrapItem { pub on: Option<String>, pub at: Option<String>, pub throws: Counts }
    WaitItem { pub on: Option<String>, pub at: Option<String>, pub while_on: String, pub unless: Option<Unless> }
    ReduceItem { pub on: Option<String>, pub at: String }
    TrayItem {
        pub hand: [f32; 2],
        pub home: [f32; 2],
        pub step: [f32; 2],
        pub home_step: Option<[f32; 2]>,
        pub gap: Option<f32>,
    }
}

/// How a piece must be at a fork to take it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arrival {
    Starting,
    Passing,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum During {
    OpponentThere,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unless {
    Joined,
}

pub struct Plan {
    pub routes: Vec<Given<RouteItem>>,
    pub forks: Vec<Given<ForkItem>>,
    pub pieces: Option<u8>,
    pub start: Vec<Given<StartItem>>,
    pub entry: Counts,
    pub sends: Vec<Given<SendItem>>,
    pub traps: Vec<Given<TrapItem>>,
    pub waits: Vec<Given<WaitItem>>,
    pub reduce: Vec<Given<ReduceItem>>,
}

impl Plan {
    pub fn new(provisions: &mut Provisions<'_>) -> Self {
        let plan = Self {
            routes: provisions.each(ROUTES),
            forks: provisions.each(FORKS),
            pieces: provisions
                .optional_number(PIECES, 1..=MOST_PIECES as u16 / 2)
                .map(|it| it as u8),
            start: provisions.each(START),
            entry: provisions.optional(ENTRY).unwrap_or(Counts::ANY),
            sends: provisions.each(SENDS),
            traps: provisions.each(TRAPS),
            waits: provisions.each(WAITS),
            reduce: provisions.each(REDUCE),
        };
        provisions.demand(ROUTES);
        if plan.start.is_empty() {
            provisions.demand(PIECES);
        }
        plan
    }
}

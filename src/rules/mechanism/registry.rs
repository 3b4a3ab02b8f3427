//! The list of mechanisms.

use heck::ToKebabCase;
use serde::Deserialize;

use super::{Definition, Places, Present, Provisions, StateMachine};
use crate::rules::{Ruleset, Shape};

/// Each type has a `DEFINITION` and a `new`, and implements `StateMachine` and `Present`.
macro_rules! register {
    ($($(#[$only:meta])* $folder:ident::$name:ident,)*) => {
        /// A ruleset's `mechanism`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Name { $($(#[$only])* $name),* }

        /// A mechanism with its provisions, ready to run.
        #[derive(Debug, Clone)]
        #[allow(clippy::large_enum_variant)]
        pub enum AnyMechanism { $($(#[$only])* $name(super::$folder::$name)),* }

        impl Name {
            pub const ALL: &[Self] = &[$($(#[$only])* Self::$name),*];

            pub const fn definition(self) -> &'static Definition {
                match self { $($(#[$only])* Self::$name => &super::$folder::$name::DEFINITION),* }
            }

            pub(in crate::rules) fn compile(self, provisions: &mut Provisions<'_>) -> AnyMechanism {
                match self {$(
                    $(#[$only])*
                    Self::$name => AnyMechanism::$name(super::$folder::$name::new(provisions))
                ),*}
            }
        }

        /// Compiles an expression once for each mechanism, and runs it on the one in hand. With `that`
        /// and a test of their definitions, it is compiled only for those that pass, and gives an `Option`.
        macro_rules! each_mechanism {
            ($any:expr, |$mechanism:ident| $body:expr) => {
                match $any {$(
                    $(#[$only])* $crate::rules::mechanism::AnyMechanism::$name($mechanism) => $body
                ),*}
            };
            ($any:expr, that $test:ident, |$mechanism:ident| $body:expr) => {
                match $any {$(
                    $(#[$only])* $crate::rules::mechanism::AnyMechanism::$name($mechanism) => {
                        if const { $crate::rules::mechanism::Name::$name.definition().$test() } {
                            Some($body)
                        } else {
                            None
                        }
                    }
                ),*}
            };
        }
        pub(crate) use each_mechanism;
    };
}

register! {
    race::Race,
    tally::Tally,
    guess::Guess,
    field::Field,
    hiding::Hiding,
    piece_race::PieceRace,
    board::Board,
    sowing::Sowing,
    #[cfg(test)]
    chase::Chase,
}

impl Name {
    /// As a ruleset writes it.
    pub fn text(self) -> String {
        format!("{self:?}").to_kebab_case()
    }
}

/// What can be asked of a mechanism without a state.
impl AnyMechanism {
    pub fn sides(&self) -> u8 {
        each_mechanism!(self, |mechanism| mechanism.sides())
    }

    pub fn fixtures(&self, ruleset: &Ruleset) -> Vec<Shape> {
        each_mechanism!(self, |mechanism| mechanism.fixtures(&ruleset.board))
    }

    pub fn places(&self, ruleset: &Ruleset) -> Places {
        each_mechanism!(self, |mechanism| mechanism.places(&ruleset.board))
    }
}

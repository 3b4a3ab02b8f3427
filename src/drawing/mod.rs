//! Pictures of games, as SVG made from their rulesets. No I/O.

mod lots;
mod picture;
mod scene;
mod tallies;

pub use lots::{face, fall};
pub use picture::Picture;
pub(crate) use scene::viewed;
pub use scene::{board, heat, outcome, scene};
pub use tallies::tallies;

pub use crate::rules::figure::side_colour;

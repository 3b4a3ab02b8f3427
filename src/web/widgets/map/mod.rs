//! The map of the evidence.

mod drawing;
mod inland;
mod land;
mod mark;
mod names;
mod path;

pub use drawing::{Drawing, WIDE_GAP};
pub use mark::{Mark, view_link, with_view};

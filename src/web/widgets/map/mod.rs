//! The map of the evidence.

mod drawing;
mod land;
mod mark;
mod names;

pub use drawing::{Drawing, WIDE_GAP};
pub use mark::{Mark, VIEW, view_link, with_view};

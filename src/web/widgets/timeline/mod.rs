//! The timeline of the evidence.

mod chart;
mod span;

pub use chart::{TimelineChart, TimelineColumn, YearAxis, extent};
pub use span::{BANDS, Span};

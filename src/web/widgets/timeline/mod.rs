//! The timeline of the evidence.

mod chart;
mod figure;
mod span;

pub use chart::{TimelineChart, TimelineColumn, YearAxis, extent};
pub use figure::Lane;
pub use span::{BANDS, Span};

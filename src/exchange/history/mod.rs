//! Moving an archive with every revision, so that each cited link keeps its meaning.

mod export;
mod import;
mod plan;
mod public;
mod report;

pub(crate) use export::export_history;
pub(crate) use import::import_history;

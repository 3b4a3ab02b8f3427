//! Records in and out: where the formats meet the store. Commands and pages share this.

pub mod export;
pub(crate) mod history;
pub mod import;
pub(crate) mod merging;
mod scope;
pub(crate) mod source_text;
pub(crate) mod table;

//! The files that come into the archive and go out of it.

pub mod citation;
pub mod export;
pub mod import;
pub(crate) mod reference;
pub mod row;
pub mod scan;

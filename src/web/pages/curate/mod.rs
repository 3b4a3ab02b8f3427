//! The curators' side of the site, under `/curate`.

pub mod attach;
pub mod check;
mod conflict;
pub mod dashboard;
mod dependents;
mod duplicates;
pub mod editor;
pub mod identity;
pub mod import;
mod leaks;
pub mod references;
pub mod release;
pub mod save;
pub mod sign_in;
pub mod sign_in_limit;
mod upload;
pub mod withdraw;

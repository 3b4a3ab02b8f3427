//! Citing: a [`Work`] as a formatted reference, or as a file for a reference manager.
//!
//! ```
//! use ludarium::formats::citation::{Format, Style, Work};
//!
//! let url = "https://example.org/games/dice/odds";
//! let work = Work::web("Odds of the dice game", url, Some("ruleset revision 2"), "2026-03-01");
//! assert!(Style::Apa.reference(&work).to_string().contains("(2026, March 1)"));
//! assert!(Format::Ris.file(&work).starts_with("TY  - ELEC"));
//! ```

mod bibtex;
mod cache;
mod credit;
mod csl_json;
mod format;
mod pages;
mod ris;
mod style;
mod work;

pub(crate) use credit::{Credit, person};
pub use format::{Bibliography, Format};
pub use pages::Pages;
pub use style::{Formatted, Style};
pub(crate) use work::key as citation_key;
pub use work::{ARCHIVE, Issued, Work, evidence_title};

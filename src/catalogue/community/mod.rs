//! What a community says about a record, and what of the record the public may see.

mod coarsen;
mod private;
mod scrub;

pub use coarsen::{COARSEST, Coarsening};
pub(crate) use private::withhold_removed_values;
pub(crate) use scrub::{Scrubber, WITHHELD};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{Record, from_json_value};

/// An account or a cultural notice, in a community's own words.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Statement {
    /// Plain text, with a blank line between paragraphs.
    pub text: String,
    /// Who speaks, as they wish to be named.
    pub by: String,
}

/// A record with the restrictions of another version of it still in force.
pub fn with_restrictions_of<T: Record>(record: &T, held: &T) -> serde_json::Result<T> {
    let (mut record, held) = (serde_json::to_value(record)?, serde_json::to_value(held)?);
    for key in ["restricted", "play_off", "coarsened"] {
        if matches!(held[key], Value::Bool(true) | Value::Object(_)) {
            record[key] = held[key].clone();
        }
    }
    from_json_value(&record)
}

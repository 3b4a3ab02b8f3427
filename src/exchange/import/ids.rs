//! Ids for records that come without one.

use sha2::{Digest, Sha256};

use crate::catalogue::search::{slug, without_vowel_signs};

/// Parts the readable start of a generated id from its digest. No built-in id has it.
const SEPARATOR: &str = "--";

/// An id that depends only on what the record says, so the same file always gives the same one.
pub fn generate_id(name: &str, content: &str) -> String {
    let digest = Sha256::digest(content.as_bytes());
    let digest: String = digest.iter().take(6).map(|byte| format!("{byte:02x}")).collect();
    format!("{}{SEPARATOR}{digest}", stem(&without_vowel_signs(name)))
}

pub fn is_generated(id: &str) -> bool {
    id.contains(SEPARATOR)
}

/// The start of a name, as it can stand in an address.
pub fn stem(name: &str) -> String {
    let start: String = slug(name).chars().take(48).collect();
    Some(start.trim_end_matches('-'))
        .filter(|stem| !stem.is_empty())
        .unwrap_or("unnamed")
        .to_owned()
}

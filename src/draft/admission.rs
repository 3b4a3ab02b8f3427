//! What a sound ruleset still needs if the archive is to hold it. `check`, the workbench and
//! `import` all ask these and [`Review`](super::Review).

use super::publish::DRAFT;
use crate::catalogue::{Evidence, Revised};
use crate::rules::{Ruleset, Standing};

pub(crate) fn check_name(name: &str) -> Result<(), String> {
    let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    if (1..=80).contains(&name.len()) && name.bytes().all(allowed) && name != DRAFT {
        return Ok(());
    }
    Err(format!(
        "A ruleset’s name has 1 to 80 lower-case letters, digits and hyphens, and is not “{DRAFT}”."
    ))
}

/// What is wrong with a ruleset's citations. `held` are those of the cited records that stand, and
/// `games` those whose evidence can attest its rules, if it is known whose it is.
pub(crate) fn objections(
    ruleset: &Ruleset,
    held: &[Revised<Evidence>],
    games: &[String],
) -> Vec<String> {
    let attests = |id: &str| {
        let attested = ruleset.bases().filter(|basis| basis.standing == Standing::Attested);
        attested.filter_map(|basis| basis.citation.as_ref()).any(|cited| cited.evidence == id)
    };
    let is_foreign =
        |record: &Evidence| !games.is_empty() && !record.games.iter().any(|it| games.contains(it));
    let objection = |id: &str| match held.iter().find(|record| record.id == id) {
        None => Some(format!("The archive has no evidence record “{id}”, or has withdrawn it.")),
        Some(record) if attests(id) && is_foreign(record) => Some(format!(
            "“{id}” is evidence for another game, so it cannot attest a rule of this one. Call the rule inferred or assumed."
        )),
        Some(_) => None,
    };
    ruleset.evidence().into_iter().filter_map(objection).collect()
}

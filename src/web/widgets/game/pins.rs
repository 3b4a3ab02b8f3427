//! What a lasting link adds to a ruleset's name and revision.
//!
//! Revisions are numbered by each archive, so a link also carries a digest of its rules. It names
//! the revision of the game's entry too, whose names its page and citation show.

use crate::accounts::checksum;
use crate::catalogue::{Game, Kind, Revised, RulesetFile};
use crate::web::http::{Parameters, RequestContext, WebError, WebResult};

const RULES: &str = "pin.rules";
const ENTRY: &str = "pin.entry";

/// Enough to tell two rulesets apart, and short enough to print.
fn digest(text: &str) -> String {
    checksum(text)[..8].to_owned()
}

pub fn is_pin(name: &str) -> bool {
    [RULES, ENTRY].contains(&name)
}

/// Whether a link was made to last.
pub fn are_pinned(parameters: &Parameters) -> bool {
    parameters.get(RULES).is_some()
}

/// The digest has its revision before it, so that it says nothing of any other that is typed in.
pub fn written(entry: &Revised<Game>, revision: u32, text: &str) -> Parameters {
    let rules = format!("{revision}-{}", digest(text));
    Parameters::default().and(ENTRY, entry.revision).and(RULES, rules)
}

/// The pins of one of several games on a page, as one value: `patol,1,1-3fa9c2d0`.
pub fn packed(ruleset: &str, pins: &Parameters) -> String {
    format!("{ruleset},{},{}", pins.typed(ENTRY), pins.typed(RULES))
}

pub fn unpacked(name: &str, packed: &str) -> WebResult<Parameters> {
    let parts: Vec<_> = packed.rsplitn(3, ',').collect();
    let (&[rules, entry, ruleset], Some((revision, _))) = (&parts[..], parts[0].split_once('-'))
    else {
        return Err(WebError::bad_parameter(name, packed, WHOLE_LINK));
    };
    let pairs = [("ruleset", ruleset), ("revision", revision), (ENTRY, entry), (RULES, rules)];
    Ok(pairs.into_iter().collect())
}

const WHOLE_LINK: &str = "the whole of the link as it was cited, which may have been cut";

/// Refuses a link that was made for other rules than those that have its number here.
pub async fn check_rules(
    context: &RequestContext,
    parameters: &Parameters,
    name: &str,
    text: Option<&str>,
) -> WebResult<()> {
    let Some(pin) = parameters.get(RULES) else { return Ok(()) };
    let is_digest = |it: &str| it.len() == 8 && it.bytes().all(|byte| byte.is_ascii_hexdigit());
    let Some((revision, cited)) = pin.split_once('-').filter(|(_, it)| is_digest(it)) else {
        return Err(WebError::bad_parameter(RULES, pin, WHOLE_LINK));
    };
    let is_cited = |text: &str| digest(text).eq_ignore_ascii_case(cited);
    if parameters.get("revision") != Some(revision) || text.is_some_and(is_cited) {
        return Ok(());
    }
    let mut remedy = "Ask the archive’s keeper to import its history, or open the page afresh \
                      for the rules that are held here."
        .to_owned();
    for logged in context.store.log(Kind::Ruleset, name).await? {
        let number = logged.revision;
        let held = context.store.get_at::<RulesetFile>(name, Some(number)).await?;
        if held.is_some_and(|file| is_cited(&file.text)) {
            remedy = format!(
                "The same rules are revision {number} here: put revision={number} in the link."
            );
        }
    }
    Err(WebError::OtherRules(format!(
        "This link cites rules that are not revision {revision} of “{name}” in this archive, so \
         its figures would not be those that were cited. The archive may have been rebuilt without \
         its history, or the link may be another archive’s. {remedy}"
    )))
}

/// An entry under the names and peoples that a link has pinned. All else is as it is now, since a community's
/// notices and restrictions hold for old links too. A revision that is now hidden has no names.
pub async fn named_as_cited(
    context: &RequestContext,
    parameters: &Parameters,
    mut entry: Revised<Game>,
) -> WebResult<Revised<Game>> {
    let cited = parameters.number(ENTRY, 1..=u32::MAX)?.filter(|it| *it != entry.revision);
    if cited.is_some()
        && let Some(old) = context.store.get_at::<Game>(&entry.slug, cited).await?
    {
        entry.revision = old.revision;
        let Game { names, english, peoples, .. } = old.record;
        entry.record = Game { names, english, peoples, ..entry.record };
    }
    Ok(entry)
}

//! Parsing the typed references of sources that files give whole.

use crate::catalogue::Source;
use crate::formats::reference::{with_parse, without_parse};

/// A source with a file's values in it, whose parse keeps up with its typed reference.
pub(super) fn over_parsed(given: Source, held: &Source) -> Source {
    if given.parse != held.parse || held.parse.is_none() {
        return given;
    }
    if given.as_recorded == held.as_recorded {
        // An export that is older than the parse has nothing against it.
        return if given.is_only_typed() { given.with_facts_of(held.clone()) } else { given };
    }
    let says_no_more = given.has_facts_of(held) || given.is_only_typed();
    if held.is_unchecked() && says_no_more { with_parse(without_parse(given)) } else { given }
}

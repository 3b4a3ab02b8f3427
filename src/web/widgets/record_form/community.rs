//! The parts of forms with which a curator does what a community asks.

use super::Control::{Check, Number, Text};
use super::{FormField, Group, GroupRows, field, line};
use crate::catalogue::COARSEST;

const BY: FormField =
    line("by", "Whose words they are").hint("As they wish to be named.").required();

pub const ACCOUNTS: Group = Group::list(
    "accounts",
    "A community’s own accounts",
    GroupRows::Many("community account"),
    &[field("text", "Their words", Text).required(), BY],
)
.hint("Shown before any collector’s account.");

pub const NOTICES: Group = Group::list(
    "notices",
    "Cultural notices",
    GroupRows::Many("cultural notice"),
    &[field("text", "The notice", Text).required(), BY],
)
.hint("In the community’s words. Shown at the top of the page.");

const RESTRICTED: FormField = field("restricted", "Restricted to signed-in curators", Check);
const ACCESS: &str = "Who may see it";

pub const GAME_ACCESS: Group = Group::one(
    "",
    ACCESS,
    &[RESTRICTED, field("play_off", "Play and simulation switched off", Check)],
)
.hint("Restricting a game restricts its evidence and its rules too.");

pub const EVIDENCE_ACCESS: Group = Group::one("", ACCESS, &[RESTRICTED])
    .hint("Restricting evidence restricts every ruleset that cites it, which the public can then not play.");

pub const SOURCE_ACCESS: Group = Group::one("", ACCESS, &[RESTRICTED])
    .hint("Restricting a source restricts the evidence that cites it too.");

pub const COARSENED: Group = Group::one(
    "coarsened",
    "Coarsen the locations",
    &[
        line("place", "The wider region to name"),
        field("degrees", "Blur points to this many degrees", Number(1, COARSEST as i64))
            .hint("A degree is about 111 km. With only a region, the public sees no point."),
    ],
)
.hint("Fill in either, and only curators see the precise locations, the reproductions and the earlier revisions. Read the record signed out afterwards.");

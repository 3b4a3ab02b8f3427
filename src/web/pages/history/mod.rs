//! What has become of each record: its revisions, what each changed, and its withdrawal.

pub mod log;
pub mod old_game;
mod page;
mod ruleset;
pub mod tombstone;

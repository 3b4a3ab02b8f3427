//! The pages under a game: play, throws, simulate, odds, compare, related, lots and kit.

pub mod compare;
pub mod kit;
pub mod lots;
pub mod odds;
pub mod play;
pub mod related;
pub mod simulate;
mod smaller;
pub mod throws;

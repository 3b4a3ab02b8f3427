//! The pages of the catalogue: lists and records.

pub mod evidence;
pub mod game;
mod game_sources;
mod item;
pub mod list;
pub mod reproduction;
pub mod source;

pub use item::{ListItem, Listable};

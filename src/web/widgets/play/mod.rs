//! The panel on which a game is played.

mod address;
mod chances;
mod log;
mod panel;
mod scores;

pub use address::{Address, Order, played};
pub use chances::Chances;
pub use panel::Panel;

//! What several pages show.

pub mod cite;
pub mod comparison;
pub mod difference;
pub mod families;
pub mod figures;
pub mod game;
pub mod layout;
pub mod map;
pub mod mini_map;
pub mod play;
pub mod record_form;
pub mod refine;
pub mod timeline;

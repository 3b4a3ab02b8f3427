//! The world that evidence is placed in: areas, countries, regions, and views of them.

mod antimeridian;
mod area;
mod country;
mod detail;
mod gazetteer;
mod packed;
mod place;
mod region;
mod survey;
mod view;

pub use area::Area;
pub use country::{Country, Ring};
pub(crate) use detail::{Detail, DetailKind};
pub use place::Place;
pub(crate) use region::Region;
pub use survey::{Cluster, Survey};
pub use view::{Point, View};

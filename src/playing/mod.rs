//! A game between people and the computer: who has each seat, and where its chances turned. No I/O.

mod mistakes;
mod seats;
mod turning_points;

pub use mistakes::{Mistake, costliest};
pub use seats::{BadSeats, Seats};
pub use turning_points::{TurningPoint, turning_points};

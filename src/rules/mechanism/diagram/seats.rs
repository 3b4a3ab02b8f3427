//! How the board looks from each side, so that what is the same for all is written once.

use serde::Deserialize;

use super::Diagram;
use super::layout::turned;

/// What is done to the first side's part of the board to give another side's.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case", expecting = "expected degrees, mirrored or flipped")]
pub enum Seat {
    /// Left for right.
    Mirrored,
    /// Top for bottom.
    Flipped,
    /// Clockwise about the board's centre, by these degrees.
    #[serde(untagged)]
    Turned(i16),
}

impl Seat {
    pub const SAME: Self = Self::Turned(0);

    pub fn point(self, [x, y]: [f32; 2]) -> [f32; 2] {
        match self {
            Self::Mirrored => [-x, y],
            Self::Flipped => [x, -y],
            Self::Turned(degrees) => turned([x, y], degrees.into()),
        }
    }
}

impl Diagram {
    /// The places of a list that is written for the first side, as they are for another.
    pub fn list_from(&self, seat: Seat, text: &str) -> Result<Vec<u8>, String> {
        let seen = |place: u8| {
            if let Seat::Turned(0) = seat {
                return Ok(place);
            }
            let ([x, y], near) = (seat.point(self.spot(place).at), self.spot(place).radius / 2.0);
            let mut points = self.places.iter().map(|spot| spot.at);
            let found = points.position(|at| (at[0] - x).abs() < near && (at[1] - y).abs() < near);
            found.map(|found| found as u8).ok_or_else(|| {
                format!(
                    "has “{}”, but the board has no place like it for each seat",
                    self.name(place)
                )
            })
        };
        self.list(text)?.into_iter().map(seen).collect()
    }
}

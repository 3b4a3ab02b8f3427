//! How a game is drawn.

use serde::Deserialize;

use super::Figure;

/// The picture that a game is played on. Its centre is the point (0, 0).
#[derive(Debug, Clone, Default)]
pub struct Board {
    /// What the picture shows, for those who cannot see it.
    pub description: String,
    /// Width and height.
    pub size: [f32; 2],
    /// What is always there.
    pub draw: Figure,
    /// What is there before the first outcome of a game of skill.
    pub rest: Figure,
    /// What lies over the attempts of a game of skill.
    pub over: Figure,
    /// The degrees by which the second side's attempt is turned, so that both can be seen.
    pub second_turned: f32,
    /// How far from the centre the lots come to rest.
    pub lots_within: f32,
    /// Where the places of a race are.
    pub layout: Layout,
    /// What lies between one place and the next.
    pub between: Figure,
    /// Every this many places, the gap is a wide one.
    pub wide_gap_every: Option<u8>,
    /// What a side moves: its marker, or the ball.
    pub marker: Figure,
    /// What the heaps of a guess, or the sides on a field, are made of. They are used in rotation.
    pub pieces: Vec<Figure>,
    /// The colour of the sticks that keep the count.
    pub tally_colour: String,
}

/// Where the places of a race are. They are numbered clockwise.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "kebab-case", expecting = "expected square, circle or a list of points")]
pub enum Layout {
    /// From the bottom left corner.
    #[default]
    Square,
    /// From the bottom.
    Circle,
    #[serde(untagged)]
    Points(Vec<[f32; 2]>),
}

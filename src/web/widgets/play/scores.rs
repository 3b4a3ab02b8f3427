//! Where each side stands.

use askama::Template;

use crate::drawing::{Picture, side_colour, tallies};
use crate::playing::Seats;
use crate::rules::Game;
use crate::rules::mechanism::{Score, SeatView};

#[derive(Debug, Template)]
#[template(path = "games/scores.html")]
pub struct Scores {
    rows: Vec<ScoreRow>,
}

#[derive(Debug)]
struct ScoreRow {
    /// None for the pile.
    colour: Option<&'static str>,
    name: &'static str,
    who: &'static str,
    standing: String,
    sticks: Option<Picture>,
    to_play: bool,
}

impl Scores {
    pub fn new(game: &Game, view: SeatView, seats: &Seats) -> Self {
        let who = |side: u8| {
            let mut players = (side..game.players()).step_by(game.sides().into());
            match (players.all(|player| seats.is_computer(player)), seats.people()) {
                (true, _) => "computer",
                (false, 1) => "you",
                (false, _) => "",
            }
        };
        let row = |(number, Score { name, words, sticks })| {
            let side = Some(number).filter(|side| *side < game.sides());
            ScoreRow {
                colour: side.map(side_colour),
                name,
                who: side.map_or("", who),
                standing: words,
                sticks: sticks.map(|(held, whole)| tallies(game, held, whole)),
                to_play: view.due == Some(number),
            }
        };
        Self { rows: (0..).zip(view.scores).map(row).collect() }
    }
}

//! The board with its controls.

use askama::Template;

use super::log::Log;
use super::scores::Scores;
use super::{Address, Chances};
use crate::analysis::Odds;
use crate::drawing::{self, Picture, side_colour};
use crate::playing::Seats;
use crate::rules::chance::Stage;
use crate::rules::mechanism::{Ending, Next, SeatView};
use crate::rules::play::{AnyPlay, MOST_MOVES, Move, side_name};
use crate::web::http::Parameters;
use crate::web::widgets::figures::{percent, width};
use crate::web::widgets::game::Setup;

/// The most steps that are shown one by one before the position that they lead to.
const MOST_FRAMES: usize = 10;

#[derive(Debug, Template)]
#[template(path = "games/panel.html")]
pub struct Panel<'a> {
    setup: &'a Setup,
    pub address: Address,
    pub play: Box<dyn AnyPlay + 'a>,
    /// How many steps are shown. Fewer than the game has makes it a replay.
    at: usize,
    /// The steps before `at` that a script is to show on the way.
    frames: std::ops::Range<usize>,
    odds: Option<Odds>,
    options: Vec<Odds>,
    /// Whether it is the game's own page for play, or only a way to start.
    full: bool,
}

/// A button that makes a move.
struct Button {
    order: String,
    label: String,
    remark: String,
    picture: Option<Picture>,
}

impl<'a> Panel<'a> {
    pub fn new(setup: &'a Setup, address: Address, play: Box<dyn AnyPlay + 'a>) -> Self {
        let (at, options) = (play.step_count(), Vec::new());
        Self { setup, address, play, at, frames: 0..0, odds: None, options, full: false }
    }

    /// A new game's board with its first button, if the game can be played.
    pub fn opening(setup: &'a Setup) -> Option<Self> {
        let address = Address::fresh(setup.game());
        let play = setup.game().start(address.seed)?;
        Some(Self::new(setup, address, play))
    }

    /// The whole panel after `at` steps, for a reader who has seen `shown` of them.
    pub fn showing(self, at: usize, shown: Option<usize>, chances: &Chances) -> Self {
        let earliest = at.saturating_sub(MOST_FRAMES);
        let frames = shown.map_or(0..0, |shown| shown.saturating_add(1).max(earliest)..at);
        Self { at, frames, odds: chances.now, options: chances.options.clone(), full: true, ..self }
    }

    /// A link can be read by anyone, so it shows the game as the player who is due may see it.
    fn view(&self, steps: usize) -> SeatView {
        let due = self.play.player().filter(|player| !self.address.seats.is_computer(*player));
        self.play.view(steps, due)
    }

    fn scene(&self, steps: usize) -> Picture {
        drawing::viewed(&*self.play, steps, self.view(steps).pieces)
    }

    fn scores(&self, steps: usize) -> Scores {
        Scores::new(self.setup.game(), self.view(steps), &self.address.seats)
    }

    fn log(&self) -> Log<'_> {
        Log::new(self.setup, &*self.play, self.at)
    }

    /// The parameters of the game cut short after this many steps.
    fn until(&self, steps: usize) -> Parameters {
        self.address.parameters(self.setup, &self.play.written(steps))
    }

    fn link_until(&self, steps: usize) -> String {
        self.until(steps).link(&self.setup.path("play"))
    }

    pub fn link(&self) -> String {
        self.link_until(self.play.step_count())
    }

    /// The link that replays the game up to a step.
    pub fn replay_link(&self, at: usize) -> String {
        format!("{}&at={at}#play", self.link())
    }

    /// The link to the exact odds from the position shown.
    fn odds_link(&self) -> String {
        self.until(self.at).without(&["seats", "mode"]).link(&self.setup.path("odds"))
    }

    fn is_replay(&self) -> bool {
        self.at < self.play.step_count()
    }

    fn is_stalled(&self) -> bool {
        self.at == MOST_MOVES && !self.play.is_over()
    }

    /// The game as it was before the last move that a person made.
    fn undo_link(&self) -> Option<String> {
        let by_computer =
            |step| self.address.seats.acts_for(self.setup.game(), self.play.step(step).player);
        Some(
            self.link_until(
                (0..self.play.step_count())
                    .rposition(|step| !by_computer(step) && !self.play.was_forced(step))?,
            ),
        )
    }

    /// Another game with the same settings, played on screen or counted.
    fn new_link(&self, counting: bool) -> String {
        let parameters = match (counting, self.address.counting) {
            (false, true) => self.setup.chosen.clone(),
            _ => Address { counting, ..self.address.clone() }.seated(self.setup.chosen.clone()),
        };
        parameters.link(&self.setup.path("play"))
    }

    /// This same game, going on the other way: counted if it is on screen, and on screen if counted.
    fn other_way_link(&self) -> String {
        let counting = !self.address.counting;
        let seats = Seats::usual(self.setup.game(), counting);
        let address = Address { counting, seats, ..self.address };
        let moves = self.play.written(self.play.step_count());
        address.parameters(self.setup, &moves).link(&self.setup.path("play"))
    }

    fn status(&self) -> String {
        match self.play.next() {
            _ if self.is_replay() => {
                format!("Replay: move {} of {}", self.at, self.play.step_count())
            }
            Next::Over(Ending::Won(side)) => format!("{} wins", side_name(side)),
            Next::Over(Ending::Drawn) => "A draw".to_owned(),
            Next::Over(Ending::CalledOff) => "The game is called off".to_owned(),
            _ if self.is_stalled() => format!("Stopped at the limit of {MOST_MOVES} moves"),
            _ => self.view(self.at).prompt,
        }
    }

    /// The buttons that play the game on screen.
    fn buttons(&self) -> Vec<Button> {
        let button = |order, label, remark| Button { order, label, remark, picture: None };
        if self.address.seats.computer_is_due(&*self.play) {
            return vec![button("go".into(), "Let the computer play".into(), String::new())];
        }
        // Figures that are all the same would only look like a hint.
        let differ = |pair: &[Odds]| (pair[0].value(0) - pair[1].value(0)).abs() > 1e-9;
        let worth_showing = self.options.windows(2).any(differ);
        let remark = |option: usize| match (self.play.next(), self.options.get(option)) {
            (Next::Choose { side, .. }, Some(odds)) if worth_showing => {
                format!("wins {}", percent(odds.wins[usize::from(side)], 1))
            }
            _ => String::new(),
        };
        let open = self.play.open_moves().into_iter().enumerate();
        let on_screen = open.filter(|(_, open)| open.made != Move::Throw || !self.address.counting);
        on_screen.map(|(option, open)| button(open.name, open.label, remark(option))).collect()
    }

    /// The side and stage of the throw that a person may enter now.
    fn enterable(&self) -> Option<(u8, Stage)> {
        let Next::Throw { side, stage } = self.play.next() else { return None };
        (self.full && !self.address.seats.computer_is_due(&*self.play)).then_some((side, stage))
    }

    /// A button for each thing that can happen next in a real game of skill.
    fn outcomes(&self) -> Vec<Button> {
        let game = self.setup.game();
        let Some((side, stage)) = self.enterable() else { return Vec::new() };
        let table = game.ruleset().definition();
        let button = |(fall, _)| {
            let (count, what) = (game.count(fall).0, game.describe(fall));
            let counted = !table.contested && table.fixed_outcomes.is_none();
            let by =
                if table.contested { format!("{}: ", side_name(count.by)) } else { String::new() };
            Button {
                order: Move::Enter(fall).to_string(),
                label: by + &what,
                remark: if counted { game.count_label(count) } else { String::new() },
                picture: drawing::outcome(game, fall, side).filter(|_| self.address.counting),
            }
        };
        game.chance().table(stage, side).outcomes().into_iter().map(button).collect()
    }

    /// Each lot's name, and the label and picture of each of its sides.
    fn lots(&self) -> Vec<(String, Vec<(&str, Picture)>)> {
        let game = self.setup.game();
        let lots = &game.ruleset().lots;
        let sides = lots.each().map(|lot| {
            let faces = lot.faces.iter().enumerate();
            faces.map(|(n, face)| (face.label.as_str(), drawing::face(game, lot, n))).collect()
        });
        lots.labels().into_iter().zip(sides).collect()
    }
}

//! The moves of a game, told in sentences.

use askama::Template;

use crate::drawing::{self, Picture, side_colour};
use crate::rules::play::{AnyPlay, Sentence};
use crate::web::widgets::game::Setup;

/// How many of the latest moves a page tells, and how many of those with a picture of the fall.
const TOLD: usize = 60;
const PICTURED: usize = 12;

/// The latest move first.
#[derive(Debug, Template)]
#[template(path = "games/log.html")]
pub struct Log<'a> {
    setup: &'a Setup,
    entries: Vec<LogEntry<'a>>,
    /// How many earlier moves are left out.
    earlier: usize,
}

#[derive(Debug)]
struct LogEntry<'a> {
    number: usize,
    colour: &'static str,
    fall: Option<Picture>,
    sentences: Vec<Sentence<'a>>,
}

impl<'a> Log<'a> {
    /// Up to this many steps.
    pub fn new(setup: &'a Setup, play: &'a dyn AnyPlay, steps: usize) -> Self {
        let has_lots = !play.game().ruleset().lots.is_empty();
        let entries = (0..steps).rev().take(TOLD).map(|index| {
            let (step, sentences) = (play.step(index), play.tell(index));
            let pictured = step.fall().filter(|_| has_lots && index + PICTURED >= steps);
            let fall = pictured.map(|fall| drawing::fall(play.game(), fall));
            LogEntry { number: index + 1, colour: side_colour(step.side), fall, sentences }
        });
        Self { setup, entries: entries.collect(), earlier: steps.saturating_sub(TOLD) }
    }
}

impl LogEntry<'_> {
    /// Whether the next sentence rests on the same page, so that one reference serves both.
    fn repeats_ground(&self, sentence: &usize) -> bool {
        let ground = |at: usize| {
            let basis = self.sentences.get(at)?.ground.as_ref()?.basis;
            Some((basis.standing, &basis.citation))
        };
        ground(*sentence) == ground(sentence + 1)
    }
}

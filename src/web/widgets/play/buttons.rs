//! The panel's buttons: one for each move, and those that enter what happened in a real game.

use super::taps::spot_names;
use super::{Panel, outlook};
use crate::analysis::Odds;
use crate::drawing::{self, Picture};
use crate::rules::chance::Stage;
use crate::rules::mechanism::Next;
use crate::rules::play::{LegalMove, Move, side_name};
use crate::sorting::Arrange;
use crate::web::widgets::figures::percent;
use crate::words::capitalised;

/// A button that makes a move.
#[derive(Default)]
pub struct Button {
    pub order: String,
    pub label: String,
    pub remark: String,
    pub picture: Option<Picture>,
    /// Where its move is made on the board.
    pub spots: String,
    /// Whether it is hidden while some other move's piece is picked.
    pub follows_pick: bool,
    /// Whether it is folded away, as one of the many that are made on the board.
    pub is_folded: bool,
    pub is_advised: bool,
}

impl Button {
    pub fn folded(&self) -> bool {
        self.is_folded
    }
}

impl Panel<'_> {
    /// The buttons that play the game on screen. An advised move's comes first.
    pub(super) fn buttons(&self) -> Vec<Button> {
        if self.address.seats.computer_is_due(&*self.play) {
            let (order, label) = ("go".into(), "Let the computer play".into());
            return vec![Button { order, label, ..Button::default() }];
        }
        let ruleset = self.setup.game().ruleset();
        let button = |(option, open): (usize, &LegalMove)| Button {
            order: open.name.clone(),
            // Either side may be the one to act, so the button is not a side's own.
            label: if ruleset.definition().contested {
                format!("Next {}", ruleset.terms.throw[0])
            } else {
                capitalised(&open.label)
            },
            follows_pick: self.has_diagram() && (self.setup.has_chance() || !open.spots.is_empty()),
            is_folded: !self.setup.has_chance() && !open.spots.is_empty(),
            remark: self.chance_after(option).unwrap_or_default(),
            picture: None,
            spots: spot_names(&open.spots),
            is_advised: self.hint.as_ref().is_some_and(|hint| hint.best.made == open.made),
        };
        let open = self.open.iter().enumerate();
        let on_screen = open.filter(|(_, open)| open.made != Move::Throw || !self.address.counting);
        let mut buttons: Vec<_> = on_screen.map(button).collect();
        buttons.arrange_by_key(|button| !button.is_advised);
        buttons
    }

    /// On a board the choices are the game, so their values wait for a hint.
    fn chance_after(&self, option: usize) -> Option<String> {
        if self.has_diagram() {
            let hint = self.hint.as_ref()?;
            if !self.setup.has_chance() {
                return outlook::of_option(&hint.advice, option);
            }
            return Some(format!("wins {}", hint.in_words(*hint.advice.chances.get(option)?)));
        }
        let Next::Choose { side, .. } = self.play.next() else { return None };
        // Figures that are all the same would only look like a hint.
        let differ = |pair: &[Odds]| (pair[0].value(0) - pair[1].value(0)).abs() > 1e-9;
        let odds = self.options.get(option).filter(|_| self.options.windows(2).any(differ))?;
        Some(format!("wins {}", percent(odds.wins[usize::from(side)], 1)))
    }

    /// The side and stage of the throw that a person may enter now.
    pub(super) fn enterable(&self) -> Option<(u8, Stage)> {
        let Next::Throw { side, stage } = self.play.next() else { return None };
        (self.full && !self.address.seats.computer_is_due(&*self.play)).then_some((side, stage))
    }

    /// A button for each thing that can happen next in a real game of skill.
    pub(super) fn outcomes(&self) -> Vec<Button> {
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
                ..Button::default()
            }
        };
        game.chance().table(stage, side).outcomes().into_iter().map(button).collect()
    }
}

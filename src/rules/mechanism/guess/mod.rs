//! A guess: one player divides an odd number of sticks, and each other says which heap is odd.
//!
//! The guesses are made first and the division is thrown afterwards. To a guesser that is the same
//! as a hidden division, and no state holds a secret that a solver or a page could give away.

mod drawing;
mod table;
mod view;

use self::table::*;
use super::{Ending, MOST_SIDES, Next, Provisions, StateMachine};
use crate::rules::chance::{Count, Stage};
use crate::rules::{Event, EventKind, Observer};

/// The side that divides the sticks.
const DIVIDER: u8 = 0;

#[derive(Debug, Clone)]
pub struct Guess {
    pub sticks: u16,
    pub target: u8,
    players: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GuessState {
    /// For each guesser, the divider's count against them and then their own.
    counts: [[u8; 2]; MOST_SIDES],
    /// A bit for each guesser who has picked the right-hand heap.
    picks: u16,
    /// Who guesses next. Once all have, it is the number of players.
    guesser: u8,
    ending: Option<Ending>,
}

impl GuessState {
    /// The divider's count against a guesser, and then the guesser's own.
    pub fn counts(&self, guesser: u8) -> [u8; 2] {
        self.counts[usize::from(guesser)]
    }
}

impl Guess {
    pub(super) fn new(provisions: &mut Provisions<'_>) -> Self {
        let sticks = provisions.number(STICKS, 3..=999);
        if sticks.is_multiple_of(2) {
            provisions.fault(STICKS, "must be odd");
        }
        let target = provisions.number(TARGET, 1..=200) as u8;
        Self { sticks, target, players: provisions.players() }
    }

    /// Which heap a division's count says is odd: 0 for the left, 1 for the right.
    pub fn odd_heap(count: Count) -> u8 {
        u8::from(count.points == 0)
    }
}

impl StateMachine for Guess {
    type State = GuessState;
    type Event = EventKind;

    fn sides(&self) -> u8 {
        self.players
    }

    fn has_choices(&self) -> bool {
        true
    }

    fn start(&self) -> GuessState {
        GuessState { counts: [[0; 2]; MOST_SIDES], picks: 0, guesser: 1, ending: None }
    }

    fn next(&self, state: &GuessState) -> Next {
        match state.ending {
            Some(ending) => Next::Over(ending),
            None if state.guesser < self.players => {
                Next::Choose { side: state.guesser, options: 2 }
            }
            None => Next::Throw { side: DIVIDER, stage: Stage::Opening },
        }
    }

    fn choose(&self, state: &mut GuessState, heap: u8, observer: &mut impl Observer) {
        observer.see(Event::new(EventKind::Guessed, state.guesser).of(heap.into(), 0));
        state.picks |= u16::from(heap) << state.guesser;
        state.guesser += 1;
    }

    fn throw(&self, state: &mut GuessState, count: Count, observer: &mut impl Observer) {
        let mut winners = 0_u16;
        for guesser in 1..self.players {
            let right = (state.picks >> guesser) & 1 == u16::from(Self::odd_heap(count));
            let total = &mut state.counts[usize::from(guesser)][usize::from(right)];
            *total += 1;
            let event = match right {
                true => Event::new(EventKind::GuessedRight, guesser).to(DIVIDER),
                false => Event::new(EventKind::GuessedWrong, DIVIDER).to(guesser),
            };
            observer.see(event.of(1, (*total).into()).at((*total).into()));
            winners |= u16::from(*total == self.target) << event.side;
        }
        (state.picks, state.guesser) = (0, 1);
        let ending = Ending::among((0..self.players).filter(|side| (winners >> side) & 1 == 1));
        state.ending = ending.and_then(|ending| ending.announce(observer));
    }

    fn option(&self, _: &GuessState, heap: u8) -> String {
        if heap == 0 { "the left heap" } else { "the right heap" }.to_owned()
    }
}

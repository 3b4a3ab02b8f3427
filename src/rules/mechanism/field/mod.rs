//! A field: two sides contest one ball, each driving it towards its own goal.

mod drawing;
mod table;
mod view;

use self::table::*;
use super::{Ending, Next, Provisions, StateMachine};
use crate::rules::chance::{Count, Effect, Stage};
use crate::rules::{Event, EventKind, Observer};

#[derive(Debug, Clone)]
pub struct Field {
    /// Yards from goal to goal.
    pub length: u16,
    /// Feet between a goal's stakes.
    pub goal_width: u16,
    /// How many play on each side at the start.
    pub team: u16,
    /// The yards that one point drives the ball.
    pub stretch: u16,
    /// How many stretches it is from the middle to over a goal line.
    pub reach: i16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct FieldState {
    /// Stretches from the middle, towards the first side's goal.
    pub ball: i16,
    /// How many still play on each side.
    pub team: u16,
    ending: Option<Ending>,
}

impl Field {
    pub(super) fn new(provisions: &mut Provisions<'_>) -> Self {
        let length = provisions.number(LENGTH, 10..=5000);
        let stretch = provisions.number(STRETCH, 5..=1000);
        Self {
            length,
            stretch,
            goal_width: provisions.number(GOAL_WIDTH, 1..=500),
            team: provisions.number(TEAM, 1..=1000),
            reach: length.div_ceil(2 * stretch) as i16,
        }
    }

    /// How far the ball is from a side's goal, in yards.
    pub fn yards_to_go(&self, ball: i16, side: u8) -> u16 {
        let gained = i32::from(if side == 0 { ball } else { -ball });
        (i32::from(self.length / 2) - gained * i32::from(self.stretch)).clamp(0, self.length.into())
            as u16
    }
}

impl StateMachine for Field {
    type State = FieldState;
    type Event = EventKind;

    fn start(&self) -> FieldState {
        FieldState { ball: 0, team: self.team, ending: None }
    }

    fn next(&self, state: &FieldState) -> Next {
        state.ending.map_or(Next::Throw { side: 0, stage: Stage::Opening }, Next::Over)
    }

    fn throw(&self, state: &mut FieldState, count: Count, observer: &mut impl Observer) {
        let side = count.by;
        if count.effect == Effect::Retire {
            state.team -= 1;
            observer.see(Event::new(EventKind::Retired, side).of(1, state.team));
        }
        if count.effect == Effect::CallOff || state.team == 0 {
            state.ending = Ending::CalledOff.announce(observer);
        } else if count.points > 0 {
            let driven = if side == 0 { count.points as i16 } else { -(count.points as i16) };
            state.ball = (state.ball + driven).clamp(-self.reach, self.reach);
            if state.ball.abs() == self.reach {
                state.ending = Ending::Won(side).announce(observer);
            } else {
                let yards = self.yards_to_go(state.ball, side);
                let event = Event::new(EventKind::Drove, side).of(count.points, yards);
                observer.see(event.at((state.ball + self.reach) as u16));
            }
        } else if count.effect == Effect::None {
            observer.see(Event::new(EventKind::Nothing, side));
        }
    }
}

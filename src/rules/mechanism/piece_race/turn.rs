//! The course of a turn: throwing, saving throws, and passing on.

use super::course::{HOME, LOST, Status};
use super::table::RaceEvent;
use super::throws::{Cancels, Spend};
use super::{PieceRace, State, Win};
use crate::rules::chance::Count;
use crate::rules::mechanism::{Ending, following};
use crate::rules::{Event, Observer};

impl PieceRace {
    pub(super) fn take_throw(
        &self,
        state: &mut State,
        count: Count,
        observer: &mut impl Observer<RaceEvent>,
    ) {
        let (side, points) = (self.side_of(state.set), count.points as u8);
        let mut tell = |kind, amount: u8| observer.see(Event::new(kind, side).of(amount.into(), 0));
        state.throws -= 1;
        if self.is_third(state, count) {
            tell(RaceEvent::Cancelled, points);
        } else if points == 0 {
            tell(RaceEvent::Nothing, 0);
        } else {
            state.held.add(points);
            if let Some(bonus) = self.bonus_for(points) {
                state.held.add(bonus);
                tell(RaceEvent::Bonus, bonus);
            }
        }
        if count.again {
            state.earned = true;
            tell(RaceEvent::Again, points);
        }
    }

    fn bonus_for(&self, points: u8) -> Option<u8> {
        self.throwing.bonus.filter(|bonus| bonus.after.has(points)).map(|bonus| bonus.points.0)
    }

    /// Whether a throw is the third of a run, in which case any that it cancels are given up.
    fn is_third(&self, state: &mut State, count: Count) -> bool {
        let Some(third) = self.throwing.third else { return false };
        let points = count.points as u8;
        let run = match third.of {
            Some(counts) if counts.has(points) => state.run,
            None if state.run[1] == points => state.run,
            _ => [0; 2],
        };
        let is_third = run[0] != 0;
        if is_third && third.cancels == Cancels::All {
            for earlier in run {
                state.held.remove(earlier);
                self.bonus_for(earlier).into_iter().for_each(|bonus| state.held.remove(bonus));
            }
        }
        let goes_on = !is_third && third.of.is_none_or(|counts| counts.has(points));
        state.run = if goes_on { [run[1], points] } else { [0; 2] };
        is_third
    }

    /// After a step, works out what is due next.
    pub(super) fn settle(&self, state: &mut State, observer: &mut impl Observer<RaceEvent>) {
        let side = self.side_of(state.set);
        state.options = 0;
        if state.ending.is_some() {
            return;
        }
        let is_owed = state.throws > 0 || state.earned;
        let saves = self.throwing.spend == Spend::Saved && is_owed && state.held.has_room();
        if !saves && !state.held.all().is_empty() {
            state.options = self.count_options(state);
            if state.options > 0 {
                return;
            }
            for points in state.held.all() {
                observer.see(Event::new(RaceEvent::NoMove, side).of((*points).into(), 0));
            }
            state.held.clear();
        }
        state.throws += u8::from(std::mem::take(&mut state.earned));
        if state.throws == 0 {
            self.pass_turn(state, observer);
        }
    }

    /// A set that has finished or been wiped out loses its turns.
    fn pass_turn(&self, state: &mut State, observer: &mut impl Observer<RaceEvent>) {
        (state.throws, state.run) = (self.throwing.in_a_turn, [0; 2]);
        for _ in self.sets() {
            observer.see(Event::new(RaceEvent::Passed, self.side_of(state.set)));
            state.set = following(state.set, self.sets().end);
            if self.is_in_play(state, state.set) {
                return;
            }
        }
        observer.see(Event::new(RaceEvent::Drawn, 0));
        state.ending = Some(Ending::Drawn);
    }

    #[inline]
    fn is_in_play(&self, state: &State, set: u8) -> bool {
        let course = self.course(set);
        self.pieces_of(state, set).iter().any(|node| course.node(*node).status != Status::Done)
    }

    /// After pieces have come home or been lost, ends the game if a side has won.
    pub(super) fn judge(&self, state: &mut State, observer: &mut impl Observer<RaceEvent>) {
        let pieces = |side: u8| {
            let sets = self.sets().filter(move |set| self.side_of(*set) == side);
            sets.flat_map(|set| self.pieces_of(state, set)).copied()
        };
        let has_won = |side: &u8| {
            let is_home = pieces(*side).any(|node| node == HOME);
            let mut others = (0..self.sides).filter(|other| other != side);
            others.all(|other| pieces(other).all(|node| node == LOST))
                || match self.win {
                    Win::AllHome => {
                        is_home && pieces(*side).all(|node| matches!(node, HOME | LOST))
                    }
                    Win::FirstHome => is_home,
                    Win::Capture => false,
                }
        };
        // A capture can leave its victim with only pieces that are home, but the mover comes first.
        let mover = self.side_of(state.set);
        if let Some(side) = [mover].into_iter().chain(0..self.sides).find(has_won) {
            observer.see(Event::new(RaceEvent::Won, side));
            let (held, run, throws, earned) = Default::default();
            *state = State { ending: Some(Ending::Won(side)), held, run, throws, earned, ..*state };
        }
    }
}

//! Making a move, and all that follows from it.

use super::course::{HAND, HOME, LOST, Status};
use super::meeting::{Captured, Stacks};
use super::moves::Walk;
use super::table::RaceEvent;
use super::{PieceRace, State};
use crate::rules::{Event, Observer};

/// As many pieces as there are.
const ALL: u8 = u8::MAX;

impl PieceRace {
    pub(super) fn make(
        &self,
        state: &mut State,
        walk: &Walk,
        observer: &mut impl Observer<RaceEvent>,
    ) {
        let (set, course) = (state.set, self.course(state.set));
        let event = |kind, pieces: u8| {
            Event::new(kind, self.side_of(set)).of(walk.throw.into(), pieces.into())
        };
        let (from, mut end, mut pieces) = (course.node(walk.from), walk.end(course), walk.pieces);
        let place = course.node(end).place;
        state.held.remove(walk.throw);
        self.announce(state, walk, observer);

        let mut is_decisive = end == HOME;
        if walk.reduces(course) {
            self.shift(state, set, (pieces - 1, |node| node == walk.from), LOST);
            observer.see(event(RaceEvent::Reduced, pieces - 1));
            (pieces, is_decisive) = (1, true);
        }
        if let (Status::Carrying, Some(origin)) = (from.status, from.place) {
            is_decisive |= self.carry(state, origin, place, observer);
        }
        let mut has_captured = false;
        for struck in self.places_struck(course, walk) {
            has_captured |= self.capture(state, struck, observer);
        }
        if let Some(pile) =
            place.filter(|_| has_captured).and_then(|it| course.piles.get(usize::from(it)))
        {
            end = pile.carrying.unwrap_or(end);
            self.shift(state, set, (ALL, |node| node == pile.captive), end);
        }
        self.shift(state, set, (pieces, |node| node == walk.from), end);

        if let Some(place) = place {
            let together = self.join(state, end);
            if together > pieces {
                observer.see(event(RaceEvent::Joined, together));
            }
            if self.meeting.is_safe(place) {
                observer.see(event(RaceEvent::Sheltered, pieces));
            }
        }
        if is_decisive || (has_captured && self.meeting.captured == Captured::Out) {
            self.judge(state, observer);
        }
        let lands_again =
            place.is_some_and(|place| self.meeting.again[usize::from(place)].is_some());
        let earns = lands_again || (has_captured && self.meeting.capture_again);
        if earns && state.ending.is_none() && !std::mem::replace(&mut state.earned, true) {
            let kind = if lands_again { RaceEvent::LandedAgain } else { RaceEvent::CapturedAgain };
            observer.see(event(kind, pieces));
        }
    }

    /// Tells of the move itself.
    #[inline]
    fn announce(&self, state: &State, walk: &Walk, observer: &mut impl Observer<RaceEvent>) {
        let (course, side) = (self.course(state.set), self.side_of(state.set));
        let event = |kind| Event::new(kind, side).of(walk.throw.into(), walk.pieces.into());
        let (from, landing) = (course.node(walk.from), course.node(walk.landing()));
        let kind = match walk.landing() {
            HOME => RaceEvent::CameHome,
            HAND => RaceEvent::Returned,
            _ if from.status == Status::Waiting => RaceEvent::Entered,
            _ => RaceEvent::Moved,
        };
        observer.see(Event { place: landing.place.map(u16::from), ..event(kind) });
        if let Some(number) = walk.stand_in {
            let serves_as = self.throwing.stand_ins[usize::from(number)].value.serves_as.0;
            observer.see(Event { total: serves_as.into(), ..event(RaceEvent::StoodIn) });
        }
        let together =
            || self.pieces_of(state, state.set).iter().filter(|it| **it == walk.from).count();
        let is_stack = self.meeting.stacks == Stacks::Joined && from.status == Status::Running;
        let happenings = [
            (RaceEvent::Divided, is_stack && together() > usize::from(walk.pieces)),
            (RaceEvent::Forked, walk.fork.is_some()),
            (RaceEvent::Bounced, walk.bounces),
            (RaceEvent::Sent, landing.sends.is_some()),
        ];
        for (kind, has_happened) in happenings {
            if has_happened {
                observer.see(event(kind));
            }
        }
    }

    pub(super) fn foes(&self, set: u8) -> impl Iterator<Item = u8> {
        self.sets().filter(move |other| self.side_of(*other) != self.side_of(set))
    }

    /// Captures what stands on a place, and says whether anything did.
    #[inline]
    fn capture(
        &self,
        state: &mut State,
        place: u8,
        observer: &mut impl Observer<RaceEvent>,
    ) -> bool {
        let (side, mut has_captured) = (self.side_of(state.set), false);
        for foe in self.foes(state.set) {
            let course = self.course(foe);
            let (to, kind) = match self.meeting.captured {
                Captured::Hand => (HAND, RaceEvent::SentBack),
                Captured::Out => (LOST, RaceEvent::Taken),
                Captured::Carried(_) => {
                    (course.piles[usize::from(place)].captive, RaceEvent::Seized)
                }
            };
            let is_there = |node| course.node(node).standing() == Some(place);
            let pieces = self.shift(state, foe, (ALL, is_there), to);
            if pieces > 0 {
                observer.see(Event::new(kind, side).to(self.side_of(foe)).of(0, pieces.into()));
                has_captured = true;
            }
        }
        has_captured
    }

    /// Takes a pile's captives along, and says whether any has gone off the board.
    fn carry(
        &self,
        state: &mut State,
        from: u8,
        to: Option<u8>,
        observer: &mut impl Observer<RaceEvent>,
    ) -> bool {
        let (mover, mut is_any_lost) = (state.set, false);
        for set in self.sets().filter(|set| *set != mover) {
            let captive = |place: u8| self.course(set).piles[usize::from(place)].captive;
            let pieces = self.shift(
                state,
                set,
                (ALL, |node| node == captive(from)),
                to.map_or(LOST, captive),
            );
            if pieces > 0 && to.is_none() {
                let event = Event::new(RaceEvent::CarriedOff, self.side_of(mover));
                observer.see(event.to(self.side_of(set)).of(0, pieces.into()));
                is_any_lost = true;
            }
        }
        is_any_lost
    }

    /// Makes one stack of the mover's pieces that stand together and go the same way. They take the
    /// node that comes last in the routes. It gives how many they are, where stacks move together.
    #[inline]
    fn join(&self, state: &mut State, end: u8) -> u8 {
        let (set, stacks) = (state.set, self.meeting.stacks);
        let (course, here) = (self.course(set), self.course(set).node(end));
        if here.status != Status::Running || !matches!(stacks, Stacks::Any | Stacks::Joined) {
            return 0;
        }
        let joins = |node: u8| {
            let other = course.node(node);
            let ways = [other, here].map(|it| it.starting.iter().map(|way| way.to));
            let [theirs, ours] = ways;
            (other.place, other.status) == (here.place, here.status)
                && if stacks == Stacks::Any {
                    theirs.eq(ours)
                } else {
                    course.heading(node) == course.heading(end)
                }
        };
        let last = self.pieces_of(state, set).iter().copied().rfind(|node| joins(*node));
        self.shift(state, set, (ALL, joins), last.unwrap_or(end))
    }
}

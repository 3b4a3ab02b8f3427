//! Finding the moves that are open.

use super::course::{Course, HAND, HOME, Node, Status, Way};
use super::meeting::{Capture, OnSafe, Stacks, Stop};
use super::throws::{FURTHEST, Purpose};
use super::{EntryOrder, Finish, Moving, PieceRace, State};
use crate::rules::mechanism::diagram::MOST_PLACES;

/// At any more forks than this, one move keeps to its route. Their ways multiply.
const MOST_FORKS: u8 = 2;

/// A move of some pieces with one throw.
#[derive(Debug, Clone, Copy)]
pub struct Walk {
    pub from: u8,
    pub pieces: u8,
    pub throw: u8,
    /// The place among the stand-ins of the one by which the throw serves as another.
    pub stand_in: Option<u8>,
    /// The last fork that it takes.
    pub fork: Option<Way>,
    pub bounces: bool,
    steps: u8,
    path: [u8; FURTHEST as usize],
}

impl Walk {
    /// The nodes that it passes, and last the one on which it lands.
    #[inline]
    pub fn path(&self) -> &[u8] {
        &self.path[..usize::from(self.steps)]
    }

    #[inline]
    pub fn landing(&self) -> u8 {
        self.path().last().copied().unwrap_or(self.from)
    }

    /// Where it ends, after any place has sent it on.
    #[inline]
    pub fn end(&self, course: &Course) -> u8 {
        course.node(self.landing()).sends.map_or(self.landing(), |(to, _)| to)
    }

    #[inline]
    pub fn reduces(&self, course: &Course) -> bool {
        self.pieces > 1 && self.path().iter().any(|node| course.node(*node).reduces)
    }

    #[inline]
    fn step(&mut self, to: u8) {
        self.path[usize::from(self.steps)] = to;
        self.steps += 1;
    }
}

/// One position, as the set that is to move sees it.
struct Survey<'a> {
    race: &'a PieceRace,
    state: &'a State,
    course: &'a Course,
    pieces: &'a [u8],
    /// How many pieces of its own side, and of others, stand on each place.
    friends: [u8; MOST_PLACES],
    foes: [u8; MOST_PLACES],
}

impl PieceRace {
    /// Hands over each move, always in the same order.
    #[inline]
    pub(super) fn each_walk(&self, state: &State, mut visit: impl FnMut(&Walk)) {
        let survey = Survey::new(self, state);
        for throws in state.held.all().chunk_by(u8::eq) {
            let mut can_enter = false;
            survey.each_walk(throws[0], true, &mut |walk| {
                can_enter = true;
                visit(walk);
            });
            if !(can_enter && self.must_enter) {
                survey.each_walk(throws[0], false, &mut visit);
            }
        }
    }

    /// The moves, and after them the option of making none, where the rules give it.
    pub(super) fn count_options(&self, state: &State) -> u8 {
        let (mut moves, mut is_bound) = (0_u8, false);
        self.each_walk(state, |walk| {
            moves = moves.saturating_add(1);
            is_bound |= !walk.reduces(self.course(state.set));
        });
        let may_decline = moves > 0 && (self.moving == Moving::Optional || !is_bound);
        moves.saturating_add(may_decline.into())
    }

    /// The move that an option is, unless it is that of making none.
    pub(super) fn walk_numbered(&self, state: &State, option: u8) -> Option<Walk> {
        let (mut number, mut found) = (0, None);
        self.each_walk(state, |walk| {
            if number == usize::from(option) {
                found = Some(*walk);
            }
            number += 1;
        });
        found
    }

    /// Whether a move would capture anything.
    pub(super) fn captures(&self, state: &State, walk: &Walk) -> bool {
        Survey::new(self, state).captures(walk)
    }
}

impl<'a> Survey<'a> {
    #[inline]
    fn new(race: &'a PieceRace, state: &'a State) -> Self {
        let (course, pieces) = (race.course(state.set), race.pieces_of(state, state.set));
        let mut survey =
            Self { race, state, course, pieces, friends: [0; MOST_PLACES], foes: [0; MOST_PLACES] };
        for set in race.sets() {
            let is_friend = race.side_of(set) == race.side_of(state.set);
            let counts = if is_friend { &mut survey.friends } else { &mut survey.foes };
            for node in race.pieces_of(state, set) {
                if let Some(place) = race.course(set).node(*node).standing() {
                    counts[usize::from(place)] += 1;
                }
            }
        }
        survey
    }

    /// The moves with one throw, of the pieces that wait or else of those that run.
    fn each_walk(&self, throw: u8, waiting: bool, visit: &mut dyn FnMut(&Walk)) {
        let race = self.race;
        for group in self.pieces.chunk_by(u8::eq) {
            let (from, node) = (group[0], self.course.node(group[0]));
            let is_wanted = match node.status {
                Status::Waiting => waiting && self.may_start(from),
                Status::Running | Status::Carrying => !waiting,
                Status::Captive | Status::Done => false,
            };
            if !is_wanted || !node.throws.has(throw) || self.must_wait(node, throw) {
                continue;
            }
            let all = group.len() as u8;
            let (fewest, stride) = match (node.status, race.meeting.stacks) {
                (Status::Carrying, _) => (all, 1),
                (Status::Running, Stacks::Any) => (1, 1),
                (Status::Running, Stacks::Joined) if race.meeting.divide.has(throw) => {
                    (1, all.max(2) - 1)
                }
                (Status::Running, Stacks::Joined) => (all, 1),
                _ => (1, all),
            };
            for pieces in (fewest..=all).step_by(stride.into()) {
                let (stand_in, fork, bounces, steps) = Default::default();
                let path = [0; FURTHEST as usize];
                let walk = Walk { from, pieces, throw, stand_in, fork, bounces, steps, path };
                self.go_on(walk, throw, 0, visit);
                self.each_stand_in(walk, visit);
            }
        }
    }

    #[inline]
    fn each_stand_in(&self, walk: Walk, visit: &mut dyn FnMut(&Walk)) {
        let stand_ins = (0..).zip(&self.race.throwing.stand_ins);
        for (number, given) in stand_ins.filter(|(_, it)| it.value.throw.0 == walk.throw) {
            let walk = Walk { stand_in: Some(number), ..walk };
            self.go_on(walk, given.value.serves_as.0, 0, &mut |walk| {
                let serves = match given.value.to {
                    Purpose::Capture => self.captures(walk),
                    Purpose::Finish => walk.landing() == HOME,
                };
                if serves {
                    visit(walk);
                }
            });
        }
    }

    fn may_start(&self, from: u8) -> bool {
        let is_ahead =
            |node: &u8| *node > from && self.course.node(*node).status == Status::Waiting;
        self.race.entry_order == EntryOrder::Any || !self.pieces.iter().any(is_ahead)
    }

    #[inline]
    fn must_wait(&self, node: &Node, throw: u8) -> bool {
        let Some(wait) = node.wait else { return false };
        let groups = self.pieces.chunk_by(u8::eq);
        let mut there = groups.filter(|group| self.course.node(group[0]).route == Some(wait.route));
        match (there.next(), there.next()) {
            (None, _) => false,
            (Some(stack), None) if wait.unless_joined => {
                stack.len() == 1 || self.race.meeting.divide.has(throw)
            }
            _ => true,
        }
    }

    /// Takes a move on by this many more steps, along every way that is open to it.
    fn go_on(&self, mut walk: Walk, mut left: u8, forks: u8, visit: &mut dyn FnMut(&Walk)) {
        while left > 0 {
            let at = walk.landing();
            if walk.steps > 0 && self.stops_passing(at) {
                return;
            }
            let node = self.course.node(at);
            let ways = if walk.steps == 0 { &node.starting } else { &node.passing };
            match (at, &ways[..]) {
                (HAND, _) if walk.steps > 0 => break,
                (HOME, _) if self.race.finish == Finish::Exact => return,
                (HOME, _) if self.race.finish == Finish::Pass => break,
                (HOME, _) => {
                    let last = walk.path().iter().rev().nth(1).copied().unwrap_or(walk.from);
                    walk.bounces = true;
                    walk.step(last);
                }
                _ if walk.bounces => match node.before {
                    Some(before) => walk.step(before),
                    None => break,
                },
                (_, [way]) if way.fork.is_none() => walk.step(way.to),
                _ => return self.fork(walk, ways, left, forks, visit),
            }
            left -= 1;
        }
        if self.may_land(&walk) {
            visit(&walk);
        }
    }

    fn fork(&self, walk: Walk, ways: &[Way], left: u8, forks: u8, visit: &mut dyn FnMut(&Walk)) {
        let is_open =
            |way: &&Way| way.fork.is_none_or(|it| !it.needs_opponent || self.has_foe(way.to));
        let is_must = |way: &Way| way.fork.is_some_and(|fork| fork.must);
        let is_bound = ways.iter().filter(is_open).any(is_must);
        let open = ways.iter().filter(is_open).filter(|way| !is_bound || is_must(way));
        let forks_then = forks + u8::from(open.clone().count() > 1 && forks < MOST_FORKS);
        for way in open.take(if forks < MOST_FORKS { ways.len() } else { 1 }) {
            let mut onward = Walk { fork: way.fork.map(|_| *way).or(walk.fork), ..walk };
            onward.step(way.to);
            self.go_on(onward, left - 1, forks_then, visit);
        }
    }

    /// Whether an opponent stands anywhere on a node's route.
    fn has_foe(&self, node: u8) -> bool {
        let Self { race, state, course, .. } = *self;
        let Some(route) = course.route_of(node) else { return false };
        race.foes(state.set).any(|set| {
            let nodes = race.pieces_of(state, set).iter();
            let mut places = nodes.filter_map(|node| race.course(set).node(*node).standing());
            places.any(|place| route.has[usize::from(place)])
        })
    }

    #[inline]
    fn stops_passing(&self, node: u8) -> bool {
        self.race.meeting.blocks.is_some_and(|blocks| blocks.stop == Stop::Passing)
            && self.course.node(node).place.is_some_and(|place| self.is_block(place))
    }

    fn is_block(&self, place: u8) -> bool {
        let Self { race, state, .. } = *self;
        let Some(blocks) = race.meeting.blocks else { return false };
        race.foes(state.set).any(|set| {
            let is_there = |node: &&u8| race.course(set).node(**node).standing() == Some(place);
            race.pieces_of(state, set).iter().filter(is_there).count()
                >= usize::from(blocks.of.get())
        })
    }

    #[inline]
    fn may_land(&self, walk: &Walk) -> bool {
        let Some(place) = self.course.node(walk.end(self.course)).place else { return true };
        let meeting = &self.race.meeting;
        let is_own = self.course.node(walk.from).place == Some(place);
        let friends = self.friends[usize::from(place)] - if is_own { walk.pieces } else { 0 };
        if friends > 0 && meeting.stacks == Stacks::Forbidden {
            return false;
        }
        let is_barred = || meeting.is_safe(place) && meeting.on_safe == OnSafe::Barred;
        self.foes[usize::from(place)] == 0 || !(is_barred() || self.is_block(place))
    }

    fn captures(&self, walk: &Walk) -> bool {
        let mut places = self.race.places_struck(self.course, walk);
        places.any(|place| self.foes[usize::from(place)] > 0)
    }
}

impl PieceRace {
    /// The places on which a move captures whatever stands there.
    #[inline]
    pub(super) fn places_struck(&self, course: &Course, walk: &Walk) -> impl Iterator<Item = u8> {
        let (passed, end) = match self.meeting.capture {
            Capture::None => (&[][..], None),
            Capture::Landing => (&[][..], Some(walk.end(course))),
            Capture::Passing => (walk.path(), Some(walk.end(course))),
        };
        let places = passed.iter().copied().chain(end).filter_map(|node| course.node(node).place);
        places.filter(|place| !self.meeting.is_safe(*place))
    }
}

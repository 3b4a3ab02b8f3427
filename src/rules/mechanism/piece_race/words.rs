//! What moves are called, in links and on buttons, and the words for what they do.

use super::course::{HAND, HOME, Status};
use super::moves::Walk;
use super::table::RaceEvent;
use super::{PieceRace, State};
use crate::rules::Event;
use crate::rules::mechanism::Particulars;

impl PieceRace {
    /// As a link writes a node's place.
    pub(super) fn place_name(&self, set: u8, node: u8) -> &str {
        let off_board = if node == HAND { "hand" } else { "home" };
        self.course(set).node(node).place.map_or(off_board, |place| self.diagram.name(place))
    }

    fn in_words(&self, set: u8, node: u8) -> String {
        if node == HAND { "the hand" } else { self.place_name(set, node) }.to_owned()
    }

    /// "one piece", "3 pieces".
    pub(super) fn counted(&self, pieces: usize) -> String {
        if pieces == 1 {
            format!("one {}", self.noun[0])
        } else {
            format!("{pieces} {}", self.noun[1])
        }
    }

    /// The parts of an option's name, and its label. A name has only as much as tells it from the rest.
    pub(super) fn name_and_label(&self, state: &State, option: u8) -> (Vec<String>, String) {
        let (set, mut walks) = (state.set, Vec::new());
        self.each_walk(state, |walk| walks.push(*walk));
        let Some(walk) = walks.get(usize::from(option)) else {
            return (vec!["pass".to_owned()], "make no move".to_owned());
        };
        let ends = |walk: &Walk| [walk.from, walk.landing()].map(|node| self.place_name(set, node));
        let [from, to] = ends(walk);
        let mut name = vec![from.to_owned(), to.to_owned()];
        let mut label = match (walk.from, walk.landing()) {
            (_, HOME) => format!("bring {} home", self.in_words(set, walk.from)),
            (_, HAND) => format!("move {from} off the board"),
            (HAND, _) => format!("enter at {to}"),
            _ => format!("move {from} to {to}"),
        };
        let mut add = |part: Option<String>, words: String| {
            name.extend(part);
            label += &words;
        };
        // A pile has no choice of how many go.
        let together = |walk: &Walk| {
            let is_pile = self.course(set).node(walk.from).status == Status::Carrying;
            if is_pile { 1 } else { walk.pieces }
        };
        if together(walk) > 1 {
            add(Some(format!("x{}", walk.pieces)), format!(", {} together", walk.pieces));
        }
        let is_like =
            |other: &&Walk| ends(other) == [from, to] && together(other) == together(walk);
        let differs = |other: &Walk| other.throw != walk.throw;
        let by = walks.iter().filter(is_like).any(differs).then(|| format!("by{}", walk.throw));
        if state.held.all().iter().any(|throw| *throw != walk.throw) {
            add(by, format!(", with the {}", walk.throw));
        }
        let twins = |walks: &[Walk]| {
            walks.iter().filter(is_like).filter(|it| it.throw == walk.throw).count()
        };
        if twins(&walks) > 1 {
            let number = twins(&walks[..=usize::from(option)]);
            let route = self.course(set).route_of(walk.landing()).map_or("", |route| &route.name);
            add(
                Some(format!("way{number}")),
                format!(", way {number} {route}").trim_end().to_owned(),
            );
        }
        if walk.bounces {
            label += ", turning back";
        }
        if self.captures(state, walk) {
            label += ", capturing";
        }
        if walk.reduces(self.course(set)) {
            label += ", reducing them to one";
        }
        (name, label)
    }

    pub(super) fn particulars_of(
        &self,
        before: &State,
        option: Option<u8>,
        event: &Event<RaceEvent>,
    ) -> Particulars {
        let mut words = vec![("piece", self.counted(event.total.into()))];
        let Some(walk) = option.and_then(|option| self.walk_numbered(before, option)) else {
            words.extend(["from", "to"].map(|name| (name, String::new())));
            return Particulars { rule: None, words };
        };
        let (set, course) = (before.set, self.course(before.set));
        let (landing, end) = (walk.landing(), walk.end(course));
        let place = course.node(end).place.map(usize::from);
        let rule = match event.kind {
            RaceEvent::Moved => course.route_of(landing).and_then(|route| route.rule),
            RaceEvent::Returned => course.route_of(walk.from).and_then(|route| route.rule),
            RaceEvent::Forked => walk.fork.and_then(|way| way.fork?.rule),
            RaceEvent::StoodIn => {
                walk.stand_in.and_then(|it| self.throwing.stand_ins[usize::from(it)].by.rule)
            }
            RaceEvent::Sent => course.node(landing).sends.and_then(|(_, rule)| rule),
            RaceEvent::Sheltered => place.and_then(|place| self.meeting.safe[place]?.rule),
            RaceEvent::LandedAgain => place.and_then(|place| self.meeting.again[place]?.rule),
            _ => None,
        };
        let is_before_sending = matches!(event.kind, RaceEvent::Moved | RaceEvent::Entered);
        let to = if is_before_sending { landing } else { end };
        words.extend([("from", self.in_words(set, walk.from)), ("to", self.in_words(set, to))]);
        Particulars { rule, words }
    }
}

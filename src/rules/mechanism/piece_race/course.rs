//! A side's routes, as a graph.
//!
//! A piece's whole standing is one node: not just its place, but the route that it is on, so that a
//! place which is passed twice is two nodes. Waiting to start and being a captive are nodes too.

use super::throws::Counts;

pub const HAND: u8 = 0;
pub const HOME: u8 = 1;
pub const LOST: u8 = 2;

#[derive(Debug, Clone)]
pub struct Course {
    pub nodes: Vec<Node>,
    pub routes: Vec<Route>,
    /// Where its pieces are when the game begins.
    pub start: Vec<u8>,
    /// One for each place, if captives are carried.
    pub piles: Vec<Pile>,
}

/// The nodes of a piece that carries captives on some place, and of one that is carried there.
#[derive(Debug, Clone, Copy)]
pub struct Pile {
    pub carrying: Option<u8>,
    pub captive: u8,
}

#[derive(Debug, Clone)]
pub struct Route {
    pub name: String,
    pub nodes: std::ops::Range<u8>,
    /// For each place of the board, whether it is on the route.
    pub has: Vec<bool>,
    pub rule: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// In the hand, or on the board and yet to start.
    Waiting,
    Running,
    Carrying,
    Captive,
    /// Home, or out of the game.
    Done,
}

#[derive(Debug, Clone)]
pub struct Node {
    pub status: Status,
    pub place: Option<u8>,
    pub route: Option<u8>,
    /// The ways on for a piece that begins its move here, and for one that is passing.
    pub starting: Vec<Way>,
    pub passing: Vec<Way>,
    /// Where a piece goes that is bouncing back.
    pub before: Option<u8>,
    /// The throws with which a piece may leave.
    pub throws: Counts,
    pub wait: Option<Wait>,
    /// Where a piece that lands here is sent, and by which rule.
    pub sends: Option<(u8, Option<usize>)>,
    /// Whether a stack that reaches or passes it becomes one piece.
    pub reduces: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Way {
    pub to: u8,
    /// None for the route's own way.
    pub fork: Option<Branch>,
}

#[derive(Debug, Clone, Copy)]
pub struct Branch {
    pub must: bool,
    /// Whether it is open only while an opponent stands on the route that it leads to.
    pub needs_opponent: bool,
    pub rule: Option<usize>,
}

/// A piece cannot move while its side has another on this route.
#[derive(Debug, Clone, Copy)]
pub struct Wait {
    pub route: u8,
    /// Unless those are one stack, which the throw cannot divide.
    pub unless_joined: bool,
}

impl Node {
    pub fn new(status: Status, place: Option<u8>, route: Option<u8>) -> Self {
        let (starting, passing, before, wait, sends, reduces) = Default::default();
        let throws = Counts::ANY;
        Self { status, place, route, starting, passing, before, throws, wait, sends, reduces }
    }

    /// Its place, if a piece here is in the way of others.
    #[inline]
    pub fn standing(&self) -> Option<u8> {
        self.place.filter(|_| self.status != Status::Captive)
    }
}

impl Course {
    #[inline]
    pub fn node(&self, node: u8) -> &Node {
        &self.nodes[usize::from(node)]
    }

    pub fn route_of(&self, node: u8) -> Option<&Route> {
        Some(&self.routes[usize::from(self.node(node).route?)])
    }

    /// The place that a piece here would move to first, on its own route.
    pub fn heading(&self, node: u8) -> Option<u8> {
        self.node(self.node(node).starting.first()?.to).place
    }
}

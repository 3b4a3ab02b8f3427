//! Making one side's course from what the rules say.

use super::MOST_SETS;
use super::course::{Branch, Course, HAND, HOME, Node, Pile, Route, Status, Wait, Way};
use super::plan::{Arrival, ForkItem, Item, Plan, RouteItem, StartItem};
use super::table::{CAPTURED, PIECES, ROUTES};
use crate::rules::mechanism::Provisions;
use crate::rules::mechanism::diagram::{Diagram, Seat};
use crate::rules::mechanism::provisions::Given;

/// The name of a route that is given none.
const MAIN: &str = "main";
const MOST_WAYS: usize = 3;

type Made<T = ()> = Result<T, String>;

pub struct Builder<'a> {
    diagram: &'a Diagram,
    set: u8,
    /// How the item in hand is to be read.
    seat: Seat,
    own_seat: Seat,
    course: Course,
}

/// The way in which an item applies to a set of pieces, if it does.
pub fn seat_for(item: &impl Item, set: u8, own: Seat) -> Option<Seat> {
    let Some(sides) = item.sides() else { return Some(own) };
    sides.iter().any(|side| side.get() == set + 1).then_some(Seat::SAME)
}

impl<'a> Builder<'a> {
    pub fn new(diagram: &'a Diagram, set: u8, seat: Seat) -> Self {
        let nodes =
            [Status::Waiting, Status::Done, Status::Done].map(|it| Node::new(it, None, None));
        let (routes, start, piles) = Default::default();
        let course = Course { nodes: nodes.into(), routes, start, piles };
        Self { diagram, set, seat, own_seat: seat, course }
    }

    pub fn build(
        mut self,
        provisions: &mut Provisions<'_>,
        plan: &Plan,
        carry: Option<&str>,
    ) -> Course {
        self.each(provisions, &plan.routes, Self::add_route);
        let Some(first) = self.course.routes.first() else {
            if !provisions.has_faults() {
                provisions.fault(ROUTES, format!("has none for side {}", self.set + 1));
            }
            return self.course;
        };
        self.link(HAND, first.nodes.start);
        self.each(provisions, &plan.routes, |own, route, _| own.end_route(route));
        self.each(provisions, &plan.forks, Self::add_fork);
        self.each(provisions, &plan.sends, |own, send, rule| {
            let to = own.destination(&send.to)?;
            own.change(&send.on, Some(&send.at), |node| node.sends = Some((to, rule)))
        });
        self.each(provisions, &plan.traps, |own, trap, _| {
            own.change(&trap.on, trap.at.as_ref(), |node| node.throws = trap.throws)
        });
        self.each(provisions, &plan.waits, |own, wait, _| {
            let (route, unless_joined) = (own.route(&wait.while_on)?, wait.unless.is_some());
            own.change(&wait.on, wait.at.as_ref(), |node| {
                node.wait = Some(Wait { route, unless_joined })
            })
        });
        self.each(provisions, &plan.reduce, |own, reduce, _| {
            own.change(&reduce.on, Some(&reduce.at), |node| node.reduces = true)
        });
        if let Some(Err(complaint)) = carry.map(|route| self.add_piles(route))
            && !provisions.has_faults()
        {
            provisions.fault(CAPTURED, complaint);
        }
        self.each(provisions, &plan.start, |own, start, _| own.add_start(start));
        let waiting = self.course.nodes.iter_mut().filter(|node| node.status == Status::Waiting);
        waiting.for_each(|node| node.throws = node.throws.and(plan.entry));
        let placed = self.course.start.len();
        let pieces = plan.pieces.map_or(placed, usize::from);
        if pieces < placed && !provisions.has_faults() {
            provisions.fault(PIECES, format!("is {pieces}, but “start” gives a side {placed}"));
        }
        self.course.start.resize(pieces.max(placed), HAND);
        provisions.spare_consequences();
        self.course
    }

    fn each<T: Item>(
        &mut self,
        provisions: &mut Provisions<'_>,
        items: &[Given<T>],
        mut add: impl FnMut(&mut Self, &T, Option<usize>) -> Made,
    ) {
        for Given { value, by } in items {
            if value.sides().into_iter().flatten().any(|side| side.get() > MOST_SETS) {
                provisions
                    .checked(*by, Made::<()>::Err(format!("can have sides 1 to {MOST_SETS}")));
            } else if let Some(seat) = seat_for(value, self.set, self.own_seat) {
                self.seat = seat;
                provisions.checked(*by, add(self, value, by.rule));
            }
        }
    }

    fn node(&mut self, node: u8) -> &mut Node {
        &mut self.course.nodes[usize::from(node)]
    }

    fn push(&mut self, node: Node) -> Made<u8> {
        let number = u8::try_from(self.course.nodes.len()).ok().filter(|it| *it < u8::MAX);
        let number =
            number.ok_or("makes a side's routes longer than the limit of 250 steps in all")?;
        self.course.nodes.push(node);
        Ok(number)
    }

    fn link(&mut self, from: u8, to: u8) {
        let way = Way { to, fork: None };
        (self.node(from).starting, self.node(from).passing) = (vec![way], vec![way]);
        if from != HAND {
            self.node(to).before.get_or_insert(from);
        }
    }

    fn add_route(&mut self, route: &RouteItem, rule: Option<usize>) -> Made {
        let name = route.name.as_deref().unwrap_or(MAIN);
        let is_plain = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        if !is_plain || ["", "hand", "home"].contains(&name) {
            return Err(format!(
                "has “{name}”, but a route's name is a word in lower case, and not hand or home"
            ));
        } else if self.route(name).is_ok() {
            return Err(format!("has the route “{name}” twice for side {}", self.set + 1));
        }
        let (places, number) = (self.places(&route.along)?, self.course.routes.len() as u8);
        let has = (0..self.diagram.len()).map(|place| places.contains(&(place as u8))).collect();
        let node = |place| Node::new(Status::Running, Some(place), Some(number));
        let nodes = places.into_iter().map(|it| self.push(node(it))).collect::<Made<Vec<_>>>()?;
        nodes.windows(2).for_each(|pair| self.link(pair[0], pair[1]));
        let nodes = nodes[0]..nodes[nodes.len() - 1] + 1;
        self.course.routes.push(Route { name: name.to_owned(), nodes, has, rule });
        Ok(())
    }

    fn end_route(&mut self, route: &RouteItem) -> Made {
        // One that could not be added has its fault already.
        let Ok(number) = self.route(route.name.as_deref().unwrap_or(MAIN)) else { return Ok(()) };
        let to = self.destination(route.then.as_deref().unwrap_or("home"))?;
        self.link(self.course.routes[usize::from(number)].nodes.end - 1, to);
        Ok(())
    }

    fn add_fork(&mut self, fork: &ForkItem, rule: Option<usize>) -> Made {
        let (to, needs_opponent) = (self.destination(&fork.to)?, fork.during.is_some());
        let way = Way { to, fork: Some(Branch { must: fork.must, needs_opponent, rule }) };
        for from in self.nodes(&fork.on, Some(&fork.at))? {
            if from != HAND {
                self.node(to).before.get_or_insert(from);
            }
            let Node { starting, passing, .. } = self.node(from);
            for (ways, arrival) in [(starting, Arrival::Starting), (passing, Arrival::Passing)] {
                if fork.when.is_none_or(|when| when == arrival) {
                    ways.push(way);
                    if fork.must && !needs_opponent {
                        ways.retain(|way| way.fork.is_some_and(|fork| fork.must));
                    }
                }
                if ways.len() > MOST_WAYS {
                    return Err(format!("can give a place at most {MOST_WAYS} ways on"));
                }
            }
        }
        Ok(())
    }

    fn add_piles(&mut self, route: &str) -> Made {
        let nodes = self.course.routes[usize::from(self.route(route)?)].nodes.clone();
        nodes.clone().for_each(|node| self.node(node).status = Status::Carrying);
        for place in (0..self.diagram.len()).map(|place| place as u8) {
            let carrying = nodes.clone().find(|node| self.course.node(*node).place == Some(place));
            let captive = self.push(Node::new(Status::Captive, Some(place), None))?;
            self.course.piles.push(Pile { carrying, captive });
        }
        Ok(())
    }

    fn add_start(&mut self, start: &StartItem) -> Made {
        let mut nodes = Vec::new();
        for word in start.at.split_whitespace() {
            if let Some(off_board) = off_board(word) {
                nodes.push(off_board);
                continue;
            }
            for place in self.places(word)? {
                nodes.push(self.nodes_at(&start.on, place)?[0]);
            }
        }
        nodes.sort_unstable();
        let mut last: Option<(u8, u8)> = None;
        for node in nodes {
            let own = match last {
                Some((same, own)) if same == node => own,
                _ if start.started || self.course.node(node).place.is_none() => node,
                _ => {
                    self.push(Node { status: Status::Waiting, ..self.course.node(node).clone() })?
                }
            };
            last = Some((node, own));
            self.course.start.push(own);
        }
        Ok(())
    }

    fn places(&self, list: &str) -> Made<Vec<u8>> {
        let places = self.diagram.list_from(self.seat, list)?;
        if places.is_empty() { Err("has a list with no places".to_owned()) } else { Ok(places) }
    }

    fn route(&self, name: &str) -> Made<u8> {
        let found = self.course.routes.iter().position(|route| route.name == name);
        let missing =
            || format!("names the route “{name}”, which side {} does not have", self.set + 1);
        found.map(|number| number as u8).ok_or_else(missing)
    }

    /// The nodes of one route, or of all.
    fn nodes_on(&self, on: &Option<String>) -> Made<std::ops::Range<u8>> {
        let routes = &self.course.routes;
        match on {
            Some(name) => Ok(routes[usize::from(self.route(name)?)].nodes.clone()),
            None => Ok(routes[0].nodes.start..routes[routes.len() - 1].nodes.end),
        }
    }

    fn nodes_at(&self, on: &Option<String>, place: u8) -> Made<Vec<u8>> {
        let is_there = |node: &u8| self.course.node(*node).place == Some(place);
        let nodes: Vec<_> = self.nodes_on(on)?.filter(is_there).collect();
        if nodes.is_empty() {
            let route =
                on.as_ref().map_or("any route".to_owned(), |it| format!("the route “{it}”"));
            let (place, side) = (self.diagram.name(place), self.set + 1);
            return Err(format!("has “{place}”, which is not on {route} of side {side}"));
        }
        Ok(nodes)
    }

    fn nodes(&self, on: &Option<String>, at: Option<&String>) -> Made<Vec<u8>> {
        let Some(at) = at else { return Ok(self.nodes_on(on)?.collect()) };
        if at == "hand" {
            return Ok(vec![HAND]);
        }
        let each = self.places(at)?.into_iter().map(|place| self.nodes_at(on, place));
        Ok(each.collect::<Made<Vec<_>>>()?.concat())
    }

    fn change(
        &mut self,
        on: &Option<String>,
        at: Option<&String>,
        change: impl Fn(&mut Node),
    ) -> Made {
        self.nodes(on, at)?.into_iter().for_each(|node| change(self.node(node)));
        Ok(())
    }

    /// `home`, `hand`, a route's first place, `ROUTE PLACE`, or a place where the routes first come to it.
    fn destination(&self, text: &str) -> Made<u8> {
        let (route, place) = text.trim().split_once(' ').unzip();
        let on = Some(route.unwrap_or(text.trim()).to_owned());
        match (off_board(text), place) {
            (Some(node), _) => Ok(node),
            (None, Some(place)) => Ok(self.nodes_at(&on, self.places(place)?[0])?[0]),
            (None, None) => match (self.nodes_on(&on), self.places(text)) {
                (Err(_), Ok(places)) => Ok(self.nodes_at(&None, places[0])?[0]),
                (route, _) => Ok(route?.start),
            },
        }
    }
}

fn off_board(word: &str) -> Option<u8> {
    [("hand", HAND), ("home", HOME)]
        .into_iter()
        .find_map(|(name, node)| (name == word).then_some(node))
}

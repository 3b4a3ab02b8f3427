//! The board as the rules see it: whose each hole is, the way round, and the deal.

use serde::Deserialize;

use super::state::{HEAPS, MOST_HOLES, Set, has, members, set_of};
use super::table::{CIRCUIT, HOLES, STONES, STORES};
use crate::rules::mechanism::diagram::{Diagram, PLACES, Seat};
use crate::rules::mechanism::{Provision, Provisions};
use crate::sorting::Arrange;

/// A side's moves, in both directions, fit one `Set`.
const MOST_OWN: usize = 32;

/// A list of places for the first side, which is turned half round for the second; or one for each.
#[derive(Debug, Clone, Deserialize)]
#[serde(untagged, expecting = "expected a list of places in quotes, or two, one for each side")]
pub enum Sided {
    Alike(String),
    Each([String; 2]),
}

impl Sided {
    pub fn lists(&self, diagram: &Diagram) -> Result<[Vec<u8>; 2], String> {
        let lists = match self {
            Self::Alike(text) => [diagram.list(text)?, diagram.list_from(Seat::Turned(180), text)?],
            Self::Each([first, second]) => [diagram.list(first)?, diagram.list(second)?],
        };
        for list in &lists {
            if let Some(at) = (0..list.len()).find(|at| list[..*at].contains(&list[*at])) {
                return Err(format!("has “{}” twice", diagram.name(list[at])));
            }
        }
        Ok(lists)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number from 0 to 255, or a list with one for each hole")]
enum Deal {
    Even(u8),
    Listed(Vec<u8>),
}

/// For each place, the next on the way.
pub type Way = [u8; HEAPS];

#[derive(Debug, Clone)]
pub struct Layout {
    /// Each side's holes, in the order that the ruleset lists them.
    pub holes: [Vec<u8>; 2],
    pub owned: [Set; 2],
    /// Every place that is no store.
    pub board: Set,
    /// Where a ruleset has no stores, these are two heaps after its places.
    pub stores: [u8; 2],
    /// For each side, along its circuit and against it.
    pub ways: [[Way; 2]; 2],
    /// For each hole, the other side's holes in its column, the nearest first.
    pub opposite: Vec<Vec<u8>>,
    pub deal: [u8; HEAPS],
    pub total: u8,
}

type Made = Result<(), (Provision, String)>;

impl Layout {
    pub fn new(provisions: &mut Provisions<'_>, diagram: &Diagram) -> Self {
        [HOLES, CIRCUIT, STONES].into_iter().for_each(|name| provisions.demand(name));
        let [holes, stores, circuit] =
            [HOLES, STORES, CIRCUIT].map(|name| provisions.optional::<Sided>(name));
        let deal = provisions.optional(STONES);
        let mut layout = Self {
            holes: Default::default(),
            owned: [0; 2],
            board: 0,
            stores: [0, 1],
            ways: [[[0; HEAPS]; 2]; 2],
            opposite: Vec::new(),
            deal: [0; HEAPS],
            total: 0,
        };
        if let (Some(holes), Some(circuit), Some(deal), false) =
            (holes, circuit, deal, provisions.has_faults())
        {
            let made = layout
                .add_stores(diagram, stores)
                .and_then(|()| layout.add_holes(diagram, &holes))
                .and_then(|()| layout.add_circuits(diagram, &circuit))
                .and_then(|()| layout.add_deal(deal));
            if let Err((name, complaint)) = made {
                provisions.fault(name, complaint);
            }
        }
        provisions.spare_consequences();
        layout
    }

    fn add_stores(&mut self, diagram: &Diagram, stores: Option<Sided>) -> Made {
        let places = diagram.len();
        if places > if stores.is_some() { HEAPS } else { MOST_HOLES } {
            return Err((PLACES, format!("can have at most {MOST_HOLES} holes, and two stores")));
        }
        let lists = stores.map(|it| it.lists(diagram)).transpose().map_err(|it| (STORES, it))?;
        self.stores = match lists.as_ref().map(|[first, second]| (&first[..], &second[..])) {
            None => [places as u8, places as u8 + 1],
            Some((&[first], &[second])) if first != second => [first, second],
            Some(_) => return Err((STORES, "needs one place for each side".to_owned())),
        };
        self.board = set_of(0..places as u8) & !set_of(self.stores);
        Ok(())
    }

    fn add_holes(&mut self, diagram: &Diagram, holes: &Sided) -> Made {
        self.holes = holes.lists(diagram).map_err(|it| (HOLES, it))?;
        self.owned = self.holes.clone().map(set_of);
        let [first, second] = self.owned;
        if self.holes.iter().any(|own| !(1..=MOST_OWN).contains(&own.len())) {
            return Err((HOLES, format!("must give each side 1 to {MOST_OWN}")));
        } else if let Some(shared) = members(first & second).next() {
            return Err((HOLES, format!("gives “{}” to both sides", diagram.name(shared))));
        } else if let Some(store) = members((first | second) & !self.board).next() {
            return Err((HOLES, format!("has “{}”, which is a store", diagram.name(store))));
        }
        let opposite = |hole: u8| {
            let spot = diagram.spot(hole);
            let apart =
                |other: &u8, axis: usize| (diagram.spot(*other).at[axis] - spot.at[axis]).abs();
            let others = self.owner(hole).map_or(0, |side| self.owned[usize::from(1 - side)]);
            let mut column: Vec<_> =
                members(others).filter(|it| apart(it, 0) < spot.radius).collect();
            column.arrange_by(|a, b| apart(a, 1).total_cmp(&apart(b, 1)));
            column
        };
        self.opposite = (0..diagram.len() as u8).map(opposite).collect();
        Ok(())
    }

    fn add_circuits(&mut self, diagram: &Diagram, circuit: &Sided) -> Made {
        let circuits = circuit.lists(diagram).map_err(|it| (CIRCUIT, it))?;
        for (side, circuit) in circuits.iter().enumerate() {
            let passed = set_of(circuit.iter().copied());
            if let Some(hole) = members(self.owned[side] & !passed).next() {
                let (name, side) = (diagram.name(hole), side + 1);
                return Err((CIRCUIT, format!("leaves out “{name}”, a hole of side {side}")));
            } else if (passed & self.board).count_ones() < 3 {
                return Err((CIRCUIT, "needs at least three holes".to_owned()));
            }
            for (from, to) in circuit.iter().zip(circuit.iter().cycle().skip(1)) {
                self.ways[side][0][usize::from(*from)] = *to;
                self.ways[side][1][usize::from(*to)] = *from;
            }
        }
        Ok(())
    }

    fn add_deal(&mut self, deal: Deal) -> Made {
        let holes = self.holes.concat();
        let counts = match deal {
            Deal::Even(each) => vec![each; holes.len()],
            Deal::Listed(all) if all.len() == holes.len() => all,
            Deal::Listed(half) if self.holes.iter().all(|own| own.len() == half.len()) => {
                half.repeat(2)
            }
            Deal::Listed(other) => {
                let (given, own, all) = (other.len(), self.holes[0].len(), holes.len());
                let complaint =
                    format!("has {given} numbers, for a side's {own} holes or the board's {all}");
                return Err((STONES, complaint));
            }
        };
        let total: usize = counts.iter().copied().map(usize::from).sum();
        let fitting = u8::try_from(total).ok().filter(|total| *total > 0);
        self.total =
            fitting.ok_or((STONES, format!("comes to {total}, but must be 1 to 255 in all")))?;
        for (hole, stones) in holes.into_iter().zip(counts) {
            self.deal[usize::from(hole)] = stones;
        }
        Ok(())
    }

    pub fn owner(&self, hole: u8) -> Option<u8> {
        (0..2).find(|side| has(self.of(*side), hole))
    }

    pub fn of(&self, side: u8) -> Set {
        self.owned[usize::from(side)]
    }

    pub fn store(&self, side: u8) -> u8 {
        self.stores[usize::from(side)]
    }

    pub fn way(&self, side: u8, is_back: bool) -> &Way {
        &self.ways[usize::from(side)][usize::from(is_back)]
    }

    /// The next place on a way that is no store.
    pub fn next_hole(&self, way: &Way, from: u8) -> u8 {
        let mut place = way[usize::from(from)];
        while !has(self.board, place) {
            place = way[usize::from(place)];
        }
        place
    }
}

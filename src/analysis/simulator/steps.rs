//! The two ways to step a game. From the same random numbers they play the same game.

use crate::analysis::Solution;
use crate::analysis::graph::{Graph, Node};
use crate::rules::Observer;
use crate::rules::chance::Chance;
use crate::rules::mechanism::StateMachine;

/// `O` observes the events.
pub trait Steps<O>: Sync {
    type State;

    fn start(&self) -> Self::State;
    fn node(&self, state: &Self::State) -> Node;
    /// Applies a table's count, by its number.
    fn throw(&self, state: &mut Self::State, table: u8, count: usize, observer: &mut O);
    /// The option of best play, if that is the policy.
    fn best(&self, state: &Self::State) -> Option<u8>;
    fn choose(&self, state: &mut Self::State, option: u8, observer: &mut O);
}

/// Running the rules at each step.
pub struct ByRules<'a, M> {
    pub mechanism: &'a M,
    pub chance: &'a Chance,
    pub solution: Option<&'a Solution>,
}

impl<M: StateMachine, O: Observer<M::Event>> Steps<O> for ByRules<'_, M> {
    type State = M::State;

    fn start(&self) -> M::State {
        self.mechanism.start()
    }

    #[inline(always)]
    fn node(&self, state: &M::State) -> Node {
        Node::of(self.mechanism.next(state), self.chance)
    }

    #[inline(always)]
    fn throw(&self, state: &mut M::State, table: u8, count: usize, observer: &mut O) {
        let table = &self.chance.tables()[usize::from(table)];
        self.mechanism.throw(state, table.counts[count].0, observer);
    }

    fn best(&self, state: &M::State) -> Option<u8> {
        self.solution?.find(state)?.choice()
    }

    fn choose(&self, state: &mut M::State, option: u8, observer: &mut O) {
        self.mechanism.choose(state, option, observer);
    }
}

/// Looking up what the rules did when the game's positions were listed. It reports no events.
pub struct ByLookup<'a> {
    nodes: Vec<Node>,
    /// The position that each count or option leads to from each position, in columns. A throw
    /// then waits on one small read, and on no arithmetic.
    columns: Vec<Vec<u16>>,
    choices: Option<&'a [u8]>,
}

impl<'a> ByLookup<'a> {
    /// Past these sizes it would not stay in a processor's cache, and the rules are quicker.
    pub const MOST_POSITIONS: usize = 1 << u16::BITS;
    const MOST_CELLS: usize = 1 << 20;

    pub fn new(graph: &Graph, choices: Option<&'a [u8]>) -> Option<Self> {
        let nodes = 0..graph.len();
        let width = nodes.clone().map(|node| graph.successors(node).len()).max()?;
        let column = |number: usize| {
            let after = |node| graph.successors(node).get(number).map_or(0, |it| *it as u16);
            nodes.clone().map(after).collect()
        };
        let fits = nodes.len() <= Self::MOST_POSITIONS && nodes.len() * width <= Self::MOST_CELLS;
        let columns = fits.then(|| (0..width).map(column).collect())?;
        Some(Self { nodes: nodes.map(|node| graph.node(node)).collect(), columns, choices })
    }
}

impl Steps<()> for ByLookup<'_> {
    type State = usize;

    fn start(&self) -> usize {
        0
    }

    #[inline(always)]
    fn node(&self, at: &usize) -> Node {
        self.nodes[*at]
    }

    #[inline(always)]
    fn throw(&self, at: &mut usize, _: u8, count: usize, (): &mut ()) {
        *at = self.columns[count][*at].into();
    }

    fn best(&self, at: &usize) -> Option<u8> {
        Some(self.choices?[*at])
    }

    fn choose(&self, at: &mut usize, option: u8, (): &mut ()) {
        *at = self.columns[usize::from(option)][*at].into();
    }
}

//! The two ways to step a game. From the same random numbers they play the same game.

use rand::Rng;

use crate::analysis::computer::Computer;
use crate::analysis::graph::{Graph, Node};
use crate::analysis::self_play::VARIED_CHOICES;
use crate::analysis::turns::{TurnEnds, TurnWatcher};
use crate::analysis::{Level, Solution};
use crate::rules::chance::{Chance, Streams};
use crate::rules::mechanism::{Next, StateMachine};
use crate::rules::{Game, Observer};

/// `O` observes the events.
pub trait Steps<O>: Sync {
    type State;

    fn start(&self) -> Self::State;
    fn node(&self, state: &Self::State) -> Node;
    /// Applies a table's count, by its number.
    fn throw(&self, state: &mut Self::State, table: u8, count: usize, observer: &mut O);
    /// The option that a side takes.
    fn pick(&self, state: &mut Self::State, side: u8, options: u8, random: &mut impl Rng) -> u8;
    fn choose(&self, state: &mut Self::State, option: u8, observer: &mut O);

    /// What the game has come to so far, where that is counted.
    fn effort(&self, _: &Self::State) -> Effort {
        Effort::default()
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Effort {
    /// Whole turns, among them the one that ends the game.
    pub turns: u64,
    /// Steps made or searched, as the computer counts them.
    pub nodes: u64,
}

/// Running the rules at each step.
pub struct ByRules<'a, M> {
    mechanism: &'a M,
    chance: &'a Chance,
    solution: Option<&'a Solution>,
    /// With no levels, choices are the solution's, or without one are random.
    levels: &'a [Level],
    computer: Computer<'a, M>,
    turn_ends: TurnEnds,
}

impl<'a, M: StateMachine> ByRules<'a, M> {
    pub fn new(
        game: &'a Game,
        mechanism: &'a M,
        solution: Option<&'a Solution>,
        levels: &'a [Level],
    ) -> Self {
        let turn_ends = TurnEnds::of(game);
        let computer = Computer::new(game, mechanism, solution);
        Self { mechanism, chance: game.chance(), solution, levels, computer, turn_ends }
    }

    /// A step ends one turn at most, though it may also pass over sides that are out of the game.
    #[inline(always)]
    fn step<O>(
        &self,
        (state, effort): &mut (M::State, Effort),
        observer: &mut O,
        make: impl FnOnce(&mut M::State, &mut TurnWatcher<'_, O>),
    ) {
        let mut watcher = self.turn_ends.watching(observer);
        make(state, &mut watcher);
        let is_over = matches!(self.mechanism.next(state), Next::Over(_));
        effort.turns += u64::from(watcher.has_ended || is_over);
        effort.nodes += 1;
    }
}

impl<M: StateMachine, O: Observer<M::Event>> Steps<O> for ByRules<'_, M> {
    type State = (M::State, Effort);

    fn start(&self) -> Self::State {
        (self.mechanism.start(), Effort::default())
    }

    #[inline(always)]
    fn node(&self, (state, _): &Self::State) -> Node {
        Node::of(self.mechanism, state, self.chance)
    }

    #[inline(always)]
    fn throw(&self, state: &mut Self::State, table: u8, count: usize, observer: &mut O) {
        let count = self.chance.tables()[usize::from(table)].counts[count].0;
        self.step(state, observer, |state, watcher| self.mechanism.throw(state, count, watcher));
    }

    #[inline]
    fn pick(&self, state: &mut Self::State, side: u8, options: u8, random: &mut impl Rng) -> u8 {
        let (state, effort) = state;
        effort.nodes += u64::from(options / 2);
        let chosen = match self.levels.get(usize::from(side)) {
            Some(level) => {
                // Otherwise games without chance would be nearly all the same.
                let is_varied = effort.turns < VARIED_CHOICES as u64;
                self.computer.option(state, *level, is_varied, random, &mut effort.nodes)
            }
            None if self.computer.must_mix => {
                self.computer.option(state, Level::Perfect, false, random, &mut effort.nodes)
            }
            // A solution has a forced move only as the position that it leads to.
            None if options == 1 => self.solution.map(|_| 0),
            None => self.solution.and_then(|solution| {
                let proved = || solution.guidance(state)?.options.first().copied();
                solution.find(state).map_or_else(proved, |found| found.choice())
            }),
        };
        chosen.unwrap_or_else(|| any(options, random))
    }

    #[inline]
    fn choose(&self, state: &mut Self::State, option: u8, observer: &mut O) {
        self.step(state, observer, |state, watcher| self.mechanism.choose(state, option, watcher));
    }

    #[inline(always)]
    fn effort(&self, (_, effort): &Self::State) -> Effort {
        *effort
    }
}

fn any(options: u8, random: &mut impl Rng) -> u8 {
    Streams::below(random, options.into()) as u8
}

/// The observer of a [`ByLookup`], which has no events to report.
pub trait StepCounter {
    fn count(&mut self, cell: usize);
}

impl StepCounter for () {
    #[inline(always)]
    fn count(&mut self, _: usize) {}
}

/// Looking up what the rules did when the game's positions were listed.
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

    /// A number for each count or option of each position.
    #[inline(always)]
    pub fn cell(&self, node: usize, step: usize) -> usize {
        node * self.columns.len() + step
    }
}

impl<O: StepCounter> Steps<O> for ByLookup<'_> {
    type State = usize;

    fn start(&self) -> usize {
        0
    }

    #[inline(always)]
    fn node(&self, at: &usize) -> Node {
        self.nodes[*at]
    }

    #[inline(always)]
    fn throw(&self, at: &mut usize, _: u8, count: usize, counter: &mut O) {
        counter.count(self.cell(*at, count));
        *at = self.columns[count][*at].into();
    }

    fn pick(&self, at: &mut usize, _: u8, options: u8, random: &mut impl Rng) -> u8 {
        self.choices.map_or_else(|| any(options, random), |choices| choices[*at])
    }

    fn choose(&self, at: &mut usize, option: u8, counter: &mut O) {
        self.throw(at, 0, option.into(), counter);
    }
}

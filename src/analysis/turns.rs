//! Whole turns, in which a game without chance is searched and measured.

use crate::rules::mechanism::{Next, Role, StateMachine};
use crate::rules::{Event, Game, Observer};

/// Whether a game has lots or outcomes, or secrets, which its sides do best to choose by lot. Only
/// a game with none of these may be searched as if all of it could be seen.
pub fn has_chance(game: &Game) -> bool {
    !game.ruleset().definition().lacks_chance()
}

/// What the lengths of a game with no throws count: whole turns, which with secrets are rounds.
pub fn unit_without_throws(game: &Game) -> Option<&'static str> {
    let unit = if game.has_secrets() { "rounds" } else { "turns" };
    (!game.ruleset().definition().throws).then_some(unit)
}

/// What a game's lengths count, in the plural: its throws, if it has any.
pub fn length_unit(game: &Game) -> &str {
    unit_without_throws(game).unwrap_or(&game.ruleset().terms.throw[1])
}

/// Which kinds of event end a turn, by their numbers.
#[derive(Debug, Clone)]
pub struct TurnEnds([bool; 256]);

impl TurnEnds {
    pub fn of(game: &Game) -> Self {
        let mut ends = [false; 256];
        for row in game.ruleset().definition().events {
            ends[usize::from(row.number)] = row.role == Role::EndsTurn;
        }
        Self(ends)
    }

    #[inline(always)]
    pub fn watching<'a, O>(&'a self, observer: &'a mut O) -> TurnWatcher<'a, O> {
        TurnWatcher { observer, ends: self, has_ended: false }
    }
}

/// Passes events on, and notes whether any ended a turn.
pub struct TurnWatcher<'a, O> {
    observer: &'a mut O,
    ends: &'a TurnEnds,
    pub has_ended: bool,
}

impl<K: Copy + Into<u8>, O: Observer<K>> Observer<K> for TurnWatcher<'_, O> {
    #[inline(always)]
    fn see(&mut self, event: Event<K>) {
        self.has_ended |= self.ends.0[usize::from(event.kind.into())];
        self.observer.see(event);
    }
}

/// A side's choice in some state.
#[derive(Debug)]
pub struct Choice<'a, S> {
    pub state: &'a S,
    pub side: u8,
    pub options: u8,
}

impl<S> Clone for Choice<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Choice<'_, S> {}

impl<'a, S> Choice<'a, S> {
    pub fn at<M: StateMachine<State = S>>(mechanism: &M, state: &'a S) -> Option<Self> {
        let Next::Choose { side, options } = mechanism.next(state) else { return None };
        Some(Self { state, side, options })
    }

    /// What taking an option counts against a budget. A mechanism finds an option by listing them,
    /// so one of many counts as several nodes, and a budget takes much the same time in any game.
    #[inline]
    pub fn nodes(self) -> u64 {
        1 + u64::from(self.options / 2)
    }
}

/// Takes options in a game without chance, and counts the nodes that they cost.
#[derive(Debug)]
pub struct Stepper<'a, M> {
    pub mechanism: &'a M,
    ends: TurnEnds,
    pub nodes: u64,
}

impl<'a, M: StateMachine> Stepper<'a, M> {
    pub fn new(mechanism: &'a M, ends: TurnEnds) -> Self {
        Self { mechanism, ends, nodes: 0 }
    }

    /// The state after an option, and whether that ended a turn.
    #[inline]
    pub fn take(&mut self, choice: Choice<'_, M::State>, option: u8) -> (M::State, bool) {
        let (mut after, nobody) = (*choice.state, &mut ());
        let mut watcher = self.ends.watching(nobody);
        self.mechanism.choose(&mut after, option, &mut watcher);
        self.nodes += choice.nodes();
        let has_ended = watcher.has_ended || matches!(self.mechanism.next(&after), Next::Over(_));
        (after, has_ended)
    }

    /// The same without any limit on quiet turns.
    #[inline]
    pub fn take_canonical(&mut self, choice: Choice<'_, M::State>, option: u8) -> (M::State, bool) {
        let (after, has_ended) = self.take(choice, option);
        (self.mechanism.canonical(&after), has_ended)
    }
}

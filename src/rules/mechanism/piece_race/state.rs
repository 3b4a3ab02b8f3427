//! Where every piece is, and how far the turn has got.

use super::PieceRace;
use super::course::LOST;
use crate::rules::mechanism::Ending;

/// Of all sides together.
pub const MOST_PIECES: usize = 32;
const MOST_HELD: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    /// The node of each piece: each set's together, and in order, since they are all alike.
    pub(super) pieces: [u8; MOST_PIECES],
    pub(super) held: Held,
    /// The turn's last two counts, while they may be the start of a run of three.
    pub(super) run: [u8; 2],
    /// The set whose turn it is.
    pub(super) set: u8,
    /// How many throws the turn still has, and whether one more has been earned since the last.
    pub(super) throws: u8,
    pub(super) earned: bool,
    /// How many options are open. With none, a throw is due.
    pub(super) options: u8,
    pub(super) ending: Option<Ending>,
}

/// The throws that are yet to be moved, the highest first and with zeros after them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Held([u8; MOST_HELD]);

impl Held {
    #[inline]
    pub fn all(&self) -> &[u8] {
        &self.0[..self.0.iter().position(|points| *points == 0).unwrap_or(MOST_HELD)]
    }

    /// Whether there is room for another throw and its bonus.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.0[MOST_HELD - 2] == 0
    }

    #[inline]
    pub fn add(&mut self, mut points: u8) {
        for slot in &mut self.0 {
            if points == 0 {
                break;
            } else if *slot < points {
                std::mem::swap(slot, &mut points);
            }
        }
    }

    #[inline]
    pub fn remove(&mut self, points: u8) {
        if let Some(at) = self.0.iter().position(|held| *held == points) {
            self.0.copy_within(at + 1.., at);
            self.0[MOST_HELD - 1] = 0;
        }
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

impl State {
    pub(super) fn opening(race: &PieceRace) -> Self {
        let (held, run, set, earned, options, ending) = Default::default();
        let (pieces, throws) = ([LOST; MOST_PIECES], race.throwing.in_a_turn);
        let mut state = Self { pieces, held, run, set, throws, earned, options, ending };
        for set in race.sets() {
            let (own, start) = (race.pieces_mut(&mut state, set), &race.course(set).start);
            own[..start.len()].copy_from_slice(start);
            own.sort_unstable();
        }
        state
    }
}

impl PieceRace {
    #[inline]
    pub(super) fn pieces_of<'s>(&self, state: &'s State, set: u8) -> &'s [u8] {
        &state.pieces[usize::from(set) * self.pieces..][..self.pieces]
    }

    #[inline]
    pub(super) fn pieces_mut<'s>(&self, state: &'s mut State, set: u8) -> &'s mut [u8] {
        &mut state.pieces[usize::from(set) * self.pieces..][..self.pieces]
    }

    /// Puts up to `most` of a set's pieces on a node, of those that `picks`. It gives how many.
    #[inline]
    pub(super) fn shift(
        &self,
        state: &mut State,
        set: u8,
        (most, picks): (u8, impl Fn(u8) -> bool),
        to: u8,
    ) -> u8 {
        let (pieces, mut count) = (self.pieces_mut(state, set), 0);
        for piece in pieces.iter_mut() {
            if count < most && picks(*piece) {
                (*piece, count) = (to, count + 1);
            }
        }
        if count > 0 {
            pieces.sort_unstable();
        }
        count
    }
}

//! What a large solve will take, known before it begins.

use super::job::OFFSET;
use super::rank::{Layer, Rank};
use crate::rules::chance::Count;
use crate::rules::mechanism::Duel;

#[derive(Debug, thiserror::Error)]
pub enum LargeError {
    #[error("The solver for large races cannot take this game: {0}.")]
    Unfit(&'static str),
    #[error(
        "This game has too many positions for the solver for large races to number. Choose fewer pieces."
    )]
    TooLarge,
    #[error("The system has no more memory to give.")]
    NoMemory,
}

/// A duel with its positions numbered.
pub struct Solver<'a> {
    pub(super) duel: &'a dyn Duel,
    pub(super) rank: Rank,
    /// What each side can throw, and how often.
    pub(super) counts: [Vec<Count>; 2],
    pub(super) chances: [Vec<f64>; 2],
}

/// Fitted to solves of the built-in race on the machine that `docs/performance.md` describes.
const SECONDS_FOR_LINE: f64 = 1.6e-5;
const SECONDS_FOR_CELL: f64 = 2.4e-6;
/// About how many moves a count leaves open.
const MOVES_FOR_COUNT: u64 = 3;

impl<'a> Solver<'a> {
    pub(super) fn of(
        duel: &'a dyn Duel,
        throws: [Vec<(Count, f64)>; 2],
    ) -> Result<Self, LargeError> {
        let outline = duel.outline();
        let rank = Rank::new(&outline, outline.is_symmetric && throws[0] == throws[1]);
        let [own, its] = throws.map(|throws| throws.into_iter().unzip());
        let (counts, chances) = ([own.0, its.0], [own.1, its.1]);
        let solver = Self { duel, rank: rank.ok_or(LargeError::TooLarge)?, counts, chances };
        let fits = |layer: &Layer| 4 * solver.size(*layer).0 <= OFFSET.into();
        if solver.rank.layers.iter().all(fits) { Ok(solver) } else { Err(LargeError::TooLarge) }
    }

    /// A layer's cells, and its lines: the rows of both sides in every unit.
    pub(super) fn size(&self, layer: Layer) -> (u64, u64) {
        self.rank.shapes(layer).fold((0, 0), |(cells, lines), [height, width]| {
            (cells + (height * width) as u64, lines + (height + width) as u64)
        })
    }

    /// Those in which a throw is due, whether or not play can reach them.
    pub fn positions(&self) -> u64 {
        self.rank.layers.iter().map(|layer| self.rank.positions(*layer)).sum()
    }

    /// About the most bytes that the solve holds at once.
    pub fn memory(&self) -> u64 {
        const OWN: u64 = 50_000_000;
        let (layers, blocks) = (&self.rank.layers, self.rank.blocks.len() as u64);
        let sizes: Vec<_> = layers.iter().map(|layer| self.size(*layer)).collect();
        let values = |at: usize| 32 * sizes[at].0 + 4 * blocks;
        let during = |at: usize| {
            let lower = (0..at).filter(|lower| self.is_needed(layers[*lower], at));
            let moves = 4 * MOVES_FOR_COUNT * self.counts[0].len() as u64 * sizes[at].1;
            values(at) + lower.map(values).sum::<u64>() + moves + 24 * blocks
        };
        OWN + 64 * blocks + (0..layers.len()).map(during).max().unwrap_or(0)
    }

    /// Very roughly, how long the solve takes.
    pub fn seconds(&self, threads: usize) -> f64 {
        self.rank.layers.iter().map(|layer| self.seconds_for(*layer)).sum::<f64>() / threads as f64
    }

    pub(super) fn seconds_for(&self, layer: Layer) -> f64 {
        let (cells, lines) = self.size(layer);
        cells as f64 * SECONDS_FOR_CELL + lines as f64 * SECONDS_FOR_LINE
    }
}

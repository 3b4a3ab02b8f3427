//! Numbering a duel's positions densely, with no list of them.
//!
//! | Word | Is |
//! |---|---|
//! | Layer | How many pieces each side has left. Play never returns to one |
//! | Block | Which stations each side holds on the places that both use |
//! | Row | Which of its other stations a side holds. The fewer pieces the earlier, so those that a layer allows come first |
//!
//! A block of a layer is a *unit*: a table of one side's rows by the other's. Where the sides are
//! alike, a unit also stands for the one in which they have changed places.

use rustc_hash::FxHashMap;

use crate::rules::mechanism::{Outline, Standing, Station};
use crate::sorting::Arrange;

pub type Layer = [u8; 2];
pub type Block = [u64; 2];

/// Past these, no machine could hold the game's positions.
const MOST_BLOCKS: usize = 5_000_000;
const MOST_ROWS: usize = 1 << 16;

#[derive(Debug)]
pub struct Rank {
    /// In the order in which they are solved.
    pub layers: Vec<Layer>,
    /// The furthest advanced first.
    pub blocks: Vec<Block>,
    numbers: FxHashMap<Block, u32>,
    pub sides: [Rows; 2],
    is_symmetric: bool,
}

#[derive(Debug)]
pub struct Rows {
    shared: u64,
    pub masks: Vec<u64>,
    numbers: FxHashMap<u64, u32>,
    /// How many have no more than 0, 1, 2… pieces.
    up_to: Vec<usize>,
}

/// Where a position is kept.
#[derive(Debug, Clone, Copy)]
pub struct Address {
    pub layer: Layer,
    pub block: usize,
    pub rows: [usize; 2],
    /// 1 if the sides have changed places there, and else 0.
    pub flip: usize,
}

impl Rank {
    /// None if the game is far too large.
    pub fn new(outline: &Outline, is_symmetric: bool) -> Option<Self> {
        let Outline { stations, left, .. } = outline;
        let most = [*left[0].end(), *left[1].end()];
        let is_shared =
            |side: usize, it: &Station| stations[1 - side].iter().any(|to| to.place == it.place);
        let picked = |side: usize, shared: bool| {
            let all = (0..).zip(&stations[side]).filter(move |it| is_shared(side, it.1) == shared);
            all.map(move |(bit, station)| (side, bit, *station))
        };
        let rows = |side: usize| {
            let filled = fillings(picked(side, false).collect(), most, MOST_ROWS)?;
            let mut masks = Vec::from_iter(filled.iter().map(|block| block[side]));
            masks.arrange_by_key(|mask| (mask.count_ones(), *mask));
            let up_to = |pieces| masks.partition_point(|mask| mask.count_ones() <= pieces);
            Some(Rows {
                shared: picked(side, true).fold(0, |all, (_, bit, _)| all | 1 << bit),
                numbers: masks.iter().copied().zip(0..).collect(),
                up_to: (0..=most[side].into()).map(up_to).collect(),
                masks,
            })
        };
        let shared = picked(0, true).chain(picked(1, true)).collect();
        let mut blocks = fillings(shared, most, MOST_BLOCKS)?;
        blocks.arrange_by_key(|block| std::cmp::Reverse((advance(*block), *block)));
        let layers = left[0].clone().flat_map(|own| left[1].clone().map(move |its| [own, its]));
        Some(Self {
            layers: layers.filter(|[own, its]| !is_symmetric || own >= its).collect(),
            numbers: blocks.iter().copied().zip(0..).collect(),
            blocks,
            sides: [rows(0)?, rows(1)?],
            is_symmetric,
        })
    }

    /// Whether a unit is kept as the one in which the sides have changed places.
    fn is_flipped(&self, layer: Layer, block: Block) -> bool {
        self.is_symmetric && (layer[0], block[0]) < (layer[1], block[1])
    }

    /// The layer that is kept for this one.
    pub fn kept(&self, layer: Layer) -> Layer {
        if self.is_flipped(layer, [0; 2]) { [layer[1], layer[0]] } else { layer }
    }

    /// Each side's rows in a unit. One that is not kept, or cannot be, has none.
    #[inline]
    pub fn shape(&self, layer: Layer, block: Block) -> [usize; 2] {
        let rows = |side: usize| {
            let spare = u32::from(layer[side]).checked_sub(block[side].count_ones())?;
            Some(self.sides[side].up_to[spare as usize])
        };
        match (rows(0), rows(1)) {
            (Some(own), Some(its)) if !self.is_flipped(layer, block) => [own, its],
            _ => [0; 2],
        }
    }

    /// The shape of each of a layer's units, in order, with those that have no rows.
    pub fn shapes(&self, layer: Layer) -> impl Iterator<Item = [usize; 2]> {
        self.blocks.iter().map(move |block| self.shape(layer, *block))
    }

    /// How many cells of a layer come before each block, and then how many it has in all.
    pub fn starts(&self, layer: Layer) -> Vec<u32> {
        let ends = self.shapes(layer).scan(0, |end, [height, width]| {
            *end += (height * width) as u32;
            Some(*end)
        });
        [0].into_iter().chain(ends).collect()
    }

    /// How many different positions a layer has. A cell is one for each side that can be to throw.
    pub fn positions(&self, layer: Layer) -> u64 {
        let each = self.blocks.iter().zip(self.shapes(layer)).map(|(block, [height, width])| {
            let is_own_mirror = self.is_symmetric && (layer[0], block[0]) == (layer[1], block[1]);
            (height * width) as u64 * if is_own_mirror { 1 } else { 2 }
        });
        each.sum()
    }

    pub fn address(&self, mut standings: [Standing; 2]) -> Option<Address> {
        let block = |it: [Standing; 2]| [0, 1].map(|side| it[side].on & self.sides[side].shared);
        let is_flipped = self.is_flipped(standings.map(|it| it.left), block(standings));
        if is_flipped {
            standings.reverse();
        }
        let row = |side: usize| {
            let rows = &self.sides[side];
            Some(*rows.numbers.get(&(standings[side].on & !rows.shared))? as usize)
        };
        Some(Address {
            layer: standings.map(|it| it.left),
            block: *self.numbers.get(&block(standings))? as usize,
            rows: [row(0)?, row(1)?],
            flip: is_flipped.into(),
        })
    }
}

/// The sum of the stations that a block's pieces are on, counted from 1.
pub fn advance(block: Block) -> u32 {
    let on = |mask: u64| (0..64 - mask.leading_zeros()).filter(move |bit| mask >> bit & 1 == 1);
    block.into_iter().flat_map(on).map(|bit| bit + 1).sum()
}

/// Every way to put each side's pieces, up to `most`, on some stations, each with its side and bit.
fn fillings(
    stations: Vec<(usize, u8, Station)>,
    most: [u8; 2],
    limit: usize,
) -> Option<Vec<Block>> {
    let mut all = vec![[0_u64; 2]];
    for &(side, bit, station) in &stations {
        let mut rivals = [0_u64; 2];
        for (other, its_bit, its) in &stations {
            let is_rival = its.place == station.place && (*other == side || !station.holds_both);
            rivals[*other] |= u64::from(is_rival) << its_bit;
        }
        for at in 0..all.len() {
            let mut block = all[at];
            let is_free = block[0] & rivals[0] == 0 && block[1] & rivals[1] == 0;
            if is_free && block[side].count_ones() < most[side].into() {
                block[side] |= 1 << bit;
                all.push(block);
            }
        }
        if all.len() > limit {
            return None;
        }
    }
    Some(all)
}

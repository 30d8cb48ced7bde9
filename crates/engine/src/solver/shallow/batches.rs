//! A node's moves, made and ordered four at a time.
//!
//! Stable discs are counted here for every child at once, and not by each child for itself. So any
//! move that gives a stability cut-off is found, as an enhanced transposition cut-off finds a move
//! in the table, and the moves that come near one go first.

use std::hint::select_unpredictable;

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::children::Children;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::frame::Frame;
use outflank_kernel::mobility::MobilityWeights;

/// Above the most empty squares that a node here can have.
const LEVELS: usize = 16;
const MAX_BATCHES: usize = 3;

/// Stable discs are counted if the mover's discs, were they final, would beat the window by more than this.
const HOPEFUL_LEAD: i32 = 6;

/// A key is a child's cost above its place among its siblings, so the least key goes next. The cost
/// is its weighted mobility, plus one for each square that is not a stable disc of the mover's.
const PLACE_BITS: u32 = 4;
/// What a move adds to that unless it is in a corner.
const NO_CORNER: u32 = 3;
/// The places in a batch, by how many moves it has. A missing move never comes first.
const PLACES: [[u32; 4]; 5] =
    [[NEVER; 4], [0, NEVER, NEVER, NEVER], [0, 1, NEVER, NEVER], [0, 1, 2, NEVER], [0, 1, 2, 3]];
const NEVER: u32 = 1 << 30;

pub struct Batches {
    weights: MobilityWeights,
    /// These go by the parent's empty squares. On the stack they would be cleared or copied at every node.
    children: [[Children; MAX_BATCHES]; LEVELS],
    keys: [[[u32; 4]; MAX_BATCHES]; LEVELS],
}

pub enum Made<const BATCHES: usize> {
    /// A bound above the window, which some move's stable discs prove.
    Cutoff(i32),
    Order(Order<BATCHES>),
}

/// The children of a node that are still to be searched.
pub struct Order<const BATCHES: usize> {
    left: i32,
    level: usize,
}

impl Batches {
    pub fn new(side: usize) -> Self {
        Self {
            weights: MobilityWeights::new(side),
            children: Default::default(),
            keys: Default::default(),
        }
    }

    /// Takes up to four times `BATCHES` of `moves`, the likeliest first, and makes them.
    #[inline(always)]
    pub fn make<const BATCHES: usize, C: Cpu>(
        &mut self,
        geometry: &Geometry<1, C>,
        board: Board<1>,
        moves: &mut Bits<1>,
        gamma: i32,
        nodes: &mut u64,
    ) -> Made<BATCHES> {
        let (cpu, empties) = (geometry.cpu(), geometry.empties(board));
        let (frontier, likely) = (geometry.surroundings(empties), likely(geometry, empties));
        let is_hopeful = 2 * board.own.len() - geometry.area > gamma + HOPEFUL_LEAD;
        let (left, level) = (moves.len().min(4 * BATCHES as i32), empties.len() as usize % LEVELS);
        let keys = &mut self.keys[level][..BATCHES];
        keys[1..].fill([u32::MAX; 4]);
        for (number, (slot, keys)) in self.children[level].iter_mut().zip(keys).enumerate() {
            let count = moves.len().min(4) as usize;
            *nodes += count as u64;
            let mut batch = cpu.children(board, take_four(moves, likely), geometry.squares);
            let mut unstable = [0; 4];
            if is_hopeful {
                let (stable, mut most) = (geometry.stable_counts(&batch), 0);
                for at in 0..4 {
                    most = most.max(stable[at] as i32 - (PLACES[count][at] & NEVER) as i32);
                    unstable[at] = 64 - stable[at] as u32;
                }
                if 2 * most - geometry.area > gamma {
                    return Made::Cutoff(2 * most - geometry.area);
                }
            }
            batch.replies = cpu.replies(&batch);
            *slot = batch;
            let mobilities = cpu.weighted_mobility(&self.weights, &batch, frontier);
            for at in 0..4 {
                let takes_corner = (empties.0[0] ^ batch.empties[at]) & geometry.corners.0[0] != 0;
                let cost = mobilities[at] + unstable[at] + NO_CORNER * u32::from(!takes_corner);
                keys[at] = (cost << PLACE_BITS) + PLACES[count][at] + 4 * number as u32;
            }
            if moves.is_empty() {
                break;
            }
        }
        Made::Order(Order { left, level })
    }
}

impl<const BATCHES: usize> Order<BATCHES> {
    /// Every child, in no order. It is for before the first is taken.
    #[inline(always)]
    pub fn boards<'a>(
        &self,
        batches: &'a Batches,
    ) -> impl Iterator<Item = Board<1>> + use<'a, BATCHES> {
        let children = &batches.children[self.level];
        (0..self.left as usize).map(|at| children[at / 4].child(at % 4).0)
    }

    /// The cheapest child, and the moves on it. Taking minima is free of branches, and a cut-off
    /// spares the rest of the sort.
    #[inline(always)]
    pub fn next(&mut self, batches: &mut Batches) -> Option<(Board<1>, Bits<1>)> {
        if self.left == 0 {
            return None;
        }
        let keys = batches.keys[self.level][..BATCHES].as_flattened_mut();
        let key = keys.iter().copied().fold(u32::MAX, u32::min);
        let at = (key as usize % (1 << PLACE_BITS)).min(4 * BATCHES - 1);
        (keys[at], self.left) = (u32::MAX, self.left - 1);
        Some(batches.children[self.level][at / 4].child(at % 4))
    }
}

/// Corners, and squares with no empty one beside them in their row or column.
#[inline(always)]
fn likely<C: Cpu>(geometry: &Geometry<1, C>, empties: Bits<1>) -> Bits<1> {
    let beside = empties << 1 & Frame::NOT_LEFT | empties >> 1 & Frame::NOT_RIGHT;
    !(beside | empties << 8 | empties >> 8) | geometry.corners
}

/// The first four of `moves`, with the `likely` ones first. Those that it lacks are [`Children::NO_SQUARE`].
#[inline(always)]
fn take_four(moves: &mut Bits<1>, likely: Bits<1>) -> [usize; 4] {
    // In one long word, no square has to wait for the one before it to be found.
    let mut queue = u128::from((*moves & likely).0[0]) | u128::from((*moves & !likely).0[0]) << 64;
    let mut squares = [0; 4];
    for square in &mut squares {
        let (first, rest) = (queue as u64, (queue >> 64) as u64);
        *square = select_unpredictable(first != 0, first, rest).trailing_zeros() as usize;
        queue &= queue.wrapping_sub(1);
    }
    *moves = Bits([queue as u64 | (queue >> 64) as u64]);
    squares
}

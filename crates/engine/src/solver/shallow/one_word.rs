//! The last dozen empty squares of a board in one word, where most of the time goes.
//!
//! Nearly every node here is far from the window, and nearly any move of the side that is ahead will
//! do. What counts is to pick one that leaves few replies, and to spend little on picking it.

use std::hint::select_unpredictable;

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::children::Children;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::frame::Frame;
use outflank_kernel::mobility::MobilityWeights;
use outflank_kernel::register_board::RegisterBoard;

use super::last_squares::LastSquares;
use crate::score::NO_SCORE;
use crate::solver::stability::stability_cutoff;
use crate::table::cache::Cache;

/// With this many empty squares or fewer, sorting the moves costs more than it saves.
const MAX_UNSORTED_EMPTIES: i32 = 5;
/// With this many or fewer, only the four likeliest moves are made and sorted, until they fail.
const MAX_PARTLY_SORTED_EMPTIES: i32 = 7;
/// A larger cache saves a few nodes, but the evaluation's tables push it out of the processor's.
const MAX_CACHE_BITS: i32 = 12;

/// A key is a child's weighted mobility above its place among its siblings, so the least key goes next.
const PLACE_BITS: u32 = 4;
/// The places in a batch of children, by how many moves it has. A missing move never comes first.
const PLACES: [[u32; 4]; 5] = {
    const NEVER: u32 = 1 << 30;
    [[NEVER; 4], [0, NEVER, NEVER, NEVER], [0, 1, NEVER, NEVER], [0, 1, 2, NEVER], [0, 1, 2, 3]]
};

/// The least and the most that a board's score can be.
#[derive(Clone, Copy, Default)]
struct CachedBounds(i8, i8);

pub struct OneWord<C> {
    geometry: Geometry<1, C>,
    weights: MobilityWeights,
    cache: Cache<1, CachedBounds>,
    nodes: u64,
}

impl<C: Cpu> OneWord<C> {
    /// `root_empties` sizes the cache.
    pub fn new(geometry: Geometry<1, C>, root_empties: i32) -> Self {
        let cache = Cache::new((root_empties - 4).clamp(4, MAX_CACHE_BITS) as u32);
        Self { weights: MobilityWeights::new(geometry.size.side()), geometry, cache, nodes: 0 }
    }

    /// A bound on the score of `board`.
    #[inline(always)]
    pub fn solve(&mut self, nodes: &mut u64, board: Board<1>, gamma: i32) -> i32 {
        let score = self.descend(board, self.geometry.moves(board), gamma);
        *nodes += std::mem::take(&mut self.nodes);
        score
    }

    /// Every search here is handed the board's `moves`, which its parent needed for ordering.
    #[inline(always)]
    fn descend(&mut self, board: Board<1>, moves: Bits<1>, gamma: i32) -> i32 {
        let empties = self.geometry.empties(board).len();
        if empties <= MAX_UNSORTED_EMPTIES {
            self.isolated_first(board, moves, gamma)
        } else if empties <= MAX_PARTLY_SORTED_EMPTIES {
            self.fastest_first::<1>(board, moves, gamma)
        } else {
            self.fastest_first::<3>(board, moves, gamma)
        }
    }

    #[inline(always)]
    fn pass(&mut self, board: Board<1>, gamma: i32) -> i32 {
        let replies = self.geometry.moves(board.passed());
        if replies.is_empty() {
            return self.geometry.final_margin(board);
        }
        -self.descend(board.passed(), replies, -gamma)
    }

    fn fastest_first<const BATCHES: usize>(
        &mut self,
        board: Board<1>,
        mut moves: Bits<1>,
        gamma: i32,
    ) -> i32 {
        compiled!(self.geometry.cpu(), {
            if moves.is_empty() {
                return self.pass(board, gamma);
            }
            match self.cache.get(board) {
                Some(CachedBounds(lower, _)) if i32::from(lower) > gamma => return lower.into(),
                Some(CachedBounds(_, upper)) if i32::from(upper) < gamma => return upper.into(),
                _ => {}
            }
            if let Some(ceiling) = stability_cutoff(&self.geometry, board, gamma) {
                return ceiling;
            }
            if moves.len() == 1 {
                self.nodes += 1;
                let next = board.after(moves.first(), self.geometry.flips(board, moves.first()));
                return -self.descend(next, self.geometry.moves(next), -gamma);
            }
            let mut best = NO_SCORE;
            loop {
                best = best.max(self.best_of_batches::<BATCHES>(board, &mut moves, gamma));
                if best > gamma || moves.is_empty() {
                    break;
                }
            }
            let (at_least, at_most) =
                (CachedBounds(best as i8, i8::MAX), CachedBounds(i8::MIN, best as i8));
            self.cache.put(board, select_unpredictable(best > gamma, at_least, at_most));
            best
        })
    }

    /// Takes up to four times `BATCHES` of `moves`, and searches them in order until one fails high.
    #[inline(always)]
    fn best_of_batches<const BATCHES: usize>(
        &mut self,
        board: Board<1>,
        moves: &mut Bits<1>,
        gamma: i32,
    ) -> i32 {
        let geometry = &self.geometry;
        let empties = geometry.empties(board);
        let (frontier, likely) = (geometry.surroundings(empties), self.likely(empties));
        let count = moves.len().min(4 * BATCHES as i32);
        let (mut batches, mut keys) = ([Children::default(); BATCHES], [[u32::MAX; 4]; BATCHES]);
        for (number, (batch, keys)) in batches.iter_mut().zip(&mut keys).enumerate() {
            let (places, mut squares) = (PLACES[moves.len().min(4) as usize], [0; 4]);
            for square in &mut squares {
                *square = (*moves & likely).or_else(*moves).0[0].trailing_zeros() as usize;
                *moves &= !Bits::single(*square);
            }
            *batch = geometry.cpu().children(board, squares, geometry.squares);
            let mobilities = geometry.cpu().weighted_mobility(&self.weights, batch, frontier);
            for at in 0..4 {
                keys[at] = (mobilities[at] << PLACE_BITS) + places[at] + 4 * number as u32;
            }
            if moves.is_empty() {
                break;
            }
        }
        self.nodes += count as u64;

        // Taking minima is free of branches, and a cut-off spares the rest of the sort.
        let (keys, mut best) = (keys.as_flattened_mut(), NO_SCORE);
        for _ in 0..count {
            let key = keys.iter().copied().fold(u32::MAX, u32::min);
            let at = (key as usize % (1 << PLACE_BITS)).min(4 * BATCHES - 1);
            keys[at] = u32::MAX;
            let (next, replies) = batches[at / 4].child(at % 4);
            best = best.max(-self.descend(next, replies, -gamma));
            if best > gamma {
                break;
            }
        }
        best
    }

    /// Corners, and squares with no empty one beside them in their row or column.
    #[inline(always)]
    fn likely(&self, empties: Bits<1>) -> Bits<1> {
        let beside = empties << 1 & Frame::NOT_LEFT | empties >> 1 & Frame::NOT_RIGHT;
        !(beside | empties << 8 | empties >> 8) | self.geometry.corners
    }

    /// Parity ordering: a move that leaves no empty square beside it cannot be answered there.
    fn isolated_first(&mut self, board: Board<1>, mut moves: Bits<1>, gamma: i32) -> i32 {
        compiled!(self.geometry.cpu(), {
            if moves.is_empty() {
                return self.pass(board, gamma);
            }
            if let Some(ceiling) = stability_cutoff(&self.geometry, board, gamma) {
                return ceiling;
            }
            let (empties, loaded) = (self.geometry.empties(board), self.geometry.cpu().load(board));
            let (isolated, mut best) = (self.geometry.isolated(empties), NO_SCORE);
            while best < gamma && !moves.is_empty() {
                let preferred = (moves & isolated).or_else(moves);
                let square = (preferred & self.geometry.corners).or_else(preferred).first();
                moves ^= Bits::single(square);
                let Some(next) = loaded.play(square) else { unreachable!("it is a move") };
                self.nodes += 1;
                let reply = if empties.len() == 5 {
                    self.last_four(next, empties ^ Bits::single(square), -gamma)
                } else {
                    // Only a solve that starts with under five empty squares comes this way.
                    self.isolated_first(next.board(), self.geometry.moves(next.board()), -gamma)
                };
                best = best.max(-reply);
            }
            best
        })
    }

    #[inline(always)]
    fn last_four(&mut self, loaded: C::RegisterBoard, empties: Bits<1>, gamma: i32) -> i32 {
        if let Some(ceiling) = stability_cutoff(&self.geometry, loaded.board(), gamma) {
            return ceiling;
        }
        let mut last = LastSquares { geometry: &self.geometry, nodes: 0 };
        let score = last.four(loaded, empties, gamma);
        self.nodes += last.nodes;
        score
    }
}

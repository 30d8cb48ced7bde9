//! The last dozen empty squares of a board in one word, where most of the time goes.
//!
//! Nearly every node here is far from the bar, and nearly any move of the side that is ahead will
//! do. What counts is to pick one that leaves few replies, and to spend little on picking it.

use std::hint::select_unpredictable;

use outflank_board::compiled;
use outflank_board::kernel::bits::Bits;
use outflank_board::kernel::board::Board;
use outflank_board::kernel::brood::Brood;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::frame::Frame;
use outflank_board::kernel::geometry::Geometry;
use outflank_board::kernel::held::Held;

use super::NO_SCORE;
use super::effort::Scales;
use super::ending::MAX_EMPTIES;
use super::last_squares::LastSquares;
use super::stability::ceiling_under;
use crate::cache::Cache;

/// With this many empty squares or fewer, sorting the moves costs more than it saves.
const MAX_UNSORTED_EMPTIES: i32 = 5;
/// With this many or fewer, only the four likeliest moves are made and sorted, until they fail.
const MAX_HASTY_EMPTIES: i32 = 7;
/// A larger cache saves a few nodes, but the evaluation's tables push it out of the processor's.
const MAX_CACHE_BITS: i32 = 12;

/// A key is a child's effort above its place among its brothers, so the least key goes next.
const PLACE_BITS: u32 = 4;
/// The places in a brood, by how many moves it has. A missing move never comes first.
const PLACES: [[u32; 4]; 5] = {
    const NEVER: u32 = 1 << 30;
    [[NEVER; 4], [0, NEVER, NEVER, NEVER], [0, 1, NEVER, NEVER], [0, 1, 2, NEVER], [0, 1, 2, 3]]
};

/// The least and the most that a board's score can be.
#[derive(Clone, Copy, Default)]
struct Range(i8, i8);

pub struct Narrow<C> {
    geometry: Geometry<1, C>,
    scales: Scales,
    proofs: Cache<1, Range>,
    nodes: u64,
}

impl<C: Cpu> Narrow<C> {
    /// `root_empties` sizes the cache.
    pub fn new(geometry: Geometry<1, C>, root_empties: i32) -> Self {
        let proofs = Cache::new((root_empties - 4).clamp(4, MAX_CACHE_BITS) as u32);
        Self { scales: Scales::new(&geometry), geometry, proofs, nodes: 0 }
    }

    /// A bound on the score of a board with at most [`MAX_EMPTIES`] empty squares.
    #[inline(always)]
    pub fn test(&mut self, nodes: &mut u64, board: Board<1>, bar: i32) -> i32 {
        let score = self.descend(board, self.geometry.moves(board), bar);
        *nodes += std::mem::take(&mut self.nodes);
        score
    }

    /// Every test here is handed the board's `moves`, which its parent needed for ordering.
    #[inline(always)]
    fn descend(&mut self, board: Board<1>, moves: Bits<1>, bar: i32) -> i32 {
        let empties = self.geometry.empties(board).len();
        if empties <= MAX_UNSORTED_EMPTIES {
            self.lone_first(board, moves, bar)
        } else if empties <= MAX_HASTY_EMPTIES {
            self.fastest_first::<1>(board, moves, bar)
        } else {
            self.fastest_first::<{ MAX_EMPTIES / 4 }>(board, moves, bar)
        }
    }

    #[inline(always)]
    fn pass(&mut self, board: Board<1>, bar: i32) -> i32 {
        let replies = self.geometry.moves(board.passed());
        if replies.is_empty() {
            return self.geometry.final_margin(board);
        }
        -self.descend(board.passed(), replies, -bar)
    }

    fn fastest_first<const BROODS: usize>(
        &mut self,
        board: Board<1>,
        mut moves: Bits<1>,
        bar: i32,
    ) -> i32 {
        compiled!(self.geometry.cpu(), {
            if moves.is_empty() {
                return self.pass(board, bar);
            }
            match self.proofs.get(board) {
                Some(Range(lower, _)) if i32::from(lower) > bar => return lower.into(),
                Some(Range(_, upper)) if i32::from(upper) < bar => return upper.into(),
                _ => {}
            }
            if let Some(ceiling) = ceiling_under(&self.geometry, board, bar) {
                return ceiling;
            }
            if moves.len() == 1 {
                self.nodes += 1;
                let next = board.after(moves.first(), self.geometry.flips(board, moves.first()));
                return -self.descend(next, self.geometry.moves(next), -bar);
            }
            let mut best = NO_SCORE;
            loop {
                best = best.max(self.best_of_broods::<BROODS>(board, &mut moves, bar));
                if best > bar || moves.is_empty() {
                    break;
                }
            }
            let (at_least, at_most) = (Range(best as i8, i8::MAX), Range(i8::MIN, best as i8));
            self.proofs.put(board, select_unpredictable(best > bar, at_least, at_most));
            best
        })
    }

    /// Takes up to four times `BROODS` of `moves`, and tests them in order until one clears `bar`.
    #[inline(always)]
    fn best_of_broods<const BROODS: usize>(
        &mut self,
        board: Board<1>,
        moves: &mut Bits<1>,
        bar: i32,
    ) -> i32 {
        let geometry = &self.geometry;
        let empties = geometry.empties(board);
        let (frontier, likely) = (geometry.surroundings(empties), self.likely(empties));
        let count = moves.len().min(4 * BROODS as i32);
        let (mut broods, mut keys) = ([Brood::default(); BROODS], [[u32::MAX; 4]; BROODS]);
        for (number, (brood, keys)) in broods.iter_mut().zip(&mut keys).enumerate() {
            let (places, mut squares) = (PLACES[moves.len().min(4) as usize], [0; 4]);
            for square in &mut squares {
                *square = (*moves & likely).or_else(*moves).0[0].trailing_zeros() as usize;
                *moves &= !Bits::single(*square);
            }
            *brood = Brood::new(geometry.cpu(), board, squares, geometry.squares);
            let efforts = self.scales.weigh(geometry, brood, frontier);
            for at in 0..4 {
                keys[at] = (efforts[at] << PLACE_BITS) + places[at] + 4 * number as u32;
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
            let at = (key as usize % (1 << PLACE_BITS)).min(4 * BROODS - 1);
            keys[at] = u32::MAX;
            let (next, replies) = broods[at / 4].child(at % 4);
            best = best.max(-self.descend(next, replies, -bar));
            if best > bar {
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

    /// A move that leaves no empty square beside it cannot be answered there.
    fn lone_first(&mut self, board: Board<1>, mut moves: Bits<1>, bar: i32) -> i32 {
        compiled!(self.geometry.cpu(), {
            if moves.is_empty() {
                return self.pass(board, bar);
            }
            if let Some(ceiling) = ceiling_under(&self.geometry, board, bar) {
                return ceiling;
            }
            let (empties, held) = (self.geometry.empties(board), self.geometry.cpu().hold(board));
            let (lone, mut best) = (self.geometry.isolated(empties), NO_SCORE);
            while best < bar && !moves.is_empty() {
                let preferred = (moves & lone).or_else(moves);
                let square = (preferred & self.geometry.corners).or_else(preferred).first();
                moves ^= Bits::single(square);
                let Some(next) = held.play(square) else { unreachable!("it is a move") };
                self.nodes += 1;
                let reply = if empties.len() == 5 {
                    self.last_four(next, empties ^ Bits::single(square), -bar)
                } else {
                    // Only a solve that starts with under five empty squares comes this way.
                    self.lone_first(next.board(), self.geometry.moves(next.board()), -bar)
                };
                best = best.max(-reply);
            }
            best
        })
    }

    #[inline(always)]
    fn last_four(&mut self, held: C::Held, empties: Bits<1>, bar: i32) -> i32 {
        if let Some(ceiling) = ceiling_under(&self.geometry, held.board(), bar) {
            return ceiling;
        }
        let mut last = LastSquares { geometry: &self.geometry, nodes: 0 };
        let score = last.four(held, empties, bar);
        self.nodes += last.nodes;
        score
    }
}

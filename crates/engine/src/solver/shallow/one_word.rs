//! The last dozen empty squares of a board in one word, where most of the time goes.
//!
//! Nearly every node here is far from the window, and nearly any move of the side that is ahead will
//! do. What counts is to pick one that leaves few replies or many stable discs, and to spend little on
//! picking it.

use std::hint::select_unpredictable;

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::register_board::RegisterBoard;

use super::batches::{Batches, Made};
use super::last_squares::LastSquares;
use crate::score::NO_SCORE;
use crate::solver::stability::stability_cutoff;
use crate::table::cache::Cache;

/// With this many empty squares or fewer, sorting the moves costs more than it saves.
const MAX_UNSORTED_EMPTIES: i32 = 5;
/// With this many or fewer, only the four likeliest moves are made and sorted, until they fail.
const MAX_PARTLY_SORTED_EMPTIES: i32 = 7;
/// A larger cache saves a few nodes, but the evaluation's tables push it out of the processor's.
const MAX_CACHE_BITS: i32 = 14;
/// A tree with more empty squares than this is a large one.
const MAX_SMALL_EMPTIES: i32 = 9;

/// The least and the most that a board's score can be.
#[derive(Clone, Copy, Default)]
struct CachedBounds(i8, i8);

#[inline(always)]
fn cache_for(empties: i32) -> usize {
    usize::from(empties > MAX_SMALL_EMPTIES)
}

/// A board and its moves, as they are handed to a [`compiled!`] body. That goes through memory, a word
/// at a time. Were the discs side by side there, the compiler would load them as one vector, which
/// must wait for both words to reach the cache.
#[derive(Clone, Copy)]
struct Node([Bits<1>; 3]);

impl Node {
    #[inline(always)]
    fn new(board: Board<1>, moves: Bits<1>) -> Self {
        Self([board.own, moves, board.other])
    }

    #[inline(always)]
    fn parts(self) -> (Board<1>, Bits<1>) {
        let [own, moves, other] = self.0;
        (Board { own, other }, moves)
    }
}

pub struct OneWord<C> {
    geometry: Geometry<1, C>,
    batches: Batches,
    /// For small trees and for large ones, which the many small ones would otherwise push out.
    caches: [Cache<1, CachedBounds>; 2],
    nodes: u64,
}

impl<C: Cpu> OneWord<C> {
    /// Each cache has `2^bits` entries, up to a limit.
    pub fn new(geometry: Geometry<1, C>, bits: i32) -> Self {
        let caches = [(); 2].map(|()| Cache::new(bits.min(MAX_CACHE_BITS) as u32));
        Self { batches: Batches::new(geometry.size.side()), geometry, caches, nodes: 0 }
    }

    /// A bound on the score of `board`.
    #[inline(always)]
    pub fn solve(&mut self, nodes: &mut u64, board: Board<1>, gamma: i32) -> i32 {
        let score = self.search(board, self.geometry.moves(board), gamma);
        *nodes += std::mem::take(&mut self.nodes);
        score
    }

    /// Every search here is handed the board's `moves`, which its parent needed for ordering.
    fn search(&mut self, board: Board<1>, moves: Bits<1>, gamma: i32) -> i32 {
        let node = Node::new(board, moves);
        compiled!(self.geometry.cpu(), {
            let (board, moves) = node.parts();
            match stability_cutoff(&self.geometry, board, self.geometry.empties(board), gamma) {
                Some(ceiling) => ceiling,
                None => self.descend(board, moves, gamma),
            }
        })
    }

    /// The same for one of a batch, whose stable discs have been counted already.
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
        -self.search(board.passed(), replies, -gamma)
    }

    fn fastest_first<const BATCHES: usize>(
        &mut self,
        board: Board<1>,
        moves: Bits<1>,
        gamma: i32,
    ) -> i32 {
        let node = Node::new(board, moves);
        compiled!(self.geometry.cpu(), {
            let (board, mut moves) = node.parts();
            if moves.is_empty() {
                return self.pass(board, gamma);
            }
            let which = cache_for(self.geometry.empties(board).len());
            match self.caches[which].get(board) {
                Some(CachedBounds(lower, _)) if i32::from(lower) > gamma => return lower.into(),
                Some(CachedBounds(_, upper)) if i32::from(upper) < gamma => return upper.into(),
                _ => {}
            }
            if moves.len() == 1 {
                self.nodes += 1;
                let next = board.after(moves.first(), self.geometry.flips(board, moves.first()));
                return -self.search(next, self.geometry.moves(next), -gamma);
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
            self.caches[which].put(board, select_unpredictable(best > gamma, at_least, at_most));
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
        let made =
            self.batches.make::<BATCHES, C>(&self.geometry, board, moves, gamma, &mut self.nodes);
        let mut order = match made {
            Made::Cutoff(floor) => return floor,
            Made::Order(order) => order,
        };
        // Enhanced transposition cut-off. With a single batch, the children are too small to repay it.
        if BATCHES > 1 {
            let cache = &self.caches[cache_for(self.geometry.empties(board).len() - 1)];
            for next in order.boards(&self.batches) {
                if let Some(CachedBounds(_, upper)) = cache.get(next)
                    && i32::from(upper) < -gamma
                {
                    return -i32::from(upper);
                }
            }
        }
        let mut best = NO_SCORE;
        while best < gamma
            && let Some((next, replies)) = order.next(&mut self.batches)
        {
            best = best.max(-self.descend(next, replies, -gamma));
        }
        best
    }

    /// Parity ordering: a move that leaves no empty square beside it cannot be answered there.
    fn isolated_first(&mut self, board: Board<1>, mut moves: Bits<1>, gamma: i32) -> i32 {
        compiled!(self.geometry.cpu(), {
            if moves.is_empty() {
                return self.pass(board, gamma);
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
        if let Some(ceiling) = stability_cutoff(&self.geometry, loaded.board(), empties, gamma) {
            return ceiling;
        }
        let mut last = LastSquares { geometry: &self.geometry, nodes: 0 };
        let score = last.four(loaded, empties, gamma);
        self.nodes += last.nodes;
        score
    }
}

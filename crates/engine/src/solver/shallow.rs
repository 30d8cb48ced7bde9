//! The middle of the tree, where most of the time goes: no shared state and no interruptions.

use outflank_board::compiled;
use outflank_board::kernel::bits::Bits;
use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::geometry::Geometry;

use super::NO_SCORE;
use super::last_squares::LastSquares;
use super::stability::ceiling_under;
use crate::cache::Cache;
use crate::monitor::Meter;
use crate::table::Proof;

pub const MAX_EMPTIES: i32 = 10;
/// With this many empty squares or fewer, sorting the moves costs more than it saves.
const MAX_UNSORTED_EMPTIES: i32 = 5;
/// A larger cache saves a few nodes, but no longer fits the processor's second-level cache.
const MAX_CACHE_BITS: i32 = 13;

/// What makes a move costly to try first. The lowest total goes first.
mod cost {
    pub const BASE: i32 = 1024;
    pub const REPLY: i32 = 16;
    pub const CORNER_REPLY: i32 = 16;
    /// An empty square next to the mover's discs, where a reply may open up later.
    pub const OPENING: i32 = 4;
    pub const ODD_QUADRANT: i32 = -8;
    pub const CORNER: i32 = -8;
    pub const REMEMBERED: i32 = -512;
}

/// Room for every move of a node, rounded up to whole vector registers.
const SLOTS: usize = (MAX_EMPTIES as usize).next_multiple_of(4);

pub struct Shallow<const W: usize, C> {
    geometry: Geometry<W, C>,
    proofs: Cache<W, Proof>,
    nodes: u64,
}

impl<const W: usize, C: Cpu> Shallow<W, C> {
    /// `root_empties` sizes the cache.
    pub fn new(geometry: &Geometry<W, C>, root_empties: i32) -> Self {
        let proofs = Cache::new((root_empties - 4).clamp(4, MAX_CACHE_BITS) as u32);
        Self { geometry: geometry.clone(), proofs, nodes: 0 }
    }

    /// A bound on the score of a board with at most [`MAX_EMPTIES`] empty squares.
    #[inline(always)]
    pub fn test(&mut self, meter: &mut Meter, board: Board<W>, bar: i32) -> i32 {
        let (moves, parity) = (self.geometry.moves(board), self.geometry.parity(board));
        let score = self.descend(board, moves, bar, parity);
        meter.nodes += std::mem::take(&mut self.nodes);
        score
    }

    /// Every test here is handed the board's `moves`, which its parent needed for ordering, and
    /// its `parity`: the quadrants with an odd number of empty squares.
    #[inline(always)]
    fn descend(&mut self, board: Board<W>, moves: Bits<W>, bar: i32, parity: u8) -> i32 {
        if self.geometry.empties(board).len() > MAX_UNSORTED_EMPTIES {
            self.fastest_first(board, moves, bar, parity)
        } else {
            self.odd_first(board, moves, bar, parity)
        }
    }

    #[inline(always)]
    fn pass(&mut self, board: Board<W>, bar: i32, parity: u8) -> i32 {
        let replies = self.geometry.moves(board.passed());
        if replies.is_empty() {
            return self.geometry.final_margin(board);
        }
        -self.descend(board.passed(), replies, -bar, parity)
    }

    fn fastest_first(&mut self, board: Board<W>, moves: Bits<W>, bar: i32, parity: u8) -> i32 {
        compiled!(self.geometry.cpu(), {
            if moves.is_empty() {
                return self.pass(board, bar, parity);
            }
            let known = self.proofs.get(board).unwrap_or_default();
            if let Some(score) = known.settles(bar) {
                return score;
            }
            let geometry = &self.geometry;
            if let Some(ceiling) = ceiling_under(geometry, board, bar) {
                return ceiling;
            }

            // A key is a cost, a square and a slot, so the least key is the next move to try.
            // Taking minima is free of branches, and a cut-off spares the rest of the sort.
            let mut keys = [u32::MAX; SLOTS];
            let mut children = [(Bits::NONE, Bits::NONE); SLOTS];
            let (empties, odd) = (geometry.empties(board), geometry.quadrants(parity));
            for (slot, square) in moves.enumerate() {
                let flips = geometry.flips(board, square);
                let next = board.after(square, flips);
                let replies = geometry.moves(next);
                let cost = cost::BASE
                    + cost::REPLY * replies.len()
                    + cost::CORNER_REPLY * (replies & geometry.corners).len()
                    + cost::OPENING * (geometry.surroundings(next.other) & empties).len()
                    + cost::ODD_QUADRANT * i32::from(odd.has(square))
                    + cost::CORNER * i32::from(geometry.corners.has(square))
                    + cost::REMEMBERED * i32::from(square == usize::from(known.square));
                children[slot] = (flips, replies);
                keys[slot] = (cost as u32) << 16 | (square as u32) << 4 | slot as u32;
            }
            self.nodes += moves.len() as u64;

            let mut best = (NO_SCORE, 0);
            for _ in 0..moves.len() {
                let key = keys.into_iter().fold(u32::MAX, u32::min);
                let (slot, square) = (key as usize % 16, usize::from(key as u16 >> 4));
                keys[slot] = u32::MAX;
                let (flips, replies) = children[slot];
                let parity = parity ^ self.geometry.quadrant(square);
                let score = -self.descend(board.after(square, flips), replies, -bar, parity);
                if score > best.0 {
                    best = (score, square);
                    if score > bar {
                        break;
                    }
                }
            }
            self.proofs.put(board, known.with(bar, best.0, best.1));
            best.0
        })
    }

    /// A move in an odd quadrant tends to get that quadrant's last move too.
    fn odd_first(&mut self, board: Board<W>, mut moves: Bits<W>, bar: i32, parity: u8) -> i32 {
        compiled!(self.geometry.cpu(), {
            if moves.is_empty() {
                return self.pass(board, bar, parity);
            }
            if let Some(ceiling) = ceiling_under(&self.geometry, board, bar) {
                return ceiling;
            }
            let four_will_remain = self.geometry.empties(board).len() == 5;
            let odd = self.geometry.quadrants(parity);
            let mut best = NO_SCORE;
            while best < bar && !moves.is_empty() {
                let preferred = (moves & odd).or_else(moves);
                let square = (preferred & self.geometry.corners).or_else(preferred).first();
                moves ^= Bits::single(square);
                self.nodes += 1;
                let next = board.after(square, self.geometry.flips(board, square));
                let parity = parity ^ self.geometry.quadrant(square);
                let reply = if four_will_remain {
                    self.last_four(next, -bar, parity)
                } else {
                    // Only a solve that starts with under five empty squares comes this way.
                    self.odd_first(next, self.geometry.moves(next), -bar, parity)
                };
                best = best.max(-reply);
            }
            best
        })
    }

    #[inline(always)]
    fn last_four(&mut self, board: Board<W>, bar: i32, parity: u8) -> i32 {
        if let Some(ceiling) = ceiling_under(&self.geometry, board, bar) {
            return ceiling;
        }
        let mut last = LastSquares { geometry: &self.geometry, nodes: 0 };
        let score = last.four(board, bar, parity);
        self.nodes += last.nodes;
        score
    }
}

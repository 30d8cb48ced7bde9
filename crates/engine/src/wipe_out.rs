//! A mate search for wipe-outs: games that end because one side has lost its last disc.
//!
//! It usually pays to have few discs, so the evaluation likes a position best just before it is
//! wiped out, and forward pruning would discard the line. This search tries every defence and asks no
//! evaluation, so what it finds is proved. Each side nearly always has a move that ends the
//! danger at once, which makes it cheap.

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::frame::Frame;

use crate::monitor::Aborted;

/// Inside the search tree, only a side with so few discs is checked for a wipe-out.
#[inline(always)]
pub fn few_discs<const W: usize, C: Cpu>(geometry: &Geometry<W, C>) -> i32 {
    geometry.size.side() as i32
}

/// The squares that share a row, a column or a diagonal with `square`.
#[inline(always)]
fn lines<const W: usize>(square: usize) -> Bits<W> {
    let rays = Frame::<W>::rays(square);
    (0..4).fold(Bits::NONE, |lines, axis| lines | rays.up[axis] | rays.down[axis])
}

/// Those of `squares` that are in line with all of `discs`, as a move that flips them all must be.
#[inline(always)]
fn in_line<const W: usize>(mut squares: Bits<W>, discs: Bits<W>) -> Bits<W> {
    for disc in discs {
        squares &= lines(disc);
        if squares.is_empty() {
            break;
        }
    }
    squares
}

/// The one of `moves` that flips all of the opponent's discs, if there is one.
#[inline(always)]
pub fn last_move<const W: usize, C: Cpu>(
    geometry: &Geometry<W, C>,
    board: Board<W>,
    moves: Bits<W>,
) -> Option<usize> {
    in_line(moves, board.other).find(|&square| geometry.flips(board, square) == board.other)
}

/// Those of `moves` that flip the most discs, and how many they flip.
#[inline(always)]
pub fn most_flipping<const W: usize, C: Cpu>(
    geometry: &Geometry<W, C>,
    board: Board<W>,
    moves: Bits<W>,
) -> (Bits<W>, i32) {
    let (mut squares, mut most) = (Bits::NONE, 0);
    for square in moves {
        let flipped = geometry.flips(board, square).len();
        if flipped > most {
            (squares, most) = (Bits::NONE, flipped);
        }
        if flipped == most {
            squares = squares.with(square);
        }
    }
    (squares, most)
}

/// Whether so many `moves` on `board` may take all of `discs`. For one move a no is certain.
/// More are searched only where it may pay.
#[inline(always)]
fn may_go<const W: usize, C: Cpu>(
    geometry: &Geometry<W, C>,
    board: Board<W>,
    discs: Bits<W>,
    moves: i32,
) -> bool {
    match moves {
        1 => !in_line(geometry.empties(board), discs).is_empty(),
        _ => discs.len() <= few_discs(geometry),
    }
}

pub struct WipeOutSearch<'a, const W: usize, C> {
    pub geometry: &'a Geometry<W, C>,
    pub nodes: &'a mut u64,
}

impl<const W: usize, C: Cpu> WipeOutSearch<'_, W, C> {
    /// A move with which the side to move takes the last disc within `moves` moves of its own,
    /// whatever the opponent does.
    pub fn winning_move(&mut self, board: Board<W>, moves: i32) -> Option<usize> {
        let geometry = self.geometry;
        compiled!(geometry.cpu(), {
            let mut squares = geometry.moves(board);
            let last = last_move(geometry, board, squares);
            if last.is_some() || moves <= 1 {
                return last;
            }
            squares.find(|&square| {
                // Most moves are ruled out by the discs that they cannot reach, without being made.
                if !may_go(geometry, board, board.other & !lines(square), moves - 1) {
                    return false;
                }
                *self.nodes += 1;
                let next = board.after(square, geometry.flips(board, square));
                may_go(geometry, next, next.own, moves - 1) && self.is_lost(next, moves - 1)
            })
        })
    }

    /// Whether the side to move loses its last disc within `moves` moves of the opponent's.
    pub fn is_lost(&mut self, board: Board<W>, moves: i32) -> bool {
        let geometry = self.geometry;
        compiled!(geometry.cpu(), {
            let mut squares = geometry.moves(board);
            if squares.is_empty() {
                let is_wiped_out = board.own.is_empty() && !board.other.is_empty();
                return is_wiped_out || self.winning_move(board.passed(), moves).is_some();
            }
            squares.all(|square| {
                *self.nodes += 1;
                self.winning_move(board.after(square, geometry.flips(board, square)), moves)
                    .is_some()
            })
        })
    }

    /// The first move and the length of the shortest wipe-out by forcing moves, if it takes at most
    /// so many `moves`. A move is forcing if no other flips more, and it leaves hardly more discs than
    /// there are moves to go. Few are, so this sees much further than [`Self::winning_move`] for the same work.
    /// It is aborted after about so many `nodes`.
    pub fn shortest_forcing_win(
        &mut self,
        board: Board<W>,
        moves: i32,
        nodes: u64,
    ) -> Result<Option<(usize, i32)>, Aborted> {
        let limit = self.nodes.saturating_add(nodes);
        for moves in 1..=moves {
            if let Some(square) = self.forcing_win(board, moves, limit)? {
                return Ok(Some((square, moves)));
            }
        }
        Ok(None)
    }

    fn forcing_win(
        &mut self,
        board: Board<W>,
        moves: i32,
        limit: u64,
    ) -> Result<Option<usize>, Aborted> {
        let geometry = self.geometry;
        compiled!(geometry.cpu(), {
            let (mut squares, flipped) = most_flipping(geometry, board, geometry.moves(board));
            let left = board.other.len() - flipped;
            if left == 0 {
                return Ok(squares.next());
            }
            if moves <= 1 || left > moves + 2 {
                return Ok(None);
            }
            for square in squares {
                if *self.nodes >= limit {
                    return Err(Aborted);
                }
                *self.nodes += 1;
                let next = board.after(square, geometry.flips(board, square));
                if self.is_forced_loss(next, moves - 1, limit)? {
                    return Ok(Some(square));
                }
            }
            Ok(None)
        })
    }

    fn is_forced_loss(&mut self, board: Board<W>, moves: i32, limit: u64) -> Result<bool, Aborted> {
        let geometry = self.geometry;
        compiled!(geometry.cpu(), {
            let squares = geometry.moves(board);
            if squares.is_empty() {
                return Ok(self.forcing_win(board.passed(), moves, limit)?.is_some());
            }
            // The likeliest way out is to take many discs back.
            let (first, _) = most_flipping(geometry, board, squares);
            for square in first.chain(squares & !first) {
                *self.nodes += 1;
                let next = board.after(square, geometry.flips(board, square));
                if self.forcing_win(next, moves, limit)?.is_none() {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }
}

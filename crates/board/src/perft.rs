//! Counting the leaves of the game tree, the usual check of a move generator.

use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;

use crate::kernel::geometry::{Geometry, Job, dispatch};
use crate::{Kernels, Position};

/// The number of leaves of the game tree `depth` plies below `position`.
///
/// A pass is a ply, and a game that ends sooner is one leaf.
///
/// ```
/// use outflank_board::{Kernels, Position, Size, perft};
///
/// assert_eq!(perft(&Position::start(Size::STANDARD), 6, Kernels::Fastest), 8200);
/// ```
pub fn perft(position: &Position, depth: u32, kernels: Kernels) -> u64 {
    dispatch(position.size(), kernels, Perft { position, depth })
}

struct Perft<'a> {
    position: &'a Position,
    depth: u32,
}

impl Job for Perft<'_> {
    type Output = u64;

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) -> u64 {
        if self.depth == 0 { 1 } else { leaves(geometry, self.position.board(), self.depth) }
    }
}

fn leaves<const W: usize, C: Cpu>(geometry: &Geometry<W, C>, board: Board<W>, depth: u32) -> u64 {
    compiled!(geometry.cpu(), {
        let moves = geometry.moves(board);
        if depth == 1 {
            return leaves_at_last_ply(moves.len());
        }
        if moves.is_empty() {
            let over = geometry.moves(board.passed()).is_empty();
            return if over { 1 } else { leaves(geometry, board.passed(), depth - 1) };
        }
        let mut count = 0;
        for square in moves {
            let next = board.after(square, geometry.flips(board, square));
            count += match depth {
                2 => leaves_at_last_ply(geometry.moves(next).len()),
                _ => leaves(geometry, next, depth - 1),
            };
        }
        count
    })
}

/// With no move there is still one leaf: a pass, or the end of the game.
#[inline(always)]
fn leaves_at_last_ply(moves: i32) -> u64 {
    moves.max(1) as u64
}

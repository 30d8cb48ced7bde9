//! Quiescence: a leaf at which most of a side's last discs can be taken is not left to the evaluation.
//!
//! On a large board it pays to have few discs, and no pattern sees how many of them one move can
//! flip. Without this, a search that ends on its own move walks into positions with one or two discs
//! left, and some of the traps from there are longer than any horizon.

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;

use crate::evaluation::Evaluator;
use crate::evaluation::features::PatternBoard;
use crate::wipe_out::{few_discs, most_flipping};

/// Whether the opponent has too many discs for any move to matter here. Up to 8x8 the patterns see
/// the whole board.
#[inline(always)]
pub fn is_quiet<const W: usize, C: Cpu>(geometry: &Geometry<W, C>, board: Board<W>) -> bool {
    W == 1 || {
        let discs = board.other.len();
        discs > few_discs(geometry) || board.own.len() <= 2 * discs
    }
}

/// The value of a `node` that is not quiet: the better of its evaluation, `stand_pat`, and that
/// after each move that flips the most.
#[inline(never)]
pub fn quiesce<const W: usize, C: Cpu>(
    evaluator: &Evaluator<W, C>,
    node: &PatternBoard<W>,
    stand_pat: i32,
    nodes: &mut u64,
) -> i32 {
    let (geometry, board) = (evaluator.features.geometry, node.board);
    compiled!(geometry.cpu(), {
        let (squares, flipped) = most_flipping(geometry, board, geometry.moves(board));
        let mut best = stand_pat;
        if board.other.len() - flipped > few_discs(geometry) / 2 {
            return best;
        }
        for square in squares {
            *nodes += 1;
            let flips = geometry.flips(board, square);
            let replies = geometry.moves(board.after(square, flips));
            best = best.max(evaluator.value_of_move(node, square, flips, replies));
        }
        best
    })
}

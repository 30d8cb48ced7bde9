//! Stability cut-offs: discs that the opponent cannot lose put a ceiling on the score.

use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::geometry::Geometry;

/// About this many of the opponent's discs are unstable for each empty square, at the least.
/// Looking for a cut-off that needs more of them to be stable is nearly always wasted.
const UNSTABLE_PER_EMPTY: i32 = 2;

/// A bound below `bar`, if the opponent's stable discs alone prove one.
#[inline(always)]
pub fn ceiling_under<const W: usize, C: Cpu>(
    geometry: &Geometry<W, C>,
    board: Board<W>,
    bar: i32,
) -> Option<i32> {
    let likely_at_most = board.other.len() - UNSTABLE_PER_EMPTY * geometry.empties(board).len();
    if geometry.area - 2 * likely_at_most > bar {
        return None;
    }
    let ceiling = geometry.area - 2 * geometry.stable(board.passed()).len();
    (ceiling < bar).then_some(ceiling)
}

//! Stability cut-offs: discs that the opponent cannot lose put a ceiling on the score.

use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::geometry::Geometry;

/// About this many of the opponent's discs are unstable for each empty square, at the least.
/// Looking for a cut-off that needs more of them to be stable is nearly always wasted.
const UNSTABLE_PER_EMPTY: i32 = 2;
/// But a bar so high that this few stable discs would do is always worth a look.
const FEW: i32 = 6;

/// A bound below `bar`, if the opponent's stable discs alone prove one.
#[inline(always)]
pub fn ceiling_under<const W: usize, C: Cpu>(
    geometry: &Geometry<W, C>,
    board: Board<W>,
    bar: i32,
) -> Option<i32> {
    let (discs, empties) = (board.other.len(), geometry.empties(board).len());
    let likely_at_most = (discs - UNSTABLE_PER_EMPTY * empties).max(FEW);
    if geometry.area - 2 * likely_at_most > bar {
        return None;
    }
    let ceiling = geometry.area - 2 * geometry.stable(board.passed()).len();
    (ceiling < bar).then_some(ceiling)
}

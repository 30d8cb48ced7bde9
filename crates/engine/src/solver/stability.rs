//! Stability cut-offs: discs that the opponent cannot lose put an upper bound on the score.

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;

/// About this many of the opponent's discs are unstable for each empty square but one, at the least.
/// Looking for a cut-off that needs more of them to be stable is nearly always wasted.
const UNSTABLE_PER_EMPTY: i32 = 2;
/// But a window so high that this few stable discs would do is always worth a look.
const FEW: i32 = 6;

/// A bound below `gamma`, if the opponent's stable discs alone prove one.
#[inline(always)]
pub fn stability_cutoff<const W: usize, C: Cpu>(
    geometry: &Geometry<W, C>,
    board: Board<W>,
    empties: Bits<W>,
    gamma: i32,
) -> Option<i32> {
    let likely_at_most = (board.other.len() - UNSTABLE_PER_EMPTY * (empties.len() - 1)).max(FEW);
    if geometry.area - 2 * likely_at_most > gamma {
        return None;
    }
    let upper = geometry.area - 2 * geometry.stable(board.passed(), empties).len();
    (upper < gamma).then_some(upper)
}

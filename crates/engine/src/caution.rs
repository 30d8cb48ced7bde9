//! Keeping enough discs to survive an opponent who takes all that it can.
//!
//! On a large board it pays to have few discs, and the evaluation has learnt that against an
//! opponent who believes the same. Against one who simply takes the most, a shallow search is lost
//! before [`crate::wipe_out`] can see the end. So a move of the root is marked down if it leaves too
//! few. In the evaluation itself, the same term would also send the engine chasing the opponent's
//! last discs, which loses against sound play. So does a term that only shrinks a lead. A deeper mate
//! search is no substitute: the engine then lives on two or three discs for a hundred moves, and
//! some traps are longer than any horizon.
//! Nor is training: a fit that weighs such games heavily only halves the wipe-outs, and plays worse.

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;

use crate::score::DISC;

/// A side is safe with this many discs fewer than the board is wide.
const SLACK: i32 = 4;
/// The danger grows with the opponent's lead in discs, up to this. So an opening is left alone.
const FULL_DEFICIT: i32 = 16;

/// What to take off the value of the move that led to `next`: up to the whole board, if a reply
/// takes every disc. It is even, like a value. Up to 8x8 the evaluation knows the danger itself.
pub fn markdown<const W: usize, C: Cpu>(geometry: &Geometry<W, C>, next: Board<W>) -> i32 {
    let deficit = if W == 1 { 0 } else { (next.own.len() - next.other.len()).min(FULL_DEFICIT) };
    if deficit <= 0 {
        return 0;
    }
    let losses = geometry.moves(next).map(|reply| geometry.flips(next, reply).len());
    let Some(loss) = losses.max() else { return 0 };
    let safe = geometry.size.side() as i32 - SLACK;
    let short = (safe - (next.other.len() - loss)).max(0);
    (geometry.area * DISC * short * short / (safe * safe) * deficit / FULL_DEFICIT) & !1
}

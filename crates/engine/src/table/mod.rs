//! The transposition tables.
//!
//! | Module | Holds | A hit is |
//! |---|---|---|
//! | [`midgame`] | Values by depth, for all threads | Nearly always right |
//! | [`endgame`] | Bounds on scores, for all threads | Always right |
//! | [`evaluations`] | Static evaluations, for one thread | Nearly always right |
//! | [`cache`] | Anything, for one thread | Always right |

pub mod cache;
pub mod endgame;
pub mod evaluations;
pub mod midgame;

use outflank_kernel::board::Board;

/// Mixes a board into a word whose high bits make a good index.
#[inline(always)]
fn hash<const W: usize>(board: Board<W>) -> u64 {
    // Any odd constants with well-mixed bits will do; these are the fractions of the golden
    // ratio and of the square root of three.
    let mut hash = 0u64;
    for at in 0..W {
        let own = (hash ^ board.own.0[at]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        hash = (own.rotate_left(32) ^ board.other.0[at]).wrapping_mul(0xbb67_ae85_84ca_a73b);
    }
    hash
}

//! The software twin of Outflank's hardware player: the same move, in the same number of cycles.
//!
//! **Internal to Outflank:** anything here may change in any release.
//!
//! ```
//! use outflank_fpga::{Board, Twin};
//!
//! let answer = Twin::with_think_bits(17).answer(Board::START);
//! assert!(answer.square.is_some_and(|square| Board::START.moves() >> square & 1 == 1));
//! ```

mod board;
pub mod judge;
mod search;
pub mod vectors;

pub use board::{Board, squares};
pub use search::{Answer, Twin, cycles_to_hear};

/// The values that the design's parameter of this name may have.
pub const THINK_BITS: [u32; 8] = [15, 17, 18, 20, 21, 22, 23, 25];

/// A pass, on the pins and on the serial line. A move is row * 8 + column.
pub const PASS: u8 = 0x40;

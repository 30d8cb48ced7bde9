//! Players in hardware: the software twin of our design, simulation under Verilator, real boards
//! on a serial line, and the rules that follow from their pins.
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
pub mod bridge;
pub mod cost;
mod cycles;
mod fault;
pub mod judge;
pub mod link;
pub mod modules;
pub mod openings;
pub mod rules;
mod search;
pub mod serial;
pub mod vectors;
pub mod verilator;

pub use board::{Board, squares};
pub use cycles::{CycleCount, answer_in_game};
pub use fault::{Fault, FaultKind};
pub use link::PASS;
pub use search::{Answer, Twin, cycles_to_hear};

/// The values that the design's parameter of this name may have.
pub const THINK_BITS: [u32; 8] = [15, 17, 18, 20, 21, 22, 23, 25];

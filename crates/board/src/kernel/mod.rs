//! Bitboards for the search. **Internal to Outflank:** anything here may change in any release.
//!
//! A board lies in the top left corner of one of four [frames](frame), so code that is generic
//! over the frame's word count `W` and a [`Cpu`](cpu::Cpu) serves all nine sizes.
//! [`dispatch`](geometry::dispatch) picks the instance.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod bits;
pub mod board;
pub mod brood;
pub mod cpu;
mod edges;
pub mod frame;
pub mod geometry;
pub mod held;
mod last_move;
mod line;
pub(crate) mod portable;

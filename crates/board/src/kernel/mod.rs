//! What a search asks about one board size, on top of the crate `outflank-kernel`.
//! **Internal to Outflank:** anything here may change in any release.
//!
//! Search code is generic over a frame's word count `W` and a CPU tier, so it serves all nine
//! sizes. [`dispatch`](geometry::dispatch) picks the instance.

mod edges;
pub mod frame;
pub mod geometry;
mod last_move;

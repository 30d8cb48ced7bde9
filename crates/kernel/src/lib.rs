//! The inner loops that have a version for each instruction set, and the data that they work on.
//! **Internal to Outflank:** anything here may change in any release.
//!
//! [`Cpu`](cpu::Cpu) lists these kernels, each with a portable default. A *tier* is an instruction
//! set that overrides some of them. All tiers live in [`tier`], which also picks one at run time,
//! so no code outside that module knows which tiers exist.

#![allow(missing_docs)]

pub mod bits;
pub mod board;
pub mod children;
pub mod cpu;
pub mod frame;
pub mod line;
pub mod mobility;
pub mod network;
pub mod packed;
pub mod portable;
pub mod register_board;
pub mod spokes;
pub mod stability;
pub mod tier;

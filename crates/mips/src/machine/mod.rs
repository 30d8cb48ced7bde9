//! The simulator: MIPS32 in user mode, without delay slots, as spim and MARS run it by default.

mod console;
mod convention;
mod execute;
mod fault;
mod float;
mod memory;
mod random;
mod report;
mod state;
mod syscall;

pub use self::console::{Dialect, Request};
pub use self::fault::{Breach, Exception};
pub use self::state::{Machine, Stop};

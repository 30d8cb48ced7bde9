//! The programs of a submission, each in its own language.

mod c_source;
pub mod files;
pub mod mips;
mod mips_source;
pub mod native;
mod task;
pub mod verilog;

pub use self::task::{Examined, Standing, Task};

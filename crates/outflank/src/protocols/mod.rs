//! Our engine on stdin and stdout, for other people's boards and runners.

mod discs;
mod gogui;
pub mod gtp;
mod gtp_clock;
pub mod nboard;
mod nboard_analysis;
mod thinking;

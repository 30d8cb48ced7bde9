//! Our own answers to the assignments, from `editions/mips`.

pub const MOVES: &str = include_str!("moves.s");
pub const OTHELLO: &str = include_str!("othello.s");
pub const WYTHOFF: &str = include_str!("wythoff.s");

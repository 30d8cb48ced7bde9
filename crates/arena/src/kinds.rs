//! The list of all kinds of seat, from which seats are read and their help is written.

use crate::kind::{Parsed, SeatText, Syntax};
use crate::{c, engine_player, gtp, hardware, mips, nboard, simple};

const KINDS: &[Syntax] = &[
    simple::HUMAN,
    simple::RANDOM,
    simple::GREEDY,
    simple::MINIMAX,
    engine_player::SYNTAX,
    gtp::SYNTAX,
    nboard::SYNTAX,
    c::SYNTAX,
    mips::SYNTAX,
    hardware::FPGA,
    hardware::FPGA_MODEL,
    hardware::VERILOG,
    hardware::SERIAL,
];

/// Reads a seat without its name.
pub fn parse(text: &str) -> Parsed {
    let (head, argument) = text.split_once(':').unwrap_or((text, ""));
    let (word, options) = head.split_once(',').unwrap_or((head, ""));
    let Some(syntax) = KINDS.iter().find(|syntax| syntax.word().eq_ignore_ascii_case(word)) else {
        let usages: Vec<_> = KINDS.iter().map(|syntax| syntax.usage).collect();
        return Err(format!("no such player: use one of {}", usages.join(", ")));
    };
    (syntax.parse)(&SeatText { word: syntax.word(), options, argument })
}

/// How each kind is written, and what it plays.
pub fn help() -> impl Iterator<Item = (&'static str, &'static str)> {
    KINDS.iter().map(|syntax| (syntax.usage, syntax.summary))
}

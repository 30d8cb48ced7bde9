//! Records that have no labels: a transcript or a position.

use std::io::Read;

use outflank_board::Size;

use super::classify::{LineKind, board_row, line_kind, tidy};
use super::position::{diagram, problem};
use super::replay::Replay;
use super::text::Text;
use super::transcript::{played, wrapped};
use super::words;
use crate::Record;
use crate::error::{Cause, ReadError};
use crate::spelling::excerpt;

/// Reads text as one record, whatever line breaks it has.
pub fn one_line(line: &str, size: Size) -> Result<Record, Cause> {
    match line_kind(line) {
        Some(LineKind::Position) => problem(&tidy(line)),
        Some(LineKind::Transcript(moves)) => played(Replay::assuming(size), moves),
        None => Err(Cause::Unrecognised(excerpt(&tidy(line)))),
    }
}

/// Reads the record that starts with `line`, and the lines after it that belong to it.
pub fn read(text: &mut Text<impl Read>, line: &str, size: Size) -> Result<Record, ReadError> {
    let number = text.line();
    match line_kind(line) {
        Some(LineKind::Transcript(moves)) => match words::read(moves, size) {
            Some(record) => record.map_err(|cause| cause.at(number)),
            None => wrapped(text, moves, size),
        },
        _ if board_row(line).is_some() => diagram(text, line).map_err(|cause| cause.at(number)),
        _ => one_line(line, size).map_err(|cause| cause.at(number)),
    }
}

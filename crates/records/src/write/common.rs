//! What the writers of all formats need.

use outflank_board::{Position, Square};

use crate::Record;

pub fn has_custom_start(record: &Record) -> bool {
    let start = record.game.start();
    start.empties().len() + 4 != start.size().area() || *start != Position::start(start.size())
}

/// Writes a square without the cost of formatting, which would be most of a conversion's time.
pub fn push_square(text: &mut String, square: Square) {
    let row = square.row() as u8 + 1;
    text.push(char::from(b'a' + square.column() as u8));
    text.extend((row >= 10).then_some(char::from(b'0' + row / 10)));
    text.push(char::from(b'0' + row % 10));
}

/// Text from a record, on one line and with nothing that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Black's margin after komi.
pub fn net_margin(record: &Record, margin: i32) -> f64 {
    ((f64::from(margin) - record.details.komi_discs()) * 1000.0).round() / 1000.0
}

//! Squares, moves, colours and positions as text, in JSON and in columns.

use std::fmt::Display;
use std::str::FromStr;

use outflank_board::Color;
use serde::Serializer;

use crate::error::damaged;

pub fn displayed<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub fn each_displayed<S: Serializer>(
    values: &[impl Display],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(values.iter().map(ToString::to_string))
}

/// As in the commands' JSON.
pub fn lower_case<S: Serializer>(color: &Color, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(color_name(*color))
}

pub const fn color_name(color: Color) -> &'static str {
    match color {
        Color::Black => "black",
        Color::White => "white",
    }
}

pub fn parsed<T: FromStr<Err: Display>>(row: &rusqlite::Row, column: &str) -> rusqlite::Result<T> {
    row.get::<_, String>(column)?.parse().map_err(damaged)
}

//! The squares of SGF, and the positions that it sets up.

use outflank_board::{Color, Position, Square};

use super::tree::Property;
use crate::error::{Cause, ReadError};
use crate::spelling::{excerpt, folded, key};

/// `f5`, or Go's letters for the column and the row, `fe`.
pub fn square(text: &str) -> Option<Square> {
    match *text.trim().to_ascii_lowercase().as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Square::new((row - b'a').into(), (column - b'a').into())
        }
        _ => text.trim().parse().ok(),
    }
}

pub fn is_setup(property: &Property) -> bool {
    ["AB", "AW", "AE"].contains(&property.name.as_str())
}

/// The side that `PL` puts to move.
pub fn stated_turn(properties: &[Property]) -> Option<Color> {
    let stated = properties.iter().rfind(|property| property.name == "PL")?;
    Some(if key(&stated.value).starts_with(['w', '2']) { Color::White } else { Color::Black })
}

/// `before`, with the discs that a node's `properties` add and remove.
pub fn apply(
    properties: &[Property],
    before: &Position,
    turn: Color,
) -> Result<Position, ReadError> {
    let size = before.size();
    let mut discs: Vec<_> = size.squares().map(|square| before.disc(square)).collect();
    for (count, property) in properties.iter().filter(|property| is_setup(property)).enumerate() {
        let value = folded(&property.value);
        let (from, to) = value.split_once(':').unwrap_or((&value, &value));
        let corners =
            square(from).zip(square(to)).filter(|&(a, b)| size.contains(a) && size.contains(b));
        let Some((from, to)) = corners.filter(|_| count < 4 * size.area()) else {
            let fault = format!("{} cannot set up {:?} on {size}", property.name, excerpt(&value));
            return Err(Cause::Malformed(fault).at(property.line));
        };
        let disc = match property.name.as_str() {
            "AB" => Some(Color::Black),
            "AW" => Some(Color::White),
            _ => None,
        };
        let columns = from.column().min(to.column())..=from.column().max(to.column());
        for row in from.row().min(to.row())..=from.row().max(to.row()) {
            discs[row * size.side()..][columns.clone()].fill(disc);
        }
    }
    Ok(Position::from_fn(size, turn, |at| discs[at.row() * size.side() + at.column()]))
}

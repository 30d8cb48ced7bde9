//! Which games hardware can play. Its pins carry only White's moves, as squares of an 8x8 board.

use outflank_board::{Color, Position, Size};

use crate::Fault;

/// Hardware plays Black, on 8x8.
pub fn check_side(color: Color, size: Size) -> Result<(), Fault> {
    match color {
        Color::White => Err(Fault::unplayable("hardware plays only Black")),
        Color::Black if size == Size::STANDARD => Ok(()),
        Color::Black => Err(Fault::unplayable(format!("hardware plays 8x8, not {size}"))),
    }
}

/// Chips cannot be given a position, though their software twin can.
pub fn check_start(start: &Position) -> Result<(), Fault> {
    check_side(Color::Black, start.size())?;
    let cause = "hardware plays only from the standard start, as it hears only White's moves";
    if *start == Position::start(Size::STANDARD) { Ok(()) } else { Err(Fault::unplayable(cause)) }
}

//! Positions in FEN.

use outflank_board::{Position, Size};

use crate::error::Cause;
use crate::spelling::excerpt;

/// Edax's FEN: the last row first, `p` for Black, `P` for White, numbers for empty squares.
pub fn fen(text: &str) -> Result<Position, Cause> {
    let bad = |why: &str| Cause::malformed(format!("bad FEN {:?}: {why}", excerpt(text)));
    let mut fields = text.split_whitespace();
    let rows: Vec<&str> = fields.next().unwrap_or_default().split('/').collect();
    let mut squares = String::new();
    for row in rows.iter().rev() {
        let (before, mut empties) = (squares.len(), 0);
        for symbol in row.chars() {
            if let Some(digit) = symbol.to_digit(10) {
                empties = (10 * empties + digit as usize).min(Size::MAX.area());
                continue;
            }
            squares.push_str(&"-".repeat(std::mem::take(&mut empties)));
            squares.push(match symbol {
                'p' => 'X',
                'P' => 'O',
                _ => return Err(bad("a disc is p for Black or P for White")),
            });
        }
        squares.push_str(&"-".repeat(empties));
        if squares.len() - before != rows.len() {
            return Err(bad("the board is not square"));
        }
    }
    let board = format!("{squares} {}", fields.next().unwrap_or_default());
    board.parse().map_err(|error| bad(&format!("{error}")))
}

//! The lines of a board, square by square.

use outflank_board::{Position, Size, Square};

/// A step in rows and columns.
pub type Way = (isize, isize);

pub fn step(size: Size, from: Square, (rows, columns): Way) -> Option<Square> {
    let row = from.row().checked_add_signed(rows)?;
    Square::new(row, from.column().checked_add_signed(columns)?).filter(|&to| size.contains(to))
}

pub const AXES: [[Way; 2]; 4] =
    [[(0, 1), (0, -1)], [(1, 0), (-1, 0)], [(1, 1), (-1, -1)], [(1, -1), (-1, 1)]];

/// Whether the line through `square` along `axis` has no empty square.
pub fn is_full(position: &Position, square: Square, axis: [Way; 2]) -> bool {
    let ray = |way| std::iter::successors(Some(square), move |&at| step(position.size(), at, way));
    axis.into_iter().flat_map(ray).all(|at| position.disc(at).is_some())
}

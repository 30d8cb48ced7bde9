//! Lines of the one-word frame as bytes, to index tables with.

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The squares of `column`, with the top row in the lowest bit.
#[inline(always)]
pub fn column_to_byte(squares: u64, column: usize) -> u8 {
    // Each bit of the factor lifts one row's square to its place in the top byte.
    ((squares >> column & LEFT_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The inverse of [`column_to_byte`].
#[inline(always)]
pub fn byte_to_column(byte: u8, column: usize) -> u64 {
    // Copy the byte to each row, keep that row's own bit, and carry it to the row's top bit.
    let diagonal = (u64::from(byte) * LEFT_COLUMN) & 0x8040_2010_0804_0201;
    ((diagonal + 0x7f * LEFT_COLUMN) >> 7 & LEFT_COLUMN) << column
}

/// Squares that each have a column to themselves, with the left column in the lowest bit.
#[inline(always)]
pub fn diagonal_to_byte(squares: u64) -> u8 {
    (squares.wrapping_mul(LEFT_COLUMN) >> 56) as u8
}

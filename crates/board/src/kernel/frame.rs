//! From squares to the bits of their board's [`Frame`], and back.

use outflank_kernel::bits::Bits;
use outflank_kernel::frame::Frame;
use outflank_kernel::in_frame;

use crate::{Size, Square};

/// The bit of `square` in the frame of `size`.
#[inline]
pub fn index(size: Size, square: Square) -> usize {
    square.row() * in_frame!(size.side(), W => Frame::<W>::STRIDE) + square.column()
}

/// The square of a bit in the frame of `size`.
#[inline]
pub fn square(size: Size, index: usize) -> Square {
    in_frame!(size.side(), W => Square::at(index / Frame::<W>::STRIDE, index % Frame::<W>::STRIDE))
}

/// All squares of a board, in its own frame, held in `V` words.
#[inline]
pub fn squares<const V: usize>(size: Size) -> Bits<V> {
    in_frame!(size.side(), W => Frame::<W>::BOARDS[size.side() / 2].resized())
}

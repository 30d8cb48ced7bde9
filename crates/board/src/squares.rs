//! Sets of squares, as callers see them.

use std::fmt;
use std::iter::FusedIterator;

use crate::kernel::bits::Bits;
use crate::kernel::frame::{self, MAX_WORDS};
use crate::{Size, Square};

/// A set of squares of one board. As an iterator it gives them up row by row.
///
/// ```
/// use outflank_board::{Position, Size};
///
/// let mut moves = Position::start(Size::STANDARD).legal_moves();
/// assert_eq!(moves.len(), 4);
/// assert!(moves.contains("f5".parse()?));
/// assert_eq!(moves.next(), Some("d3".parse()?));
/// # Ok::<(), outflank_board::ParseSquareError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Squares {
    size: Size,
    bits: Bits<MAX_WORDS>,
}

impl Squares {
    /// `bits` are in the frame of `size`.
    #[inline]
    pub(crate) fn new<const W: usize>(size: Size, bits: Bits<W>) -> Self {
        Self { size, bits: bits.resized() }
    }

    /// Whether the set has no square.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bits.is_empty()
    }

    /// Whether the set has `square`.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.size.contains(square) && self.bits.has(frame::index(self.size, square))
    }
}

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        self.bits.next().map(|index| frame::square(self.size, index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.bits.len() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Squares {}

impl FusedIterator for Squares {}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.clone()).finish()
    }
}

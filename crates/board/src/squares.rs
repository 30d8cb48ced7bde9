//! Sets of squares, as callers see them.

use std::fmt;
use std::iter::FusedIterator;

use outflank_kernel::bits::Bits;
use outflank_kernel::frame::MAX_WORDS;

use crate::kernel::frame;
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

    /// The set as a bitboard. The square of [index](Size::index) `i` is bit `i % 64` of word
    /// `i / 64`, so up to 8x8 the first word is all that there is.
    pub fn bitboard(&self) -> [u64; 7] {
        // These sizes fill the rows of their frames.
        if matches!(self.size.side(), 8 | 10 | 16 | 20) {
            return self.bits.0;
        }
        let indices = self.clone().filter_map(|square| self.size.index(square));
        indices.fold(Bits::NONE, Bits::with).0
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

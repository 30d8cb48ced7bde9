//! Board sizes.

use std::fmt;
use std::str::FromStr;

use crate::square::{MAX_SIDE, Square};

/// The size of a board: an even number of rows and columns from 4 to 20.
///
/// ```
/// use outflank_board::Size;
///
/// let size = Size::new(10)?;
/// assert_eq!((size.side(), size.area()), (10, 100));
/// assert_eq!(size.to_string(), "10x10");
/// assert!(Size::new(7).is_err());
/// # Ok::<(), outflank_board::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

/// A number or text that is not a board size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a board size: use an even number from 4 to 20")]
pub struct SizeError(String);

impl Size {
    /// 4x4.
    pub const MIN: Self = Self(4);
    /// 8x8, the tournament board.
    pub const STANDARD: Self = Self(8);
    /// 20x20.
    pub const MAX: Self = Self(MAX_SIDE);

    /// The board with `side` rows and columns.
    pub fn new(side: usize) -> Result<Self, SizeError> {
        Self::all().find(|size| size.side() == side).ok_or_else(|| SizeError(side.to_string()))
    }

    /// All nine sizes, smallest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::MIN.0..=Self::MAX.0).step_by(2).map(Self)
    }

    /// The number of rows, and of columns.
    #[inline]
    pub const fn side(self) -> usize {
        self.0 as usize
    }

    /// The number of squares.
    #[inline]
    pub const fn area(self) -> usize {
        self.side() * self.side()
    }

    /// Whether `square` lies on this board.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        square.row() < self.side() && square.column() < self.side()
    }

    /// The place of `square` among this board's squares, row by row from 0, if it is on the board.
    ///
    /// ```
    /// use outflank_board::Size;
    ///
    /// assert_eq!(Size::STANDARD.index("f5".parse()?), Some(37));
    /// assert_eq!(Size::STANDARD.square(37), Some("f5".parse()?));
    /// assert_eq!(Size::MIN.index("f5".parse()?), None);
    /// # Ok::<(), outflank_board::ParseSquareError>(())
    /// ```
    #[inline]
    pub fn index(self, square: Square) -> Option<usize> {
        self.contains(square).then(|| square.row() * self.side() + square.column())
    }

    /// The square of this [index](Self::index), if the board has so many.
    #[inline]
    pub fn square(self, index: usize) -> Option<Square> {
        (index < self.area()).then(|| Square::at(index / self.side(), index % self.side()))
    }

    /// Every square, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.area()).map(move |index| Square::at(index / self.side(), index % self.side()))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{0}x{0}", self.0))
    }
}

/// Reads `8` or `8x8`.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let side = match text.split_once(['x', 'X']) {
            Some((rows, columns)) if rows == columns => rows,
            _ => text,
        };
        let size = side.parse().ok().and_then(|side| Self::new(side).ok());
        size.ok_or_else(|| SizeError(text.to_owned()))
    }
}

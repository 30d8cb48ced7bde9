//! Squares and moves, and their names.

use std::fmt;
use std::str::FromStr;

/// The rows and columns of the largest board.
pub(crate) const MAX_SIDE: u8 = 20;

/// A square from `a1` (top left) to `t20`. It belongs to no particular board.
///
/// Squares sort row by row.
///
/// ```
/// use outflank_board::Square;
///
/// let square: Square = "F5".parse()?;
/// assert_eq!((square.row(), square.column()), (4, 5));
/// assert_eq!(square.to_string(), "f5");
/// # Ok::<(), outflank_board::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: u8,
    column: u8,
}

/// Text that does not name a square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a square: write a column letter and a row number, such as f5")]
pub struct ParseSquareError(String);

impl Square {
    /// The square in `row` and `column`, both counted from 0, if the largest board has it.
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        let side = MAX_SIDE as usize;
        if row < side && column < side { Some(Self::at(row, column)) } else { None }
    }

    #[inline]
    pub(crate) const fn at(row: usize, column: usize) -> Self {
        Self { row: row as u8, column: column as u8 }
    }

    /// The row, 0 at the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, 0 at the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.column), self.row + 1))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, ParseSquareError> {
        let square = match text.as_bytes() {
            [letter, b'1'..=b'9', ..] if letter.is_ascii_alphabetic() => {
                let column = usize::from(letter.to_ascii_lowercase() - b'a');
                text[1..].parse().ok().and_then(|row: usize| Self::new(row - 1, column))
            }
            _ => None,
        };
        square.ok_or_else(|| ParseSquareError(text.to_owned()))
    }
}

/// What a side does on its turn.
///
/// ```
/// use outflank_board::Move;
///
/// assert_eq!("PA".parse(), Ok(Move::Pass));
/// assert_eq!("p12".parse::<Move>()?.to_string(), "p12");
/// # Ok::<(), outflank_board::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Puts a disc on a square.
    Place(Square),
    /// Gives up the turn, which only a side with no square to play may do.
    Pass,
}

/// The ways in which programs write a pass. A word comes before its own prefix.
pub(crate) const PASS_SPELLINGS: [&str; 4] = ["pass", "pa", "ps", "--"];

impl Move {
    /// The square played, unless this is a pass.
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Place(square) => Some(square),
            Self::Pass => None,
        }
    }
}

impl From<Square> for Move {
    fn from(square: Square) -> Self {
        Self::Place(square)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

/// Reads a square, or a pass written as `pass`, `pa`, `ps` or `--`, in either case.
impl FromStr for Move {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, ParseSquareError> {
        if PASS_SPELLINGS.iter().any(|pass| text.eq_ignore_ascii_case(pass)) {
            return Ok(Self::Pass);
        }
        text.parse().map(Self::Place)
    }
}

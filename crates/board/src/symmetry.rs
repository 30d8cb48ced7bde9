//! The eight ways to turn and mirror a board.

use crate::{Color, Position, Size, Square};

/// A rotation or reflection of the board. It changes no rule and no value.
///
/// ```
/// use outflank_board::{Game, Position, Size};
///
/// // Two ways to write the Tiger opening.
/// let start = Position::start(Size::STANDARD);
/// let one = Game::from_transcript(start, "f5d6c3d3c4")?;
/// let other = Game::from_transcript(start, "c4e3f6e6f5")?;
/// assert_eq!(one.position().canonical(), other.position().canonical());
/// # Ok::<(), outflank_board::TranscriptError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Leaves every square where it is.
    Identity,
    /// A quarter turn clockwise.
    RotateRight,
    /// A half turn.
    RotateHalf,
    /// A quarter turn anticlockwise.
    RotateLeft,
    /// Swaps left and right.
    MirrorColumns,
    /// Swaps top and bottom.
    MirrorRows,
    /// Mirrors in the diagonal through `a1`.
    Transpose,
    /// Mirrors in the other diagonal.
    AntiTranspose,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::RotateRight,
        Self::RotateHalf,
        Self::RotateLeft,
        Self::MirrorColumns,
        Self::MirrorRows,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::RotateRight => Self::RotateLeft,
            Self::RotateLeft => Self::RotateRight,
            own_inverse => own_inverse,
        }
    }

    /// Where `square` goes on a board of `size`; nowhere if it is off that board.
    pub fn apply(self, size: Size, square: Square) -> Option<Square> {
        let (top, left) = (square.row(), square.column());
        let bottom = size.side().checked_sub(top + 1)?;
        let right = size.side().checked_sub(left + 1)?;
        let (row, column) = match self {
            Self::Identity => (top, left),
            Self::RotateRight => (left, bottom),
            Self::RotateHalf => (bottom, right),
            Self::RotateLeft => (right, top),
            Self::MirrorColumns => (top, right),
            Self::MirrorRows => (bottom, left),
            Self::Transpose => (left, top),
            Self::AntiTranspose => (right, bottom),
        };
        Some(Square::at(row, column))
    }
}

impl Position {
    /// This position turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        Self::from_fn(self.size(), self.turn(), |square| {
            self.disc(symmetry.inverse().apply(self.size(), square)?)
        })
    }

    /// The one of this position's eight images whose text sorts first. Two positions are the
    /// same up to symmetry exactly when their canonical forms are equal.
    #[must_use]
    pub fn canonical(&self) -> Self {
        self.transformed(self.canonical_symmetry())
    }

    /// The first of [`Symmetry::ALL`] that turns this position into its [canonical](Self::canonical)
    /// form.
    pub fn canonical_symmetry(&self) -> Symmetry {
        let size = self.size();
        let (black, white) = (self.discs(Color::Black), self.discs(Color::White));
        // An image's text, with `-`, `O` and `X` as 0, 1 and 2. Most differ within a few rows.
        let text = |symmetry: Symmetry| {
            let sources = size.squares().filter_map(move |at| symmetry.inverse().apply(size, at));
            sources.map(|at| 2 * u8::from(black.contains(at)) + u8::from(white.contains(at)))
        };
        let least = Symmetry::ALL.into_iter().min_by(|&one, &other| text(one).cmp(text(other)));
        least.unwrap_or(Symmetry::Identity)
    }
}

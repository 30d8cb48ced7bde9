//! The eight ways to turn and mirror a board.

use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::frame::MAX_WORDS;

use crate::kernel::frame;
use crate::{Color, Move, Position, Size, Square};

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

    /// Where a move goes. A pass, or a square off the board, stays as it is.
    #[must_use]
    pub fn apply_to_move(self, size: Size, played: Move) -> Move {
        played.square().and_then(|square| self.apply(size, square)).map_or(played, Move::Place)
    }

    /// The image of a set of squares in the frame of `size`.
    #[inline]
    fn image(self, size: Size, squares: Bits<MAX_WORDS>) -> Bits<MAX_WORDS> {
        if size == Size::STANDARD {
            return Bits([self.standard_image(squares.0[0])]).resized();
        }
        let images = squares.filter_map(|at| self.apply(size, frame::square(size, at)));
        images.fold(Bits::NONE, |set, square| set.with(frame::index(size, square)))
    }

    /// On 8x8 a row is a byte, so a whole board turns in a few instructions.
    #[inline]
    fn standard_image(self, squares: u64) -> u64 {
        // Three delta swaps exchange blocks of 1, 2 and 4 squares across the diagonal.
        let swaps = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)];
        let transposed = swaps.into_iter().fold(squares, |word, (by, mask)| {
            let differing = (word ^ word >> by) & mask;
            word ^ differing ^ differing << by
        });
        match self {
            Self::Identity => squares,
            Self::RotateRight => transposed.reverse_bits().swap_bytes(),
            Self::RotateHalf => squares.reverse_bits(),
            Self::RotateLeft => transposed.swap_bytes(),
            Self::MirrorColumns => squares.reverse_bits().swap_bytes(),
            Self::MirrorRows => squares.swap_bytes(),
            Self::Transpose => transposed,
            Self::AntiTranspose => transposed.reverse_bits(),
        }
    }
}

impl Position {
    /// This position turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let Board { own, other } = self.board();
        let [own, other] = [own, other].map(|discs| symmetry.image(self.size(), discs));
        self.with_board(Board { own, other })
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
        let Board { own: black, other: white } = self.with_turn(Color::Black).board();
        let images =
            |symmetry: Symmetry| [black, white].map(|set| symmetry.image(self.size(), set));
        let mut least = (Symmetry::Identity, [black, white]);
        for &symmetry in &Symmetry::ALL[1..] {
            let ([black, white], [least_black, least_white]) = (images(symmetry), least.1);
            // The first square that differs decides, and `-` sorts before `O` and that before `X`.
            let differing = (black ^ least_black | white ^ least_white).next();
            if differing.is_some_and(|at| least_black.has(at) || !(black | white).has(at)) {
                least = (symmetry, [black, white]);
            }
        }
        least.0
    }
}

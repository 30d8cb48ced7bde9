//! A board of the one-word frame that stays in the processor's registers.
//!
//! Moving a word into or out of a vector register costs about a third of a move (an estimate from
//! instruction counts). The last few moves of a solve need nothing else of a board, so it stays there.

use crate::board::Board;

/// A board in a tier's own form.
pub trait RegisterBoard: Copy {
    /// The board that the opponent sees after a move on the empty `square`, if it is legal.
    fn play(self, square: usize) -> Option<Self>;

    #[must_use]
    fn passed(self) -> Self;

    fn board(self) -> Board<1>;

    /// The mover's discs on each line through `square`, as [`lines`](crate::line::lines) has them.
    fn lines(self, square: usize) -> [usize; 4];
}

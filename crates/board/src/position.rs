//! A board with a side to move, and the rules that lead from one to the next.

use outflank_kernel::bits::Bits;
use outflank_kernel::board::{Board, final_margin};
use outflank_kernel::frame::MAX_WORDS;
use outflank_kernel::{in_frame, portable};

use crate::kernel::frame;
use crate::{Color, Move, Size, Square, Squares};

/// The discs on a board, and the side to move. It holds no history: see [`Game`](crate::Game).
///
/// Passes are explicit. After a move it is always the other side's turn, even if that side
/// can only pass.
///
/// ```
/// use outflank_board::{Color, Move, Position};
///
/// let position: Position = "OX-------------- X".parse()?;
/// assert!(position.must_pass());
///
/// let end = position.play(Move::Pass)?.play("c1".parse()?)?;
/// assert!(end.is_over());
/// assert_eq!(end.to_string(), "OOO------------- X");
/// assert_eq!(end.margin(Color::White), 16);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    turn: Color,
    /// In the frame of `size`; words beyond that frame stay zero.
    board: Board<MAX_WORDS>,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The square lies outside the board.
    #[error("{0} is off the {1} board")]
    OffBoard(Square, Size),
    /// The square has a disc on it.
    #[error("{0} is already taken")]
    Occupied(Square),
    /// A disc there would outflank nothing.
    #[error("{0} flips no disc for {1}")]
    NoFlips(Square, Color),
    /// A side that has a move may not pass.
    #[error("{0} has a move and may not pass")]
    NeedlessPass(Color),
    /// Neither side can move.
    #[error("the game is already over")]
    GameOver,
}

impl Position {
    /// The standard start: four discs in the centre, White's on the falling diagonal, Black to move.
    pub fn start(size: Size) -> Self {
        let centre = size.side() / 2 - 1..=size.side() / 2;
        Self::from_fn(size, Color::Black, |square| {
            let (row, column) = (square.row(), square.column());
            let color = if row == column { Color::White } else { Color::Black };
            (centre.contains(&row) && centre.contains(&column)).then_some(color)
        })
    }

    /// Any arrangement of discs, reachable in a game or not. `disc` is asked row by row.
    pub fn from_fn(size: Size, turn: Color, mut disc: impl FnMut(Square) -> Option<Color>) -> Self {
        let mut board = Board { own: Bits::NONE, other: Bits::NONE };
        for square in size.squares() {
            if let Some(color) = disc(square) {
                let discs = if color == turn { &mut board.own } else { &mut board.other };
                *discs |= Bits::single(frame::index(size, square));
            }
        }
        Self { size, turn, board }
    }

    /// The position with these [bitboards](Squares::bitboard). Missing words count as zero. There
    /// is none if a square has both colours, or a bit lies beyond the board.
    ///
    /// ```
    /// use outflank_board::{Color, Position, Size};
    ///
    /// let (black, white) = (0x0000_0008_1000_0000, 0x0000_0010_0800_0000);
    /// let start = Position::from_bitboards(Size::STANDARD, Color::Black, &[black], &[white]);
    /// assert_eq!(start, Some(Position::start(Size::STANDARD)));
    /// assert_eq!(start.unwrap().discs(Color::White).bitboard()[0], white);
    /// ```
    pub fn from_bitboards(size: Size, turn: Color, black: &[u64], white: &[u64]) -> Option<Self> {
        let mut board = Board { own: Bits::NONE, other: Bits::NONE };
        for (discs, words) in [(&mut board.own, black), (&mut board.other, white)] {
            for (at, &word) in words.iter().enumerate() {
                for bit in Bits([word]) {
                    *discs |= Bits::single(frame::index(size, size.square(64 * at + bit)?));
                }
            }
        }
        let position = Self { size, turn: Color::Black, board };
        (board.own & board.other).is_empty().then(|| position.with_turn(turn))
    }

    /// The same discs with `turn` to move.
    #[must_use]
    pub fn with_turn(&self, turn: Color) -> Self {
        let board = if turn == self.turn { self.board } else { self.board.passed() };
        Self { size: self.size, turn, board }
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The side to move.
    pub const fn turn(&self) -> Color {
        self.turn
    }

    /// The disc on `square`; none if it is empty or off the board.
    pub fn disc(&self, square: Square) -> Option<Color> {
        [Color::Black, Color::White].into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// The squares that hold discs of `color`.
    pub fn discs(&self, color: Color) -> Squares {
        Squares::new(self.size, if color == self.turn { self.board.own } else { self.board.other })
    }

    /// The squares that hold no disc.
    pub fn empties(&self) -> Squares {
        Squares::new(self.size, frame::squares(self.size) & !self.board.discs())
    }

    /// The squares on which the side to move may play.
    pub fn legal_moves(&self) -> Squares {
        in_frame!(self.size.side(), W => {
            let moves = portable::moves::<W>(self.board()) & frame::squares(self.size);
            Squares::new(self.size, moves)
        })
    }

    /// The discs that the side to move would flip from `square`: none if the move is illegal.
    pub fn flips(&self, square: Square) -> Squares {
        Squares::new(self.size, self.flipped_bits(square))
    }

    /// The position after a move or a pass.
    pub fn play(&self, played: Move) -> Result<Self, IllegalMove> {
        let turn = self.turn.opponent();
        match played {
            Move::Pass if self.must_pass() => Ok(self.with_turn(turn)),
            Move::Pass => Err(self.objection(played)),
            Move::Place(square) => {
                let flips = self.flipped_bits(square);
                if flips.is_empty() {
                    return Err(self.objection(played));
                }
                let board = self.board.after(frame::index(self.size, square), flips);
                Ok(Self { size: self.size, turn, board })
            }
        }
    }

    /// Whether the side to move has no square to play while the other side has one.
    pub fn must_pass(&self) -> bool {
        self.legal_moves().is_empty() && self.opponent_can_move()
    }

    /// Whether neither side can move.
    pub fn is_over(&self) -> bool {
        self.legal_moves().is_empty() && !self.opponent_can_move()
    }

    /// The score of `color` if the game ended here: its discs minus the other side's, with the
    /// empty squares going to whoever has more.
    pub fn margin(&self, color: Color) -> i32 {
        let margin = final_margin(self.board, self.size.area() as i32);
        if color == self.turn { margin } else { -margin }
    }

    /// A hash key of the size, the discs and the side to move. It is the same on every machine
    /// and in every release, so it may be stored. Different positions rarely share one.
    pub fn key(&self) -> u64 {
        // The finaliser of SplitMix64, which lets every bit of its input reach every bit of output.
        let mix = |hash: u64, word: u64| {
            let hash = (hash ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
            let hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            hash ^ hash >> 31
        };
        let kind = 2 * self.size.side() as u64 + u64::from(self.turn == Color::White);
        let discs = [Color::Black, Color::White].map(|color| self.discs(color).bitboard());
        let used = discs.iter().flat_map(|words| &words[..self.size.area().div_ceil(64)]);
        used.copied().fold(mix(0, kind), mix)
    }

    /// The discs in the frame of `W` words, which must be this size's. **Internal to Outflank.**
    #[doc(hidden)]
    #[inline(always)]
    pub fn board<const W: usize>(&self) -> Board<W> {
        self.board.resized()
    }

    pub(crate) fn with_board(&self, board: Board<MAX_WORDS>) -> Self {
        Self { board, ..*self }
    }

    fn opponent_can_move(&self) -> bool {
        !self.with_turn(self.turn.opponent()).legal_moves().is_empty()
    }

    fn flipped_bits(&self, square: Square) -> Bits<MAX_WORDS> {
        let index = frame::index(self.size, square);
        if !self.size.contains(square) || self.board.discs().has(index) {
            return Bits::NONE;
        }
        in_frame!(self.size.side(), W => portable::flips::<W>(self.board(), index).resized())
    }

    /// What is wrong with a move that is known to be illegal.
    fn objection(&self, played: Move) -> IllegalMove {
        match played {
            _ if self.is_over() => IllegalMove::GameOver,
            Move::Pass => IllegalMove::NeedlessPass(self.turn),
            Move::Place(at) if !self.size.contains(at) => IllegalMove::OffBoard(at, self.size),
            Move::Place(at) if self.disc(at).is_some() => IllegalMove::Occupied(at),
            Move::Place(at) => IllegalMove::NoFlips(at, self.turn),
        }
    }
}

//! A position with the moves that led to it.

use crate::{IllegalMove, Move, Position, Square};

/// A game from any starting position, finished or not.
///
/// ```
/// use outflank_board::{Game, Position, Size};
///
/// let mut game = Game::new(Position::start(Size::new(10)?));
/// game.play("g6".parse()?)?;
/// game.play("e7".parse()?)?;
/// assert_eq!(game.transcript(), "g6e7");
///
/// game.undo();
/// assert_eq!(game.transcript(), "g6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The start, then the position after each move: always one more than `moves`.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game in which nobody has moved yet.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The moves so far, passes included.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move, passes included, with the position in which it was played.
    pub fn history(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&Position, Move)> + ExactSizeIterator {
        self.positions.iter().zip(self.moves.iter().copied())
    }

    /// Plays a move or a pass for the side to move. An illegal one changes nothing.
    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        self.positions.push(self.position().play(played)?);
        self.moves.push(played);
        Ok(())
    }

    /// Plays on `square`, first passing for the side to move if it must: the way to replay a
    /// record that leaves passes out. An illegal move changes nothing.
    pub fn place(&mut self, square: Square) -> Result<(), IllegalMove> {
        match self.play(square.into()) {
            Err(_) if self.position().must_pass() => {
                self.play(Move::Pass)?;
                self.play(square.into()).inspect_err(|_| {
                    self.undo();
                })
            }
            outcome => outcome,
        }
    }

    /// Takes back the last move or pass, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.positions.pop();
        Some(last)
    }
}

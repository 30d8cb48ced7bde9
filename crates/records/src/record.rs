//! A game or a position, with all that its file says about it.

use std::collections::BTreeMap;

use outflank_board::{Color, Game, Move, Size};

use crate::error::{Cause, ReadError};
use crate::read::plain;
use crate::{Details, Note, Outcome, Reader};

/// A game, or a position as a game with no moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line of the input on which it starts, from 1. WTHOR has no lines, and gives `number`.
    pub line: usize,
    /// Its place among the records of the input, bad ones included, from 1.
    pub number: usize,
    /// The moves, and the position that they lead to.
    pub game: Game,
    /// The exact scores that an OBF line claims: each for a move, or with none for the position.
    pub scores: Vec<(Option<Move>, i32)>,
    /// Who played, where and when.
    pub details: Details,
    /// What is written beside moves, by their index in [`Game::moves`].
    pub notes: BTreeMap<usize, Note>,
}

impl Record {
    /// A game about which nothing else is known.
    pub fn new(game: Game) -> Self {
        let (details, notes) = Default::default();
        Self { line: 1, number: 1, game, scores: Vec::new(), details, notes }
    }

    /// Reads one record in any format of text. A transcript is played on a board of `size`.
    ///
    /// ```
    /// use outflank_board::Size;
    /// use outflank_records::Record;
    ///
    /// let record = Record::parse("-----OX--XO----- O;c1", Size::STANDARD)?;
    /// assert_eq!(record.game.position().to_string(), "--O--OO--XO----- X");
    /// # Ok::<(), outflank_records::ReadError>(())
    /// ```
    pub fn parse(text: &str, size: Size) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes(), size).patient();
        let first = reader.next().unwrap_or_else(|| Err(Cause::Empty.into()));
        let only = match (first, reader.next()) {
            (Ok(record), None) => return Ok(record),
            (Err(error), _) | (_, Some(Err(error))) => error.cause,
            (Ok(_), Some(Ok(_))) => Cause::Several,
        };
        // The caller says that it is one record, so line breaks may fall anywhere in it.
        plain::one_line(text, size).map_err(|_| only.into())
    }

    /// The result that the file states for a game that was cut short, or else that on the board
    /// of a finished game.
    pub fn outcome(&self) -> Option<Outcome> {
        let end = self.game.position();
        let on_board = || end.is_over().then(|| Outcome::by(end.margin(Color::Black)));
        self.details.outcome.or_else(on_board)
    }
}

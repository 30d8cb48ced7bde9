//! A game or a position, with all that its file says about it.

use std::collections::BTreeMap;

use outflank_board::{Color, Game, Move};

use crate::{Details, Note, Outcome};

/// A game, or a position as a game with no moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line of the input on which it starts, from 1. WTHOR has no lines, and gives `number`.
    pub line: usize,
    /// Its place among the records of the input, bad ones included, from 1.
    pub number: usize,
    /// The main line, and the position that it leads to.
    pub game: Game,
    /// The exact scores that an OBF line claims: each for a move, or with none for the position.
    pub scores: Vec<(Option<Move>, i32)>,
    /// Who played, where and when.
    pub details: Details,
    /// What is written beside moves, by their index in [`Game::moves`].
    pub notes: BTreeMap<usize, Note>,
    /// What is written before the first move.
    pub root_note: Note,
    /// Each comes after the move that it follows. See [`Self::tree`].
    pub(crate) variations: Vec<VariationMove>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariationMove {
    pub parent: Anchor,
    pub played: Move,
    pub note: Note,
}

/// A position of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// After this many moves of the main line.
    Main(usize),
    /// After the variation move of this index.
    Variation(usize),
}

impl Record {
    /// A game about which nothing else is known.
    pub fn new(game: Game) -> Self {
        let (details, notes, root_note, variations) = Default::default();
        Self { line: 1, number: 1, game, scores: Vec::new(), details, notes, root_note, variations }
    }

    /// The result that the file states for a game that was cut short, or else that on the board
    /// of a finished game.
    pub fn outcome(&self) -> Option<Outcome> {
        let end = self.game.position();
        let on_board = || end.is_over().then(|| Outcome::by(end.margin(Color::Black)));
        self.details.outcome.or_else(on_board)
    }
}

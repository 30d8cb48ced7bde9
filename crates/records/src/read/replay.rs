//! Playing out a game's moves as they are read.

use std::fmt::Display;

use outflank_board::{Color, Game, IllegalMove, Move, Position, Size};

use crate::error::Cause;
use crate::record::Anchor;
use crate::spelling::excerpt;
use crate::variations::Cursor;
use crate::{Note, Record};

/// For variations in PGN and SGF. Some editors open one at every move.
pub const MAX_DEPTH: usize = 1000;
const MAX_VARIATION_MOVES: usize = 200_000;

#[derive(Clone)]
pub struct Replay {
    pub record: Record,
    /// The moves so far, without passes.
    placed: usize,
    /// Whether the start is only the standard one of the size that the caller assumed.
    assumed_size: bool,
    /// Whether `(` always opens a variation, and text after `;` is a comment.
    pub is_pgn: bool,
    /// The result that followed the moves.
    pub result: Option<String>,
    pub open_comment: Option<String>,
    /// The outermost comes first.
    pub open_variations: Vec<OpenVariation>,
}

/// A variation of PGN that is still being read.
#[derive(Clone)]
pub struct OpenVariation {
    /// Before and after its last move. None once a move was illegal.
    pub cursors: Option<[Cursor; 2]>,
    /// What is said before its first move. None after that.
    pub introduction: Option<Note>,
}

impl Replay {
    pub fn new(start: Position) -> Self {
        Self {
            record: Record::new(Game::new(start)),
            placed: 0,
            assumed_size: false,
            is_pgn: false,
            result: None,
            open_comment: None,
            open_variations: Vec::new(),
        }
    }

    pub fn assuming(size: Size) -> Self {
        Self { assumed_size: true, ..Self::new(Position::start(size)) }
    }

    pub fn position(&self) -> &Position {
        self.record.game.position()
    }

    pub const fn placed(&self) -> usize {
        self.placed
    }

    pub const fn in_comment(&self) -> bool {
        self.open_comment.is_some()
    }

    pub const fn in_variation(&self) -> bool {
        !self.open_variations.is_empty()
    }

    /// Blames the move that is to come.
    pub fn fault(&self, cause: impl Display) -> Cause {
        Cause::Move(self.placed + 1, cause.to_string())
    }

    pub fn not_a_square(&self, word: &str) -> Cause {
        let advice = "write a column letter and a row number, such as f5";
        self.fault(format_args!("{:?} is not a square: {advice}", excerpt(word)))
    }

    /// Plays a move, after a forced pass if one is left out. `side` is whose the file says it is.
    pub fn play(&mut self, side: Option<Color>, played: Move) -> Result<(), Cause> {
        let game = &mut self.record.game;
        let turn = game.position().turn();
        if let Some(side) = side.filter(|&side| side != turn)
            && game.play(Move::Pass) == Err(IllegalMove::NeedlessPass(turn))
        {
            return Err(self.fault(format_args!("{side} plays {played}, but it is {turn}'s turn")));
        }
        let outcome = match played {
            // Some programs close a finished game with a pass or two.
            Move::Pass if game.position().is_over() => Ok(()),
            Move::Place(square) if side.is_none() => game.place(square),
            _ => game.play(played),
        };
        outcome.map_err(|illegal| self.fault(format_args!("{illegal}{}", self.advice(played))))?;
        self.placed += usize::from(played != Move::Pass);
        Ok(())
    }

    /// A first move that fails here may be meant for another board.
    fn advice(&self, played: Move) -> String {
        let mut fitting = Size::all().filter(|&size| Position::start(size).play(played).is_ok());
        match fitting.next().filter(|_| self.assumed_size && self.placed == 0) {
            Some(size) => format!(" (it opens a game on {size}: give that size if it is meant)"),
            None => String::new(),
        }
    }

    /// Keeps what is said of the last move of the main line.
    pub fn annotate(&mut self, note: Note) {
        self.record.annotate(Anchor::Main(self.record.game.moves().len()), note);
    }

    /// As [`Record::branch`], within the limit. An illegal move is noted in the record.
    pub fn branch(
        &mut self,
        from: Cursor,
        side: Option<Color>,
        played: Move,
    ) -> Result<Option<[Cursor; 2]>, Cause> {
        if self.record.variations.len() >= MAX_VARIATION_MOVES {
            return Err(Cause::malformed(format!(
                "its variations have more than the limit of {MAX_VARIATION_MOVES} moves"
            )));
        }
        let cursors = self.record.branch(from, side, played);
        self.record.details.has_bad_variation |= cursors.is_none();
        Ok(cursors)
    }

    pub fn finish(mut self) -> Result<Record, Cause> {
        if self.in_comment() {
            return Err(self.fault("a comment opened with { is not closed"));
        } else if self.in_variation() {
            return Err(self.fault("a variation opened with ( is not closed"));
        } else if !self.record.variations.is_empty() {
            // Each format lists them in its own order, and equal trees must make equal records.
            self.record.set_tree(&self.record.tree());
        }
        Ok(self.record)
    }
}

//! Games as text.

use crate::square::PASS_SPELLINGS;
use crate::{Game, IllegalMove, Move, ParseSquareError, Position};

/// A transcript that cannot be played, with the place where it goes wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {cause}")]
pub struct TranscriptError {
    number: usize,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Unreadable(#[from] ParseSquareError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl TranscriptError {
    /// The number of the faulty move, from 1. Passes are not counted.
    pub const fn move_number(&self) -> usize {
        self.number
    }
}

impl Game {
    /// Replays a transcript from `start`.
    ///
    /// Moves may be in either case, run together or apart, and numbered (`1. f5 d6`). A forced
    /// pass may be written (`pass`, `pa`, `ps`, `--`) or left out. If the last move leaves the
    /// other side with only a pass, that pass is still to be played.
    ///
    /// ```
    /// use outflank_board::{Game, Position, Size};
    ///
    /// let start = Position::start(Size::STANDARD);
    /// assert_eq!(Game::from_transcript(start, "1. F5 d6 2. C3")?.transcript(), "f5d6c3");
    ///
    /// let error = Game::from_transcript(start, "f5d6a1").unwrap_err();
    /// assert_eq!(error.to_string(), "move 3: a1 flips no disc for Black");
    /// # Ok::<(), outflank_board::TranscriptError>(())
    /// ```
    pub fn from_transcript(start: Position, transcript: &str) -> Result<Self, TranscriptError> {
        let mut game = Self::new(start);
        let mut number = 1;
        let mut rest = transcript;
        while let Some(word) = next_word(&mut rest) {
            let played = game.play_word(word).map_err(|cause| TranscriptError { number, cause })?;
            number += usize::from(played != Move::Pass);
        }
        Ok(game)
    }

    /// The moves run together in lower case, without passes.
    pub fn transcript(&self) -> String {
        self.moves().iter().filter_map(|played| played.square()).map(|at| at.to_string()).collect()
    }

    fn play_word(&mut self, word: &str) -> Result<Move, Cause> {
        let played = word.parse()?;
        match played {
            Move::Place(square) => self.place(square)?,
            // Some programs close a finished game with a pass or two.
            Move::Pass if self.position().is_over() => {}
            Move::Pass => self.play(played)?,
        }
        Ok(played)
    }
}

/// Takes what should be the next move off the front of `rest`, past separators and move numbers.
fn next_word<'a>(rest: &mut &'a str) -> Option<&'a str> {
    loop {
        let first = rest.chars().next()?;
        let pass = PASS_SPELLINGS.iter().find(|pass| {
            rest.get(..pass.len()).is_some_and(|start| start.eq_ignore_ascii_case(pass))
        });
        let after_digits =
            rest[first.len_utf8()..].trim_start_matches(|c: char| c.is_ascii_digit());
        let length = pass.map_or(rest.len() - after_digits.len(), |pass| pass.len());
        let is_separator = pass.is_none() && (first.is_whitespace() || ",;-".contains(first));
        if is_separator {
            *rest = &rest[first.len_utf8()..];
        } else if first.is_ascii_digit() && after_digits.starts_with(['.', ')', ':']) {
            *rest = after_digits.trim_start_matches(['.', ')', ':']);
        } else {
            let word;
            (word, *rest) = rest.split_at(length);
            return Some(word);
        }
    }
}

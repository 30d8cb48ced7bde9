//! Playing out a game's moves as they are read.

use std::fmt::Display;

use outflank_board::{Color, Game, IllegalMove, Move, Position, Size};

use super::tokens::{Token, Tokens};
use crate::error::Cause;
use crate::spelling::{excerpt, folded, one_line};
use crate::{Note, Record};

/// For variations in PGN and SGF. Some editors open one at every move.
pub const MAX_DEPTH: usize = 1000;

#[derive(Clone)]
pub struct Replay {
    record: Record,
    /// The moves so far, without passes.
    placed: usize,
    /// Whether the start is only the standard one of the size that the caller assumed.
    assumed_size: bool,
    /// Whether `(` opens a variation, and `;` a comment.
    pub is_pgn: bool,
    /// The result that followed the moves.
    pub result: Option<String>,
    open_comment: Option<String>,
    open_variations: usize,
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
            open_variations: 0,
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

    /// Keeps what is said of the last move.
    pub fn annotate(&mut self, note: Note) {
        let Some(last) = self.record.game.moves().len().checked_sub(1) else { return };
        if note == Note::default() {
            return;
        }
        let kept = self.record.notes.entry(last).or_default();
        (kept.hundredths, kept.time) =
            (kept.hundredths.or(note.hundredths), kept.time.or(note.time));
        match (&mut kept.comment, note.comment) {
            (Some(comment), Some(more)) => comment.extend([" ", &more]),
            (comment, more) => *comment = comment.take().or(more),
        }
    }

    pub fn comment(&mut self, text: &str) {
        let comment = Some(one_line(text)).filter(|text| !text.is_empty());
        self.annotate(Note { comment, ..Note::default() });
    }

    /// Reads a line of moves, with their numbers, `{comments}` and result.
    pub fn read(&mut self, mut line: &str) -> Result<(), Cause> {
        loop {
            if let Some(comment) = &mut self.open_comment {
                let Some((end, rest)) = line.split_once(['}', '｝']) else {
                    comment.extend([line, " "]);
                    return Ok(());
                };
                let comment = std::mem::take(comment) + end;
                if self.open_variations == 0 {
                    self.comment(&comment);
                }
                (self.open_comment, line) = (None, rest);
            }
            let mark = line.char_indices().find(|&(at, symbol)| match symbol {
                '{' | '｛' | '%' | '％' | '#' | '＃' => true,
                ';' => self.is_pgn && starts_remark(&line[at + 1..]),
                _ => false,
            });
            self.read_moves(&folded(&line[..mark.map_or(line.len(), |(at, _)| at)]))?;
            let Some((at, brace @ ('{' | '｛'))) = mark else { return Ok(()) };
            (self.open_comment, line) = (Some(String::new()), &line[at + brace.len_utf8()..]);
        }
    }

    fn read_moves(&mut self, text: &str) -> Result<(), Cause> {
        let (mut tokens, mut side) = (Tokens::on(self.position().size(), text), None);
        while let Some(token) = tokens.next() {
            match token {
                Token::Open if self.open_variations == MAX_DEPTH => {
                    return Err(Cause::TooDeep(MAX_DEPTH));
                }
                Token::Open if self.is_pgn => {
                    self.open_variations += 1;
                    self.record.details.had_variations = true;
                }
                Token::Close if self.open_variations > 0 => self.open_variations -= 1,
                _ if self.open_variations > 0 => {}
                Token::Move(played) if self.result.is_some() => {
                    return Err(self.fault(format_args!("{played} comes after the result")));
                }
                Token::Move(played) => self.play(side.take(), played)?,
                Token::Side(color) => side = Some(color),
                Token::Result(result) => self.result = Some(result.to_owned()),
                Token::Number(number) if self.is_next_number(number, tokens.clone().next()) => {}
                Token::Number(word) | Token::Junk(word) => return Err(self.not_a_square(word)),
                Token::Open => return Err(self.not_a_square("(")),
                Token::Close => return Err(self.not_a_square(")")),
            }
        }
        Ok(())
    }

    /// Moves are numbered singly or in pairs, with passes or without. Before the first, any
    /// number may be that of the game.
    fn is_next_number(&self, number: &str, following: Option<Token>) -> bool {
        let plies = self.record.game.moves().len();
        let counts = [self.placed, plies, plies + usize::from(self.position().must_pass())];
        let fits =
            |number| counts.iter().any(|&count| [count + 1, count / 2 + 1].contains(&number));
        matches!(following, Some(Token::Move(_) | Token::Side(_)))
            && (self.placed == 0 || number.parse().is_ok_and(fits))
    }

    pub fn finish(self) -> Result<Record, Cause> {
        match (self.in_comment(), self.open_variations) {
            (true, _) => Err(self.fault("a comment opened with { is not closed")),
            (_, 1..) => Err(self.fault("a variation opened with ( is not closed")),
            _ => Ok(self.record),
        }
    }
}

/// After a semicolon, words are PGN's comment to the end of the line. Moves alone are moves.
fn starts_remark(text: &str) -> bool {
    let near: String = text.chars().take(80).take_while(|&symbol| symbol != '{').collect();
    Tokens::new(&folded(&near)).any(|token| matches!(token, Token::Junk(word) if word.len() > 1))
}

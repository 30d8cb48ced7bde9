//! Moves as text, with their numbers, marks, `{comments}`, `(variations)` and result.

use outflank_board::{Color, Move};

use super::replay::{MAX_DEPTH, OpenVariation, Replay};
use super::tokens::{Token, Tokens};
use crate::error::Cause;
use crate::record::Anchor;
use crate::spelling::folded;
use crate::variations::Cursor;
use crate::{Note, comment};

impl Replay {
    /// Reads one line.
    pub fn read(&mut self, mut line: &str) -> Result<(), Cause> {
        loop {
            if let Some(text) = &mut self.open_comment {
                let Some((end, rest)) = line.split_once(['}', '｝']) else {
                    text.extend([line.trim_end_matches('\n'), "\n"]);
                    return Ok(());
                };
                let note = comment::read(&(std::mem::take(text) + end));
                self.annotate_latest(note);
                (self.open_comment, line) = (None, rest);
            }
            let mark = line.char_indices().find(|&(at, symbol)| match symbol {
                '{' | '｛' | '%' | '％' | '#' | '＃' => true,
                ';' => self.is_pgn && starts_remark(&line[at + 1..]),
                _ => false,
            });
            self.read_moves(&folded(&line[..mark.map_or(line.len(), |(at, _)| at)]))?;
            let Some((at, mark)) = mark else { return Ok(()) };
            line = &line[at + mark.len_utf8()..];
            if !matches!(mark, '{' | '｛') {
                self.annotate_latest(Note::commented(if self.is_pgn { line } else { "" }));
                return Ok(());
            }
            self.open_comment = Some(String::new());
        }
    }

    fn read_moves(&mut self, text: &str) -> Result<(), Cause> {
        let (mut tokens, mut side) = (Tokens::on(self.position().size(), text), None);
        while let Some(token) = tokens.next() {
            let in_variation = self.in_variation();
            match token {
                Token::Open if self.is_pgn || in_variation || starts_variation(tokens.rest()) => {
                    self.open_variation()?
                }
                Token::Close if in_variation => self.close_variation(),
                Token::Side(color) => side = Some(color),
                Token::Glyph(_) if !in_variation && self.record.game.moves().is_empty() => {}
                Token::Glyph(glyph) => {
                    self.annotate_latest(Note { glyphs: vec![glyph], ..Note::default() })
                }
                Token::Move(played) if in_variation => {
                    self.play_in_variation(side.take(), played)?
                }
                Token::Junk(word) if in_variation => self.annotate_latest(Note::commented(word)),
                _ if in_variation => {}
                Token::Move(played) if self.result.is_some() => {
                    return Err(self.fault(format_args!("{played} comes after the result")));
                }
                Token::Move(played) => self.play(side.take(), played)?,
                Token::Result(result) => self.result = Some(result.to_owned()),
                Token::Number(number) if self.is_next_number(number, tokens.clone().next()) => {}
                Token::Number(word) | Token::Junk(word) => return Err(self.not_a_square(word)),
                Token::Open => return Err(self.not_a_square("(")),
                Token::Close => return Err(self.not_a_square(")")),
            }
        }
        Ok(())
    }

    /// Keeps what is said of the last move that was read, be it in a variation or not.
    fn annotate_latest(&mut self, note: Note) {
        match self.open_variations.last_mut() {
            None => self.annotate(note),
            Some(OpenVariation { introduction: Some(introduction), .. }) => {
                introduction.merge(note)
            }
            Some(OpenVariation { cursors: Some([_, after]), .. }) => {
                self.record.annotate(after.anchor, note)
            }
            Some(_) => {}
        }
    }

    /// A variation stands in place of the last move.
    fn open_variation(&mut self) -> Result<(), Cause> {
        let before = match self.open_variations.last() {
            _ if self.open_variations.len() == MAX_DEPTH => return Err(Cause::TooDeep(MAX_DEPTH)),
            Some(outer) => outer.cursors.map(|[before, _]| before),
            None => Some(match self.record.game.history().enumerate().next_back() {
                Some((ply, (&position, _))) => Cursor { anchor: Anchor::Main(ply), position },
                None => self.record.end_cursor(),
            }),
        };
        let cursors = before.map(|before| [before; 2]);
        self.open_variations.push(OpenVariation { cursors, introduction: Some(Note::default()) });
        Ok(())
    }

    fn close_variation(&mut self) {
        // Brackets with no move in them hold a remark.
        if let Some(remark) = self.open_variations.pop().and_then(|closed| closed.introduction) {
            self.annotate_latest(Note { glyphs: Vec::new(), ..remark });
        }
    }

    fn play_in_variation(&mut self, side: Option<Color>, played: Move) -> Result<(), Cause> {
        let last = self.open_variations.len() - 1;
        let Some([_, from]) = self.open_variations[last].cursors else { return Ok(()) };
        // A variation may spell out the pass before it, which the main line has made already.
        let is_first = self.open_variations[last].introduction.is_some();
        let has_passed = || from.position.with_turn(from.position.turn().opponent()).must_pass();
        if played == Move::Pass && is_first && has_passed() {
            return Ok(());
        }
        self.open_variations[last].cursors = self.branch(from, side, played)?;
        if let Some(mut note) = self.open_variations[last].introduction.take() {
            note.starting_comment = note.comment.take();
            self.annotate_latest(note);
        }
        Ok(())
    }

    /// Moves are numbered singly or in pairs, with passes or without. Before the first, any
    /// number may be that of the game.
    fn is_next_number(&self, number: &str, following: Option<Token>) -> bool {
        let plies = self.record.game.moves().len();
        let counts = [self.placed(), plies, plies + usize::from(self.position().must_pass())];
        let fits =
            |number| counts.iter().any(|&count| [count + 1, count / 2 + 1].contains(&number));
        matches!(following, Some(Token::Move(_) | Token::Side(_)))
            && (self.placed() == 0 || number.parse().is_ok_and(fits))
    }
}

/// Outside PGN, a bracket opens a variation only before a move's number or a comment.
pub fn starts_variation(after_bracket: &str) -> bool {
    let text = after_bracket.trim_start();
    text.is_empty()
        || text.starts_with('{')
        || text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.')
}

/// After a semicolon, words are PGN's comment to the end of the line. Moves alone are moves.
fn starts_remark(text: &str) -> bool {
    let near: String = text.chars().take(80).take_while(|&symbol| symbol != '{').collect();
    Tokens::new(&folded(&near)).any(|token| matches!(token, Token::Junk(word) if word.len() > 1))
}

//! Othello PGN: tags, then moves.

use std::io::Read;

use outflank_board::Size;

use super::metadata::{Field, MAX_FIELD_BYTES, MAX_TAGS, Metadata};
use super::replay::Replay;
use super::syntax::{Syntax, is_blank, tag_start};
use super::text::{MAX_GAME_BYTES, Text};
use super::tokens::{Token, Tokens, leading_moves};
use crate::Record;
use crate::error::{Cause, ReadError};
use crate::spelling::{ascii, excerpt, folded, key, name};

/// A tag's value, and what follows the tag. Programs forget to escape quotes, so only one
/// before the closing bracket ends the value.
fn tag_value(text: &str) -> Option<(String, &str)> {
    let Some(quoted) = text.strip_prefix(|c| ascii(c) == '"') else {
        let (value, rest) = text.split_once(|c| ascii(c) == ']')?;
        return Some((value.trim().trim_matches('\'').to_owned(), rest));
    };
    let is_plain = text.starts_with('"') && quoted.contains('"');
    let (mut value, mut symbols) = (String::new(), quoted.trim_end().chars());
    while let Some(symbol) = symbols.next() {
        let rest = symbols.as_str();
        if symbol == '\\' && rest.starts_with(['"', '\\']) && rest != "\"]" {
            value.extend(symbols.next());
        } else if (symbol == '"' || !is_plain && ascii(symbol) == '"')
            && let Some(rest) = rest.trim_start().strip_prefix(|c| ascii(c) == ']')
        {
            return Some((value, rest));
        } else {
            value.push(symbol);
        }
    }
    None
}

/// A game as far as it has been read.
struct PartialGame {
    assumed: Size,
    metadata: Metadata,
    labels: Vec<String>,
    replay: Option<Replay>,
}

impl PartialGame {
    fn read_tag<'a>(&mut self, label: &str, rest: &'a str) -> Result<&'a str, Cause> {
        let unclosed = || Cause::malformed(format!("the tag {:?} is not closed", excerpt(label)));
        let (value, rest) = tag_value(rest).ok_or_else(unclosed)?;
        if self.labels.len() >= MAX_TAGS {
            return Err(Cause::malformed(format!("more than the limit of {MAX_TAGS} tags")));
        }
        let field = Field::labelled(label).filter(|&field| field != Field::Moves);
        if let Some(field) = field {
            self.metadata.set(field, &value)?;
        }
        let is_other = field.is_none() && key(label) != "setup" || key(&value) == "xot";
        if is_other && let Some(value) = name(&value) {
            if label.len() + value.len() > MAX_FIELD_BYTES {
                return Err(Cause::TooLong(MAX_FIELD_BYTES));
            }
            self.metadata.details.other_tags.push((folded(label).into_owned(), value));
        }
        Ok(rest)
    }

    fn read_moves(&mut self, line: &str) -> Result<(), Cause> {
        let replay = match &mut self.replay {
            Some(replay) => replay,
            none => none.insert(self.metadata.begin(self.assumed)?),
        };
        replay.is_pgn = true;
        replay.read(line)
    }

    /// Whether `line` belongs to whatever follows this game.
    fn is_ended_by(&self, line: &str, has_moves: bool) -> bool {
        let replay = self.replay.as_ref();
        if let Some((label, _)) = tag_start(line) {
            // Edax writes two dates.
            return has_moves || key(label) != "date" && self.labels.contains(&key(label));
        }
        if replay.is_some_and(Replay::in_comment) || is_blank(line) {
            return false;
        }
        // Many files close a game with no result, and what comes next must not spoil it.
        let plain = folded(line.trim_start());
        let is_foreign = || {
            let is_prose = matches!(Tokens::new(&plain).next(), Some(Token::Junk(_)));
            is_prose && !plain.starts_with('{')
                || plain.starts_with("1.")
                || leading_moves(line, 9) == 9
        };
        // A comment may start a line with a brace too.
        Syntax::starting(line).is_some_and(|syntax| syntax != Syntax::Json || line.contains("\":"))
            || has_moves && plain.starts_with('[')
            || replay.is_some_and(|replay| replay.position().is_over() && !replay.in_variation())
                && is_foreign()
    }
}

/// Reads the game whose first tag is next. After a fault, it skips the rest of that game.
pub fn read(text: &mut Text<impl Read>, assumed: Size) -> Result<Record, ReadError> {
    let mut game =
        PartialGame { assumed, metadata: Metadata::default(), labels: Vec::new(), replay: None };
    let (mut fault, mut has_moves, mut bytes, mut number) = (None, false, 0, text.line());
    while text.peek().is_some_and(|line| !game.is_ended_by(line, has_moves)) {
        number = text.line();
        let line = text.take_line(MAX_GAME_BYTES).unwrap_or_else(|cause| {
            fault.get_or_insert(cause.at(number));
            text.skip_line();
            String::new()
        });
        bytes += line.len() + 1;
        if bytes > MAX_GAME_BYTES {
            fault.get_or_insert(Cause::TooLong(MAX_GAME_BYTES).at(number));
        }
        let mut rest = line.as_str();
        while !has_moves && let Some((label, value)) = tag_start(rest) {
            let after = game.read_tag(label, value);
            if game.labels.len() < MAX_TAGS {
                game.labels.push(key(label));
            }
            rest = after.unwrap_or_else(|cause| {
                fault.get_or_insert(cause.at(number));
                ""
            });
        }
        if is_blank(rest) && !game.replay.as_ref().is_some_and(Replay::in_comment) {
            continue;
        }
        if fault.is_none()
            && let Err(cause) = game.read_moves(rest)
        {
            fault = Some(cause.at(number));
            game.replay = None;
        }
        // A malformed tag is no reason to take the tags after it for another game.
        has_moves |= fault.is_none()
            || Tokens::new(&folded(rest)).any(|token| matches!(token, Token::Move(_)))
                && !rest.contains('"');
        if game
            .replay
            .as_ref()
            .is_some_and(|r| r.result.is_some() && !r.in_comment() && !r.in_variation())
        {
            break;
        }
    }
    if let Some(fault) = fault {
        return Err(fault);
    }
    let PartialGame { metadata, replay, .. } = game;
    let replay = match replay {
        Some(replay) => Ok(replay),
        None if metadata.start.is_some() => metadata.begin(assumed),
        None => Err(Cause::malformed("there are tags, but no moves after them")),
    };
    replay.and_then(|replay| metadata.finish(replay)).map_err(|cause| cause.at(number))
}

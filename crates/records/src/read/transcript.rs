//! Moves with no labels, on one line or several.

use std::io::Read;

use outflank_board::{Game, Move, Size};

use super::metadata::Metadata;
use super::movetext::starts_variation;
use super::replay::Replay;
use super::text::{MAX_LINE_BYTES, Text};
use super::tokens::{Token, Tokens, has_moves, leading_moves};
use crate::Record;
use crate::error::{Cause, ReadError};
use crate::spelling::folded;

pub fn played(mut replay: Replay, moves: &str) -> Result<Record, Cause> {
    replay.read(moves)?;
    Metadata::default().finish(replay)
}

pub fn attempt(mut replay: Replay, moves: &str) -> (Replay, Result<(), Cause>) {
    let outcome = replay.read(moves);
    (replay, outcome)
}

/// A transcript, which may run over several lines. The rules tell whether a line goes on with
/// this game or starts another.
pub fn wrapped(text: &mut Text<impl Read>, first: &str, size: Size) -> Result<Record, ReadError> {
    let mut number = text.line();
    let (mut replay, mut outcome) = attempt(Replay::assuming(size), first);
    let mut is_wrapped = false;
    let is_open = |replay: &Replay| replay.result.is_none() && !replay.in_comment();
    while outcome.is_ok() && replay.result.is_none() {
        if is_annotated_on(text, &replay) {
            number = text.line();
            outcome = text.take_line(MAX_LINE_BYTES).and_then(|line| replay.read(&line));
            is_wrapped = true;
            continue;
        } else if !is_open(&replay) || replay.position().is_over() {
            break;
        }
        let Some(line) = text.peek_past_spaces() else { break };
        if !line.ends_with('\n') || leading_moves(line, 1) == 0 && !starts_with_pass(line) {
            break;
        }
        let (longer, result) = attempt(replay.clone(), line);
        let gained = longer.placed() - replay.placed();
        let is_numbered_on = numbered_on(line, replay.placed());
        let has_typo = result.is_err() && goes_on_past_typo(&longer, line, gained);
        if gained == 0 && !is_wrapped && !is_numbered_on && !has_typo {
            break;
        }
        let (fresh, fresh_result) = attempt(Replay::assuming(size), line);
        let goes_on = match result {
            Ok(()) => is_wrapped || is_numbered_on || fresh_result.is_err(),
            Err(_) if is_wrapped || is_numbered_on => fresh.placed() <= gained.max(1),
            // Three legal moves in a row are no accident.
            Err(_) => {
                gained >= 3 && fresh.placed() < gained
                    || has_typo && fresh_result.is_err() && fresh.placed() <= gained.max(1)
            }
        };
        if !goes_on {
            break;
        }
        text.skip_piece();
        (replay, outcome, is_wrapped, number) = (longer, result, true, text.line());
    }
    if outcome.is_err() {
        skip_rest_of_game(text, size, is_wrapped, replay.placed());
    } else if is_open(&replay) && text.peek_if_ready().is_some_and(is_result) {
        outcome = text.take_line(MAX_LINE_BYTES).and_then(|line| replay.read(&line));
    }
    outcome.and_then(|()| Metadata::default().finish(replay)).map_err(|cause| cause.at(number))
}

/// Whether the next line goes on with a comment or a variation, or starts a variation.
fn is_annotated_on(text: &mut Text<impl Read>, replay: &Replay) -> bool {
    let is_annotated = replay.in_comment() || replay.in_variation();
    if !is_annotated && replay.position().is_over() {
        return false;
    }
    text.peek_if_ready().map(str::trim).is_some_and(|line| match line.strip_prefix('(') {
        _ if replay.in_comment() => line.contains('}') || !line.is_empty() && !has_moves(line),
        _ if replay.in_variation() => !line.is_empty(),
        Some(rest) => !rest.is_empty() && starts_variation(rest),
        None => false,
    })
}

/// Whether `line` would continue the game if one square of it were another. `replay` has played
/// the `gained` moves before that square.
fn goes_on_past_typo(replay: &Replay, line: &str, gained: usize) -> bool {
    let line = folded(line);
    let squares = Tokens::new(&line).filter_map(|token| match token {
        Token::Move(played) => played.square(),
        _ => None,
    });
    let later: Vec<_> = squares.skip(gained + 1).take(6).collect();
    let position = replay.position().play(Move::Pass).unwrap_or(*replay.position());
    gained + later.len() >= 3
        && position.legal_moves().any(|meant| {
            let mut game = Game::new(position);
            [meant].iter().chain(&later).all(|&square| game.place(square).is_ok())
        })
}

/// Skips the later lines of a game that is malformed after `placed` moves. Each would be an error.
fn skip_rest_of_game(text: &mut Text<impl Read>, size: Size, mut is_wrapped: bool, placed: usize) {
    for _ in placed..size.area() {
        let Some(line) = text.peek_if_ready().filter(|line| leading_moves(line, 1) == 1) else {
            return;
        };
        let (fresh, result) = attempt(Replay::assuming(size), line);
        let starts_game = fresh.placed() >= 3 || result.is_ok() && leading_number(line) == Some(1);
        if starts_game || !is_wrapped && !numbered_on(line, placed.max(2)) {
            return;
        }
        is_wrapped = true;
        text.skip_line();
    }
}

fn is_result(line: &str) -> bool {
    let line = folded(line);
    let mut tokens = Tokens::new(&line);
    matches!((tokens.next(), tokens.next()), (Some(Token::Result(score)), None) if score != "*")
}

fn leading_number(line: &str) -> Option<usize> {
    folded(line).trim_start().split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok()
}

fn starts_with_pass(line: &str) -> bool {
    let line = folded(line);
    let mut words = line.split_whitespace();
    let first = words.find(|word| !word.starts_with(|c: char| c.is_ascii_digit()));
    first.is_some_and(|word| word.parse() == Ok(Move::Pass))
}

/// Whether `line` starts with the number that follows `placed` moves, singly or in pairs, and
/// holds too few moves to be a game in a numbered list.
fn numbered_on(line: &str, placed: usize) -> bool {
    let is_next = |number| number > 1 && [placed + 1, placed / 2 + 1].contains(&number);
    leading_number(line).is_some_and(is_next) && leading_moves(line, 3) < 3
}

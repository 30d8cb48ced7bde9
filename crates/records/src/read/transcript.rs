//! Moves with no labels, on one line or several.

use std::io::Read;

use outflank_board::{Move, Size};

use super::replay::Replay;
use super::sheet::Sheet;
use super::text::Text;
use super::tokens::leading_moves;
use crate::Record;
use crate::error::{Cause, ReadError};
use crate::spelling::folded;

pub fn played(mut replay: Replay, moves: &str) -> Result<Record, Cause> {
    replay.read(moves)?;
    Sheet::default().finish(replay)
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
    while outcome.is_ok() && replay.result.is_none() && !replay.position().is_over() {
        let Some(line) = text.peek_if_ready() else { break };
        // Text that was pasted from a page often has every other line empty.
        if line.trim().is_empty() {
            text.skip_piece();
            continue;
        }
        if !line.ends_with('\n') || leading_moves(line, 1) == 0 && !starts_with_pass(line) {
            break;
        }
        let (longer, result) = attempt(replay.clone(), line);
        let gained = longer.placed() - replay.placed();
        let is_numbered_on = numbered_on(line, replay.placed());
        if gained == 0 && !is_wrapped && !is_numbered_on {
            break;
        }
        let (fresh, fresh_result) = attempt(Replay::assuming(size), line);
        let goes_on = match result {
            Ok(()) => is_wrapped || is_numbered_on || fresh_result.is_err(),
            Err(_) if is_wrapped || is_numbered_on => fresh.placed() <= gained,
            // Three legal moves in a row are no accident.
            Err(_) => gained >= 3 && fresh.placed() < gained,
        };
        if !goes_on {
            break;
        }
        text.skip_piece();
        (replay, outcome, is_wrapped, number) = (longer, result, true, text.line());
    }
    let mut placed = replay.placed();
    // What is left of a spoilt game would only give more errors.
    while outcome.is_err()
        && let Some(line) = text.peek_if_ready()
        && leading_moves(line, 1) == 1
        && (is_wrapped || numbered_on(line, placed.max(2)))
        && let (fresh, result) = attempt(Replay::assuming(size), line)
        && (fresh.placed() < 3 && (result.is_err() || !line.contains("1.")))
        && placed < size.area()
    {
        (placed, is_wrapped) = (placed + 1, true);
        text.skip_line();
    }
    outcome.and_then(|()| Sheet::default().finish(replay)).map_err(|cause| cause.at(number))
}

pub fn starts_with_pass(line: &str) -> bool {
    let line = folded(line);
    let mut words = line.split_whitespace();
    let first = words.find(|word| !word.starts_with(|c: char| c.is_ascii_digit()));
    first.is_some_and(|word| word.parse() == Ok(Move::Pass))
}

/// Whether `line` starts with the number that follows `placed` moves, singly or in pairs, and
/// holds too few moves to be a game in a numbered list.
fn numbered_on(line: &str, placed: usize) -> bool {
    let line = folded(line);
    let digits: String = line.trim_start().chars().take_while(char::is_ascii_digit).collect();
    let is_next = digits.parse().is_ok_and(|n| n > 1 && [placed + 1, placed / 2 + 1].contains(&n));
    is_next && leading_moves(&line, 3) < 3
}

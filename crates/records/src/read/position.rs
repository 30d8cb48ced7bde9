//! Board strings, diagrams and OBF problems.

use std::io::Read;

use outflank_board::{Game, Move, Position, Size};

use super::classify::{board_row, is_column_letters, is_prose, numbered_row, tidy};
use super::replay::Replay;
use super::syntax::{Syntax, is_blank};
use super::text::Text;
use super::tokens::leading_moves;
use super::transcript::played;
use crate::Record;
use crate::error::Cause;
use crate::spelling::{excerpt, key};

/// `X`, `White` or `Black to move`, as a position's last word.
fn side_to_move(line: &str) -> Option<&'static str> {
    if tidy(line).trim() == "*" {
        return Some("X");
    }
    let words = key(&tidy(line));
    match words.trim_end_matches("tomove").trim_end_matches("toplay") {
        "x" | "b" | "black" => Some("X"),
        "o" | "w" | "white" => Some("O"),
        _ => None,
    }
}

/// A board on one line or a row a line, with the side to move after it or on a line of its own.
pub fn diagram(text: &mut Text<impl Read>, first: &str) -> Result<Record, Cause> {
    if let Some((number, squares)) = numbered_row(first) {
        let squares = numbered_rows(text, number, squares)?;
        return with_side(text, &squares).unwrap_or_else(|| problem(&squares));
    }
    let mut squares = board_row(first).unwrap_or_default();
    let (width, one_line) = (squares.len(), problem(&tidy(first)));
    if one_line.is_ok() {
        return one_line;
    }
    let is_row = Size::new(width).is_ok();
    while is_row
        && squares.len() < width * width
        && let Some(row) = text.peek_past_spaces().and_then(board_row)
        && (row.len() == width || row.len() == width + 1 && squares.len() + width == width * width)
    {
        squares.push_str(&row);
        text.skip_line();
    }
    let alone = || if squares.len() == width { one_line } else { problem(&squares) };
    with_side(text, &squares).unwrap_or_else(alone)
}

/// The squares of a diagram whose rows are numbered, from the top or from the bottom.
fn numbered_rows(
    text: &mut Text<impl Read>,
    number: usize,
    first: String,
) -> Result<String, Cause> {
    let (width, mut rows) = (first.len(), vec![(number, first)]);
    while let Some(line) = text.peek_past_spaces() {
        let is_frame = is_column_letters(line)
            || line.trim().chars().all(|c| "+-=| ".contains(c))
                && (line.contains('+') || rows.len() < width);
        match numbered_row(line).filter(|_| rows.len() < width) {
            Some(row) => rows.push(row),
            None if is_frame => {}
            None => break,
        }
        text.skip_line();
    }
    rows.sort();
    let row =
        |number: usize| rows.get(number - 1).filter(|row| row.0 == number && row.1.len() == width);
    if let Some(number) = (1..=width).find(|&number| row(number).is_none()) {
        return Err(Cause::malformed(format!(
            "the diagram has no row {number} of {width} squares"
        )));
    }
    let squares: String = rows.into_iter().map(|(_, squares)| squares).collect();
    // Where X is Black, a star marks a legal move.
    Ok(if squares.contains(['X', 'x']) { squares.replace('*', "-") } else { squares })
}

/// The position, if the next line gives the side to move.
fn with_side(text: &mut Text<impl Read>, squares: &str) -> Option<Result<Record, Cause>> {
    let line = text.peek_past_spaces()?;
    let (side, is_zebra) = (side_to_move(line)?, key(line).ends_with("tomove"));
    text.skip_line();
    // Zebra's third line is a comment with no mark.
    let is_comment = |line: &str| {
        !is_blank(line) && Syntax::starting(line).is_none() && is_prose(line, Size::STANDARD)
    };
    if is_zebra && text.peek_past_spaces().is_some_and(is_comment) {
        text.skip_line();
    }
    Some(problem(&format!("{squares} {side}")))
}

/// A position, then either scores or moves. Only moves may come with no semicolon before them.
pub fn problem(text: &str) -> Result<Record, Cause> {
    let (board, rest) = text.split_once(';').unwrap_or_else(|| {
        let is_square =
            |pair: &[u8]| pair[0].is_ascii_alphabetic() && matches!(pair[1], b'1'..=b'9');
        let moves = text.as_bytes().windows(2).position(is_square).map(|at| text.split_at(at));
        let moves = moves.map(|(board, moves)| (board.trim_end().trim_end_matches("1."), moves));
        moves.filter(|(board, _)| board.parse::<Position>().is_ok()).unwrap_or((text, ""))
    });
    let board = board.replace([',', '/', '|'], " ");
    let board = board.trim_end();
    let spelt_out =
        board.len().checked_sub(" to move".len()).and_then(|at| board.split_at_checked(at));
    let spelt_out = spelt_out.filter(|(_, end)| end.eq_ignore_ascii_case(" to move"));
    let position: Position = spelt_out.map_or(board, |(board, _)| board).parse()?;
    let first = rest.split(';').next().unwrap_or_default();
    let is_scores = rest.contains(':')
        || first.trim().parse::<i32>().is_ok()
        || rest.contains(';') && leading_moves(first, 1) == 0;
    if !is_scores {
        return played(Replay::new(position), rest);
    }
    let mut record = Record::new(Game::new(position));
    let fields = rest.split(';').map(|field| field.trim_matches([' ', '\t', ',']));
    for field in fields.map(str::trim).filter(|field| !field.is_empty()) {
        let (played, score) = match field.split_once(':') {
            Some((played, score)) => (Some(played.trim().parse()), score.trim().parse()),
            None => (None, field.parse()),
        };
        match (played.transpose(), score) {
            // Some files close each line with this, which means nothing.
            (Ok(Some(Move::Pass)), Ok(-127)) => {}
            (Ok(played), Ok(score)) => record.scores.push((played, score)),
            _ => return Err(Cause::Score(excerpt(field))),
        }
    }
    Ok(record)
}

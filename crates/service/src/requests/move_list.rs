//! The moves of a game, laid out in rows: pairs of the main line, with comments and variations
//! between them.

use outflank_board::Color;
use serde::Serialize;

use crate::stops::BoardTree;

#[derive(Serialize)]
pub struct Row {
    pub kind: RowKind,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RowKind {
    /// Black's move and White's. An empty text stands for a move that is in another row.
    Pair,
    Comment,
    Variation,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Part {
    Move {
        at: usize,
        number: usize,
        mover: String,
        square: String,
        mark: &'static str,
    },
    Comment {
        comment: String,
    },
    /// `pass`, a bracket or nothing.
    Text(&'static str),
}

/// The move of a stop and the pass that it forces, each with its side.
fn turns(board: &BoardTree, at: usize) -> impl Iterator<Item = (Color, Part)> {
    let (step, stop) = (board.step(at), &board.stops[at]);
    let played = step.played.map(|(side, square)| {
        let (mover, square, mark) =
            (side.to_string(), square.to_string(), board.tree[stop.id].note.suffix());
        (side, Part::Move { at, number: stop.number, mover, square, mark })
    });
    played.into_iter().chain(step.passed.map(|side| (side, Part::Text("pass"))))
}

/// What is said of a stop's move, and of the pass after it.
fn comments(board: &BoardTree, at: usize) -> Vec<Part> {
    let node = &board.tree[board.stops[at].id];
    let pass = node.children.first().filter(|_| node.position.must_pass());
    let notes = [&node.note].into_iter().chain(pass.map(|&pass| &board.tree[pass].note));
    notes.filter_map(|note| Some(Part::Comment { comment: note.comment.clone()? })).collect()
}

/// The variations that stand in place of a move.
fn alternatives<'a>(board: &'a BoardTree, at: usize) -> &'a [usize] {
    match board.siblings(at) {
        [first, others @ ..] if *first == at => others,
        _ => &[],
    }
}

fn push_variation(board: &BoardTree, first: usize, parts: &mut Vec<Part>) {
    let introduction = board.tree[board.stops[first].id].note.starting_comment.clone();
    parts.extend(introduction.map(|comment| Part::Comment { comment }));
    for at in board.line(first) {
        parts.extend(turns(board, at).map(|(_, part)| part).chain(comments(board, at)));
        for &other in alternatives(board, at) {
            parts.push(Part::Text("("));
            push_variation(board, other, parts);
            parts.push(Part::Text(")"));
        }
    }
}

pub(crate) fn rows(board: &BoardTree) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for at in board.line(0) {
        for (side, part) in turns(board, at) {
            match (side, rows.last_mut()) {
                (Color::White, Some(Row { kind: RowKind::Pair, parts })) if parts.len() == 1 => {
                    parts.push(part)
                }
                (Color::White, _) => {
                    rows.push(Row { kind: RowKind::Pair, parts: vec![Part::Text(""), part] })
                }
                (Color::Black, _) => rows.push(Row { kind: RowKind::Pair, parts: vec![part] }),
            }
        }
        let parts = comments(board, at);
        rows.extend((!parts.is_empty()).then_some(Row { kind: RowKind::Comment, parts }));
        for &other in alternatives(board, at) {
            let mut parts = Vec::new();
            push_variation(board, other, &mut parts);
            rows.push(Row { kind: RowKind::Variation, parts });
        }
    }
    rows
}

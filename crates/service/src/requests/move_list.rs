//! The moves of a game, laid out in rows: pairs of the main line, with comments and variations
//! between them.

use outflank_board::Color;
use serde::Serialize;

use crate::study::Study;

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
fn turns(study: &Study, at: usize) -> impl Iterator<Item = (Color, Part)> {
    let (step, stop) = (study.step(at), &study.stops[at]);
    let played = step.played.map(|(side, square)| {
        let (mover, square, mark) =
            (side.to_string(), square.to_string(), study.tree[stop.id].note.suffix());
        (side, Part::Move { at, number: stop.number, mover, square, mark })
    });
    played.into_iter().chain(step.passed.map(|side| (side, Part::Text("pass"))))
}

/// What is said of a stop's move, and of the pass after it.
fn comments(study: &Study, at: usize) -> Vec<Part> {
    let node = &study.tree[study.stops[at].id];
    let pass = node.children.first().filter(|_| node.position.must_pass());
    let notes = [&node.note].into_iter().chain(pass.map(|&pass| &study.tree[pass].note));
    notes.filter_map(|note| Some(Part::Comment { comment: note.comment.clone()? })).collect()
}

/// The variations that stand in place of a move.
fn alternatives<'a>(study: &'a Study, at: usize) -> &'a [usize] {
    match study.siblings(at) {
        [first, others @ ..] if *first == at => others,
        _ => &[],
    }
}

fn push_variation(study: &Study, first: usize, parts: &mut Vec<Part>) {
    let introduction = study.tree[study.stops[first].id].note.starting_comment.clone();
    parts.extend(introduction.map(|comment| Part::Comment { comment }));
    for at in study.line(first) {
        parts.extend(turns(study, at).map(|(_, part)| part).chain(comments(study, at)));
        for &other in alternatives(study, at) {
            parts.push(Part::Text("("));
            push_variation(study, other, parts);
            parts.push(Part::Text(")"));
        }
    }
}

pub(crate) fn rows(study: &Study) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for at in study.line(0) {
        for (side, part) in turns(study, at) {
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
        let parts = comments(study, at);
        rows.extend((!parts.is_empty()).then_some(Row { kind: RowKind::Comment, parts }));
        for &other in alternatives(study, at) {
            let mut parts = Vec::new();
            push_variation(study, other, &mut parts);
            rows.push(Row { kind: RowKind::Variation, parts });
        }
    }
    rows
}

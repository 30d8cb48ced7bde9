//! SGF in the spelling that Edax, Cassio and Quarry all read: squares as `f5`, and no passes.

use outflank_board::{Color, Move};

use super::common::{net_margin, printable, push_square};
use crate::note::{GLYPH_PROPERTIES, is_plain_property};
use crate::read::sgf::is_fact;
use crate::spelling::{ascii, is_invisible};
use crate::{Ending, GameTree, NodeId, Note, Record};

const MOVES_A_LINE: usize = 10;

const fn letter(color: Color) -> &'static str {
    match color {
        Color::Black => "B",
        Color::White => "W",
    }
}

/// A result is a margin or a reason, never both.
pub fn keeps_result(record: &Record) -> bool {
    record.details.outcome.is_none_or(|outcome| match outcome.ending {
        None => true,
        Some(ending) => outcome.margin.is_none() && ending != Ending::Agreement,
    })
}

/// A variation may have players and a result of its own. Once it is promoted, they would be read as
/// those of the game.
pub fn has_stray_facts(record: &Record) -> bool {
    let mut properties =
        record.notes.values().chain([&record.root_note]).flat_map(|note| &note.properties);
    properties.any(|(name, value)| is_fact(&record.details, name, value))
}

fn without_stray_facts(record: &Record) -> Record {
    let mut copy = record.clone();
    for note in copy.notes.values_mut().chain([&mut copy.root_note]) {
        note.properties.retain(|(name, value)| !is_fact(&record.details, name, value));
    }
    copy
}

fn result(record: &Record) -> Option<String> {
    let outcome = record.outcome()?;
    let net = outcome.margin.map(|margin| net_margin(record, margin));
    Some(match (outcome.winner.map(letter), outcome.ending, net) {
        (Some(winner), Some(Ending::Resignation), _) => format!("{winner}+R"),
        (Some(winner), Some(Ending::Time), _) => format!("{winner}+T"),
        (Some(winner), Some(Ending::Forfeit), _) => format!("{winner}+F"),
        (Some(winner), _, None) => format!("{winner}+"),
        (_, _, Some(net)) if net > 0.0 => format!("B+{net}"),
        (_, _, Some(net)) if net < 0.0 => format!("W+{}", -net),
        _ => "0".to_owned(),
    })
}

fn property(name: &str, value: &str) -> String {
    format!("{name}[{}]", printable(value).replace('\\', "\\\\").replace(']', "\\]"))
}

/// SGF can hold no control character but the line feed and the tab.
fn is_unwritable(symbol: char) -> bool {
    symbol.is_control() && !matches!(symbol, '\n' | '\t') || is_invisible(symbol)
}

pub fn changes_text(note: &Note) -> bool {
    let values = note.properties.iter().map(|(_, value)| value);
    note.comment
        .iter()
        .chain(&note.starting_comment)
        .chain(values)
        .any(|text| text.contains(is_unwritable))
}

/// A value that may have several lines. None of those may look like the start of another game.
fn push_value(text: &mut String, value: &str) {
    let has_lines = value.contains('\n');
    text.push('[');
    for symbol in value.chars() {
        text.extend(
            (matches!(symbol, '\\' | ']') || has_lines && ascii(symbol) == '[').then_some('\\'),
        );
        text.push(if is_unwritable(symbol) { ' ' } else { symbol });
    }
    text.push(']');
}

fn push_note(text: &mut String, note: &Note) {
    let basic = note.basic_glyph().map(|index| GLYPH_PROPERTIES[index]);
    let others: Vec<String> =
        note.glyphs.iter().skip(basic.iter().count()).map(u8::to_string).collect();
    let kept = note.properties.iter().filter(|(name, _)| is_plain_property(name));
    let properties = (note.comment.as_deref().map(|comment| ("C", comment)).into_iter())
        .chain(basic)
        .chain(others.iter().map(|glyph| ("NAG", glyph.as_str())))
        .chain(kept.map(|(name, value)| (name.as_str(), value.as_str())));
    let mut last = "";
    for (name, value) in properties {
        text.extend((std::mem::replace(&mut last, name) != name).then_some(name));
        push_value(text, value);
    }
}

fn push_move(text: &mut String, tree: &GameTree, id: NodeId, written: usize) {
    let node = &tree[id];
    // A pass is written only where leaving it out would lose something.
    if node.played == Some(Move::Pass) && node.note.is_empty() && !node.children.is_empty() {
        return;
    }
    let has_comment = node.note.comment.is_some();
    text.extend(
        (!text.ends_with('(') && (written.is_multiple_of(MOVES_A_LINE) || has_comment))
            .then_some('\n'),
    );
    if let Some(comment) = &node.note.starting_comment {
        *text += ";C";
        push_value(text, comment);
    }
    text.extend([";", letter(node.position.turn().opponent()), "["]);
    match node.played.and_then(Move::square) {
        Some(square) => push_square(text, square),
        None => *text += "PA",
    }
    text.push(']');
    push_note(text, &node.note);
}

/// Adds all that follows a node, which is `depth` moves from the root.
fn push_children(text: &mut String, tree: &GameTree, mut id: NodeId, mut depth: usize) {
    while let [only] = tree[id].children[..] {
        push_move(text, tree, only, depth);
        (id, depth) = (only, depth + 1);
    }
    for &child in &tree[id].children {
        *text += "\n(";
        push_move(text, tree, child, depth);
        push_children(text, tree, child, depth + 1);
        text.push(')');
    }
}

pub fn write(record: &Record) -> String {
    let (details, start) = (&record.details, record.game.start());
    let mut text = format!("(;FF[4]GM[2]CA[UTF-8]SZ[{}]", start.size().side());
    let is_seconds = details.time_control.as_ref().is_some_and(|time| time.parse::<u32>().is_ok());
    let facts = [
        ("EV", &details.event),
        ("PC", &details.site),
        ("DT", &details.date),
        ("RO", &details.round),
        ("PB", &details.black),
        ("PW", &details.white),
        ("BR", &details.black_rating),
        ("WR", &details.white_rating),
        (if is_seconds { "TM" } else { "OT" }, &details.time_control),
        ("KM", &details.komi),
        ("RE", &result(record)),
        ("GIVEN", &(details.given_moves > 0).then(|| details.given_moves.to_string())),
    ];
    text.extend(facts.iter().filter_map(|(name, value)| Some(property(name, value.as_ref()?))));
    text.push('\n');
    for color in [Color::Black, Color::White] {
        if !start.discs(color).is_empty() {
            text.extend(["A", letter(color)]);
            text.extend(start.discs(color).map(|square| format!("[{square}]")));
        }
    }
    // With no set-up at all, it would be read as the standard start.
    if start.empties().len() == start.size().area() {
        text += "AE[a1]";
    }
    text += &property("PL", letter(start.turn()));
    let tree =
        if has_stray_facts(record) { without_stray_facts(record).tree() } else { record.tree() };
    push_note(&mut text, &tree[GameTree::ROOT].note);
    push_children(&mut text, &tree, GameTree::ROOT, 0);
    text + ")\n"
}

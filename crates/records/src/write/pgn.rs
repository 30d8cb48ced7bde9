//! PGN with the result in discs, and `--` for a pass.

use outflank_board::{Color, Move, Position, Size, Square};

use super::common::{has_custom_start, printable, push_square};
use crate::note::is_plain_property;
use crate::{GameTree, NodeId, Note, Record, comment};

const LINE_WIDTH: usize = 79;

fn result(record: &Record) -> String {
    let area = record.game.start().size().area() as i32;
    match record.outcome().map(|outcome| (outcome.margin, outcome.winner)) {
        None => "*".to_owned(),
        Some((Some(margin), _)) => {
            format!("{}-{}", (area + margin) / 2, (area + margin) / 2 - margin)
        }
        Some((None, Some(Color::Black))) => "1-0".to_owned(),
        Some((None, Some(Color::White))) => "0-1".to_owned(),
        Some((None, None)) => "1/2-1/2".to_owned(),
    }
}

/// As Edax writes it: the last row first, `p` for Black and `P` for White.
fn fen(position: &Position) -> String {
    let side = position.size().side();
    let rows = (0..side).rev().map(|row| {
        let discs: Vec<_> =
            (0..side).map(|column| position.disc(Square::new(row, column)?)).collect();
        let runs = discs.chunk_by(|one, next| one == next).map(|run| match run[0] {
            Some(Color::Black) => "p".repeat(run.len()),
            Some(Color::White) => "P".repeat(run.len()),
            None => run.len().to_string(),
        });
        runs.collect::<String>()
    });
    let turn = if position.turn() == Color::Black { 'b' } else { 'w' };
    format!("{} {turn} - - 0 1", rows.collect::<Vec<_>>().join("/"))
}

fn tags(record: &Record) -> Vec<(&str, String)> {
    let (details, start) = (&record.details, record.game.start());
    let or_unknown = |text: &Option<String>| Some(text.as_deref().unwrap_or("?").to_owned());
    let known = [
        ("Event", or_unknown(&details.event)),
        ("Site", or_unknown(&details.site)),
        ("Date", Some(details.date.as_deref().unwrap_or("????.??.??").to_owned())),
        ("Round", or_unknown(&details.round)),
        ("Black", or_unknown(&details.black)),
        ("White", or_unknown(&details.white)),
        ("Result", Some(result(record))),
        ("BlackElo", details.black_rating.clone()),
        ("WhiteElo", details.white_rating.clone()),
        ("TimeControl", details.time_control.clone()),
        ("Termination", details.outcome.and_then(|o| o.ending).map(|how| how.name().to_owned())),
        ("Komi", details.komi.clone()),
        ("Size", (start.size() != Size::STANDARD).then(|| start.size().side().to_string())),
        ("FEN", has_custom_start(record).then(|| fen(start))),
    ];
    let mut tags: Vec<_> =
        known.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
    for (name, value) in &details.other_tags {
        // A second tag of one name would start another game.
        let is_new = !tags.iter().any(|(other, _)| other.eq_ignore_ascii_case(name));
        if is_new && name.len() > 1 && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            tags.push((name, value.clone()));
        }
    }
    tags.extend((details.given_moves > 0).then(|| ("GivenMoves", details.given_moves.to_string())));
    tags
}

fn comments(note: &Note) -> impl Iterator<Item = String> {
    let properties = note.properties.iter().filter(|(name, _)| is_plain_property(name));
    let remark = note.comment.as_deref().map(comment::write);
    remark.into_iter().chain(properties.map(|(name, value)| comment::write_property(name, value)))
}

/// Adds the line from `first` on, with its variations. `ply` is even when Black is to move.
fn push_line(tree: &GameTree, first: NodeId, ply: usize, words: &mut Vec<String>) {
    let mut needs_number = true;
    for (ply, id) in (ply..).zip(tree.line(first)) {
        let (node, is_variation) = (&tree[id], tree.starts_variation(id));
        let mut word = if is_variation { "(" } else { "" }.to_owned();
        word.extend(node.note.starting_comment.as_deref().map(|text| comment::write(text) + " "));
        if ply % 2 == 0 || needs_number {
            word += &format!("{}{} ", ply / 2 + 1, if ply % 2 == 0 { "." } else { "..." });
        }
        match node.played.and_then(Move::square) {
            Some(square) => push_square(&mut word, square),
            None => word += "--",
        }
        word += node.note.suffix();
        let glyphs = node.note.glyphs.iter().skip(node.note.basic_glyph().iter().count());
        // On their move's line, where nothing in them can be taken for a tag.
        for note in glyphs.map(|glyph| format!("${glyph}")).chain(comments(&node.note)) {
            word.extend([" ", &note]);
        }
        words.push(word);

        let parent = node.parent.filter(|_| !is_variation);
        let alternatives = parent.map_or(&[][..], |parent| &tree[parent].children[1..]);
        for &alternative in alternatives {
            push_line(tree, alternative, ply, words);
            words.last_mut().into_iter().for_each(|last| last.push(')'));
        }
        needs_number = !alternatives.is_empty();
    }
}

pub fn write(record: &Record) -> String {
    let mut text = String::new();
    for (name, value) in tags(record) {
        text += &format!(
            "[{name} \"{}\"]\n",
            printable(&value).replace('\\', "\\\\").replace('"', "\\\"")
        );
    }
    let tree = record.tree();
    let mut words: Vec<String> = comments(&tree[GameTree::ROOT].note).collect();
    if let Some(&first) = tree[GameTree::ROOT].children.first() {
        push_line(
            &tree,
            first,
            usize::from(record.game.start().turn() == Color::White),
            &mut words,
        );
    }
    words.push(result(record));
    let mut width = LINE_WIDTH;
    for word in words {
        let fits = width + 1 + word.len() <= LINE_WIDTH;
        width = word.len() + if fits { width + 1 } else { 0 };
        text.extend([if fits { " " } else { "\n" }, &word]);
    }
    text + "\n\n"
}

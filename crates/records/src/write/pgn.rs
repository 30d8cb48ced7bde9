//! PGN with the result in discs, and `--` for a pass.

use outflank_board::{Color, Position, Size, Square};

use super::common::{has_custom_start, printable};
use crate::Record;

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

pub fn write(record: &Record) -> String {
    let mut text = String::new();
    for (name, value) in tags(record) {
        text += &format!(
            "[{name} \"{}\"]\n",
            printable(&value).replace('\\', "\\\\").replace('"', "\\\"")
        );
    }
    let mut words = Vec::new();
    let white_first = usize::from(record.game.start().turn() == Color::White);
    for (ply, (position, played)) in record.game.history().enumerate() {
        let number = (ply + white_first) / 2 + 1;
        let played = played.square().map_or("--".to_owned(), |square| square.to_string());
        let mut word = match position.turn() {
            Color::Black => format!("{number}. {played}"),
            Color::White if ply == 0 => format!("{number}... {played}"),
            Color::White => played,
        };
        // On its move's line, where nothing in it can be taken for a tag.
        if let Some(comment) = record.notes.get(&ply).and_then(|note| note.comment.as_ref()) {
            word += &format!(" {{{}}}", printable(comment).replace(['}', '｝'], ")"));
        }
        words.push(word);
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

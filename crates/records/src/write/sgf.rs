//! SGF in the spelling that Edax, Cassio and Quarry all read: squares as `f5`, and no passes.

use outflank_board::Color;

use super::common::{net_margin, printable, push_square};
use crate::{Ending, Record};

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
    let mut placed = 0;
    for (ply, (position, played)) in record.game.history().enumerate() {
        let comment = record.notes.get(&ply).and_then(|note| note.comment.as_ref());
        // A pass is written only where leaving it out would lose something.
        if played.square().is_none() && comment.is_none() && ply + 1 < record.game.moves().len() {
            continue;
        }
        text.extend((placed % MOVES_A_LINE == 0 || comment.is_some()).then_some('\n'));
        text.extend([";", letter(position.turn()), "["]);
        match played.square() {
            Some(square) => push_square(&mut text, square),
            None => text += "PA",
        }
        text.push(']');
        text.extend(comment.map(|comment| property("C", comment)));
        placed += 1;
    }
    text + ")\n"
}

//! GGF with only the properties that NBoard accepts.

use outflank_board::Color;

use super::common::{has_custom_start, net_margin, printable};
use crate::ggf::move_name;
use crate::{Details, Ending, Record};

/// The time control, if it is in GGF's form: `start/increment/extension`.
pub fn clock(details: &Details) -> Option<&str> {
    let is_clock = |text: &&str| text.chars().all(|c| c.is_ascii_digit() || ":/".contains(c));
    details.time_control.as_deref().filter(is_clock).filter(|&text| text != "0")
}

fn texts(details: &Details) -> [(&str, Option<&String>); 6] {
    [
        // GGF has no property for an event.
        ("PC", details.site.as_ref().or(details.event.as_ref())),
        ("DT", details.date.as_ref()),
        ("PB", details.black.as_ref()),
        ("PW", details.white.as_ref()),
        ("RB", details.black_rating.as_ref()),
        ("RW", details.white_rating.as_ref()),
    ]
}

/// GGF has no escapes.
pub fn changes_text(details: &Details) -> bool {
    texts(details).iter().filter_map(|(_, text)| *text).any(|text| text.contains(['[', ']']))
}

pub fn keeps_result(record: &Record) -> bool {
    record.details.outcome.is_none_or(|outcome| {
        outcome.margin.is_some()
            && !matches!(outcome.ending, Some(Ending::Forfeit | Ending::Agreement))
    })
}

fn result(record: &Record) -> Option<String> {
    let outcome = record.outcome()?;
    // NBoard cannot read `:s`, the mark of an agreed score.
    let mark = match outcome.ending {
        Some(Ending::Resignation | Ending::Forfeit) => ":r",
        Some(Ending::Time) => ":t",
        _ => "",
    };
    // On the server, whoever resigns loses the whole board.
    let area = record.game.start().size().area() as i32;
    let whole = if outcome.winner == Some(Color::Black) { area } else { -area };
    let margin = outcome.margin.or((!mark.is_empty()).then_some(whole))?;
    Some(format!("{:+.3}{mark}", net_margin(record, margin)))
}

pub fn write(record: &Record) -> String {
    let (details, start) = (&record.details, record.game.start());
    let side = start.size().side();
    let mut text = String::from("(;GM[Othello]");
    for (name, value) in texts(details) {
        if let Some(value) = value {
            text += &format!("{name}[{}]", printable(value).replace('[', "(").replace(']', ")"));
        }
    }
    text += &format!("TI[{}]TY[{side}", clock(details).unwrap_or("0"));
    text.extend(details.komi.is_some().then_some('k'));
    if has_custom_start(record) {
        text += &format!("r{}", start.size().area() - start.empties().len());
    }
    text.push(']');
    if details.komi.is_some() {
        text += &format!("KM[{}]", details.komi_discs());
    }
    text += &format!("RE[{}]BO[{side}", result(record).as_deref().unwrap_or("?"));
    let board = start.to_string().replace([' '], "").replace('X', "*");
    for (at, symbol) in board.chars().enumerate() {
        text.extend((at % side == 0).then_some(' ').into_iter().chain([symbol]));
    }
    text.push(']');
    for (ply, (position, played)) in record.game.history().enumerate() {
        text += if position.turn() == Color::Black { "B[" } else { "W[" };
        text += &move_name(played);
        if let Some(note) = record.notes.get(&ply) {
            let value = note.hundredths.map(|value| format!("{:.2}", f64::from(value) / 100.0));
            let time = note.time.map(|time| format!("/{}", time.as_micros() as f64 / 1e6));
            if value.is_some() || time.is_some() {
                text += &format!("/{}{}", value.unwrap_or_default(), time.unwrap_or_default());
            }
        }
        text.push(']');
    }
    text + ";)\n"
}

//! Games as JSON objects: Othello Quest's, our own `games.jsonl`, and others like them.

use std::io::Read;
use std::time::Duration;

use outflank_board::{Position, Size};
use serde_json::{Map, Value};

use super::metadata::{Field, Metadata};
use super::replay::Replay;
use super::syntax::starts_json;
use super::text::{MAX_GAME_BYTES, Text};
use super::tokens::leading_moves;
use crate::error::Cause;
use crate::spelling::{excerpt, folded, key};
use crate::{Note, Record};

const MAX_DEPTH: usize = 64;
/// The version of `games.jsonl` that this reads.
const FORMAT: u64 = 1;

type Object = Map<String, Value>;

/// Reads the object that is next, and returns the games in it.
pub fn read(text: &mut Text<impl Read>, assumed: Size) -> Vec<Result<Record, Cause>> {
    let source = match object_text(text) {
        Ok(source) => source,
        Err(cause) => return vec![Err(cause)],
    };
    let mut games = Vec::new();
    match serde_json::from_str(&source).or_else(|_| serde_json::from_str(&folded(&source))) {
        Ok(value) => collect(&value, assumed, &mut games),
        Err(error) => {
            // Its line and column count from the object's start, and would mislead.
            let error = error.to_string();
            let cause = error.split(" at line ").next().unwrap_or_default();
            games.push(Err(Cause::malformed(format!("bad JSON: {cause}"))));
        }
    }
    if games.is_empty() {
        games.push(Err(Cause::malformed("this JSON object has no \"moves\"")));
    }
    games
}

/// The text of one object, without any commas before closing brackets.
fn object_text(text: &mut Text<impl Read>) -> Result<String, Cause> {
    let cut_short = || Cause::malformed("bad JSON: the object is cut short");
    let indent = text.peek().map_or(0, |line| line.len() - line.trim_start().len());
    while text.next_char().is_some_and(|symbol| symbol != '{') {}
    let (mut source, mut open) = (String::from('{'), vec!['{']);
    let (mut in_string, mut is_escaped, mut bytes) = (false, false, 0);
    let fault = loop {
        let symbol = text.next_char().ok_or_else(cut_short)?;
        bytes += symbol.len_utf8();
        match symbol {
            _ if bytes > MAX_GAME_BYTES => break Cause::TooLong(MAX_GAME_BYTES),
            '\n' if in_string => {
                skip_object(text, indent);
                return Err(cut_short());
            }
            _ if in_string => {
                in_string = is_escaped || symbol != '"';
                is_escaped = !is_escaped && symbol == '\\';
            }
            // In a file of one object a line, a torn line must not swallow the next.
            '\n' if (open.last() == Some(&'{') || !source.ends_with(['[', ',']))
                && text.peek().is_some_and(|next| next.starts_with("{\"")) =>
            {
                return Err(cut_short());
            }
            ' ' | '\t' | '\n' if source.ends_with([' ', ',', '[']) => continue,
            '"' => in_string = true,
            '{' | '[' if open.len() == MAX_DEPTH => break Cause::TooDeep(MAX_DEPTH),
            '{' | '[' => open.push(symbol),
            '}' | ']' => {
                open.pop();
                source.truncate(source.strip_suffix(',').unwrap_or(&source).len());
            }
            _ => {}
        }
        source.push(if symbol == '\n' { ' ' } else { symbol });
        if open.is_empty() {
            return Ok(source);
        }
    };
    text.skip_line();
    skip_object(text, indent);
    Err(fault)
}

/// Skips the lines of a malformed object, which stood at `indent`.
fn skip_object(text: &mut Text<impl Read>, indent: usize) {
    let is_next = |line: &str| starts_json(line) && line.len() - line.trim_start().len() <= indent;
    while text.peek().is_some_and(|line| !is_next(line)) {
        text.skip_line();
    }
}

fn get<'a>(object: &'a Object, wanted: &str) -> Option<&'a Value> {
    object.iter().find(|(label, _)| key(label) == wanted).map(|(_, value)| value)
}

fn moves_of(object: &Object) -> Option<&Value> {
    let is_moves = |label: &str| Field::labelled(label) == Some(Field::Moves);
    object
        .iter()
        .find(|(label, value)| is_moves(label) && !value.is_number())
        .map(|(_, value)| value)
}

/// Finds the games wherever they are wrapped.
fn collect(value: &Value, assumed: Size, games: &mut Vec<Result<Record, Cause>>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect(item, assumed, games)),
        Value::Object(object) => {
            let position = get(object, "position");
            let inner = position.and_then(Value::as_object);
            let moves = inner.and_then(moves_of).or_else(|| moves_of(object));
            if moves.is_some() || position.is_some_and(Value::is_string) {
                games.push(game(object, inner, moves, assumed));
            } else {
                object.values().for_each(|item| collect(item, assumed, games));
            }
        }
        _ => {}
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Object(player) => get(player, "name").and_then(scalar),
        _ => None,
    }
}

fn number(object: &Object, label: &str) -> Option<f64> {
    folded(&scalar(get(object, label)?)?).trim().parse().ok().filter(|n: &f64| n.is_finite())
}

fn game(
    object: &Object,
    position: Option<&Object>,
    moves: Option<&Value>,
    assumed: Size,
) -> Result<Record, Cause> {
    let (mut metadata, mut opening) = (Metadata::default(), None);
    if let Some(format) = number(object, "format") {
        if format > FORMAT as f64 {
            return Err(Cause::malformed(format!(
                "it has format {format}, which needs a later Outflank"
            )));
        }
        metadata.stated.net_margin = number(object, "score");
        metadata.details.given_moves = number(object, "opening").unwrap_or(0.0) as usize;
        metadata.details.round = number(object, "game").map(|game| game.to_string());
    }
    for (label, value) in object.iter().chain(position.into_iter().flatten()) {
        match (Field::labelled(label), scalar(value)) {
            (None | Some(Field::Moves), _) | (_, None) => {}
            (Some(Field::Start), Some(text)) if leading_moves(&text, 2) == 2 => {
                opening = Some(text)
            }
            (Some(field), Some(text)) => metadata.set(field, &text)?,
        }
    }
    if let Some(kind) =
        get(object, "gtype").and_then(scalar).filter(|kind| key(kind).contains("anti"))
    {
        metadata.set(Field::Variant, &kind)?;
    }
    let players = get(object, "players").and_then(Value::as_array).into_iter().flatten();
    let sides = [(Field::Black, Field::BlackRating), (Field::White, Field::WhiteRating)];
    for (player, (name, rating)) in players.zip(sides).filter(|(player, _)| !player.is_number()) {
        metadata.set(name, &scalar(player).unwrap_or_default())?;
        let before = player.as_object().and_then(|player| number(player, "oldr"));
        metadata.set(rating, &before.map(|rating| format!("{rating:.0}")).unwrap_or_default())?;
    }

    let mut replay = metadata.begin(assumed)?;
    if let Some(opening) = opening {
        replay.read(&opening)?;
        metadata.details.given_moves = replay.placed();
    }
    match moves {
        None => {}
        Some(Value::String(moves)) => replay.read(moves)?,
        Some(Value::Array(moves)) => {
            // A resignation or a loss on time is a last entry with a status and no move.
            let is_status = |last: &&Value| last.get("s").is_some() && last.get("m").is_none();
            let count = moves.len() - usize::from(moves.last().filter(is_status).is_some());
            moves[..count].iter().try_for_each(|entry| play(&mut replay, entry))?;
            if let Some(status) = moves.last().and_then(|last| last.get("s")?.as_str()) {
                note_status(&mut metadata, status, replay.position(), count == moves.len());
            }
        }
        Some(other) => {
            let other = excerpt(&other.to_string());
            return Err(Cause::malformed(format!("the moves are {other}, not text or an array")));
        }
    }
    metadata.finish(replay)
}

/// Othello Quest's `LOSE:RESIGN` or `WIN:SCORE`. It is said of the side whose entry it is in.
fn note_status(metadata: &mut Metadata, status: &str, end: &Position, has_move: bool) {
    let side = if has_move || end.must_pass() { end.turn().opponent() } else { end.turn() };
    let (result, _) = status.split_once(':').unwrap_or((status, ""));
    let text = match key(result).as_str() {
        "win" | "lose" => format!("{side} {status}"),
        _ => status.to_owned(),
    };
    metadata.stated.texts.push(("StatedResult", text));
}

/// `"f5"`, or `{"m": "f5", "t": milliseconds}`.
fn play(replay: &mut Replay, entry: &Value) -> Result<(), Cause> {
    let fields = entry.as_object();
    let word = fields.map_or(Some(entry), |fields| get(fields, "m").or(get(fields, "move")));
    let word =
        word.and_then(Value::as_str).ok_or_else(|| replay.not_a_square(&entry.to_string()))?;
    let played = match folded(word).trim() {
        "-" => outflank_board::Move::Pass,
        word => word.parse().map_err(|_| replay.not_a_square(word))?,
    };
    replay.play(None, played)?;
    let time =
        fields.and_then(|fields| number(fields, "t")).map(|t| Duration::from_millis(t as u64));
    replay.annotate(Note { time, ..Note::default() });
    Ok(())
}

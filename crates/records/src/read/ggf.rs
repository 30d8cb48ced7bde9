//! GGF, the format of the Generic Game Server.

use std::time::Duration;

use outflank_board::{Color, Position, Size};

use super::metadata::{Field, Metadata, anti, octagon};
use super::outcome::decimal;
use super::replay::Replay;
use super::tree::{Property, Tree};
use crate::clock::duration;
use crate::error::{Cause, ReadError};
use crate::spelling::{excerpt, folded, key};
use crate::{Ending, Note, Record};

/// Refuses a `TY` that we do not play. It is `[s]SIZE`, then letters for the rules.
pub fn check_variant(variant: &str) -> Result<(), Cause> {
    match (side(variant).as_str(), key(variant).contains('a')) {
        (_, true) => Err(anti()),
        ("88", _) => Err(octagon()),
        _ => Ok(()),
    }
}

fn side(variant: &str) -> String {
    key(variant).trim_start_matches('s').chars().take_while(char::is_ascii_digit).collect()
}

/// The value of `BO`: the size, the squares and the side to move.
pub fn starting_board(board: &str) -> Result<Position, Cause> {
    let board = board.trim();
    let (side, squares) = board.split_at(board.bytes().take_while(u8::is_ascii_digit).count());
    if side == "88" || squares.chars().filter(|symbol| !symbol.is_whitespace()).count() == 88 + 1 {
        return Err(octagon());
    }
    let start: Position = squares.parse().map_err(|error| Cause::Ggf(format!("BO: {error}")))?;
    if side.parse() != Ok(start.size()) {
        let side = excerpt(side);
        return Err(Cause::Ggf(format!("BO gives size {side:?}, but {} squares", start.size())));
    }
    Ok(start)
}

pub fn record(tree: &Tree, line: usize, assumed: Size) -> Result<Record, ReadError> {
    let mut metadata = Metadata::default();
    for property in tree.properties() {
        note(&mut metadata, property).map_err(|cause| cause.at(property.line))?;
    }
    let is_random = |p: &Property| p.name == "TY" && key(&p.value).contains('r');
    if metadata.start.is_none() && tree.properties().any(is_random) {
        return Err(Cause::Ggf("the start is random, but there is no BO".to_owned()).at(line));
    }
    let mut replay = metadata.begin(assumed).map_err(|cause| cause.at(line))?;
    for Property { name, value, line } in tree.properties() {
        let side = match name.as_str() {
            "B" => Color::Black,
            "W" => Color::White,
            _ => continue,
        };
        play(&mut replay, side, &folded(value)).map_err(|cause| cause.at(*line))?;
    }
    metadata.finish(replay).map_err(|cause| cause.at(line))
}

fn note(metadata: &mut Metadata, Property { name, value, .. }: &Property) -> Result<(), Cause> {
    match name.as_str() {
        "GM" if !["othello", "reversi"].contains(&key(value).as_str()) => {
            return Err(Cause::Variant(format!("the game {:?}", excerpt(value))));
        }
        "TY" => {
            check_variant(value)?;
            metadata.set(Field::Size, &side(value))?;
        }
        "BO" => metadata.start = Some(starting_board(&folded(value))?),
        "RE" => {
            let result = folded(value).to_ascii_lowercase();
            let (margin, how) = result.split_once(':').unwrap_or((&result, ""));
            metadata.stated.net_margin = decimal(margin).filter(|_| how.trim() != "l");
            metadata.stated.ending = match how.trim() {
                "r" => Some(Ending::Resignation),
                "t" => Some(Ending::Time),
                "s" => Some(Ending::Agreement),
                _ => None,
            };
        }
        "PB" => metadata.set(Field::Black, value)?,
        "PW" => metadata.set(Field::White, value)?,
        "RB" => metadata.set(Field::BlackRating, value)?,
        "RW" => metadata.set(Field::WhiteRating, value)?,
        "PC" => metadata.set(Field::Site, value)?,
        "DT" => metadata.set(Field::Date, value)?,
        "KM" => metadata.set(Field::Komi, value)?,
        // An untimed game is written with a time of zero.
        "TI" if key(value) != "0" => metadata.set(Field::TimeControl, value)?,
        "GM" | "TI" | "B" | "W" => {}
        _ => metadata.keep_tag(name, value),
    }
    Ok(())
}

/// `MOVE[/VALUE[/SECONDS]]`.
fn play(replay: &mut Replay, side: Color, text: &str) -> Result<(), Cause> {
    let mut fields = text.split('/').map(str::trim);
    let word = fields.next().unwrap_or_default();
    let was_over = replay.position().is_over();
    replay.play(Some(side), word.parse().map_err(|_| replay.not_a_square(word))?)?;
    let hundredths = fields.next().and_then(decimal).map(|discs| (discs * 100.0).round() as i32);
    let time = fields.next().and_then(duration).map(whole_milliseconds);
    if !was_over {
        replay.annotate(Note { hundredths, time, ..Note::default() });
    }
    Ok(())
}

/// A decimal has no exact binary form, and the error would be written out again.
fn whole_milliseconds(time: Duration) -> Duration {
    Duration::from_millis((time.as_secs_f64() * 1e3).round() as u64)
}

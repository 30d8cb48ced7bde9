//! SGF, in which Othello is game 2.

use std::collections::HashMap;

use outflank_board::{Color, Move, Position, Size, Square};

use super::metadata::{Field, Metadata, anti, decimal};
use super::replay::Replay;
use super::tree::{Property, Tree};
use crate::error::{Cause, ReadError};
use crate::spelling::{excerpt, folded, key};
use crate::{Ending, Outcome, Record};

fn mover(property: &Property) -> Option<Color> {
    match property.name.as_str() {
        "B" => Some(Color::Black),
        "W" => Some(Color::White),
        _ => None,
    }
}

fn is_setup(property: &Property) -> bool {
    ["AB", "AW", "AE"].contains(&property.name.as_str())
}

pub fn record(tree: &Tree, line: usize, assumed: Size) -> Result<Record, ReadError> {
    let mut metadata = Metadata::default();
    metadata.details.had_variations = tree.had_variations;
    for property in &tree.properties {
        note(&mut metadata, property).map_err(|cause| cause.at(property.line))?;
    }
    let first_move = tree.properties.iter().position(|property| mover(property).is_some());
    let (root, moves) = tree.properties.split_at(first_move.unwrap_or(tree.properties.len()));
    metadata.start = start(root, moves.first().and_then(mover), metadata.size.unwrap_or(assumed))?;
    let mut replay = metadata.begin(assumed).map_err(|cause| cause.at(line))?;
    for property in moves {
        play(&mut replay, property).map_err(|cause| cause.at(property.line))?;
    }
    metadata.finish(replay).map_err(|cause| cause.at(line))
}

fn note(metadata: &mut Metadata, Property { name, value, .. }: &Property) -> Result<(), Cause> {
    let field = match name.as_str() {
        "GM" if key(value) == "1" => return Err(Cause::Variant("Go (GM[1])".to_owned())),
        "GM" if !["2", "othello", "reversi"].contains(&key(value).as_str()) => {
            return Err(Cause::Variant(format!("the game GM[{}]", excerpt(&key(value)))));
        }
        "RU" if key(value).contains("anti") => return Err(anti()),
        "RE" => {
            result(metadata, &folded(value).to_ascii_uppercase());
            return Ok(());
        }
        "SZ" => Field::Size,
        "PB" => Field::Black,
        "PW" => Field::White,
        "BR" => Field::BlackRating,
        "WR" => Field::WhiteRating,
        "EV" => Field::Event,
        "PC" => Field::Site,
        "DT" => Field::Date,
        "RO" => Field::Round,
        "TM" | "OT" => Field::TimeControl,
        "KM" => Field::Komi,
        "GIVEN" => Field::Given,
        _ => return Ok(()),
    };
    metadata.set(field, value)
}

/// `B+30`, `W+R`, `0` or `Draw`.
fn result(metadata: &mut Metadata, text: &str) {
    let (winner, sign, how) = match text.trim().split_once('+') {
        Some(("B", how)) => (Color::Black, 1.0, how),
        Some(("W", how)) => (Color::White, -1.0, how),
        _ => return metadata.net_margin = ["0", "DRAW"].contains(&text.trim()).then_some(0.0),
    };
    metadata.outcome = Some(Outcome::won_by(winner));
    metadata.net_margin = decimal(how).map(|margin| sign * margin);
    metadata.ending = match how.chars().next() {
        Some('R') => Some(Ending::Resignation),
        Some('T') => Some(Ending::Time),
        Some('F') => Some(Ending::Forfeit),
        _ => None,
    };
}

/// `f5`, or Go's letters for the column and the row, `fe`.
fn square(text: &str) -> Option<Square> {
    match *text.trim().to_ascii_lowercase().as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Square::new((row - b'a').into(), (column - b'a').into())
        }
        _ => text.trim().parse().ok(),
    }
}

/// The position that the root sets up, if it sets one up.
fn start(
    root: &[Property],
    first: Option<Color>,
    size: Size,
) -> Result<Option<Position>, ReadError> {
    let mut discs = HashMap::new();
    for (count, property) in root.iter().filter(|property| is_setup(property)).enumerate() {
        let value = folded(&property.value);
        let (from, to) = value.split_once(':').unwrap_or((&value, &value));
        let corners =
            square(from).zip(square(to)).filter(|&(a, b)| size.contains(a) && size.contains(b));
        let Some((from, to)) = corners.filter(|_| count < 4 * size.area()) else {
            let fault = format!("{} cannot set up {:?} on {size}", property.name, excerpt(&value));
            return Err(Cause::Malformed(fault).at(property.line));
        };
        let disc =
            [("AB", Color::Black), ("AW", Color::White)].into_iter().find(|d| d.0 == property.name);
        for row in from.row().min(to.row())..=from.row().max(to.row()) {
            for column in from.column().min(to.column())..=from.column().max(to.column()) {
                discs.insert((row, column), disc.map(|(_, color)| color));
            }
        }
    }
    let stated = root.iter().rfind(|property| property.name == "PL");
    let is_white = |property: &Property| key(&property.value).starts_with(['w', '2']);
    let turn = stated.map(|stated| if is_white(stated) { Color::White } else { Color::Black });
    Ok(if discs.is_empty() {
        turn.map(|turn| Position::start(size).with_turn(turn))
    } else {
        let disc = |at: Square| discs.get(&(at.row(), at.column())).copied().flatten();
        Some(Position::from_fn(size, turn.or(first).unwrap_or(Color::Black), disc))
    })
}

fn play(replay: &mut Replay, property: &Property) -> Result<(), Cause> {
    if is_setup(property) {
        return Err(replay.fault("discs are added or removed in the middle of the game"));
    }
    if property.name == "C" {
        replay.comment(&property.value);
    }
    let Some(side) = mover(property) else { return Ok(()) };
    let word = folded(&property.value).trim().to_ascii_lowercase();
    let position = replay.position().with_turn(side);
    // On the largest boards `pa`, `ps` and `tt` are squares too, but a side that passes has none.
    let may_pass = ["", "tt"].contains(&word.as_str()) || word.parse() == Ok(Move::Pass);
    let is_playable =
        |at: &Square| position.size().contains(*at) && !position.legal_moves().is_empty();
    let played = match square(&word).filter(|at| !may_pass || is_playable(at)) {
        Some(square) => square.into(),
        None if may_pass => Move::Pass,
        None => return Err(replay.not_a_square(&word)),
    };
    replay.play(Some(side), played)
}

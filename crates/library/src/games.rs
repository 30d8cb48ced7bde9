//! Games in and out of the library, one by one or in batches.

use std::hash::Hasher;

use fnv::FnvHasher;
use outflank_board::{Color, Game, Position, Size};
use outflank_records::{Format, Record};
use outflank_review::names::is_called;
use outflank_review::opening_name;
use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;

use crate::error::{LibraryError, Result, damaged};
use crate::index::{self, Segment, YEAR_ZERO};
use crate::library::Library;
use crate::names::{self, Kind};
use crate::positions::placements;
use crate::tally::{Winner, sign};

pub type GameId = i64;

/// What the columns of `games` hold beside the moves, in the words of [`Format::omissions`].
const IN_COLUMNS: [&str; 4] = ["board sizes", "names", "dates", "events"];
/// A game with any of these is somebody's work, and not a copy of the bare game.
const ANNOTATIONS: [&str; 3] = ["comments", "marks on moves", "variations"];

/// A game that is ready to be stored. It takes far less memory than a [`Record`].
pub struct NewGame {
    pub fingerprint: i64,
    pub copy: u32,
    /// What no format could keep.
    pub dropped: Vec<&'static str>,
    /// Black, White and the event.
    names: [Option<String>; 3],
    date: Option<String>,
    winner: Winner,
    start: Position,
    moves: String,
    record: Option<String>,
}

impl NewGame {
    pub fn of(record: &Record) -> Self {
        let (details, start) = (&record.details, *record.game.start());
        let beside_moves = Format::Transcript.omissions(record);
        let (mut text, mut dropped) = (None, Vec::new());
        if beside_moves.iter().any(|what| !IN_COLUMNS.contains(what)) {
            let formats = [Format::Pgn, Format::Ggf, Format::Sgf].into_iter();
            let fullest = formats.min_by_key(|format| format.omissions(record).len());
            text = fullest.map(|format| format.write(record));
            dropped.extend(fullest.into_iter().flat_map(|format| format.omissions(record)));
        }
        let names = [&details.black, &details.white, &details.event].map(Clone::clone);
        let moves = record.game.transcript();
        // Only what stays the same from one format to another.
        let date: String =
            details.date.iter().flat_map(|date| date.matches(char::is_numeric)).collect();
        let is_annotated = beside_moves.iter().any(|what| ANNOTATIONS.contains(what));
        let annotations = text.as_deref().filter(|_| is_annotated);
        let mut hasher = FnvHasher::with_key(start.key());
        let facts = [Some(moves.as_str()), Some(&date), annotations];
        for part in names.iter().map(Option::as_deref).chain(facts) {
            hasher.write(part.unwrap_or_default().as_bytes());
            hasher.write(&[0xff]);
        }
        Self {
            fingerprint: hasher.finish().cast_signed(),
            copy: 0,
            dropped,
            names,
            date: details.date.clone(),
            winner: winner(record),
            start,
            moves,
            record: text,
        }
    }

    /// About how many bytes it takes, and its entries in the index will.
    pub fn weight(&self) -> usize {
        size_of::<Self>() + 8 * self.moves.len() + self.record.as_ref().map_or(0, String::len)
    }
}

pub fn winner(record: &Record) -> Winner {
    record.outcome().map(|outcome| outcome.winner.map_or(0, sign))
}

/// How many of the first moves nobody chose. WTHOR tells an XOT game only by its event's name.
pub fn given_moves(record: &Record) -> usize {
    const XOT_MOVES: usize = 8;
    let is_xot = record.details.event.as_deref().is_some_and(|event| is_called(event, "XOT"));
    record.details.given_moves.max(if is_xot { XOT_MOVES } else { 0 })
}

/// The year of a date in any usual spelling, or 0.
pub fn year(date: Option<&str>) -> u16 {
    const SECONDS_A_YEAR: u64 = 31_556_952;
    let numbers = date.unwrap_or_default().split(|symbol: char| !symbol.is_ascii_digit());
    let mut years = numbers.filter_map(|digits| match digits.len() {
        4 | 8 | 14 => digits[..4].parse().ok(),
        // GGS counts seconds since 1970.
        9 | 10 => Some(1970 + (digits.parse::<u64>().ok()? / SECONDS_A_YEAR) as u16),
        _ => None,
    });
    years.find(|year| (YEAR_ZERO + 1..=YEAR_ZERO + 255).contains(year)).unwrap_or(0)
}

/// Stores those of `games` that are not there yet, and says how many that was.
pub fn insert(connection: &Connection, games: &[NewGame]) -> rusqlite::Result<usize> {
    let mut insert = connection
        .prepare_cached("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    let (mut segment, mut added) = (None, 0);
    for new in games {
        if find(connection, new)?.is_some() {
            continue;
        }
        let [black, white, event] =
            [(0, Kind::Player), (1, Kind::Player), (2, Kind::Event)].map(|(at, kind)| {
                new.names[at].as_ref().map(|name| names::id(connection, kind, name)).transpose()
            });
        let (size, year) = (new.start.size(), year(new.date.as_deref()));
        let start = (new.start != Position::start(size)).then(|| new.start.to_string());
        let id = insert.insert(params![
            new.fingerprint,
            new.copy,
            year,
            black?,
            white?,
            event?,
            new.winner,
            new.date,
            size.side(),
            start,
            new.moves,
            new.record,
        ])?;
        let game = Game::from_transcript(new.start, &new.moves).map_err(damaged)?;
        segment.get_or_insert_with(|| Segment::new(id)).add(id, &game, year, new.winner);
        added += 1;
    }
    segment.map_or(Ok(()), |segment| segment.store(connection))?;
    Ok(added)
}

fn find(connection: &Connection, game: &NewGame) -> rusqlite::Result<Option<GameId>> {
    let mut query =
        connection.prepare_cached("SELECT id FROM games WHERE fingerprint = ? AND copy = ?")?;
    query.query_row(params![game.fingerprint, game.copy], |row| row.get(0)).optional()
}

pub fn load(connection: &Connection, id: GameId) -> rusqlite::Result<Record> {
    let mut query = connection.prepare_cached(
        "SELECT size, start, moves, record, date, (SELECT name FROM names WHERE id = black), \
         (SELECT name FROM names WHERE id = white), (SELECT name FROM names WHERE id = event) \
         FROM games WHERE id = ?",
    )?;
    query.query_row([id], |row| {
        let size = Size::new(row.get(0)?).map_err(damaged)?;
        if let Some(text) = row.get_ref(3)?.as_str_or_null()? {
            return Record::parse(text, size).map_err(damaged);
        }
        let start = row.get_ref(1)?.as_str_or_null()?.map_or(Ok(Position::start(size)), str::parse);
        let game = Game::from_transcript(start.map_err(damaged)?, row.get_ref(2)?.as_str()?);
        let mut record = Record::new(game.map_err(damaged)?);
        let details = &mut record.details;
        (details.date, details.black, details.white, details.event) =
            (row.get(4)?, row.get(5)?, row.get(6)?, row.get(7)?);
        Ok(record)
    })
}

/// A game as a list shows it.
#[derive(Clone, Debug, Serialize)]
pub struct GameSummary {
    pub id: GameId,
    pub black: Option<String>,
    pub white: Option<String>,
    pub event: Option<String>,
    pub date: Option<String>,
    pub size: usize,
    /// Such as `23-41`, or `1-0` if only the winner is known.
    pub result: Option<String>,
    pub opening: Option<&'static str>,
    /// How many moves it has.
    pub length: usize,
    pub moves: String,
}

impl GameSummary {
    pub fn of(id: GameId, record: &Record) -> Self {
        let (details, size) = (record.details.clone(), record.game.start().size());
        let result = record.outcome().map(|outcome| match (outcome.margin, outcome.winner) {
            (Some(margin), _) => {
                let black = (size.area() as i32 + margin) / 2;
                format!("{black}-{}", black - margin)
            }
            (None, Some(Color::Black)) => "1-0".to_owned(),
            (None, Some(Color::White)) => "0-1".to_owned(),
            (None, None) => "draw".to_owned(),
        });
        Self {
            id,
            black: details.black,
            white: details.white,
            event: details.event.or(details.site),
            date: details.date,
            size: size.side(),
            result,
            opening: opening_name(&record.game),
            length: placements(&record.game).count(),
            moves: record.game.transcript(),
        }
    }
}

impl Library {
    /// Stores a game, unless it is there already. Gives its id, and whether it is new.
    pub fn add(&self, record: &Record) -> Result<(GameId, bool)> {
        let new = [NewGame::of(record)];
        self.write(|connection| {
            let added = insert(connection, &new)?;
            Ok((find(connection, &new[0])?.ok_or(rusqlite::Error::QueryReturnedNoRows)?, added > 0))
        })
    }

    pub fn game(&self, id: GameId) -> Result<Record> {
        let record = self.read(|connection| load(connection, id).optional())?;
        record.ok_or_else(|| LibraryError::Request(format!("the library has no game {id}")))
    }

    pub fn summaries(&self, ids: &[GameId]) -> Result<Vec<GameSummary>> {
        ids.iter().map(|&id| Ok(GameSummary::of(id, &self.game(id)?))).collect()
    }

    pub fn game_count(&self) -> Result<usize> {
        self.read(|connection| {
            connection.query_row("SELECT count(*) FROM games", [], |row| row.get(0))
        })
    }

    /// The boards that it has games on.
    pub fn sizes(&self) -> Result<Vec<Size>> {
        self.read(|connection| {
            let mut query = connection.prepare("SELECT DISTINCT size FROM games")?;
            query.query_map([], |row| Size::new(row.get(0)?).map_err(damaged))?.collect()
        })
    }

    /// Takes a game out, with its review and its puzzles.
    pub fn remove(&self, id: GameId) -> Result<()> {
        let record = self.game(id)?;
        self.write(|connection| {
            index::remove(connection, id, &record.game)?;
            connection.execute("DELETE FROM reviews WHERE game = ?", [id])?;
            connection.execute("DELETE FROM puzzles WHERE game = ?", [id])?;
            connection.execute("DELETE FROM games WHERE id = ?", [id]).map(drop)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::year;

    #[test]
    fn a_year_is_found_in_any_usual_date() {
        for date in [
            "2024",
            "2024.??.??",
            "2024-03-01T10:00",
            "1/3/2024",
            "20240301",
            "1 Mar 2024",
            "1709251200",
        ] {
            assert_eq!(year(Some(date)), 2024, "{date}");
        }
        assert_eq!([Some("????.??.??"), Some("1/3/24"), None].map(year), [0; 3]);
    }
}

//! The index of positions: which games reach a position, and what they play there.
//!
//! A row for each position would be eight million random insertions for the WTHOR archive. So this
//! is an inverted index in segments, as in a search engine. A batch of games has its entries sorted
//! into buckets by their keys, and each bucket is one row. A query scans one row for each batch.
//!
//! A position is known by 52 bits of its key. With ten million positions, about one query in 450
//! million would count a game that does not belong.

use outflank_board::{Game, Position, Square, Symmetry};
use rusqlite::{Connection, OptionalExtension, params};

use crate::positions::{after_pass, placements};
use crate::tally::Winner;

const BUCKET_BITS: u32 = 12;
const KEY_BYTES: usize = 5;
const ENTRY_BYTES: usize = KEY_BYTES + 5;
/// An entry has 16 bits for a game's place in its batch.
pub const MAX_BATCH_GAMES: usize = 1 << 16;
/// An entry has 8 bits for the years after this one.
pub const YEAR_ZERO: u16 = 1900;
/// In place of a square's index, where a game stops.
const NO_MOVE: u16 = 511;

/// The key's low bytes; the game's place in its batch; the year; then 9 bits for the move on the
/// canonical board, and 2 for the winner. Numbers are little-endian.
type Entry = [u8; ENTRY_BYTES];

/// A game that reaches a position.
#[derive(Clone, Copy)]
pub struct Hit {
    pub game: i64,
    /// 0 if it is not known.
    pub year: u16,
    pub winner: Winner,
    /// As on the board that was asked about. None if the game stops here.
    pub played: Option<Square>,
}

/// Where a position's entries are, what they start with, and what turns it to its canonical form.
fn locate(position: &Position) -> (usize, [u8; KEY_BYTES], Symmetry) {
    let symmetry = position.canonical_symmetry();
    let key = position.transformed(symmetry).key();
    let [a, b, c, d, e, ..] = key.to_le_bytes();
    ((key >> (u64::BITS - BUCKET_BITS)) as usize, [a, b, c, d, e], symmetry)
}

/// The positions of `game` in which somebody has a choice, and its last one.
fn stops(game: &Game) -> impl Iterator<Item = (Position, Option<Square>)> {
    let played = placements(game).map(|(position, square)| (*position, Some(square)));
    played.chain([(after_pass(game.position()), None)])
}

/// The entries of games with consecutive ids.
pub struct Segment {
    first_game: i64,
    buckets: Vec<Vec<Entry>>,
}

impl Segment {
    pub fn new(first_game: i64) -> Self {
        Self { first_game, buckets: vec![Vec::new(); 1 << BUCKET_BITS] }
    }

    pub fn add(&mut self, id: i64, game: &Game, year: u16, winner: Winner) {
        let place = u16::try_from(id - self.first_game).expect("a batch is no larger");
        let (size, winner) = (game.start().size(), winner.map_or(3, |winner| (winner + 1) as u16));
        for (position, played) in stops(game) {
            let (bucket, [a, b, c, d, e], symmetry) = locate(&position);
            let index = played.and_then(|square| size.index(symmetry.apply(size, square)?));
            let facts = index.map_or(NO_MOVE, |index| index as u16) | winner << 9;
            let ([f, g], [i, j]) = (place.to_le_bytes(), facts.to_le_bytes());
            self.buckets[bucket].push([
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                year.saturating_sub(YEAR_ZERO) as u8,
                i,
                j,
            ]);
        }
    }

    pub fn store(&self, connection: &Connection) -> rusqlite::Result<()> {
        let mut insert = connection.prepare_cached("INSERT INTO postings VALUES (?, ?, ?)")?;
        for (bucket, entries) in self.buckets.iter().enumerate().filter(|(_, all)| !all.is_empty())
        {
            insert.execute(params![bucket, self.first_game, entries.as_flattened()])?;
        }
        Ok(())
    }
}

fn game_of(entry: &Entry, first_game: i64) -> i64 {
    first_game.wrapping_add(u16::from_le_bytes([entry[5], entry[6]]).into())
}

/// Visits each game that reaches `position` in any orientation. Its side must not have to pass.
/// The last added comes first, which spares a search for the latest games most of its work.
pub fn scan(
    connection: &Connection,
    position: &Position,
    mut visit: impl FnMut(Hit),
) -> rusqlite::Result<()> {
    let ((bucket, key, symmetry), size) = (locate(position), position.size());
    let squares: Vec<_> = size.squares().map(|at| symmetry.inverse().apply(size, at)).collect();
    let mut query = connection.prepare_cached(
        "SELECT first_game, entries FROM postings WHERE bucket = ? ORDER BY first_game DESC",
    )?;
    let mut rows = query.query([bucket])?;
    while let Some(row) = rows.next()? {
        let (first_game, (entries, _)) = (row.get(0)?, row.get_ref(1)?.as_blob()?.as_chunks());
        for entry in entries.iter().rev().filter(|entry: &&Entry| entry[..KEY_BYTES] == key) {
            let facts = u16::from_le_bytes([entry[8], entry[9]]);
            visit(Hit {
                game: game_of(entry, first_game),
                year: if entry[7] == 0 { 0 } else { YEAR_ZERO + u16::from(entry[7]) },
                winner: Some((facts >> 9) as i8 - 1).filter(|&winner| winner < 2),
                played: squares.get(usize::from(facts & NO_MOVE)).copied().flatten(),
            });
        }
    }
    Ok(())
}

pub fn remove(connection: &Connection, id: i64, game: &Game) -> rusqlite::Result<()> {
    const ROW: &str = "SELECT first_game, entries FROM postings \
                       WHERE bucket = ? AND first_game <= ? ORDER BY first_game DESC";
    for (position, _) in stops(game) {
        let (bucket, ..) = locate(&position);
        let row =
            connection.query_row(ROW, params![bucket, id], |row| <(i64, Vec<u8>)>::try_from(row));
        let Some((first_game, bytes)) = row.optional()? else { continue };
        let mut entries: Vec<Entry> = bytes.as_chunks().0.to_vec();
        entries.retain(|entry| game_of(entry, first_game) != id);
        connection.execute(
            "UPDATE postings SET entries = ? WHERE bucket = ? AND first_game = ?",
            params![entries.as_flattened(), bucket, first_game],
        )?;
    }
    Ok(())
}

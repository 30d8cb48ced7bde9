//! Egaroucid's `.egbk3`. Numbers are little-endian.
//!
//! The header is `EGAROUCID` backwards, a byte for the version, and four for the number of positions.
//!
//! | Bytes | A position holds |
//! |---|---|
//! | 16 | The mover's and the opponent's bitboard |
//! | 2 | Its value and a level |
//! | 4 | The number of lines below it |
//! | 3 | The value, square and level of the *leaf*: the best move that leaves the book |
//!
//! The other moves are not stored. Each has the value of the position that it leads to. Egaroucid
//! numbers the squares from h8, which turns the board half round and so changes nothing.

use std::io::Read;

use outflank_board::{Position, Size};

use crate::book::Book;
use crate::builder::Builder;
use crate::edax::{read_position, stored_move};
use crate::entry::BookMove;
use crate::error::{BookError, expect_end, take};
use crate::key::{self, after_pass, key};

pub const MAGIC: &[u8; 9] = b"DICUORAGE";
const VERSION: u8 = 3;
const SIZE: Size = Size::STANDARD;

struct Entry {
    key: [u8; 16],
    value: i8,
    level: u8,
    /// As [`stored_move`] takes it, on the board of the key. A book may have millions of these.
    leaf: ([u8; 2], u8),
}

fn standard_key(position: &Position) -> [u8; 16] {
    key(position).0[..].try_into().expect("8x8 has two bitboards of eight bytes")
}

/// Egaroucid has codes beyond its 60 levels, for a value that is typed in or has no level.
fn depth(level: u8) -> u32 {
    if level <= 60 { level.into() } else { 0 }
}

/// Reads all that follows [`MAGIC`].
pub fn read(file: &mut impl Read) -> Result<Book, BookError> {
    let [version] = take(file)?;
    if version != VERSION {
        let (found, known) = (version.into(), VERSION.into());
        return Err(BookError::Format { program: "Egaroucid", found, known });
    }
    let mut entries = Vec::new();
    for number in 1..=BookError::count(take(file)?)? {
        let position = read_position(file, number)?;
        let [value, level, _, _, _, _, leaf_value, leaf_square, leaf_level] = take(file)?;
        let leaf = stored_move(&position, number, [leaf_value, leaf_square], depth(leaf_level))?;
        let square =
            leaf.and_then(|leaf| key(&position).1.apply_to_move(SIZE, leaf.played).square());
        let square = square.and_then(|at| SIZE.index(at)).map_or(u8::MAX, |index| index as u8);
        let (key, leaf) = (standard_key(&position), ([leaf_value, square], leaf_level));
        entries.push(Entry { key, value: value as i8, level, leaf });
    }
    expect_end(file)?;
    entries.sort_unstable_by_key(|entry| entry.key);

    let value_of = |position: &Position| {
        let at = entries.binary_search_by_key(&standard_key(position), |entry| entry.key).ok()?;
        let Entry { value, level, .. } = entries[at];
        (value.unsigned_abs() <= 64).then_some((f32::from(value), depth(level) + 1))
    };
    let mut builder = Builder::new(SIZE);
    for (number, entry) in (1..).zip(&entries) {
        let position = key::position(SIZE, &entry.key).expect("the key was made from a position");
        let link = |played| {
            let next = position.play(played).ok()?;
            let (next, (value, depth)) = [next, after_pass(&next)]
                .into_iter()
                .take(1 + usize::from(next.legal_moves().is_empty()))
                .find_map(|next| Some((next, value_of(&next)?)))?;
            let value = if next.turn() == position.turn() { value } else { -value };
            Some(BookMove { played, value, depth })
        };
        let mut moves: Vec<_> = position.legal_moves().filter_map(|at| link(at.into())).collect();
        // A leaf goes stale when its position is added to the book later.
        let leaf = stored_move(&position, number, entry.leaf.0, depth(entry.leaf.1))?;
        moves.extend(leaf.filter(|leaf| link(leaf.played).is_none()));
        builder.add(&position, &moves);
    }
    Ok(builder.finish())
}

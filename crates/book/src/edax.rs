//! Edax's `book.dat`, version 4. Numbers are little-endian.
//!
//! | Bytes | The header holds |
//! |---|---|
//! | 8 | `EDAX` and `BOOK`, each backwards |
//! | 2 | Edax's version and release |
//! | 8 | A date |
//! | 20 | The level, the fewest empty squares, two error margins and a verbosity |
//! | 4 | The number of positions |
//!
//! | Bytes | A position holds |
//! |---|---|
//! | 16 | The mover's and the opponent's bitboard |
//! | 16 | Counts of won, drawn, lost and all lines |
//! | 6 | Its value, and a lower and an upper bound |
//! | 2 | The number of *links*, which are moves to other positions of the book, and a level |
//! | 2 each | The value and square of each link, and then of the *leaf*: the best other move |

use std::collections::BTreeMap;
use std::io::Read;

use outflank_board::{Color, Move, Position, Size};

use crate::book::Book;
use crate::builder::Builder;
use crate::entry::BookMove;
use crate::error::{BookError, expect_end, take};
use crate::key::{self, after_pass, key};

pub const MAGIC: &[u8; 8] = b"XADEKOOB";
const VERSION: u8 = 4;
const SIZE: Size = Size::STANDARD;
const PASS: u8 = 64;
const NO_LEAF: [u8; 2] = [-127i8 as u8, 65];
const MAX_LEVEL: u32 = 60;

/// The 16 bytes that begin a position, here and in Egaroucid's books.
pub fn read_position(file: &mut impl Read, number: usize) -> Result<Position, BookError> {
    let (own, other) = (u64::from_le_bytes(take(file)?), u64::from_le_bytes(take(file)?));
    Position::from_bitboards(SIZE, Color::Black, &[own], &[other]).ok_or_else(|| {
        BookError::Damaged(format!("position {number} has both colours on one square"))
    })
}

/// A move as both programs store it. A pass, or a value beyond the board, stands for no move.
pub fn stored_move(
    position: &Position,
    number: usize,
    [value, square]: [u8; 2],
    depth: u32,
) -> Result<Option<BookMove>, BookError> {
    let (value, square) = (value as i8, SIZE.square(square.into()));
    let Some(square) = square.filter(|_| value.unsigned_abs() <= 64) else { return Ok(None) };
    if !position.legal_moves().contains(square) {
        return Err(BookError::Damaged(format!("position {number} has an illegal move")));
    }
    Ok(Some(BookMove { played: square.into(), value: value.into(), depth }))
}

/// Reads all that follows [`MAGIC`].
pub fn read(file: &mut impl Read) -> Result<Book, BookError> {
    let [version, ..] = take::<30>(file)?;
    if version != VERSION {
        let (found, known) = (version.into(), VERSION.into());
        return Err(BookError::Format { program: "Edax", found, known });
    }
    let (mut builder, mut moves) = (Builder::new(SIZE), Vec::new());
    for number in 1..=BookError::count(take(file)?)? {
        let position = read_position(file, number)?;
        let [.., links, level] = take::<24>(file)?;
        moves.clear();
        for _ in 0..=links {
            moves.extend(stored_move(&position, number, take(file)?, level.into())?);
        }
        builder.add(&position, &moves);
    }
    expect_end(file)?;
    Ok(builder.finish())
}

impl Book {
    /// The book as Edax's `book.dat`. Values are rounded to whole discs, and of the moves that
    /// leave the book Edax keeps only the best.
    pub fn to_edax(&self) -> Result<Vec<u8>, BookError> {
        if self.size() != SIZE {
            return Err(BookError::NotStandard(self.size()));
        }
        // Edax also keeps the positions in which a side must pass.
        let mut passes = BTreeMap::new();
        for position in self.positions() {
            let next = position.legal_moves().filter_map(|at| position.play(at.into()).ok());
            for next in next.filter(|next| next.must_pass() && !self.moves(next).is_empty()) {
                let (key, _) = key(&next);
                passes.extend(key::position(SIZE, &key).map(|turned| (key, turned)));
            }
        }
        let (mut body, mut count, mut least_level, mut empties) = (Vec::new(), 0, MAX_LEVEL, 60);
        for position in self.positions().chain(passes.into_values()) {
            if let Some(level) = self.write_for_edax(&position, &mut body) {
                (count, least_level) = (count + 1, least_level.min(level));
                empties = empties.min(position.empties().len() as u32);
            }
        }
        let numbers = [least_level, empties, 2, 1, 0, count].map(u32::to_le_bytes);
        Ok([MAGIC, &[VERSION, 5][..], &[0; 8], numbers.as_flattened(), &body].concat())
    }

    /// Writes one position, and gives its level.
    fn write_for_edax(&self, position: &Position, body: &mut Vec<u8>) -> Option<u32> {
        let moves = self.moves(position);
        let is_link = |one: &&BookMove| {
            position.play(one.played).is_ok_and(|next| !self.moves(&after_pass(&next)).is_empty())
        };
        let (links, leaves): (Vec<_>, Vec<_>) = moves.iter().partition(is_link);
        let (best, leaf) = (moves.first()?, leaves.first().copied());
        let level = leaf.unwrap_or(best).depth.clamp(1, MAX_LEVEL);
        let stored = |one: &BookMove| {
            let square = if let Move::Place(at) = one.played { SIZE.index(at) } else { None };
            [one.value.round() as i8 as u8, square.map_or(PASS, |at| at as u8)]
        };
        for color in [position.turn(), position.turn().opponent()] {
            body.extend(position.discs(color).bitboard()[0].to_le_bytes());
        }
        body.extend([0u32, 0, 0, 1].map(u32::to_le_bytes).as_flattened());
        body.extend(
            [0, -2, 2].map(|by| (best.value.round() as i16 + by).to_le_bytes()).as_flattened(),
        );
        body.extend([links.len() as u8, level as u8]);
        body.extend(links.into_iter().flat_map(stored).chain(leaf.map_or(NO_LEAF, stored)));
        Some(level)
    }
}

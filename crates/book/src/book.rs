//! A book and its file. The file is searched as it lies, so an embedded book needs no loading.
//!
//! | Bytes | Hold, with numbers little-endian |
//! |---|---|
//! | 16 | `outflank book`, padded with zeros |
//! | 4 | The format, 2 |
//! | 4 | The CRC-32 of all that follows |
//! | 4 | The side of the board |
//! | 4 | The number of positions |
//! | A [key](crate::key) each | The positions, sorted |
//! | 4 each | The number of legal moves in all positions up to and including this one |
//! | 2 a move | Their [entries](crate::entry) |

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use outflank_board::{Move, Position, Size};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::entry::{self, BookMove, Entry};
use crate::error::BookError;
use crate::key::{self, key, key_bytes};

pub const MAGIC: &[u8; 16] = b"outflank book\0\0\0";
const FORMAT: u32 = 2;
/// Where each of the header's numbers lies.
const FORMAT_AT: usize = 16;
const CHECKSUM_AT: usize = 20;
const SIDE_AT: usize = 24;
const COUNT_AT: usize = 28;
const HEADER: usize = 32;

/// A move that is worse than the best by less than so many discs is sometimes played.
const VARIETY: f32 = 0.75;

/// Positions of one board size, each with the values of some or all of its moves.
#[derive(Clone, PartialEq, Eq)]
pub struct Book {
    size: Size,
    bytes: Cow<'static, [u8]>,
}

fn number(bytes: &[u8], at: usize) -> usize {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&four| u32::from_le_bytes(four))
        as usize
}

impl Book {
    /// A book with no positions.
    pub fn empty(size: Size) -> Self {
        Self::from_body(size, 0, Vec::new())
    }

    /// `body` is all that follows the header.
    pub(crate) fn from_body(size: Size, positions: usize, mut body: Vec<u8>) -> Self {
        let numbers = [FORMAT, 0, size.side() as u32, positions as u32].map(u32::to_le_bytes);
        body.splice(..0, MAGIC.iter().chain(numbers.as_flattened()).copied());
        let mut book = Self { size, bytes: body.into() };
        book.seal();
        book
    }

    /// A file of ours that is known to be sound.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) const fn embedded(size: Size, bytes: &'static [u8]) -> Self {
        Self { size, bytes: Cow::Borrowed(bytes) }
    }

    /// Checks a file of ours.
    pub(crate) fn decode(bytes: Vec<u8>) -> Result<Self, BookError> {
        let damaged = || BookError::Damaged("the file was cut short or changed".to_owned());
        let found = number(bytes.get(..HEADER).ok_or_else(damaged)?, FORMAT_AT) as u32;
        if found != FORMAT {
            return Err(BookError::Format { program: "Outflank", found, known: FORMAT });
        }
        let is_whole = number(&bytes, CHECKSUM_AT) as u32 == crc32fast::hash(&bytes[SIDE_AT..]);
        let size = Size::new(number(&bytes, SIDE_AT)).ok().filter(|_| is_whole);
        let book = Self { size: size.ok_or_else(damaged)?, bytes: bytes.into() };
        let is_sound = book.len() <= (book.bytes.len() - HEADER) / (key_bytes(book.size) + 4)
            && (0..book.len()).map(|at| book.key(at)).is_sorted_by(|one, next| one < next)
            && (0..=book.len()).map(|at| book.moves_before(at)).is_sorted()
            && book.moves_before(book.len()) as u64 * size_of::<Entry>() as u64
                == (book.bytes.len() - book.moves_at()) as u64;
        if is_sound { Ok(book) } else { Err(damaged()) }
    }

    /// Brings the checksum up to date.
    pub(crate) fn seal(&mut self) {
        let checksum = crc32fast::hash(&self.bytes[SIDE_AT..]).to_le_bytes();
        self.bytes.to_mut()[CHECKSUM_AT..SIDE_AT].copy_from_slice(&checksum);
    }

    /// The book as a file of ours.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The board that it is for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of positions. Those that are the same but for a symmetry count once.
    pub fn len(&self) -> usize {
        number(&self.bytes, COUNT_AT)
    }

    /// Whether it has no position.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The moves that it has for `position`, best first: none if that is outside the book.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        if let Ok(passed) = position.play(Move::Pass) {
            let best = self.moves(&passed).into_iter().take(1);
            return best
                .map(|best| BookMove { played: Move::Pass, value: -best.value, ..best })
                .collect();
        }
        let (key, symmetry) = key(position);
        let Some(at) = self.find(&key).filter(|_| position.size() == self.size) else {
            return Vec::new();
        };
        let back = |stored: BookMove| BookMove {
            played: symmetry.inverse().apply_to_move(self.size, stored.played),
            ..stored
        };
        let stored = position.transformed(symmetry);
        let mut moves: Vec<_> = entry::moves(&stored, self.entries(at)).map(back).collect();
        moves.sort_by(|one, other| {
            other.value.total_cmp(&one.value).then(one.played.cmp(&other.played))
        });
        moves
    }

    /// `first`, and the best moves after it for as long as the book goes on.
    pub fn line(&self, position: &Position, first: Move) -> Vec<Move> {
        let step = |(before, played): &(Position, Move)| {
            let next = before.play(*played).ok()?;
            Some((next, self.moves(&next).first()?.played))
        };
        std::iter::successors(Some((*position, first)), step).map(|(_, played)| played).collect()
    }

    /// The move to play: the best, or one of nearly its value. The same `seed` makes the same choice.
    pub fn choose(&self, position: &Position, seed: u64) -> Option<BookMove> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(position.key());
        let ranked = |one: BookMove| (one.value + VARIETY * random.random::<f32>(), one);
        let moves = self.moves(position).into_iter().map(ranked);
        moves.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, chosen)| chosen)
    }

    /// Every position in one of its orientations, with Black to move.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        (0..self.len()).filter_map(|at| key::position(self.size, self.key(at)))
    }

    pub(crate) fn key(&self, at: usize) -> &[u8] {
        let bytes = key_bytes(self.size);
        &self.bytes[HEADER + at * bytes..][..bytes]
    }

    pub(crate) fn find(&self, key: &[u8]) -> Option<usize> {
        let mut range = 0..self.len();
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            match self.key(middle).cmp(key) {
                std::cmp::Ordering::Less => range.start = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => range.end = middle,
            }
        }
        None
    }

    pub(crate) fn entries(&self, at: usize) -> &[Entry] {
        self.bytes[self.move_bytes(at)].as_chunks().0
    }

    /// After a change to them, the checksum is out of date.
    pub(crate) fn entries_mut(&mut self, at: usize) -> &mut [Entry] {
        let range = self.move_bytes(at);
        self.bytes.to_mut()[range].as_chunks_mut().0
    }

    fn moves_at(&self) -> usize {
        HEADER + self.len() * (key_bytes(self.size) + 4)
    }

    fn moves_before(&self, at: usize) -> usize {
        let counts = HEADER + self.len() * key_bytes(self.size);
        at.checked_sub(1).map_or(0, |last| number(&self.bytes, counts + 4 * last))
    }

    fn move_bytes(&self, at: usize) -> Range<usize> {
        let start = |at| self.moves_at() + size_of::<Entry>() * self.moves_before(at);
        start(at)..start(at + 1)
    }
}

/// Writes `1200 positions on 8x8`.
impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.len() == 1 { "" } else { "s" };
        write!(f, "{} position{plural} on {}", self.len(), self.size)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({self})")
    }
}

//! The two bytes in which a book keeps the value and depth of a move.
//!
//! A position has an entry for each legal move, in row order, so no entry needs to name its square.

use outflank_board::{Move, Position, Size};

/// A move and what a book says of it. The value is an estimate, however deep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BookMove {
    /// The move.
    pub played: Move,
    /// In discs, for the side that makes it. A book rounds it: to an eighth of a disc on 8x8.
    pub value: f32,
    /// How many moves ahead the value looks: those in the book, and the search after them.
    pub depth: u32,
}

/// `(STEPS + the value in steps) * DEPTHS + depth`, little-endian.
pub type Entry = [u8; 2];

/// For a move of which the book says nothing.
const UNKNOWN: Entry = [u8::MAX; 2];
/// From a draw to the largest win that can be stored.
const STEPS: f32 = 512.0;
/// A greater depth is stored as the last of these.
const DEPTHS: u32 = 63;

/// In discs: an eighth on 8x8. It is a power of two, so that whole discs are stored exactly.
fn step(size: Size) -> f32 {
    size.area().next_power_of_two() as f32 / STEPS
}

fn pack(one: BookMove, size: Size) -> Entry {
    let steps = (one.value / step(size)).round().clamp(-STEPS, STEPS) + STEPS;
    ((steps as u32 * DEPTHS + one.depth.min(DEPTHS - 1)) as u16).to_le_bytes()
}

/// None for a move of which the book says nothing.
pub fn depth(entry: Entry) -> Option<u32> {
    (entry != UNKNOWN).then(|| u32::from(u16::from_le_bytes(entry)) % DEPTHS)
}

/// The entries of `position`, given what is known of some of its moves.
pub fn entries(position: &Position, moves: &[BookMove]) -> impl Iterator<Item = Entry> {
    position.legal_moves().map(|square| {
        let known = moves.iter().filter(|one| one.played == square.into());
        known.max_by_key(|one| one.depth).map_or(UNKNOWN, |&one| pack(one, position.size()))
    })
}

/// The known moves of `position`, given its entries.
pub fn moves(position: &Position, entries: &[Entry]) -> impl Iterator<Item = BookMove> {
    position.legal_moves().zip(entries).filter_map(|(square, &entry)| {
        let steps = (u32::from(u16::from_le_bytes(entry)) / DEPTHS) as f32 - STEPS;
        let (played, value) = (square.into(), steps * step(position.size()));
        Some(BookMove { played, value, depth: depth(entry)? })
    })
}

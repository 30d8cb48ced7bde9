//! Self-play games as they are stored: each move with what was known of the position before it.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// One move. Games begin at the standard start and leave their passes out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Ply {
    /// The square's bit in the board's frame, under the flags.
    square_and_flags: u16,
    /// The value of the position for the mover, in the engine's units.
    pub value: i16,
}

impl Ply {
    /// The move is copied from the game that this one branches from, and is learnt only there.
    pub const SHARED: u16 = 1 << 12;
    /// The move is the one that the search chose, so what follows says more about `value`.
    pub const CHOSEN: u16 = 1 << 13;
    /// `value` is the exact score.
    pub const EXACT: u16 = 1 << 14;
    /// The game ends with this move.
    pub const LAST: u16 = 1 << 15;

    pub fn new(square: usize, value: i32, flags: u16) -> Self {
        Self { square_and_flags: square as u16 | flags, value: value as i16 }
    }

    pub fn square(self) -> usize {
        usize::from(self.square_and_flags % 512)
    }

    pub fn is(self, flag: u16) -> bool {
        self.square_and_flags & flag != 0
    }

    pub fn mark(&mut self, flag: u16) {
        self.square_and_flags |= flag;
    }
}

pub fn games(plies: &[Ply]) -> impl Iterator<Item = &[Ply]> + Clone {
    plies.split_inclusive(|ply| ply.is(Ply::LAST))
}

/// How many of a game's first moves are [`Ply::SHARED`].
pub fn shared(game: &[Ply]) -> usize {
    game.partition_point(|ply| ply.is(Ply::SHARED))
}

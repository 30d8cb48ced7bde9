//! The 8x8 board as the chips see it: one direction at a time.

use outflank_board::{Color, Position, Size};

const NOT_WEST: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_EAST: u64 = 0x7f7f_7f7f_7f7f_7f7f;

/// Moves every square one step. The first four directions are those in which a scan goes: east,
/// south-west, south and south-east. The last four are their opposites.
#[inline(always)]
pub(crate) const fn step(set: u64, direction: usize) -> u64 {
    match direction {
        0 => set << 1 & NOT_WEST,
        1 => set << 7 & NOT_EAST,
        2 => set << 8,
        3 => set << 9 & NOT_WEST,
        4 => set >> 1 & NOT_EAST,
        5 => set >> 7 & NOT_WEST,
        6 => set >> 8,
        _ => set >> 9 & NOT_EAST,
    }
}

/// An array of `$value` for each direction, written out so that its shifts are constants.
macro_rules! around {
    ($direction:ident => $value:expr) => { around!($direction => $value; 0 1 2 3 4 5 6 7) };
    ($direction:ident => $value:expr; $($number:literal)*) => {
        [$({ let $direction = $number; $value }),*]
    };
}

/// The unbroken runs of `discs` that begin next to a square of `from`.
#[inline(always)]
pub(crate) fn runs(from: u64, discs: u64, direction: usize) -> u64 {
    let pairs = discs & step(discs, direction);
    let mut run = step(from, direction) & discs;
    run |= step(run, direction) & discs;
    for _ in 0..3 {
        run |= step(step(run, direction), direction) & pairs;
    }
    run
}

/// The squares of a set, as row * 8 + column.
pub fn squares(set: u64) -> impl Iterator<Item = u8> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as u8)
}

/// Bit row * 8 + column stands for a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The discs of the side to move.
    pub own: u64,
    /// The other side's.
    pub enemy: u64,
}

impl Board {
    /// The standard start.
    pub const START: Self = Self { own: 0x0008_1000_0000, enemy: 0x0010_0800_0000 };

    /// None unless the position is 8x8.
    pub fn of(position: &Position) -> Option<Self> {
        let discs =
            |color: Color| position.discs(color).map(|at| 1 << (at.row() * 8 + at.column())).sum();
        let turn = position.turn();
        (position.size() == Size::STANDARD)
            .then(|| Self { own: discs(turn), enemy: discs(turn.opponent()) })
    }

    /// The empty squares.
    pub const fn empty(self) -> u64 {
        !(self.own | self.enemy)
    }

    /// The mover's discs less the other side's.
    pub const fn lead(self) -> i32 {
        self.own.count_ones() as i32 - self.enemy.count_ones() as i32
    }

    /// The legal moves.
    #[inline(always)]
    pub fn moves(self) -> u64 {
        let ends = around!(way => step(runs(self.own, self.enemy, way), way));
        ends.into_iter().fold(0, |all, end| all | end) & self.empty()
    }

    /// Whether neither side can move.
    pub fn is_over(self) -> bool {
        self.moves() | self.pass().moves() == 0
    }

    /// The same discs, with the other side to move.
    #[must_use]
    pub const fn pass(self) -> Self {
        Self { own: self.enemy, enemy: self.own }
    }

    /// The board after a legal move.
    #[must_use]
    pub fn play(self, square: u8) -> Self {
        self.flipped(square, self.flips(square).0)
    }

    pub(crate) const fn flipped(self, square: u8, flips: u64) -> Self {
        Self { own: self.enemy ^ flips, enemy: self.own | flips | 1 << square }
    }

    /// What a move flips, and in how many directions.
    #[inline(always)]
    pub(crate) fn flips(self, square: u8) -> (u64, u32) {
        let lines = around!(way => {
            let run = runs(1 << square, self.enemy, way);
            if step(run, way) & self.own == 0 { 0 } else { run }
        });
        lines.into_iter().fold((0, 0), |(all, count), run| (all | run, count + u32::from(run != 0)))
    }

    /// How many enemy discs the probes from these empty squares cross.
    #[inline(always)]
    pub(crate) fn crossed(self, from: u64) -> u32 {
        around!(way => runs(from, self.enemy, way).count_ones()).into_iter().sum()
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn random_games_go_as_the_rules_have_them() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..100 {
            let (mut position, mut board) = (Position::start(Size::STANDARD), Board::START);
            while !position.is_over() {
                let legal: Vec<_> = position.legal_moves().collect();
                let numbers: Vec<_> = squares(board.moves()).collect();
                assert_eq!(numbers.len(), legal.len());
                if legal.is_empty() {
                    position = position.with_turn(position.turn().opponent());
                    board = board.pass();
                } else {
                    let pick = random.random_range(0..legal.len());
                    position = position.play(legal[pick].into()).unwrap();
                    board = board.play(numbers[pick]);
                }
                assert_eq!(Board::of(&position), Some(board));
            }
            assert!(board.is_over());
        }
    }
}

//! The boards on which the routines are tried.

use std::fmt;

use outflank_board::Size;
use outflank_board::byte_board::{BLACK, EMPTY, WHITE, check_move, flip_pieces};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::call::{Call, GUARD_BYTES, Return, Routine};

const DIRECTIONS: [(isize, isize); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const RANDOM_BOARDS: usize = 60;

/// A move to try. `board` is as it was before the move.
#[derive(Clone, Debug)]
pub struct Case {
    pub routine: Routine,
    pub size: usize,
    pub row: usize,
    pub col: usize,
    pub player: u8,
    pub board: Vec<u8>,
}

/// The call, as C would write it.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}(board, {}, {}, {}", self.routine.name(), self.size, self.row, self.col)?;
        if self.routine == Routine::CheckMove {
            write!(f, ", '{}'", char::from(self.player))?;
        }
        f.write_str(")")
    }
}

impl Case {
    pub fn flips(&self) -> usize {
        check_move(&self.board, self.size, self.row, self.col, self.player)
    }

    /// `flip_pieces` is only ever called for a legal move.
    pub(crate) fn is_fair(&self) -> bool {
        self.routine == Routine::CheckMove || self.flips() > 0
    }

    /// The board that the routine is given.
    pub fn given(&self) -> Vec<u8> {
        let mut board = self.board.clone();
        if self.routine == Routine::FlipPieces {
            board[self.row * self.size + self.col] = self.player;
        }
        board
    }

    /// The board that it must leave.
    pub fn expected(&self) -> Vec<u8> {
        let mut board = self.given();
        if self.routine == Routine::FlipPieces {
            flip_pieces(&mut board, self.size, self.row, self.col);
        }
        board
    }

    pub(crate) fn is_answered_by(&self, returned: &Return) -> bool {
        match self.routine {
            Routine::CheckMove => returned.value == self.flips() as i32,
            _ => returned.memory[GUARD_BYTES..].starts_with(&self.expected()),
        }
    }

    /// The guards bait a routine that runs off the top or the bottom: first discs to flip,
    /// then discs that would close the run.
    pub(crate) fn call(&self) -> Call {
        let guard = (0..GUARD_BYTES).map(|distance| {
            if distance <= self.size { BLACK + WHITE - self.player } else { self.player }
        });
        let memory = guard.clone().rev().chain(self.given()).chain(guard).collect();
        Call {
            routine: self.routine,
            size: self.size,
            row: self.row,
            col: self.col,
            player: self.player,
            memory,
        }
    }

    /// Lays `discs` from the move's square by plain index steps, as careless code would read
    /// them: on round the sides, and up to the ends of the array.
    fn with_line(
        mut self,
        (down, right): (isize, isize),
        discs: impl IntoIterator<Item = u8>,
    ) -> Self {
        let mut at = self.row * self.size + self.col;
        for disc in discs {
            at = at.wrapping_add_signed(down * self.size as isize + right);
            let Some(square) = self.board.get_mut(at) else { break };
            *square = disc;
        }
        self
    }
}

/// Small boards first, and on each size the plainest cases first.
pub fn all(routine: Routine) -> Vec<Case> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut cases = Vec::new();
    for size in Size::all().map(Size::side) {
        let blank = |row, col, player| Case {
            routine,
            size,
            row,
            col,
            player,
            board: vec![EMPTY; size * size],
        };
        for (way, player) in DIRECTIONS.into_iter().zip([BLACK, WHITE].into_iter().cycle()) {
            let other = BLACK + WHITE - player;
            let run = |length| std::iter::repeat_n(other, length).chain([player]);
            // The line that is `distance` from the edge behind the run.
            let behind =
                |step: isize, distance| if step < 0 { size - 1 - distance } else { distance };
            let far = blank(behind(way.0, 0), behind(way.1, 0), player);
            cases.extend(
                [1, 2, size - 2, size - 1, 0].map(|length| far.clone().with_line(way, run(length))),
            );
            cases.push(far.clone().with_line(way, [other, EMPTY, player]));
            cases.push(far.clone().with_line(way, [other, player, other]));
            cases.extend(
                [player, other]
                    .map(|disc| far.clone().with_line(way, run(1)).with_line((0, 0), [disc])),
            );
            // Runs that leave the board, beside a real capture in the opposite direction.
            for (ahead, across) in [(size - 1, 1), (size - 2, 1), (size - 1, size - 1)] {
                let place = |step| if step == 0 { across } else { behind(step, ahead) };
                for (row, col) in [
                    (place(way.0), place(way.1)),
                    (size / 2, place(way.1)),
                    (place(way.0), size / 2),
                ] {
                    cases.push(
                        blank(row, col, player)
                            .with_line(way, run(1 + ahead % 2))
                            .with_line((-way.0, -way.1), run(1)),
                    );
                }
            }
        }
        for _ in 0..RANDOM_BOARDS {
            let player = if random.random() { BLACK } else { WHITE };
            let mut case =
                blank(random.random_range(0..size), random.random_range(0..size), player);
            let other = BLACK + WHITE - player;
            case.board.fill_with(|| {
                [EMPTY, player, player, other, other, other, other, other]
                    [random.random_range(0..8)]
            });
            let kept = case.board[case.row * size + case.col];
            cases.push(
                case.with_line((0, 0), [if random.random_ratio(1, 10) { kept } else { EMPTY }]),
            );
        }
    }
    cases.retain(Case::is_fair);
    cases
}

//! Exact scores of short endings, by the million: no table, no threads and no set-up for each.
//! **Internal to Outflank:** it is public for the trainer, and may change in any release.

#![allow(missing_docs)]

use outflank_board::compiled;
use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::geometry::Geometry;

use super::shallow::Shallow;

/// The most that the shallow tier has room for: three broods of moves.
pub const MAX_EMPTIES: usize = 12;

pub struct Endings<const W: usize, C> {
    geometry: Geometry<W, C>,
    shallow: Shallow<C>,
}

impl<const W: usize, C: Cpu> Endings<W, C> {
    pub fn new(geometry: &Geometry<W, C>) -> Self {
        Self { geometry: geometry.clone(), shallow: Shallow::new(geometry, i32::MAX) }
    }

    /// The score of a board with at most [`MAX_EMPTIES`] empty squares. A good guess saves time.
    pub fn score(&mut self, board: Board<W>, guess: i32) -> i32 {
        compiled!(self.geometry.cpu(), {
            let (mut lower, mut upper, mut bar) = (i32::MIN, i32::MAX, guess | 1);
            while lower < upper {
                let score = self.shallow.test(&self.geometry, &mut 0, board, bar);
                if score > bar {
                    (lower, bar) = (score, score + 1);
                } else {
                    (upper, bar) = (score, score - 1);
                }
            }
            lower
        })
    }
}

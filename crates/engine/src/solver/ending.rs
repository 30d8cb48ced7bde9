//! Exact scores of short endings, by the million: no table, no threads and no set-up for each.
//! **Internal to Outflank:** it is public for the trainer, and may change in any release.

#![allow(missing_docs)]

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;

use super::shallow::Shallow;

pub const MAX_EMPTIES: usize = super::MAX_SHALLOW_EMPTIES;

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
            let (mut lower, mut upper, mut gamma) = (i32::MIN, i32::MAX, guess | 1);
            while lower < upper {
                let score = self.shallow.solve(&self.geometry, &mut 0, board, gamma);
                if score > gamma {
                    (lower, gamma) = (score, score + 1);
                } else {
                    (upper, gamma) = (score, score - 1);
                }
            }
            lower
        })
    }
}

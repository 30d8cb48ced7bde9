//! The last four empty squares, tried one by one: cheaper than generating moves.

use std::hint::select_unpredictable;

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::bits::Bits;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::register_board::RegisterBoard;

use crate::score::NO_SCORE;

pub struct LastSquares<'a, C> {
    pub geometry: &'a Geometry<1, C>,
    pub nodes: u64,
}

impl<C: Cpu> LastSquares<'_, C> {
    /// A bound on the score of a board with these four `empties`.
    #[inline(always)]
    pub fn four(&mut self, loaded: C::RegisterBoard, empties: Bits<1>, gamma: i32) -> i32 {
        self.best_of::<4>(loaded, empties, gamma)
    }

    /// Tries three or four squares, the isolated ones first, and passes if none is a move.
    #[inline(always)]
    fn best_of<const EMPTIES: i32>(
        &mut self,
        loaded: C::RegisterBoard,
        empties: Bits<1>,
        gamma: i32,
    ) -> i32 {
        let isolated = self.geometry.isolated(empties);
        let (mut loaded, mut gamma, mut sign) = (loaded, gamma, 1);
        let (mut best, mut untried) = (NO_SCORE, empties);
        loop {
            let mut preferred = (untried & isolated).or_else(untried);
            if EMPTIES == 4 {
                preferred = (preferred & self.geometry.edges).or_else(preferred);
            }
            let square = preferred.first();
            untried ^= Bits::single(square);
            if let Some(next) = loaded.play(square) {
                self.nodes += 1;
                let rest = empties ^ Bits::single(square);
                let reply = match EMPTIES {
                    4 => self.best_of::<3>(next, rest, -gamma),
                    _ => self.two(next, rest, -gamma),
                };
                best = best.max(-reply);
                if best > gamma {
                    return sign * best;
                }
            }
            if untried.is_empty() {
                if best != NO_SCORE {
                    return sign * best;
                }
                if sign < 0 {
                    return -self.geometry.final_margin(loaded.board());
                }
                (loaded, gamma, sign, untried) = (loaded.passed(), -gamma, -1, empties);
            }
        }
    }

    #[inline(always)]
    fn two(&mut self, loaded: C::RegisterBoard, empties: Bits<1>, gamma: i32) -> i32 {
        let (a, b) = (empties.first(), (empties.0[0] | 1).ilog2() as usize);
        let best = self.either(loaded, a, b, gamma);
        if best != NO_SCORE {
            return best;
        }
        match self.either(loaded.passed(), a, b, -gamma) {
            NO_SCORE => self.geometry.final_margin(loaded.board()),
            reply => -reply,
        }
    }

    /// [`NO_SCORE`] if neither square is a move.
    #[inline(always)]
    fn either(&mut self, loaded: C::RegisterBoard, a: usize, b: usize, gamma: i32) -> i32 {
        let mut best = NO_SCORE;
        if let Some(next) = loaded.play(a) {
            best = -self.one(next, b);
        }
        if best < gamma
            && let Some(next) = loaded.play(b)
        {
            best = best.max(-self.one(next, a));
        }
        best
    }

    #[inline(always)]
    fn one(&mut self, loaded: C::RegisterBoard, square: usize) -> i32 {
        self.nodes += 1;
        // Odd, since all squares but one are taken.
        let lead = 2 * loaded.board().own.len() - (self.geometry.area - 1);
        let (own, other) = self.geometry.last_flip_counts(loaded, square);
        if own > 0 {
            return lead + 1 + 2 * own;
        }
        select_unpredictable(other > 0, lead - 1 - 2 * other, lead + (lead >> 31 | 1))
    }
}

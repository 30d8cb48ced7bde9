//! The last four empty squares, tried one by one: cheaper than generating moves.

use std::hint::select_unpredictable;

use outflank_board::kernel::bits::Bits;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::geometry::Geometry;
use outflank_board::kernel::held::Held;

use super::NO_SCORE;

pub struct LastSquares<'a, C> {
    pub geometry: &'a Geometry<1, C>,
    pub nodes: u64,
}

impl<C: Cpu> LastSquares<'_, C> {
    /// A bound on the score of a board with these four `empties`.
    #[inline(always)]
    pub fn four(&mut self, held: C::Held, empties: Bits<1>, bar: i32) -> i32 {
        self.best_of::<4>(held, empties, bar)
    }

    /// Tries three or four squares, the lone ones first, and passes if none is a move.
    #[inline(always)]
    fn best_of<const EMPTIES: i32>(&mut self, held: C::Held, empties: Bits<1>, bar: i32) -> i32 {
        let lone = self.geometry.isolated(empties);
        let (mut held, mut bar, mut sign) = (held, bar, 1);
        let (mut best, mut untried) = (NO_SCORE, empties);
        loop {
            let mut preferred = (untried & lone).or_else(untried);
            if EMPTIES == 4 {
                preferred = (preferred & self.geometry.rim).or_else(preferred);
            }
            let square = preferred.first();
            untried ^= Bits::single(square);
            if let Some(next) = held.play(square) {
                self.nodes += 1;
                let rest = empties ^ Bits::single(square);
                let reply = match EMPTIES {
                    4 => self.best_of::<3>(next, rest, -bar),
                    _ => self.two(next, rest, -bar),
                };
                best = best.max(-reply);
                if best > bar {
                    return sign * best;
                }
            }
            if untried.is_empty() {
                if best != NO_SCORE {
                    return sign * best;
                }
                if sign < 0 {
                    return -self.geometry.final_margin(held.board());
                }
                (held, bar, sign, untried) = (held.passed(), -bar, -1, empties);
            }
        }
    }

    #[inline(always)]
    fn two(&mut self, held: C::Held, empties: Bits<1>, bar: i32) -> i32 {
        let (a, b) = (empties.first(), (empties.0[0] | 1).ilog2() as usize);
        let best = self.either(held, a, b, bar);
        if best != NO_SCORE {
            return best;
        }
        match self.either(held.passed(), a, b, -bar) {
            NO_SCORE => self.geometry.final_margin(held.board()),
            reply => -reply,
        }
    }

    /// [`NO_SCORE`] if neither square is a move.
    #[inline(always)]
    fn either(&mut self, held: C::Held, a: usize, b: usize, bar: i32) -> i32 {
        let mut best = NO_SCORE;
        if let Some(next) = held.play(a) {
            best = -self.one(next, b);
        }
        if best < bar
            && let Some(next) = held.play(b)
        {
            best = best.max(-self.one(next, a));
        }
        best
    }

    #[inline(always)]
    fn one(&mut self, held: C::Held, square: usize) -> i32 {
        self.nodes += 1;
        // Odd, since all squares but one are taken.
        let lead = 2 * held.board().own.len() - (self.geometry.area - 1);
        let (own, other) = self.geometry.last_flip_counts(held, square);
        if own > 0 {
            return lead + 1 + 2 * own;
        }
        select_unpredictable(other > 0, lead - 1 - 2 * other, lead + (lead >> 31 | 1))
    }
}

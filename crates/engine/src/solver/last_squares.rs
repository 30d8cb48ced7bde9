//! The last four empty squares, tried one by one: cheaper than generating moves.

use outflank_board::compiled;
use outflank_board::kernel::bits::Bits;
use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::geometry::Geometry;

use super::NO_SCORE;

pub struct LastSquares<'a, const W: usize, C> {
    pub geometry: &'a Geometry<W, C>,
    pub nodes: u64,
}

/// Tries each `square => reply` in turn, where `reply` scores the board `next` for the opponent,
/// and passes if none is legal. A macro, so that each try is a branch of its own to predict.
macro_rules! best_of {
    ($self:ident, $board:ident, $bar:ident, $next:ident, $($square:ident => $reply:expr),*) => {{
        let (mut $board, mut $bar, mut sign) = ($board, $bar, 1);
        loop {
            let mut best = NO_SCORE;
            $(
                let flips = $self.geometry.flips($board, $square);
                if !flips.is_empty() {
                    $self.nodes += 1;
                    let $next = $board.after($square, flips);
                    best = best.max(-$reply);
                    if best > $bar {
                        break sign * best;
                    }
                }
            )*
            if best != NO_SCORE {
                break sign * best;
            }
            if sign < 0 {
                break -$self.geometry.final_margin($board);
            }
            ($board, $bar, sign) = ($board.passed(), -$bar, -1);
        }
    }};
}

impl<const W: usize, C: Cpu> LastSquares<'_, W, C> {
    /// A bound on the score of a board with four empty squares.
    #[inline(always)]
    pub fn four(&mut self, board: Board<W>, bar: i32, parity: u8) -> i32 {
        let (mut empties, odd) = (self.geometry.empties(board), self.geometry.quadrants(parity));
        // Squares in odd quadrants go first.
        let mut squares = [0; 4];
        for square in &mut squares {
            *square = (empties & odd).or_else(empties).first();
            empties ^= Bits::single(*square);
        }
        let [a, b, c, d] = squares;
        best_of!(self, board, bar, next,
            a => self.three(next, -bar, [b, c, d]),
            b => self.three(next, -bar, [a, c, d]),
            c => self.three(next, -bar, [d, a, b]),
            d => self.three(next, -bar, [c, a, b]))
    }

    /// A function of its own: inlined four times, it would crowd the instruction cache.
    fn three(&mut self, board: Board<W>, bar: i32, [a, b, c]: [usize; 3]) -> i32 {
        compiled!(self.geometry.cpu(), {
            // A square that is alone in its quadrant goes first.
            let together =
                |one, other| self.geometry.quadrant(one) == self.geometry.quadrant(other);
            let [a, b, c] = match (together(a, b), together(a, c)) {
                (true, _) => [c, a, b],
                (false, true) => [b, a, c],
                (false, false) => [a, b, c],
            };
            best_of!(self, board, bar, next,
            a => self.two(next, -bar, b, c),
            b => self.two(next, -bar, a, c),
            c => self.two(next, -bar, a, b))
        })
    }

    #[inline(always)]
    fn two(&mut self, board: Board<W>, bar: i32, a: usize, b: usize) -> i32 {
        best_of!(self, board, bar, next, a => self.one(next, -bar, b), b => self.one(next, -bar, a))
    }

    #[inline(always)]
    fn one(&self, board: Board<W>, bar: i32, square: usize) -> i32 {
        // Odd, since all squares but one are taken.
        let lead = 2 * board.own.len() - (self.geometry.area - 1);
        let flips = self.geometry.last_flip_count(board, square);
        if flips > 0 {
            return lead + 1 + 2 * flips;
        }
        let unplayed = lead + lead.signum();
        // The opponent's move can only lower it.
        if unplayed < bar {
            return unplayed;
        }
        match self.geometry.last_flip_count(board.passed(), square) {
            0 => unplayed,
            flips => lead - 1 - 2 * flips,
        }
    }
}

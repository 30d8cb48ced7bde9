//! Principal-variation search: the value of a node, and the line that gives it.

use outflank_board::kernel::bits::Bits;
use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::{Move, compiled};

use super::Spot;
use super::estimates::Estimate;
use super::ordering::{Branches, promote_best};
use crate::evaluation::{DISC, INFINITY};
use crate::monitor::Abandoned;
use crate::worker::Worker;

/// Most values lie this near to the last round's.
const ASPIRATION: i32 = 2 * DISC;

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// The value of `spot` at `depth`, found through ever wider windows around `guess`.
    pub fn aspire(&mut self, spot: &Spot<W>, depth: i32, guess: i32) -> Result<i32, Abandoned> {
        let mut width = ASPIRATION;
        let (mut alpha, mut beta) = (guess - width, guess + width);
        loop {
            let value = self.principal(spot, depth, alpha, beta)?;
            width *= 2;
            if value <= alpha {
                alpha = value - width;
            } else if value >= beta {
                beta = value + width;
            } else {
                return Ok(value);
            }
        }
    }

    /// The value of `spot` if it lies between the even `alpha` and `beta`, else a bound beyond them.
    pub fn principal(
        &mut self,
        spot: &Spot<W>,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Abandoned> {
        compiled!(self.geometry.cpu(), {
            if depth == 0 {
                return Ok(spot.glance);
            }
            if spot.moves.is_empty() {
                let Some(passed) = self.passed(spot) else { return Ok(spot.glance) };
                return Ok(-self.principal(&passed, depth, -beta, -alpha)?);
            }
            if depth == 1 {
                return Ok(self.last_ply(spot, beta).0);
            }
            self.check_still_wanted()?;
            let known = self.estimates.get(spot.node.board);
            if let Some(value) = known.and_then(|known| known.settles(depth, alpha, beta)) {
                return Ok(value);
            }

            let mut branches = Branches::new();
            self.rank(spot, spot.moves, depth, &mut branches);
            let favourite = known.map(|known| known.square);
            match branches.iter().position(|branch| Some(branch.square()) == favourite) {
                Some(at) => branches.swap(0, at),
                None => promote_best(&mut branches),
            }
            let first = self.follow(spot, &branches[0]);
            let mut best =
                (-self.principal(&first, depth - 1, -beta, -alpha)?, branches[0].square());
            for at in 1..branches.len() {
                if best.0 >= beta {
                    break;
                }
                promote_best(&mut branches[at..]);
                let (next, floor) = (self.follow(spot, &branches[at]), alpha.max(best.0));
                let mut value = -self.scout(&next, depth - 1, -(floor + 1))?;
                if floor < value && value < beta {
                    value = -self.principal(&next, depth - 1, -beta, -floor)?;
                }
                if value > floor {
                    best.1 = branches[at].square();
                }
                best.0 = best.0.max(value);
            }
            let (value, square) = best;
            let estimate =
                Estimate { value, at_least: value > alpha, at_most: value < beta, depth, square };
            self.estimates.put(spot.node.board, estimate);
            Ok(value)
        })
    }

    /// Adds the play that a search of `board` to `depth` expected, as far as the table recalls it.
    pub fn extend_line(&mut self, mut board: Board<W>, mut depth: i32, line: &mut Vec<Move>) {
        while depth > 0 {
            let spot = self.spot(board);
            let recalled = self.estimates.get(board).map(|known| known.square);
            let played =
                match recalled.filter(|&square| !(Bits::single(square) & spot.moves).is_empty()) {
                    Some(square) => self.move_to(square),
                    None if spot.moves.is_empty() && self.passed(&spot).is_some() => Move::Pass,
                    None if depth == 1 && !spot.moves.is_empty() => {
                        let square = self.last_ply(&spot, INFINITY).1;
                        self.move_to(square)
                    }
                    None => return,
                };
            line.push(played);
            board = self.after(board, played);
            depth -= i32::from(played != Move::Pass);
        }
    }
}

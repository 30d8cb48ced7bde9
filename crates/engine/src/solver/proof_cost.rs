//! The proof cost of a move: an estimate of the logarithm of the work that it takes to show that the
//! move fails high.
//!
//! Its unit is that of a value. The work doubles with about 5.5 discs of cost.
//!
//! The static estimate adds the replies that a move leaves ("fastest first") to terms for its stable
//! discs and its lead over the window. A look-ahead backs such estimates up as proof-number search
//! (Allis, 1994) does: the prover needs only its cheapest move, but must answer every reply.
//!
//! The constants were tuned on endgames of tournament games, for the least time.

use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;

use super::children::{Child, Children, generate, pick_cheapest, shortlist};
use crate::evaluation::features::PatternBoard;
use crate::monitor::Aborted;
use crate::score::{DISC, INFINITY};
use crate::worker::Worker;

/// Beyond every cost, in either direction.
pub const NO_COST: i32 = 16 * INFINITY;
/// The cost of a node that is known to fail high, and of one that is known to fail low.
const PROVED: i32 = -30 * DISC;
const REFUTED: i32 = 70 * DISC;
/// Costs this far apart add up to the larger one. Equal ones gain a quarter of it: a doubling.
const NEGLIGIBLE: i32 = 22 * DISC;
/// A pass fills no square, so the tree below it is taller.
const PASS: i32 = 2 * DISC;

/// A lead beyond this shortens a proof only half as much.
const AMPLE_LEAD: i32 = 14 * DISC;
/// Under this lead a move may well fail low, so each disc counts five eighths more.
const SAFE_LEAD: i32 = 7 * DISC;
/// The cost of an empty square beside the mover's discs, where a reply may open up later.
const POTENTIAL_MOBILITY: i32 = 34;
/// What a stable disc of the mover's on an edge saves, by bringing stability cut-offs nearer.
const STABLE_EDGE_DISC: i32 = 30;
/// The cost of leaving so many half replies: nine discs times the square root of the replies,
/// since the first few multiply the work most.
const REPLIES: [i32; 128] = {
    let mut costs = [0; 128];
    let mut halves = 0;
    while halves < costs.len() {
        costs[halves] = (halves as i32 * (9 * DISC).pow(2) / 2).isqrt();
        halves += 1;
    }
    costs
};

/// Within a look-ahead: the lead that a move is hoped to have before it is valued, how many moves
/// are followed, and how much dearer than the first they may seem.
const HOPE: i32 = 12 * DISC;
const WIDTH: usize = 2;
const MARGIN: i32 = 5 * DISC;

#[inline(always)]
fn lead_cost(lead: i32) -> i32 {
    (SAFE_LEAD - lead).max(0) * 5 / 8 + (lead - AMPLE_LEAD).max(0) / 2 - lead
}

/// The cost of two proofs together. A parabola stands in for the logarithm of a sum, whose rounding
/// would differ between systems.
#[inline(always)]
fn both(one: i32, other: i32) -> i32 {
    one.max(other) + (NEGLIGIBLE - (one - other).abs()).max(0).pow(2) / (4 * NEGLIGIBLE)
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// How far `value` is over `gamma`. A wider board's moves flip more, so its discs count for less.
    #[inline(always)]
    fn lead(&self, value: i32, gamma: i32) -> i32 {
        let lead = value - gamma * DISC;
        if W == 1 { lead } else { lead * 8 / self.geometry.size.side() as i32 }
    }

    #[inline(always)]
    fn mobility_cost(&self, board: Board<W>, replies: Bits<W>) -> i32 {
        let geometry = self.geometry;
        // A reply there counts half as much again.
        let outskirts = geometry.edges | geometry.surroundings(geometry.corners);
        let halves = 2 * replies.len() + (replies & outskirts).len();
        let potential = geometry.surroundings(board.other) & geometry.empties(board);
        REPLIES[halves.min(127) as usize] + POTENTIAL_MOBILITY * potential.len()
            - self.stability_gain(board)
    }

    /// A wide board's shallow search has no stability cut-offs to gain from.
    #[inline(always)]
    fn stability_gain(&self, board: Board<W>) -> i32 {
        if W > 1 {
            return 0;
        }
        let stable = self.geometry.stable_edges(board) & board.other;
        STABLE_EDGE_DISC * (stable.len() - self.geometry.size.side() as i32)
    }

    /// Gives each of the `children` of `node` its static cost, and gives back those that it valued.
    ///
    /// The evaluation is the dear part. So a move is not valued, and goes behind the cheapest, if to
    /// make up for its replies it would need more than the best lead so far and more than `hope`.
    #[inline(always)]
    pub(super) fn estimate<'c>(
        &self,
        node: &PatternBoard<W>,
        gamma: i32,
        hope: i32,
        children: &'c mut [Child<W>],
    ) -> &'c mut [Child<W>] {
        for child in children.iter_mut() {
            child.replies = self.geometry.moves(child.board);
            child.cost = self.mobility_cost(child.board, child.replies);
        }
        let (mut best, mut cheapest) = (NO_COST, NO_COST);
        for at in 0..children.len() {
            pick_cheapest(&mut children[at..]);
            let child = &mut children[at];
            if child.cost + best.min(lead_cost(hope)) >= cheapest {
                for child in &mut children[at..] {
                    child.cost = (child.cost + best.max(0)).max(cheapest + 1);
                }
                return &mut children[..at];
            }
            let flips = child.flips(node.board);
            let value = self.evaluator.value_of_move(node, child.square(), flips, child.replies);
            let lead = self.lead(value, gamma);
            (child.cost, child.lead) = (child.cost + lead_cost(lead), (-lead / DISC) as i16);
            (best, cheapest) = (best.min(lead_cost(lead)), cheapest.min(child.cost));
        }
        children
    }

    /// Gives each of the `children` of `node` the cost that is found by looking `depth` pairs of
    /// moves beyond the next pair, and gives the least. A cost over `limit`, or over an earlier
    /// child's, is only a lower bound.
    #[inline(always)]
    pub(super) fn look_ahead(
        &mut self,
        node: &PatternBoard<W>,
        gamma: i32,
        depth: i32,
        limit: i32,
        children: &mut [Child<W>],
    ) -> Result<i32, Aborted> {
        let mut least = NO_COST;
        for child in children {
            let next = self.evaluator.features.after(node, child.square(), child.flips(node.board));
            child.cost = self.cost_of_replies(&next, gamma, depth, least.min(limit))?;
            least = least.min(child.cost);
        }
        Ok(least)
    }

    /// The cost of a `node` at which the prover's opponent is to move.
    fn cost_of_replies(
        &mut self,
        node: &PatternBoard<W>,
        gamma: i32,
        depth: i32,
        limit: i32,
    ) -> Result<i32, Aborted> {
        let geometry = self.geometry;
        compiled!(geometry.cpu(), {
            self.check_abort()?;
            let replies = geometry.moves(node.board);
            if replies.is_empty() {
                return Ok(PASS + self.cost_of_moves(&node.passed(), gamma, depth, limit - PASS)?);
            }
            let mut total = -NO_COST;
            for square in replies {
                self.counter.nodes += 1;
                let flips = geometry.flips(node.board, square);
                let next = self.evaluator.features.after(node, square, flips);
                total = both(total, self.cost_of_moves(&next, gamma, depth, limit)?);
                if total > limit {
                    break;
                }
            }
            Ok(total)
        })
    }

    /// The cost of a `node` at which the prover is to move.
    fn cost_of_moves(
        &mut self,
        node: &PatternBoard<W>,
        gamma: i32,
        depth: i32,
        limit: i32,
    ) -> Result<i32, Aborted> {
        let (geometry, table, board) = (self.geometry, self.endgame_table, node.board);
        compiled!(geometry.cpu(), {
            let known = |score| if score > gamma { PROVED } else { REFUTED };
            // What the table holds is free, which draws a proof towards its own transpositions.
            table.prefetch(geometry.cpu(), board);
            let mut children = Children::new();
            generate(geometry, board, Some(table), &mut children);
            self.counter.nodes += children.len() as u64;
            if let Some(score) = table.get(board, self.selectivity).cutoff(gamma) {
                return Ok(known(score));
            }
            if children.is_empty() {
                let replies = geometry.moves(board.passed());
                if replies.is_empty() {
                    return Ok(known(geometry.final_margin(board)));
                }
                let lead = self.lead(self.evaluator.value(node), gamma);
                return Ok(PASS + self.mobility_cost(board.passed(), replies) + lead_cost(lead));
            }
            for child in &children {
                if i32::from(table.get(child.board, self.selectivity).upper) < -gamma {
                    return Ok(PROVED);
                }
            }
            let valued = self.estimate(node, gamma, HOPE, &mut children);
            if depth == 0 {
                return Ok(valued.iter().fold(NO_COST, |least, child| least.min(child.cost)));
            }
            self.look_ahead(node, gamma, depth - 1, limit, shortlist(valued, WIDTH, MARGIN))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_add_up_nearly_as_the_work_that_they_stand_for() {
        let doubling = f64::from(NEGLIGIBLE / 4);
        let work = |cost| (f64::from(cost) / doubling).exp2();
        for other in -40 * DISC..40 * DISC {
            let share = work(both(DISC, other)) / (work(DISC) + work(other));
            assert!((0.92..=1.001).contains(&share), "{other}: {share}");
        }
    }
}

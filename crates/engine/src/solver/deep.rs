//! The top of the tree, where a node can afford the shared table and careful ordering.

use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;

use super::SPLIT_EMPTIES;
use super::children::{Child, Children, generate, pick_cheapest};
use super::stability::stability_cutoff;
use crate::monitor::Aborted;
use crate::score::{BestMove, NO_SCORE};
use crate::selectivity::Selectivity;
use crate::threads::split_point::{Subsearch, Task};
use crate::worker::Worker;

/// With so many empty squares or fewer, a node with this `lead` is left to the shallow search.
/// The further it is from its window, the smaller its tree, and the less the evaluation can save.
#[inline(always)]
fn shallow_empties<const W: usize>(lead: i32) -> i32 {
    const DISCS_PER_EMPTY: i32 = 17;
    // A wide board's shallow search orders its moves worse, whatever the lead.
    if W == 1 { 11 + (lead.abs() / DISCS_PER_EMPTY).min(2) } else { 9 }
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// A bound on the score of `board`, on the same side of `gamma` as the score.
    #[inline(always)]
    pub fn solve_null_window(&mut self, board: Board<W>, gamma: i32) -> Result<i32, Aborted> {
        self.solve_node(board, gamma, 0)
    }

    /// `lead` is by how many discs the side to move is expected to beat `gamma`, or zero if unknown.
    pub fn solve_node(&mut self, board: Board<W>, gamma: i32, lead: i32) -> Result<i32, Aborted> {
        let geometry = self.geometry;
        compiled!(geometry.cpu(), {
            if geometry.empties(board).len() <= shallow_empties::<W>(lead) {
                Ok(self.shallow.solve(geometry, &mut self.counter.nodes, board, gamma))
            } else if !geometry.moves(board).is_empty() {
                Ok(self.solve_moves(board, gamma, lead, true)?.0)
            } else if geometry.moves(board.passed()).is_empty() {
                Ok(geometry.final_margin(board))
            } else {
                Ok(-self.solve_moves(board.passed(), -gamma, -lead, true)?.0)
            }
        })
    }

    /// The same for a board that has moves. Unless a selective search `may_probcut` at this very node,
    /// a fail high comes with a move that reaches it.
    pub(super) fn solve_moves(
        &mut self,
        board: Board<W>,
        gamma: i32,
        lead: i32,
        may_probcut: bool,
    ) -> Result<BestMove, Aborted> {
        compiled!(self.geometry.cpu(), {
            self.check_abort()?;
            let known = self.endgame_table.get(board, self.selectivity);
            if let Some(score) = known.cutoff(gamma) {
                return Ok((score, known.square.into()));
            }
            let empties = self.geometry.empties(board);
            if let Some(ceiling) = stability_cutoff(self.geometry, board, empties, gamma) {
                return Ok((ceiling, 0));
            }
            let empties = empties.len();
            if may_probcut
                && self.selectivity < Selectivity::EXACT
                && let Some(score) = self.endgame_probcut(&self.node(board), empties, gamma)?
            {
                return Ok((score, 0));
            }
            let (score, square) = self.solve_children(board, gamma, lead, known.square.into())?;
            let entry = known.with(gamma, score, square);
            self.endgame_table.put(board, entry, self.selectivity, empties.min(255) as u8);
            Ok((score, square))
        })
    }

    #[inline(always)]
    fn solve_children(
        &mut self,
        board: Board<W>,
        gamma: i32,
        lead: i32,
        hash_move: usize,
    ) -> Result<BestMove, Aborted> {
        let geometry = self.geometry;
        let empties = geometry.empties(board).len();
        let children_are_deep = empties - 1 > shallow_empties::<W>(lead);
        let mut children = Children::new();
        generate(geometry, board, children_are_deep.then_some(self.endgame_table), &mut children);
        self.counter.nodes += children.len() as u64;

        // Enhanced transposition cut-off (ETC): the table may already settle some of the children.
        let mut best = (NO_SCORE, 0);
        if children_are_deep {
            let mut open = 0;
            for at in 0..children.len() {
                let child = children[at];
                match self.endgame_table.get(child.board, self.selectivity).cutoff(-gamma) {
                    Some(reply) if -reply > gamma => return Ok((-reply, child.square())),
                    Some(reply) => best = best.max((-reply, child.square())),
                    None => {
                        children[open] = child;
                        open += 1;
                    }
                }
            }
            children.truncate(open);
        }

        // The hash move often settles the matter before anything is spent on ordering.
        let mut tried = 0;
        if let Some(at) = children.iter().position(|child| child.square() == hash_move) {
            best = best
                .max((-self.solve_null_window(children.swap_remove(at).board, -gamma)?, hash_move));
            if best.0 > gamma {
                return Ok(best);
            }
            tried = 1;
        }

        self.order(board, gamma, lead, &mut children)?;
        for at in 0..children.len() {
            let may_split = tried + at > 0 && at + 1 < children.len() && empties >= SPLIT_EMPTIES;
            if let Some(split_points) = self.split_points.filter(|_| may_split) {
                children[at..].sort_by_key(|child| child.cost);
                let subsearch =
                    Subsearch::Score { empties: empties - 1, selectivity: self.selectivity };
                let task = |child: &Child<W>| Task {
                    board: child.board,
                    square: child.square(),
                    reduction: 0,
                    lead: child.lead.into(),
                };
                return self.split(
                    split_points,
                    subsearch,
                    children[at..].iter().map(task).collect(),
                    gamma,
                    best,
                );
            }
            pick_cheapest(&mut children[at..]);
            let child = children[at];
            let score = -self.solve_node(child.board, -gamma, child.lead.into())?;
            if score > best.0 {
                best = (score, child.square());
                if score > gamma {
                    break;
                }
            }
        }
        Ok(best)
    }
}

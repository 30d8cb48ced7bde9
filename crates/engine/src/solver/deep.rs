//! The top of the tree, where a node can afford the shared table and careful ordering.

use outflank_board::compiled;
use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;

use super::ordering::{Child, Children};
use super::stability::ceiling_under;
use super::{NO_SCORE, Worker, shallow, split};
use crate::monitor::Abandoned;

/// A bound on a score, and the move that gave it.
pub type Verdict = (i32, usize);

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// A bound on the score of `board`, on the same side of `bar` as the score.
    pub(super) fn test(&mut self, board: Board<W>, bar: i32) -> Result<i32, Abandoned> {
        let geometry = self.geometry;
        compiled!(geometry.cpu(), {
            if geometry.empties(board).len() <= shallow::MAX_EMPTIES {
                Ok(self.shallow.test(&mut self.meter, board, bar))
            } else if !geometry.moves(board).is_empty() {
                Ok(self.test_moves(board, bar)?.0)
            } else if geometry.moves(board.passed()).is_empty() {
                Ok(geometry.final_margin(board))
            } else {
                Ok(-self.test_moves(board.passed(), -bar)?.0)
            }
        })
    }

    /// The same for a board that has moves. A bound above `bar` comes with a move that reaches it.
    pub(super) fn test_moves(&mut self, board: Board<W>, bar: i32) -> Result<Verdict, Abandoned> {
        compiled!(self.geometry.cpu(), {
            self.check_still_wanted()?;
            let known = self.table.get(board);
            if let Some(score) = known.settles(bar) {
                return Ok((score, known.square.into()));
            }
            if let Some(ceiling) = ceiling_under(self.geometry, board, bar) {
                return Ok((ceiling, 0));
            }
            let (score, square) = self.test_children(board, bar, known.square.into())?;
            let empties = self.geometry.empties(board).len();
            self.table.put(board, known.with(bar, score, square), empties as u16);
            Ok((score, square))
        })
    }

    #[inline(always)]
    fn test_children(
        &mut self,
        board: Board<W>,
        bar: i32,
        favourite: usize,
    ) -> Result<Verdict, Abandoned> {
        let geometry = self.geometry;
        let empties = geometry.empties(board).len();
        let children_are_deep = empties - 1 > shallow::MAX_EMPTIES;
        let mut children = Children::new();
        for square in geometry.moves(board) {
            let child = Child::new(geometry, board, square);
            if children_are_deep {
                self.table.prefetch(geometry.cpu(), child.board);
            }
            children.push(child);
        }
        self.meter.nodes += children.len() as u64;

        // Enhanced transposition cut-off: the table may already settle some of the children.
        let mut best = (NO_SCORE, 0);
        if children_are_deep {
            let mut open = 0;
            for at in 0..children.len() {
                let child = children[at];
                match self.table.get(child.board).settles(-bar) {
                    Some(reply) if -reply > bar => return Ok((-reply, child.square())),
                    Some(reply) => best = best.max((-reply, child.square())),
                    None => {
                        children[open] = child;
                        open += 1;
                    }
                }
            }
            children.truncate(open);
        }

        // The table's move often settles the matter before anything is spent on ordering.
        let mut tried = 0;
        if let Some(at) = children.iter().position(|child| child.square() == favourite) {
            best = best.max((-self.test(children.swap_remove(at).board, -bar)?, favourite));
            if best.0 > bar {
                return Ok(best);
            }
            tried = 1;
        }

        self.order(board, bar, &mut children)?;
        for (at, child) in children.iter().enumerate() {
            let may_split =
                tried + at > 0 && at + 1 < children.len() && empties >= split::MIN_EMPTIES;
            if let Some(crew) = self.crew.filter(|_| may_split) {
                return self.split(crew, &children[at..], bar, best);
            }
            let score = -self.test(child.board, -bar)?;
            if score > best.0 {
                best = (score, child.square());
                if score > bar {
                    break;
                }
            }
        }
        Ok(best)
    }
}

//! The top of the tree, where a node can afford the shared table and careful ordering.

use outflank_board::compiled;
use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;

use super::ordering::{Child, Children, Outlook};
use super::selective::Certainty;
use super::stability::ceiling_under;
use super::{NO_SCORE, SHALLOW_EMPTIES, SPLIT_EMPTIES};
use crate::monitor::Abandoned;
use crate::threads::crew::{Chore, Question};
use crate::worker::{Verdict, Worker};

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// A bound on the score of `board`, on the same side of `bar` as the score.
    #[inline(always)]
    pub fn test(&mut self, board: Board<W>, bar: i32) -> Result<i32, Abandoned> {
        self.test_expecting(board, bar, Outlook::Open)
    }

    fn test_expecting(
        &mut self,
        board: Board<W>,
        bar: i32,
        outlook: Outlook,
    ) -> Result<i32, Abandoned> {
        let geometry = self.geometry;
        compiled!(geometry.cpu(), {
            if geometry.empties(board).len() <= SHALLOW_EMPTIES {
                Ok(self.shallow.test(geometry, &mut self.meter.nodes, board, bar))
            } else if !geometry.moves(board).is_empty() {
                Ok(self.test_moves(board, bar, outlook, true)?.0)
            } else if geometry.moves(board.passed()).is_empty() {
                Ok(geometry.final_margin(board))
            } else {
                Ok(-self.test_moves(board.passed(), -bar, Outlook::Open, true)?.0)
            }
        })
    }

    /// The same for a board that has moves. Unless a selective pass `may_guess` at this very node,
    /// a bound above `bar` comes with a move that reaches it.
    pub(super) fn test_moves(
        &mut self,
        board: Board<W>,
        bar: i32,
        outlook: Outlook,
        may_guess: bool,
    ) -> Result<Verdict, Abandoned> {
        compiled!(self.geometry.cpu(), {
            self.check_still_wanted()?;
            let known = self.table.get(board, self.certainty);
            if let Some(score) = known.settles(bar) {
                return Ok((score, known.square.into()));
            }
            if let Some(ceiling) = ceiling_under(self.geometry, board, bar) {
                return Ok((ceiling, 0));
            }
            let empties = self.geometry.empties(board).len();
            if may_guess
                && self.certainty < Certainty::PROVED
                && let Some(score) = self.guess(&self.spot(board), empties, bar)?
            {
                return Ok((score, 0));
            }
            let (score, square) = self.test_children(board, bar, outlook, known.square.into())?;
            let proof = known.with(bar, score, square);
            self.table.put(board, proof, self.certainty, empties.min(255) as u8);
            Ok((score, square))
        })
    }

    #[inline(always)]
    fn test_children(
        &mut self,
        board: Board<W>,
        bar: i32,
        outlook: Outlook,
        favourite: usize,
    ) -> Result<Verdict, Abandoned> {
        let geometry = self.geometry;
        let empties = geometry.empties(board).len();
        let children_are_deep = empties - 1 > SHALLOW_EMPTIES;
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
                match self.table.get(child.board, self.certainty).settles(-bar) {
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

        self.order(board, bar, outlook, &mut children)?;
        for (at, child) in children.iter().enumerate() {
            let may_split = tried + at > 0 && at + 1 < children.len() && empties >= SPLIT_EMPTIES;
            if let Some(crew) = self.crew.filter(|_| may_split) {
                let question = Question::Score { empties: empties - 1, certainty: self.certainty };
                let chore = |child: &Child<W>| Chore {
                    board: child.board,
                    square: child.square(),
                    reduction: 0,
                };
                return self.split(
                    crew,
                    question,
                    children[at..].iter().map(chore).collect(),
                    bar,
                    best,
                );
            }
            let score = -self.test_expecting(child.board, -bar, child.outlook)?;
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

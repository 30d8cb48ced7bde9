//! The search that labels positions: alpha-beta to a fixed depth, with nothing cut on a guess.
//!
//! It is apart from the engine's search so that a recipe's result depends on the recipe alone,
//! and survives any tuning of that search.

use outflank_engine::evaluation::features::PatternBoard;
use outflank_engine::evaluation::{DISC, Evaluator, INFINITY};
use outflank_kernel::bits::Bits;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;

pub struct Minimax<'a, const W: usize, C> {
    evaluator: Evaluator<'a, W, C>,
    /// By depth, the move that last did best there. It is tried first just above the leaves.
    killers: [usize; 2],
    /// The sorted moves of every node on the path.
    stack: Vec<(i32, usize, Bits<W>)>,
    pub evaluations: u64,
}

impl<'a, const W: usize, C: Cpu> Minimax<'a, W, C> {
    pub fn new(evaluator: Evaluator<'a, W, C>) -> Self {
        Self { evaluator, killers: [0; 2], stack: Vec::new(), evaluations: 0 }
    }

    /// The value and the best square of a node that has moves, at a depth of at least 1.
    pub fn best(&mut self, node: &PatternBoard<W>, depth: u32) -> (i32, usize) {
        let moves = self.evaluator.features.geometry.moves(node.board);
        self.search(node, moves, depth, -INFINITY, INFINITY)
    }

    fn search(
        &mut self,
        node: &PatternBoard<W>,
        moves: Bits<W>,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> (i32, usize) {
        let geometry = self.evaluator.features.geometry;
        compiled!(geometry.cpu(), {
            let mut best = (-INFINITY, 0);
            if moves.is_empty() {
                let (passed, replies) = (node.passed(), geometry.moves(node.board.passed()));
                return match replies.is_empty() {
                    true => (DISC * geometry.final_margin(node.board), 0),
                    false => (-self.search(&passed, replies, depth, -beta, -alpha).0, 0),
                };
            }
            if depth == 1 {
                let killers =
                    moves & (Bits::single(self.killers[0]) | Bits::single(self.killers[1]));
                for square in killers.chain(moves ^ killers) {
                    self.evaluations += 1;
                    let flips = geometry.flips(node.board, square);
                    best = best.max((self.evaluator.value_of_move(node, square, flips).0, square));
                    if best.0 >= beta {
                        break;
                    }
                }
                if best.1 != self.killers[0] {
                    self.killers = [best.1, self.killers[0]];
                }
                return best;
            }

            self.evaluations += moves.len() as u64;
            let base = self.stack.len();
            for square in moves {
                let flips = geometry.flips(node.board, square);
                let (value, replies) = self.evaluator.value_of_move(node, square, flips);
                self.stack.push((-value, square, replies));
            }
            self.stack[base..].sort_unstable_by_key(|&(cost, square, _)| (cost, square));
            for at in base..self.stack.len() {
                let (_, square, replies) = self.stack[at];
                let flips = geometry.flips(node.board, square);
                let next = self.evaluator.features.after(node, square, flips);
                let value = -self.search(&next, replies, depth - 1, -beta, -alpha.max(best.0)).0;
                if value > best.0 {
                    best = (value, square);
                    if value >= beta {
                        break;
                    }
                }
            }
            self.stack.truncate(base);
            best
        })
    }
}

//! Small searches by the million, with no set-up for each: one thread and one set of tables serve
//! them all. **Internal to Outflank:** it is public for the trainer, and may change in any release.

#![allow(missing_docs)]

use outflank_board::kernel::frame;
use outflank_board::{Position, Size, Square};
use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;

use crate::monitor::SearchLimits;
use crate::score::{DISC, nearest_score};
use crate::worker::{RootSearch, Worker};
use crate::{Engine, Monitor};

/// The engine's searches, on positions of one size in which the side to move has a move.
///
/// Values are in [`DISC`]ths of a disc, and a good `guess` at one saves time. An answer builds on
/// the earlier ones, so it repeats only if they all do.
pub trait Searcher {
    /// The static evaluation.
    fn evaluate(&self, position: &Position) -> i32;

    /// Each move, with the static evaluation after it.
    fn evaluate_moves(&self, position: &Position) -> Vec<(i32, Square)>;

    /// The value and best move by the midgame search, at a depth of at least 1.
    fn search(&mut self, position: &Position, depth: u32, guess: i32) -> (i32, Square);

    /// The exact score as a value, and a best move.
    fn solve(&mut self, position: &Position, guess: i32) -> (i32, Square);

    /// The nodes of all searches so far.
    fn nodes(&self) -> u64;
}

const UNLIMITED: &str = "nothing can abort a searcher";

impl<const W: usize, C: Cpu> Searcher for Worker<'_, W, C> {
    fn evaluate(&self, position: &Position) -> i32 {
        self.node(position.board()).static_eval
    }

    fn evaluate_moves(&self, position: &Position) -> Vec<(i32, Square)> {
        let (geometry, board) = (self.geometry, position.board());
        compiled!(geometry.cpu(), {
            let (patterns, mut values) = (self.evaluator.features.read(board), Vec::new());
            for square in geometry.moves(board) {
                let flips = geometry.flips(board, square);
                let replies = geometry.moves(board.after(square, flips));
                let value = self.evaluator.value_of_move(&patterns, square, flips, replies);
                values.push((value, frame::square(geometry.size, square)));
            }
            values
        })
    }

    fn search(&mut self, position: &Position, depth: u32, guess: i32) -> (i32, Square) {
        let node = self.node(position.board());
        let (value, square) = if depth == 1 {
            let worker = &mut *self;
            compiled!(worker.geometry.cpu(), worker.best_by_evaluation(&node))
        } else {
            let value = self.aspiration_search(&node, depth as i32, guess & !1).expect(UNLIMITED);
            let hash_move = self.midgame_table.get(node.board()).map(|entry| entry.square);
            let legal = hash_move.filter(|&square| square < 64 * W && node.moves.has(square));
            (value, legal.unwrap_or_else(|| self.best_by_evaluation(&node).1))
        };
        (value, frame::square(position.size(), square))
    }

    fn solve(&mut self, position: &Position, guess: i32) -> (i32, Square) {
        let score = self.score(position.board(), nearest_score(guess)).expect(UNLIMITED);
        let best = self.solve_for_move(position.board(), score - 1).expect(UNLIMITED).1;
        (score * DISC, best.and_then(|best| best.square()).expect("some move reaches the score"))
    }

    fn nodes(&self) -> u64 {
        self.counter.total()
    }
}

impl Engine {
    /// Lends `work` a searcher for boards of `size`, whose tables start empty.
    #[doc(hidden)]
    pub fn with_searcher<T>(&mut self, size: Size, work: impl FnOnce(&mut dyn Searcher) -> T) -> T {
        let (mut work, mut output) = (Some(work), None);
        self.lend(size, &mut |searcher| output = work.take().map(|work| work(searcher)));
        output.expect("the searcher is lent once")
    }

    /// It is not generic, so that no caller compiles the search again.
    fn lend(&mut self, size: Size, work: &mut dyn FnMut(&mut dyn Searcher)) {
        /// The midgame table is sized as for one search of this depth.
        const DEPTH: u32 = 12;
        struct Lend<'a>(&'a mut dyn FnMut(&mut dyn Searcher));
        impl RootSearch for Lend<'_> {
            type Output = ();

            fn run<const W: usize, C: Cpu>(self, mut worker: Worker<W, C>, _: Board<W>) {
                (self.0)(&mut worker);
            }
        }
        let start = Position::start(size);
        self.search(&start, DEPTH, &Monitor::new(), SearchLimits::default()).run(Lend(work));
    }
}

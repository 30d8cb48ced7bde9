use outflank_board::{Move, Size};
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;

use super::probcut::ProbCutMargins;
use super::smoothing::Smoothing;
use crate::evaluation::tests::random_game;
use crate::monitor::SearchLimits;
use crate::score::DISC;
use crate::worker::{RootSearch, Worker};
use crate::{Engine, Monitor, Settings};

fn minimax<const W: usize, C: Cpu>(worker: &Worker<W, C>, board: Board<W>, depth: i32) -> i32 {
    let (static_eval, moves) = (worker.node(board).static_eval, worker.legal_moves(board));
    if depth == 0 {
        return static_eval;
    }
    if moves == [Move::Pass] {
        return -minimax(worker, board.passed(), depth);
    }
    let value = |played| -minimax(worker, worker.after(board, played), depth - 1);
    let smoothing = Smoothing::new(static_eval, depth, worker.geometry.area);
    let best = moves.into_iter().map(value).max().map(|best| smoothing.apply(best));
    best.unwrap_or(DISC * worker.geometry.final_margin(board))
}

/// Deepens to this depth with no forward pruning, comparing each iteration with minimax.
struct Compare(i32);

impl RootSearch for Compare {
    type Output = ();

    fn run<const W: usize, C: Cpu>(self, worker: Worker<W, C>, board: Board<W>) {
        let margins = ProbCutMargins::unreachable();
        let mut worker = Worker { margins: &margins, ..worker };
        let node = worker.node(board);
        for depth in 1..=self.0 {
            let truth = minimax(&worker, board, depth);
            assert!(worker.null_window(&node, depth, truth - 41).unwrap() > truth - 41);
            assert_eq!(
                worker.aspiration_search(&node, depth, 0).unwrap(),
                truth,
                "{board:?} at depth {depth}"
            );
        }
    }
}

#[test]
fn without_forward_pruning_the_search_finds_the_value_of_minimax() {
    let mut engine = Engine::new(Settings::default()).unwrap();
    for size in Size::all() {
        let depth = (7 - size.side() as i32 / 3).max(2);
        for (position, _) in random_game(size, 1).iter().rev().step_by(size.side() / 2) {
            engine
                .search(position, 8, &Monitor::new(), SearchLimits::default())
                .run(Compare(depth));
        }
    }
}

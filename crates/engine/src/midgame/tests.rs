use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::{Move, Size};

use super::margins::Margins;
use crate::evaluation::DISC;
use crate::evaluation::tests::random_game;
use crate::monitor::Allowance;
use crate::worker::{Errand, Worker};
use crate::{Engine, Monitor, Settings};

fn minimax<const W: usize, C: Cpu>(worker: &Worker<W, C>, board: Board<W>, depth: i32) -> i32 {
    if depth == 0 {
        return worker.spot(board).glance;
    }
    let value = |played| {
        -minimax(worker, worker.after(board, played), depth - i32::from(played != Move::Pass))
    };
    let best = worker.legal_moves(board).into_iter().map(value).max();
    best.unwrap_or(DISC * worker.geometry.final_margin(board))
}

/// Deepens to this depth with no guesses, comparing each round with minimax.
struct Compare(i32);

impl Errand for Compare {
    type Output = ();

    fn run<const W: usize, C: Cpu>(self, worker: Worker<W, C>, board: Board<W>) {
        let margins = Margins::unreachable();
        let mut worker = Worker { margins: &margins, ..worker };
        let spot = worker.spot(board);
        for depth in 1..=self.0 {
            let truth = minimax(&worker, board, depth);
            assert!(worker.scout(&spot, depth, truth - 41).unwrap() > truth - 41);
            assert_eq!(
                worker.aspire(&spot, depth, 0).unwrap(),
                truth,
                "{board:?} at depth {depth}"
            );
        }
    }
}

#[test]
fn without_guesses_the_search_finds_the_value_of_minimax() {
    let mut engine = Engine::new(Settings::default()).unwrap();
    for size in Size::all() {
        let depth = (7 - size.side() as i32 / 3).max(2);
        for (position, _) in random_game(size, 1).iter().rev().step_by(size.side() / 2) {
            engine.search(position, 8, &Monitor::new(), Allowance::default()).run(Compare(depth));
        }
    }
}

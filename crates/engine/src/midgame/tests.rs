use outflank_board::{Color, Move, Position, Size};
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

/// The evaluation and the value at a leaf.
struct Leaf;

impl RootSearch for Leaf {
    type Output = [i32; 2];

    fn run<const W: usize, C: Cpu>(self, worker: Worker<W, C>, board: Board<W>) -> [i32; 2] {
        let node = worker.node(board);
        [worker.evaluator.value(&node.patterns), node.static_eval]
    }
}

#[test]
fn a_leaf_tries_the_moves_that_take_the_most_of_a_sides_last_discs() {
    let mut engine = Engine::new(Settings::default()).unwrap();
    let mut leaf = |position: &Position| {
        engine.search(position, 1, &Monitor::new(), SearchLimits::default()).run(Leaf)
    };
    let mut raised = 0;
    for size in Size::all().filter(|&size| size > Size::STANDARD) {
        // Black flips all that it can, and White as little.
        let mut now = Position::start(size);
        for _ in 0..4 * size.side() {
            let [own, other] =
                [now.turn(), now.turn().opponent()].map(|side| now.discs(side).len());
            let mut moves: Vec<_> = now.legal_moves().map(|at| (now.flips(at).len(), at)).collect();
            moves.sort();
            let (Some(&(_, least)), Some(&(most, greediest))) = (moves.first(), moves.last())
            else {
                break;
            };
            let [mut expected, value] = leaf(&now);
            if other <= size.side() && own > 2 * other && other - most <= size.side() / 2 {
                raised += usize::from(value > expected);
                for &(_, at) in moves.iter().filter(|&&(flips, _)| flips == most) {
                    expected = expected.max(-leaf(&now.play(at.into()).unwrap())[0]);
                }
            }
            assert_eq!(value, expected, "{now}");
            now = now
                .play(if now.turn() == Color::Black { greediest } else { least }.into())
                .unwrap();
        }
    }
    assert!(raised > 10, "{raised}");
}

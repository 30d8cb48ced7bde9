//! The state of one search thread, and the setting up of all of them.

use std::sync::Arc;
use std::thread;

use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::{Geometry, Job, dispatch};
use outflank_board::{Move, Position};
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;

use crate::evaluation::Evaluator;
use crate::evaluation::network::Network;
use crate::midgame::history::History;
use crate::midgame::probcut::ProbCutMargins;
use crate::monitor::{NodeCounter, SearchLimits};
use crate::selectivity::Selectivity;
use crate::solver::shallow::Shallow;
use crate::table::endgame::{EndgameMemory, EndgameTable};
use crate::table::evaluations::EvaluationCache;
use crate::table::midgame::MidgameTable;
use crate::threads::split_point::{SplitPoint, SplitPoints};
use crate::{Bounds, Monitor, Settings};

pub struct Worker<'a, const W: usize, C> {
    pub geometry: &'a Geometry<W, C>,
    pub evaluator: Evaluator<'a, W, C>,
    pub counter: NodeCounter<'a>,
    pub midgame_table: MidgameTable<'a>,
    pub evaluations: EvaluationCache,
    pub history: History,
    pub margins: &'a ProbCutMargins,
    pub endgame_table: EndgameTable<'a, W>,
    pub shallow: Shallow<C>,
    /// Of the solver's present search.
    pub selectivity: Selectivity,
    /// None when the thread works alone.
    pub split_points: Option<&'a SplitPoints<W>>,
    /// The innermost split point whose move this thread is searching.
    pub within: Option<Arc<SplitPoint<W>>>,
}

/// What the main thread does at the root. The other threads help it at split points.
pub trait RootSearch {
    type Output;

    fn run<const W: usize, C: Cpu>(self, worker: Worker<W, C>, board: Board<W>) -> Self::Output;
}

/// All that a search works with.
pub struct Search<'a> {
    pub position: &'a Position,
    pub settings: Settings,
    pub network: &'a Network,
    pub endgame_memory: &'a mut EndgameMemory,
    pub midgame_table: MidgameTable<'a>,
    pub monitor: &'a Monitor,
    pub search_limits: SearchLimits,
    /// Whether it may build on what the last search left in the tables.
    pub is_continued: bool,
}

impl Search<'_> {
    pub fn run<E: RootSearch>(self, root: E) -> E::Output {
        dispatch(self.position.size(), self.settings.kernels, Launch(self, root))
    }
}

struct Launch<'a, E>(Search<'a>, E);

impl<E: RootSearch> Job for Launch<'_, E> {
    type Output = E::Output;

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) -> E::Output {
        let Search {
            position,
            settings,
            network,
            endgame_memory,
            midgame_table,
            monitor,
            search_limits,
            is_continued,
        } = self.0;
        monitor.restart(Bounds { lower: -geometry.area, upper: geometry.area });
        let empties = position.empties().len() as i32;
        // A small solve keeps to a corner of the memory, so that it need not page all of it in.
        // A wide board's shallow search takes over later, which leaves more nodes to the table.
        let bits = empties - if W == 1 { 6 } else { 5 };
        let bits = bits.clamp(4, search_limits.table_bits().min(usize::BITS as i32 - 2));
        let endgame_table = endgame_memory.table(1 << bits, empties, is_continued);
        let evaluator = Evaluator::new(geometry, network);
        let (margins, split_points) =
            (ProbCutMargins::new(evaluator.sigma), SplitPoints::default());
        let helpers = if empties > crate::solver::SPLIT_EMPTIES { settings.threads - 1 } else { 0 };
        let worker = || Worker {
            geometry,
            evaluator,
            counter: NodeCounter::new(monitor, search_limits),
            midgame_table,
            evaluations: EvaluationCache::new(midgame_table.bucket_bits() + 2),
            history: History::default(),
            margins: &margins,
            endgame_table,
            shallow: Shallow::new(geometry, bits),
            selectivity: Selectivity::EXACT,
            split_points: (helpers > 0).then_some(&split_points),
            within: None,
        };
        thread::scope(|scope| {
            let _guard = split_points.stop_guard();
            for _ in 0..helpers {
                // If the system has no more threads, those already started do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, || worker().help(&split_points));
            }
            self.1.run(worker(), position.board())
        })
    }
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    pub fn move_to(&self, square: usize) -> Move {
        frame::square(self.geometry.size, square).into()
    }

    pub fn after(&self, board: Board<W>, played: Move) -> Board<W> {
        played.square().map_or(board.passed(), |square| {
            let square = frame::index(self.geometry.size, square);
            board.after(square, self.geometry.flips(board, square))
        })
    }

    /// The legal moves: a pass if it is forced, and none in a finished game.
    pub fn legal_moves(&self, board: Board<W>) -> Vec<Move> {
        let (moves, opponent_moves) =
            (self.geometry.moves(board), self.geometry.moves(board.passed()));
        let pass = (moves.is_empty() && !opponent_moves.is_empty()).then_some(Move::Pass);
        moves.map(|square| self.move_to(square)).chain(pass).collect()
    }
}

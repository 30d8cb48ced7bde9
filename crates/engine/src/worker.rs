//! One thread of a search, and the setting up of all of them.
//!
//! Nearly all of a search answers one question: is a board's worth above or below a *bar*? Values
//! and scores are even and bars odd, so there is no tie, and the opponent's bar is just the
//! negation. The answer is itself a bound, on the same side of the bar. The [midgame](crate::midgame)
//! asks it of estimates, and the [solver](crate::solver) of final scores.

use std::sync::Arc;
use std::thread;

use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::{Geometry, Job, dispatch};
use outflank_board::{Move, Position};

use crate::evaluation::Evaluator;
use crate::evaluation::network::Network;
use crate::midgame::estimates::Estimates;
use crate::midgame::history::History;
use crate::midgame::margins::Margins;
use crate::monitor::{Allowance, Meter};
use crate::solver::selective::Certainty;
use crate::solver::shallow::Shallow;
use crate::table::Memory;
use crate::table::Table;
use crate::threads::crew::{Crew, SplitPoint};
use crate::{Bounds, Monitor, Settings};

/// A bound, and the square of the move that gave it.
pub type Verdict = (i32, usize);

pub struct Worker<'a, const W: usize, C> {
    pub geometry: &'a Geometry<W, C>,
    pub evaluator: Evaluator<'a, W, C>,
    pub meter: Meter<'a>,
    pub estimates: Estimates<'a>,
    pub history: History,
    pub margins: &'a Margins,
    pub table: Table<'a, W>,
    pub shallow: Shallow<C>,
    /// Of the solver's present pass.
    pub certainty: Certainty,
    /// None when the thread works alone.
    pub crew: Option<&'a Crew<W>>,
    /// The innermost split point whose move this thread is searching.
    pub within: Option<Arc<SplitPoint<W>>>,
}

/// What the first thread does, while the others take moves off its hands.
pub trait Errand {
    type Output;

    fn run<const W: usize, C: Cpu>(self, worker: Worker<W, C>, board: Board<W>) -> Self::Output;
}

/// All that a search works with.
pub struct Search<'a> {
    pub position: &'a Position,
    pub settings: Settings,
    pub network: &'a Network,
    pub memory: &'a mut Memory,
    pub estimates: Estimates<'a>,
    pub monitor: &'a Monitor,
    pub allowance: Allowance,
}

impl Search<'_> {
    pub fn run<E: Errand>(self, errand: E) -> E::Output {
        dispatch(self.position.size(), self.settings.kernels, Launch(self, errand))
    }
}

struct Launch<'a, E>(Search<'a>, E);

impl<E: Errand> Job for Launch<'_, E> {
    type Output = E::Output;

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) -> E::Output {
        let Search { position, settings, network, memory, estimates, monitor, allowance } = self.0;
        monitor.restart(Bounds { lower: -geometry.area, upper: geometry.area });
        let empties = position.empties().len() as i32;
        // A small solve keeps to a corner of the memory, so that it need not page all of it in.
        let bits = (empties - 4).clamp(4, allowance.table_bits().min(usize::BITS as i32 - 2));
        let table = memory.table(1 << bits);
        let evaluator = Evaluator::new(geometry, network);
        let (margins, crew) = (Margins::new(evaluator.spread), Crew::default());
        let helpers = if empties > crate::solver::SPLIT_EMPTIES { settings.threads - 1 } else { 0 };
        let worker = || Worker {
            geometry,
            evaluator,
            meter: Meter::new(monitor, allowance),
            estimates,
            history: History::default(),
            margins: &margins,
            table,
            shallow: Shallow::new(geometry, empties),
            certainty: Certainty::PROVED,
            crew: (helpers > 0).then_some(&crew),
            within: None,
        };
        thread::scope(|scope| {
            let _dismissal = crew.dismissal();
            for _ in 0..helpers {
                // If the system has no more threads, those already started do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, || worker().help(&crew));
            }
            self.1.run(worker(), Board::of(position))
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
        let (moves, threats) = (self.geometry.moves(board), self.geometry.moves(board.passed()));
        let pass = (moves.is_empty() && !threats.is_empty()).then_some(Move::Pass);
        moves.map(|square| self.move_to(square)).chain(pass).collect()
    }
}

//! What a search's threads share: the split points whose moves anyone may take.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use outflank_kernel::board::Board;

use crate::score::BestMove;
use crate::selectivity::Selectivity;

/// The null-window search to be made after each of a split point's moves.
#[derive(Clone, Copy)]
pub enum Subsearch {
    Value { depth: i32 },
    Score { empties: i32, selectivity: Selectivity },
}

impl Subsearch {
    /// Grows with the work. A move of the midgame costs about as much as one with ten more
    /// empty squares than its depth.
    fn height(self) -> i32 {
        match self {
            Self::Value { depth } => depth + 10,
            Self::Score { empties, .. } => empties,
        }
    }
}

/// A move that anyone may search, and the board after it.
#[derive(Clone, Copy)]
pub struct Task<const W: usize> {
    pub board: Board<W>,
    pub square: usize,
    /// For a value, how much less deeply the move is searched at first.
    pub reduction: i32,
    /// For a score, by how many discs the side to move on the board is expected to beat its window.
    pub lead: i32,
}

/// A node whose remaining moves are searched by several threads.
pub struct SplitPoint<const W: usize> {
    parent: Option<Arc<Self>>,
    pub subsearch: Subsearch,
    pub gamma: i32,
    tasks: Vec<Task<W>>,
    taken: AtomicUsize,
    finished: AtomicUsize,
    /// The score above the square's bits, so that the greatest number is the best move.
    best: AtomicI32,
}

const SQUARE_BITS: u32 = 9;

fn pack((score, square): BestMove) -> i32 {
    score << SQUARE_BITS | square as i32
}

impl<const W: usize> SplitPoint<W> {
    pub fn new(
        parent: Option<Arc<Self>>,
        subsearch: Subsearch,
        gamma: i32,
        tasks: Vec<Task<W>>,
        best: BestMove,
    ) -> Self {
        let (taken, finished) = Default::default();
        let best = AtomicI32::new(pack(best));
        Self { parent, subsearch, gamma, tasks, taken, finished, best }
    }

    /// A move that nobody has taken, if one is still needed.
    pub fn take(&self) -> Option<Task<W>> {
        let wanted = !self.is_cut_off();
        wanted.then(|| self.tasks.get(self.taken.fetch_add(1, Relaxed)).copied()).flatten()
    }

    /// Reports a move that was searched to the end.
    pub fn finish(&self, result: BestMove) {
        self.best.fetch_max(pack(result), AcqRel);
        self.finished.fetch_add(1, Release);
    }

    /// The node's result, once a move has failed high or all have failed low.
    pub fn result(&self) -> Option<BestMove> {
        let settled = self.finished.load(Acquire) == self.tasks.len() || self.is_cut_off();
        let best = self.best.load(Acquire);
        settled.then_some((best >> SQUARE_BITS, (best & ((1 << SQUARE_BITS) - 1)) as usize))
    }

    /// Whether work below this node is wasted, because it or one above it has been cut off.
    pub fn is_obsolete(&self) -> bool {
        self.ancestors().any(Self::is_cut_off)
    }

    fn is_cut_off(&self) -> bool {
        self.best.load(Acquire) >> SQUARE_BITS > self.gamma
    }

    fn ancestors(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |point| point.parent.as_deref())
    }
}

/// The open split points of one search.
#[derive(Default)]
pub struct SplitPoints<const W: usize> {
    open: Mutex<Vec<Arc<SplitPoint<W>>>>,
    /// How many were ever opened. Idle threads watch this, and keep off the lock.
    opened: AtomicUsize,
    stopped: AtomicBool,
}

/// Stops the helpers when dropped, so that not even a panic leaves them waiting.
pub struct StopGuard<'a>(&'a AtomicBool);

impl Drop for StopGuard<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl<const W: usize> SplitPoints<W> {
    pub fn open(&self, point: &Arc<SplitPoint<W>>) {
        self.points().push(Arc::clone(point));
        self.opened.fetch_add(1, Release);
    }

    pub fn close(&self, point: &Arc<SplitPoint<W>>) {
        self.points().retain(|open| !Arc::ptr_eq(open, point));
    }

    pub fn opened(&self) -> usize {
        self.opened.load(Acquire)
    }

    /// The largest piece of work on offer, under `ancestor` if one is given.
    pub fn find_work(&self, ancestor: Option<&SplitPoint<W>>) -> Option<Arc<SplitPoint<W>>> {
        let is_under = |point: &SplitPoint<W>| {
            ancestor
                .is_none_or(|ancestor| point.ancestors().any(|above| std::ptr::eq(above, ancestor)))
        };
        let points = self.points();
        let useful = points.iter().filter(|point| {
            point.taken.load(Relaxed) < point.tasks.len() && is_under(point) && !point.is_obsolete()
        });
        useful.max_by_key(|point| point.subsearch.height()).cloned()
    }

    pub fn stop_guard(&self) -> StopGuard<'_> {
        StopGuard(&self.stopped)
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    fn points(&self) -> MutexGuard<'_, Vec<Arc<SplitPoint<W>>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! What a search's threads share: the split points whose moves anyone may take.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use outflank_board::kernel::board::Board;

use crate::solver::selective::Certainty;
use crate::worker::Verdict;

/// What is to be tested against the bar, after each of a split point's moves.
#[derive(Clone, Copy)]
pub enum Question {
    Value { depth: i32 },
    Score { empties: i32, certainty: Certainty },
}

impl Question {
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
pub struct Chore<const W: usize> {
    pub board: Board<W>,
    pub square: usize,
    /// For a value, how much less deeply the move is searched at first.
    pub reduction: i32,
}

/// A node whose remaining moves are searched by several threads.
pub struct SplitPoint<const W: usize> {
    parent: Option<Arc<Self>>,
    pub question: Question,
    pub bar: i32,
    chores: Vec<Chore<W>>,
    taken: AtomicUsize,
    finished: AtomicUsize,
    /// The score above the square's bits, so that the greatest number is the best verdict.
    best: AtomicI32,
}

const SQUARE_BITS: u32 = 9;

fn pack((score, square): Verdict) -> i32 {
    score << SQUARE_BITS | square as i32
}

impl<const W: usize> SplitPoint<W> {
    pub fn new(
        parent: Option<Arc<Self>>,
        question: Question,
        bar: i32,
        chores: Vec<Chore<W>>,
        best: Verdict,
    ) -> Self {
        let (taken, finished) = Default::default();
        let best = AtomicI32::new(pack(best));
        Self { parent, question, bar, chores, taken, finished, best }
    }

    /// A move that nobody has taken, if one is still needed.
    pub fn take(&self) -> Option<Chore<W>> {
        let wanted = !self.is_cut_off();
        wanted.then(|| self.chores.get(self.taken.fetch_add(1, Relaxed)).copied()).flatten()
    }

    /// Reports a move that was searched to the end.
    pub fn finish(&self, verdict: Verdict) {
        self.best.fetch_max(pack(verdict), AcqRel);
        self.finished.fetch_add(1, Release);
    }

    /// The node's verdict, once a move has cleared the bar or all have failed to.
    pub fn verdict(&self) -> Option<Verdict> {
        let settled = self.finished.load(Acquire) == self.chores.len() || self.is_cut_off();
        let best = self.best.load(Acquire);
        settled.then_some((best >> SQUARE_BITS, (best & ((1 << SQUARE_BITS) - 1)) as usize))
    }

    /// Whether work below this node is wasted, because it or one above it has been cut off.
    pub fn is_moot(&self) -> bool {
        self.lineage().any(Self::is_cut_off)
    }

    fn is_cut_off(&self) -> bool {
        self.best.load(Acquire) >> SQUARE_BITS > self.bar
    }

    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |point| point.parent.as_deref())
    }
}

/// The open split points of one search.
#[derive(Default)]
pub struct Crew<const W: usize> {
    open: Mutex<Vec<Arc<SplitPoint<W>>>>,
    /// How many were ever opened. Idle threads watch this, and keep off the lock.
    opened: AtomicUsize,
    dismissed: AtomicBool,
}

/// Sends the helpers home when dropped, so that not even a panic leaves them waiting.
pub struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl<const W: usize> Crew<W> {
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
                .is_none_or(|ancestor| point.lineage().any(|above| std::ptr::eq(above, ancestor)))
        };
        let points = self.points();
        let useful = points.iter().filter(|point| {
            point.taken.load(Relaxed) < point.chores.len() && is_under(point) && !point.is_moot()
        });
        useful.max_by_key(|point| point.question.height()).cloned()
    }

    pub fn dismissal(&self) -> Dismissal<'_> {
        Dismissal(&self.dismissed)
    }

    pub fn is_dismissed(&self) -> bool {
        self.dismissed.load(Relaxed)
    }

    fn points(&self) -> MutexGuard<'_, Vec<Arc<SplitPoint<W>>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

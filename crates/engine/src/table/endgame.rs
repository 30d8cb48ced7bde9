//! The endgame transposition table, shared by the solver's threads.
//!
//! An entry holds the whole board, so a hit is never false. It also holds the selectivity of its
//! bounds, so an estimate never leaks into an exact search. Each entry is guarded by a sequence
//! lock: readers never wait, and whoever meets a writer just gives up, which costs only time.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;
use zerocopy::FromBytes;

use super::hash;
use crate::pages::{Pages, pages};
use crate::selectivity::Selectivity;

/// Bounds on a board's score, and its hash move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EndgameEntry {
    pub lower: i16,
    pub upper: i16,
    /// The move that reaches `lower`. Until there is a lower bound, only a move to try first.
    pub square: u16,
}

impl Default for EndgameEntry {
    fn default() -> Self {
        Self { lower: -i16::MAX, upper: i16::MAX, square: Self::NO_SQUARE }
    }
}

impl EndgameEntry {
    pub const NO_SQUARE: u16 = u16::MAX;

    /// A bound that already tells whether a search at `gamma` fails high or low.
    #[inline(always)]
    pub fn cutoff(self, gamma: i32) -> Option<i32> {
        let (lower, upper) = (i32::from(self.lower), i32::from(self.upper));
        if lower > gamma { Some(lower) } else { (upper < gamma).then_some(upper) }
    }

    /// This entry with the result of a search at `gamma` added.
    #[inline(always)]
    #[must_use]
    pub fn with(mut self, gamma: i32, score: i32, square: usize) -> Self {
        if score > gamma {
            if score as i16 > self.lower {
                (self.lower, self.square) = (score as i16, square as u16);
            }
        } else {
            self.upper = self.upper.min(score as i16);
            if self.square == Self::NO_SQUARE {
                self.square = square as u16;
            }
        }
        self
    }

    #[inline(always)]
    fn pack(self, selectivity: Selectivity, priority: u8) -> u64 {
        let [a, b, c] = [self.lower as u16, self.upper as u16, self.square].map(u64::from);
        a | b << 16 | c << 32 | u64::from(selectivity.0) << 48 | u64::from(priority) << 56
    }

    /// Of an entry that has a lower selectivity than `needed`, only the move is kept.
    #[inline(always)]
    fn unpack(word: u64, needed: Selectivity) -> Self {
        let square = (word >> 32) as u16;
        if Selectivity((word >> 48) as u8) < needed {
            return Self { square, ..Self::default() };
        }
        Self { lower: word as i16, upper: (word >> 16) as i16, square }
    }
}

/// The bytes that a system supplies at once, at the least.
const PAGE: usize = 4096;

/// The table's pages.
#[derive(Debug)]
pub struct EndgameMemory {
    pages: Pages,
    /// The frame whose entries fill the first `used` bytes.
    frame_words: usize,
    used: usize,
    /// Counts the searches. An entry of an earlier one reads as vacant, so nothing is cleared.
    generation: u32,
    /// The buckets that the last search had, and the empty squares at its root.
    last: (usize, i32),
}

impl EndgameMemory {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self { pages: pages(bytes)?, frame_words: 0, used: 0, generation: 0, last: (0, 0) })
    }

    /// A table with room for `entries`, or for as many as fit, for a root with so many `empties`.
    /// It is empty, unless it may `keep` the last one's entries and the game has gone on since.
    pub fn table<const W: usize>(
        &mut self,
        entries: usize,
        empties: i32,
        keep: bool,
    ) -> EndgameTable<'_, W> {
        // Another frame's words would be misread as guards, and so would recycled generations.
        if self.frame_words != W || self.generation == u32::MAX {
            // A midgame search has the whole table and seldom touches it. Writing would page it in.
            let written = |page: &&mut [u8]| **page != [0; PAGE][..page.len()];
            self.pages[..self.used].chunks_mut(PAGE).filter(written).for_each(|page| page.fill(0));
            (self.frame_words, self.used, self.generation, self.last) = (W, 0, 0, (0, 0));
        }
        let bucket_bytes = 8 * EndgameTable::<W>::BUCKET_WORDS;
        let mut buckets = entries.div_ceil(2).clamp(1, self.pages.len() / bucket_bytes);
        if keep && buckets <= 2 * self.last.0 && empties <= self.last.1 {
            buckets = self.last.0;
        } else {
            self.generation += 1;
        }
        self.last = (buckets, empties);
        self.used = self.used.max(buckets * bucket_bytes);
        let words = <[AtomicU64]>::mut_from_bytes(&mut self.pages[..buckets * bucket_bytes])
            .expect("pages are aligned, and a bucket is whole words");
        EndgameTable { words, buckets, generation: self.generation, root_empties: empties }
    }

    /// Makes the next table an empty one.
    pub fn forget(&mut self) {
        self.last = (0, 0);
    }
}

/// Buckets of two entries: on 8x8, one cache line.
#[derive(Clone, Copy)]
pub struct EndgameTable<'a, const W: usize> {
    words: &'a [AtomicU64],
    buckets: usize,
    generation: u32,
    root_empties: i32,
}

/// An entry's first word: the generation above a counter that is odd during a write.
const GUARD: usize = 0;
/// Its second: the packed bounds and move, and the entry's priority.
const BOUNDS: usize = 1;
/// Then the board.
const BOARD: usize = 2;

impl<const W: usize> EndgameTable<'_, W> {
    const ENTRY_WORDS: usize = BOARD + 2 * W;
    const BUCKET_WORDS: usize = 2 * Self::ENTRY_WORDS;

    #[inline(always)]
    fn bucket(&self, board: Board<W>) -> [&[AtomicU64]; 2] {
        let index = ((u128::from(hash(board)) * self.buckets as u128) >> 64) as usize;
        let bucket = &self.words[index * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS];
        bucket.split_at(Self::ENTRY_WORDS).into()
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: impl Cpu, board: Board<W>) {
        cpu.prefetch(&self.bucket(board)[0][GUARD]);
    }

    /// What is known about `board` at the `needed` selectivity: maybe nothing.
    #[inline(always)]
    pub fn get(&self, board: Board<W>, needed: Selectivity) -> EndgameEntry {
        for entry in self.bucket(board) {
            let guard = entry[GUARD].load(Acquire);
            if self.holds(entry, guard, board) {
                let bounds = entry[BOUNDS].load(Relaxed);
                fence(Acquire);
                if guard.is_multiple_of(2) && entry[GUARD].load(Relaxed) == guard {
                    return EndgameEntry::unpack(bounds, needed);
                }
            }
        }
        EndgameEntry::default()
    }

    /// Stores `bounds` in the board's own entry, or else over the one of lower priority.
    /// `priority` is the number of empty squares, since the work that a hit saves grows with it.
    #[inline(always)]
    pub fn put(
        &self,
        board: Board<W>,
        bounds: EndgameEntry,
        selectivity: Selectivity,
        priority: u8,
    ) {
        let [first, second] = self.bucket(board);
        let rank = |entry: &[AtomicU64]| match entry[GUARD].load(Relaxed) {
            guard if self.holds(entry, guard, board) => -2,
            guard if !self.is_current(guard) => -1,
            _ => match (entry[BOUNDS].load(Relaxed) >> 56) as i32 {
                // It was kept from an earlier move, and cannot come up again.
                empties if empties > self.root_empties => -1,
                empties => empties,
            },
        };
        let entry = if rank(first) <= rank(second) { first } else { second };

        let guard = entry[GUARD].load(Relaxed) & !1;
        if entry[GUARD].compare_exchange(guard, guard + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        entry[BOUNDS].store(bounds.pack(selectivity, priority), Relaxed);
        for at in 0..W {
            entry[BOARD + at].store(board.own.0[at], Relaxed);
            entry[BOARD + W + at].store(board.other.0[at], Relaxed);
        }
        let count = (guard as u32).wrapping_add(2);
        entry[GUARD].store(u64::from(self.generation) << 32 | u64::from(count), Release);
    }

    #[inline(always)]
    fn is_current(&self, guard: u64) -> bool {
        (guard >> 32) as u32 == self.generation
    }

    #[inline(always)]
    fn holds(&self, entry: &[AtomicU64], guard: u64, board: Board<W>) -> bool {
        let own = Bits::from_fn(|at| entry[BOARD + at].load(Relaxed));
        let other = Bits::from_fn(|at| entry[BOARD + W + at].load(Relaxed));
        board.is(Board { own, other }) && self.is_current(guard)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXACT: Selectivity = Selectivity::EXACT;

    fn board<const W: usize>(number: u64) -> Board<W> {
        Board { own: Bits([number; W]), other: Bits([!number; W]) }
    }

    fn entry_of(number: u64) -> EndgameEntry {
        EndgameEntry { lower: -(number as i16), upper: number as i16, square: number as u16 }
    }

    #[test]
    fn a_new_table_forgets_the_last_in_any_frame() {
        let mut memory = EndgameMemory::new(4096).unwrap();
        let table = memory.table::<1>(8, 20, false);
        table.put(board(7), entry_of(7), EXACT, 1);
        assert_eq!(table.get(board(7), EXACT), entry_of(7));
        assert_eq!(memory.table::<1>(8, 20, false).get(board(7), EXACT), EndgameEntry::default());
        assert_eq!(memory.table::<2>(8, 20, false).get(board(7), EXACT), EndgameEntry::default());
        assert_eq!(memory.table::<1>(8, 20, false).get(board(7), EXACT), EndgameEntry::default());
    }

    #[test]
    fn a_table_is_kept_only_while_the_game_goes_on() {
        let mut memory = EndgameMemory::new(4096).unwrap();
        memory.table::<1>(8, 20, false).put(board(7), entry_of(7), EXACT, 1);
        assert_eq!(memory.table::<1>(2, 18, true).get(board(7), EXACT), entry_of(7));
        assert_eq!(memory.table::<1>(2, 19, true).get(board(7), EXACT), EndgameEntry::default());
    }

    #[test]
    fn a_selective_entry_gives_an_exact_search_its_move_and_no_bound() {
        let mut memory = EndgameMemory::new(4096).unwrap();
        let table = memory.table::<1>(8, 20, false);
        table.put(board(7), entry_of(7), Selectivity(1), 1);
        assert_eq!(table.get(board(7), Selectivity::LOWEST), entry_of(7));
        assert_eq!(
            table.get(board(7), EXACT),
            EndgameEntry { square: 7, ..EndgameEntry::default() }
        );
    }

    #[test]
    fn a_full_bucket_keeps_the_entry_of_more_worth() {
        let mut memory = EndgameMemory::new(4096).unwrap();
        let table = memory.table::<1>(2, 20, false);
        for (number, priority) in [(1, 5), (2, 9), (3, 1)] {
            table.put(board(number), entry_of(number), EXACT, priority);
        }
        let held = [1, 2, 3].map(|number| table.get(board(number), EXACT));
        assert_eq!(held, [EndgameEntry::default(), entry_of(2), entry_of(3)]);
    }

    #[test]
    fn threads_fighting_over_one_bucket_never_read_a_torn_entry() {
        let mut memory = EndgameMemory::new(4096).unwrap();
        let table = memory.table::<4>(2, 20, false);
        std::thread::scope(|scope| {
            for thread in 0..4 {
                scope.spawn(move || {
                    for round in 0..500_000 {
                        let (written, read) = ((round + thread) % 5, (round / 3) % 5);
                        table.put(board(written), entry_of(written), EXACT, 0);
                        let found = table.get(board(read), EXACT);
                        assert!(found == entry_of(read) || found == EndgameEntry::default());
                    }
                });
            }
        });
    }
}

//! The hash table of the midgame's estimates, shared by all threads.
//!
//! An entry is one word, so it is never torn. It holds only a part of the board's hash, so a hit
//! is now and then false: a move from here is checked before it is played, and no proof rests on it.

use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::MmapMut;
use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use zerocopy::FromBytes;

use crate::cache::hash;
use crate::table::pages;

/// What a search of a board found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub value: i32,
    /// Whether the board is worth at least `value`, and whether at most.
    pub at_least: bool,
    pub at_most: bool,
    pub depth: i32,
    pub square: usize,
}

impl Estimate {
    /// Its value, if that answers a search to `depth` between `alpha` and `beta`.
    #[inline(always)]
    pub fn settles(self, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        let Self { value, at_least, at_most, .. } = self;
        let is_enough = (at_least || value <= alpha) && (at_most || value >= beta);
        (self.depth >= depth && is_enough).then_some(value)
    }
}

/// Where each field of an entry begins, after the 16 bits of the value.
const SQUARE: u32 = 16;
const DEPTH: u32 = 25;
const AT_LEAST: u32 = 31;
const AT_MOST: u32 = 32;
const AGE: u32 = 33;
const CHECK: u32 = 38;

#[inline(always)]
fn field(entry: u64, from: u32, to: u32) -> u64 {
    entry >> from & ((1 << (to - from)) - 1)
}

type Bucket = [AtomicU64; 4];

/// The table's pages, and what is left in them.
#[derive(Debug)]
pub struct Store {
    pages: MmapMut,
    /// The bytes that the last search had.
    used: usize,
    /// The bytes that any search has had. The system supplies the rest zeroed.
    touched: usize,
    age: u64,
}

impl Store {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self { pages: pages(bytes)?, used: 0, touched: 0, age: 0 })
    }

    /// A table of about `2^bits` entries, or as many as fit. With `keep`, it may still hold what
    /// the last search stored.
    pub fn table(&mut self, bits: i32, keep: bool) -> Estimates<'_> {
        let bytes = 1 << (bits.max(4) as u32 + 3).min(self.pages.len().ilog2());
        if keep && bytes <= 2 * self.used && self.used <= 8 * bytes {
            self.age = (self.age + 1) % (1 << (CHECK - AGE));
        } else {
            self.pages[..bytes.min(self.touched)].fill(0);
            (self.used, self.touched, self.age) = (bytes, self.touched.max(bytes), 0);
        }
        let buckets = <[Bucket]>::mut_from_bytes(&mut self.pages[..self.used])
            .expect("pages are aligned, and the size is whole buckets");
        Estimates { shift: 64 - buckets.len().ilog2(), buckets, age: self.age }
    }

    /// Makes the next table an empty one.
    pub fn forget(&mut self) {
        self.used = 0;
    }
}

#[derive(Clone, Copy)]
pub struct Estimates<'a> {
    buckets: &'a [Bucket],
    shift: u32,
    age: u64,
}

impl Estimates<'_> {
    /// The board's bucket, and the bits of its hash that an entry keeps.
    #[inline(always)]
    fn locate<const W: usize>(&self, board: Board<W>) -> (&Bucket, u64) {
        let hash = hash(board);
        (&self.buckets[(hash >> self.shift) as usize], field(hash, 12, 12 + 64 - CHECK))
    }

    #[inline(always)]
    pub fn prefetch<const W: usize>(&self, cpu: impl Cpu, board: Board<W>) {
        cpu.prefetch(self.locate(board).0);
    }

    #[inline(always)]
    pub fn get<const W: usize>(&self, board: Board<W>) -> Option<Estimate> {
        let (bucket, check) = self.locate(board);
        let entries = bucket.iter().map(|entry| entry.load(Relaxed));
        let entry = { entries }.find(|entry| entry >> CHECK == check)?;
        Some(Estimate {
            value: (entry as i16).into(),
            at_least: entry >> AT_LEAST & 1 != 0,
            at_most: entry >> AT_MOST & 1 != 0,
            depth: field(entry, DEPTH, AT_LEAST) as i32,
            square: field(entry, SQUARE, DEPTH) as usize,
        })
    }

    /// Stores `estimate` over the board's own entry unless that is deeper, or else over the
    /// shallowest, those of earlier searches first.
    #[inline(always)]
    pub fn put<const W: usize>(&self, board: Board<W>, estimate: Estimate) {
        let (bucket, check) = self.locate(board);
        let mut least = (u64::MAX, 0);
        for (at, entry) in bucket.iter().enumerate() {
            let entry = entry.load(Relaxed);
            let depth = field(entry, DEPTH, AT_LEAST);
            if entry >> CHECK == check {
                if depth > estimate.depth as u64 {
                    return;
                }
                least = (0, at);
                break;
            }
            least = least.min((depth + 8 * u64::from(field(entry, AGE, CHECK) == self.age), at));
        }
        let entry = u64::from(estimate.value as u16)
            | (estimate.square as u64) << SQUARE
            | (estimate.depth as u64) << DEPTH
            | u64::from(estimate.at_least) << AT_LEAST
            | u64::from(estimate.at_most) << AT_MOST
            | self.age << AGE
            | check << CHECK;
        bucket[least.1].store(entry, Relaxed);
    }
}

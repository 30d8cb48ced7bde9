//! The midgame transposition table, shared by all threads.
//!
//! An entry is one word, so it is never torn. It holds only a part of the board's hash, so now and
//! then a hit is false. A hash move is therefore checked before it is played, and no exact score
//! rests on this table.

use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;
use zerocopy::FromBytes;

use super::hash;
use crate::pages::{Pages, pages};

/// What a search of a board found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MidgameEntry {
    pub value: i32,
    /// Whether `value` is a lower bound, and whether an upper one. An exact value is both.
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
    pub depth: i32,
    pub square: usize,
}

impl MidgameEntry {
    /// Its value, if that answers a search to `depth` between `alpha` and `beta`.
    #[inline(always)]
    pub fn cutoff(self, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        let Self { value, is_lower_bound, is_upper_bound, .. } = self;
        let is_enough = (is_lower_bound || value <= alpha) && (is_upper_bound || value >= beta);
        (self.depth >= depth && is_enough).then_some(value)
    }
}

/// Where each field of an entry begins, after the 16 bits of the value.
const SQUARE: u32 = 16;
const DEPTH: u32 = 25;
const LOWER_BOUND: u32 = 31;
const UPPER_BOUND: u32 = 32;
const AGE: u32 = 33;
const CHECK: u32 = 38;

#[inline(always)]
fn field(entry: u64, from: u32, to: u32) -> u64 {
    entry >> from & ((1 << (to - from)) - 1)
}

type Bucket = [AtomicU64; 4];

/// The table's pages, and what is left in them.
#[derive(Debug)]
pub struct MidgameMemory {
    pages: Pages,
    /// The bytes that the last search had.
    used: usize,
    /// The bytes that any search has had. The system supplies the rest zeroed.
    touched: usize,
    age: u64,
}

impl MidgameMemory {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self { pages: pages(bytes)?, used: 0, touched: 0, age: 0 })
    }

    /// A table of about `2^bits` entries, or as many as fit. With `keep`, it may still hold what
    /// the last search stored.
    pub fn table(&mut self, bits: i32, keep: bool) -> MidgameTable<'_> {
        let bytes = 1 << (bits.max(4) as u32 + 3).min(self.pages.len().ilog2());
        if keep && bytes <= 2 * self.used && self.used <= 8 * bytes {
            self.age = (self.age + 1) % (1 << (CHECK - AGE));
        } else {
            self.pages[..bytes.min(self.touched)].fill(0);
            (self.used, self.touched, self.age) = (bytes, self.touched.max(bytes), 0);
        }
        let buckets = <[Bucket]>::mut_from_bytes(&mut self.pages[..self.used])
            .expect("pages are aligned, and the size is whole buckets");
        MidgameTable { shift: 64 - buckets.len().ilog2(), buckets, age: self.age }
    }

    /// Makes the next table an empty one.
    pub fn forget(&mut self) {
        self.used = 0;
    }
}

#[derive(Clone, Copy)]
pub struct MidgameTable<'a> {
    buckets: &'a [Bucket],
    shift: u32,
    age: u64,
}

impl MidgameTable<'_> {
    /// The base-two logarithm of its number of buckets.
    pub fn bucket_bits(&self) -> u32 {
        64 - self.shift
    }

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
    pub fn get<const W: usize>(&self, board: Board<W>) -> Option<MidgameEntry> {
        let (bucket, check) = self.locate(board);
        let entries = bucket.iter().map(|entry| entry.load(Relaxed));
        let entry = { entries }.find(|entry| entry >> CHECK == check)?;
        Some(MidgameEntry {
            value: (entry as i16).into(),
            is_lower_bound: entry >> LOWER_BOUND & 1 != 0,
            is_upper_bound: entry >> UPPER_BOUND & 1 != 0,
            depth: field(entry, DEPTH, LOWER_BOUND) as i32,
            square: field(entry, SQUARE, DEPTH) as usize,
        })
    }

    /// Stores `new` over the board's own entry unless that is deeper, or else over the
    /// shallowest, those of earlier searches first.
    #[inline(always)]
    pub fn put<const W: usize>(&self, board: Board<W>, new: MidgameEntry) {
        let (bucket, check) = self.locate(board);
        let mut least = (u64::MAX, 0);
        for (at, entry) in bucket.iter().enumerate() {
            let entry = entry.load(Relaxed);
            let depth = field(entry, DEPTH, LOWER_BOUND);
            if entry >> CHECK == check {
                if depth > new.depth as u64 {
                    return;
                }
                least = (0, at);
                break;
            }
            least = least.min((depth + 8 * u64::from(field(entry, AGE, CHECK) == self.age), at));
        }
        let entry = u64::from(new.value as u16)
            | (new.square as u64) << SQUARE
            | (new.depth as u64) << DEPTH
            | u64::from(new.is_lower_bound) << LOWER_BOUND
            | u64::from(new.is_upper_bound) << UPPER_BOUND
            | self.age << AGE
            | check << CHECK;
        bucket[least.1].store(entry, Relaxed);
    }
}

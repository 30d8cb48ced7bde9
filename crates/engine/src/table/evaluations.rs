//! The evaluation cache: static evaluations of recent boards, private to one thread.
//!
//! Iterative deepening, ProbCut and re-searches all come back to the same boards, and the network's
//! rows are mostly far away in memory.

use outflank_kernel::board::Board;

use super::hash;

/// Each entry is the high 48 bits of a board's hash above its value.
pub struct EvaluationCache {
    entries: Box<[u64]>,
    shift: u32,
}

impl EvaluationCache {
    /// A larger cache would fall out of the processor's, and save nothing.
    const MAX_BITS: u32 = 16;

    /// A cache of up to `2^bits` entries.
    pub fn new(bits: u32) -> Self {
        let bits = bits.min(Self::MAX_BITS);
        Self { entries: vec![0; 1 << bits].into(), shift: 64 - bits }
    }

    /// The value of `board`, from `evaluate` unless it is here.
    #[inline(always)]
    pub fn get_or_insert_with<const W: usize>(
        &mut self,
        board: Board<W>,
        evaluate: impl FnOnce() -> i32,
    ) -> i32 {
        let hash = hash(board);
        let entry = &mut self.entries[(hash >> self.shift) as usize];
        if (*entry ^ hash) >> 16 != 0 {
            *entry = hash & !0xffff | u64::from(evaluate() as u16);
        }
        (*entry as i16).into()
    }
}

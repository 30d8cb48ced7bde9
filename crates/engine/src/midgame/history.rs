//! The history heuristic. It orders moves at frontier nodes (depth 1), where evaluating each move
//! to order it would already be the whole search.

use outflank_kernel::bits::Bits;

/// How often each square has failed high when it was tried, by the parity of the empty
/// squares, which nearly always tells the sides apart.
pub struct History([[u16; 512]; 2]);

const ALWAYS: u16 = 1 << 15;
/// A rate reflects about this many of the last tries: what is good changes quickly in a tree.
const MEMORY: u16 = 4;

impl Default for History {
    fn default() -> Self {
        Self([[ALWAYS / 2; 512]; 2])
    }
}

impl History {
    /// The most promising of `moves`, of which there must be one.
    #[inline(always)]
    pub fn best<const W: usize>(&self, empties: i32, moves: Bits<W>) -> usize {
        let rates = &self.0[empties as usize % 2];
        let mut best = 0;
        for square in moves {
            best = best.max(usize::from(rates[square % 512]) * 512 + square);
        }
        best % 512
    }

    /// Notes that `square` failed high after the squares of `tried` had not.
    #[inline(always)]
    pub fn update<const W: usize>(&mut self, empties: i32, square: usize, tried: Bits<W>) {
        let rates = &mut self.0[empties as usize % 2];
        rates[square % 512] += (ALWAYS - rates[square % 512]) / MEMORY;
        for square in tried {
            rates[square % 512] -= rates[square % 512] / MEMORY;
        }
    }
}

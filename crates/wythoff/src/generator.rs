//! The assignment's random numbers, and the opponent that moves by them.

use crate::{Heap, Heaps, Move, Rules};

/// Marsaglia's multiply-with-carry generator, exactly as the C and MIPS editions have it.
///
/// ```
/// use outflank_wythoff::{Generator, Heaps};
///
/// assert_eq!(Generator::new(564, 3516854).heaps(), Heaps { a: 45, b: 18 });
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    w: u32,
    z: u32,
}

impl Generator {
    /// The largest seed that the game accepts. The smallest is 1.
    pub const MAX_SEED: u32 = i32::MAX as u32;

    /// From the game's Number 1 and Number 2. Either is brought into range if it is not.
    pub fn new(first: u32, second: u32) -> Self {
        Self { w: first.clamp(1, Self::MAX_SEED), z: second.clamp(1, Self::MAX_SEED) }
    }

    fn in_range(&mut self, low: u64, high: u64) -> u64 {
        self.z = 36969 * (self.z & 65535) + (self.z >> 16);
        self.w = 18000 * (self.w & 65535) + (self.w >> 16);
        u64::from((self.z << 16).wrapping_add(self.w)) % (high - low + 1) + low
    }

    /// Two heaps of 10 to 50.
    pub fn heaps(&mut self) -> Heaps {
        Heaps { a: self.in_range(10, 50), b: self.in_range(10, 50) }
    }

    /// A random move; none if the game is over.
    pub fn choose(&mut self, rules: Rules, heaps: Heaps) -> Option<Move> {
        while !heaps.is_empty() {
            let heap = Heap::ALL[self.in_range(0, 2) as usize];
            if let limit @ 1.. = heaps.limit(rules, heap) {
                return Some(Move { heap, take: self.in_range(1, limit) });
            }
        }
        None
    }
}

//! The history heuristic: what a move on each square has lately gained in static evaluation.
//!
//! Near the leaves, evaluating every move in order to sort them would already be the whole search.
//! The history says which moves to evaluate first.

use outflank_kernel::bits::Bits;

/// A running mean of each square's gain, by the parity of the empty squares, which nearly always
/// tells the sides apart.
pub struct History([[i16; 512]; 2]);

/// The weight of the newest gain, in sixteenths.
const HISTORY_RATE: i32 = 2;

impl Default for History {
    fn default() -> Self {
        Self([[0; 512]; 2])
    }
}

impl History {
    /// The most promising of `moves`, of which there must be one, and its gain.
    #[inline(always)]
    pub fn best<const W: usize>(&self, empties: i32, moves: Bits<W>) -> (usize, i32) {
        let gains = &self.0[empties as usize % 2];
        let mut best = i32::MIN;
        for square in moves {
            best = best.max(i32::from(gains[square % 512]) << 9 | square as i32);
        }
        (best as usize % 512, best >> 9)
    }

    #[inline(always)]
    pub fn update(&mut self, empties: i32, square: usize, gain: i32) {
        let mean = &mut self.0[empties as usize % 2][square % 512];
        let step =
            (gain.clamp(i16::MIN.into(), i16::MAX.into()) - i32::from(*mean)) * HISTORY_RATE / 16;
        *mean = mean.wrapping_add(step as i16);
    }
}

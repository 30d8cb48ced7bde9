//! MARS's random numbers: the linear congruential generator that `java.util.Random` specifies,
//! so that a seeded program plays the same game in both.

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const MASK: u64 = (1 << 48) - 1;

pub struct Random(u64);

impl Random {
    pub const fn new(seed: u64) -> Self {
        Self((seed ^ MULTIPLIER) & MASK)
    }

    pub const fn bits(&mut self, count: u32) -> u32 {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(11) & MASK;
        (self.0 >> (48 - count)) as u32
    }

    /// `bound` is from 1 to `i32::MAX`.
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let draw = self.bits(31);
            if bound.is_power_of_two() {
                return ((u64::from(draw) * u64::from(bound)) >> 31) as u32;
            }
            // A draw in the last, partial run of remainders would favour the small ones.
            if draw - draw % bound + (bound - 1) < 1 << 31 {
                return draw % bound;
            }
        }
    }

    pub fn single(&mut self) -> f32 {
        self.bits(24) as f32 / (1 << 24) as f32
    }

    pub fn double(&mut self) -> f64 {
        ((u64::from(self.bits(26)) << 27) + u64::from(self.bits(27))) as f64 / (1_u64 << 53) as f64
    }
}

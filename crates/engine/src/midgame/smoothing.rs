//! Next to the leaves, a node's value is a weighted mean of its search and its static evaluation.
//!
//! The evaluation's errors on successive boards are partly independent, so the mean is nearer to the
//! truth than the search alone. It also agrees more often with the static evaluation, by which moves
//! are ordered and pruned, and that makes the tree smaller.

use crate::score::DISC;

/// The static evaluation's share at depths 1 and 2, in parts of `WHOLE`. Larger ones played worse.
const SHARES: [i32; 2] = [5, 3];
const WHOLE: i32 = 16;

#[derive(Clone, Copy)]
pub struct Smoothing {
    static_eval: i32,
    share: i32,
    /// The value of a win by the whole board. That is proved, so it is left as it is.
    won: i32,
}

impl Smoothing {
    #[inline(always)]
    pub fn new(static_eval: i32, depth: i32, area: i32) -> Self {
        let share = SHARES.get(depth as usize - 1).copied().unwrap_or(0);
        Self { static_eval, share, won: area * DISC }
    }

    /// The node's value, if the best of its moves has `value`. A bound gives a bound.
    #[inline(always)]
    pub fn apply(self, value: i32) -> i32 {
        if value.abs() >= self.won {
            return value;
        }
        (value * (WHOLE - self.share) + self.static_eval * self.share).div_euclid(2 * WHOLE) * 2
    }

    /// The null window that a move must beat, for the node's value to beat `gamma`.
    #[inline(always)]
    pub fn window(self, gamma: i32) -> i32 {
        if self.share == 0 || gamma.abs() >= self.won {
            return gamma;
        }
        let wanted = (gamma + 1) * WHOLE - self.static_eval * self.share;
        let most_that_fails = (wanted - 1).div_euclid(2 * (WHOLE - self.share)) * 2;
        (most_that_fails + 1).clamp(1 - self.won, self.won - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_beats_the_moves_window_just_when_the_mean_beats_the_nodes() {
        let (area, won) = (4, 4 * DISC);
        for (static_eval, depth) in (-won..=won).step_by(34).zip((1..=3).cycle()) {
            let smoothing = Smoothing::new(static_eval, depth, area);
            for gamma in (-won - 3..=won + 3).step_by(2) {
                for value in (-won..=won).step_by(2) {
                    assert_eq!(value > smoothing.window(gamma), smoothing.apply(value) > gamma);
                }
            }
        }
    }
}

//! The units of the search.
//!
//! A *score* is a final disc margin. A *value* is an estimate of one, in [`DISC`]ths of a disc.
//! Both are always even.
//!
//! A null window is passed as one odd number, `gamma`, as in descriptions of MTD(f). It stands for
//! the window from `gamma - 1` to `gamma + 1`. No result can tie with it, so a null-window search
//! fails either high or low, and the opponent's window is just `-gamma`. All searches are
//! fail-soft: they return a bound on the same side of `gamma` as the true result.

/// One disc, in the units of a value.
pub const DISC: i32 = 64;
/// Beyond every value.
pub const INFINITY: i32 = i16::MAX as i32;
/// Below every score.
pub const NO_SCORE: i32 = -1000;

/// A score or value, and the square of the move that gave it.
pub type BestMove = (i32, usize);

/// The score nearest to a value of the midgame search.
pub fn nearest_score(value: i32) -> i32 {
    (value + DISC).div_euclid(2 * DISC) * 2
}

/// Discs as they are reported, so that sums and differences agree with what is seen. A half goes
/// away from zero, where formatting alone would send it to the even digit. It never gives -0.
pub fn hundredths(discs: impl Into<f64>) -> f64 {
    (discs.into() * 100.0).round() / 100.0 + 0.0
}

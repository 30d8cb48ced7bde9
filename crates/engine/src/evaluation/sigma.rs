//! ProbCut's sigma: the standard deviation between the values of a shallow search and a deep one.

use outflank_board::Size;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::family::PHASES;

/// Standard deviations in discs on one board size, as two formulas that the trainer fits.
#[derive(Clone, Copy, Debug, PartialEq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Sigma {
    /// For each phase, the logarithm of sigma between the static evaluation and depth 1.
    pub by_phase: [f32; PHASES],
    /// The factors of [`Self::midgame_terms`].
    pub midgame: [f32; 2],
    /// The factors of [`Self::endgame_terms`].
    pub endgame: [f32; 3],
}

impl Sigma {
    /// As wide as a quarter of the board, so that next to nothing is cut.
    pub fn unfitted(size: Size) -> Self {
        let wide = (size.area() as f32 / 4.0).ln();
        Self { by_phase: [wide; PHASES], midgame: [0.0; 2], endgame: [wide, 0.0, 0.0] }
    }

    /// What the logarithm of [`Self::growth`] is linear in.
    pub fn midgame_terms(probe: usize, depth: usize) -> [f32; 2] {
        [((probe + 1) as f32).ln(), ((depth - probe) as f32).ln()]
    }

    /// What the logarithm of [`Self::to_the_end`] is linear in.
    pub fn endgame_terms(empties: usize, probe: usize) -> [f32; 3] {
        [1.0, (empties as f32).ln(), probe as f32 / empties as f32]
    }

    /// How many times its phase's sigma lies between searches to `probe` and the greater `depth`.
    pub fn growth(&self, probe: usize, depth: usize) -> f32 {
        dot(Self::midgame_terms(probe, depth), self.midgame).exp()
    }

    /// Between a search to `probe` and the exact score.
    pub fn to_the_end(&self, empties: usize, probe: usize) -> f32 {
        dot(Self::endgame_terms(empties, probe), self.endgame).exp()
    }
}

fn dot<const N: usize>(terms: [f32; N], factors: [f32; N]) -> f32 {
    terms.iter().zip(factors).map(|(term, factor)| term * factor).sum()
}

//! How much an endgame search may prune on the word of the midgame search.

/// A level of selectivity, from the most pruning up to none, as in Edax. A bound that was found
/// at one level serves that level and all lower ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Selectivity(pub u8);

/// For each selective level, the standard deviations by which a value must lie outside the window.
/// A level that prunes more would be less accurate than the midgame search is in the same time.
const SIGMAS: [f32; 2] = [1.65, 2.1];

impl Selectivity {
    pub const LOWEST: Self = Self(0);
    pub const EXACT: Self = Self(SIGMAS.len() as u8);

    /// ProbCut's threshold in standard deviations. An exact search has none.
    #[inline(always)]
    pub fn sigmas(self) -> Option<f32> {
        SIGMAS.get(usize::from(self.0)).copied()
    }
}

//! Multi-ProbCut (Buro, 1997): if a shallow search lies far enough outside the window, the deep
//! one is skipped. With the static evaluation as the shallow search, it is futility pruning.

use crate::evaluation::family::PHASES;
use crate::evaluation::sigma::Sigma;
use crate::limits::Limits;
use crate::score::DISC;

/// From this depth on, a shallow search is tried before the deep one.
pub const PROBE_FROM_DEPTH: i32 = 6;
/// Its depth, as a percentage of the deep one's.
const PROBE_SHARE: i32 = 46;
/// The percentage of a standard deviation by which it must lie outside the window.
const PROBE_SIGMAS: i32 = 137;
/// The same for the evaluation alone, and how that grows with the depth that it stands in for:
/// the larger the tree that a wrong cut loses, the less a probe costs beside it.
const STATIC_SIGMAS: i32 = 130;
const STATIC_PER_PLY: i32 = 27;

const DEPTHS: usize = Limits::MAX_DEPTH as usize + 1;

/// The depth of the shallow search. It has the deep one's parity, to lean the same way.
#[inline(always)]
pub fn probe_depth(depth: i32) -> i32 {
    depth * PROBE_SHARE / 200 * 2 + depth % 2
}

/// A margin is a phase's factor times a depth's.
pub struct ProbCutMargins {
    by_phase: [f32; PHASES],
    static_eval: [f32; DEPTHS],
    probe: [f32; DEPTHS],
    /// Whether there is any forward pruning. Tests turn it off.
    pub prunes: bool,
}

impl ProbCutMargins {
    pub fn new(sigma: &Sigma) -> Self {
        // No margin is asked for at depth 0.
        let depths: [usize; DEPTHS] = std::array::from_fn(|depth| depth.max(1));
        let deviation =
            |probe: usize, depth| sigma.growth(probe.min(depth - 1), depth) * DISC as f32;
        let (least, per_ply) = (STATIC_SIGMAS as f32 / 100.0, STATIC_PER_PLY as f32 / 100.0);
        Self {
            by_phase: sigma.by_phase.map(f32::exp),
            static_eval: depths.map(|depth| (least + per_ply * depth as f32) * deviation(0, depth)),
            probe: depths.map(|depth| {
                PROBE_SIGMAS as f32 / 100.0 * deviation(probe_depth(depth as i32) as usize, depth)
            }),
            prunes: true,
        }
    }

    /// Margins that nothing clears, which leave plain alpha-beta.
    #[cfg(test)]
    pub fn unreachable() -> Self {
        let wide = [f32::MAX; DEPTHS];
        Self { by_phase: [1.0; PHASES], static_eval: wide, probe: wide, prunes: false }
    }

    /// The standard deviation between the static evaluation and a search of one move.
    #[inline(always)]
    pub fn sigma(&self, phase: usize) -> i32 {
        even(self.by_phase[phase] * DISC as f32).max(2)
    }

    /// For the evaluation itself, standing in for a search to `depth`.
    #[inline(always)]
    pub fn of_static_eval(&self, phase: usize, depth: i32) -> i32 {
        even(self.by_phase[phase] * self.static_eval[depth as usize])
    }

    /// For a search to [`probe_depth`].
    #[inline(always)]
    pub fn of_probe(&self, phase: usize, depth: i32) -> i32 {
        even(self.by_phase[phase] * self.probe[depth as usize])
    }
}

/// A margin that keeps `gamma` odd, and its sums far from overflowing whatever a file of weights says.
#[inline(always)]
pub fn even(margin: f32) -> i32 {
    i32::from(margin as u16) & !1
}

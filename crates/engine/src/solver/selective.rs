//! ProbCut in the endgame: a search to the end that skips what the midgame search calls hopeless.
//!
//! Such a selective search is far quicker than an exact one and nearly always right. It gives the
//! engine a move where an exact search is out of reach. It also gives an exact search its first
//! window and its hash moves.

use outflank_kernel::cpu::Cpu;

use crate::midgame::Node;
use crate::midgame::probcut::even;
use crate::monitor::Aborted;
use crate::score::DISC;
use crate::worker::Worker;

/// The estimate is the evaluation itself here, and looks a move deeper for every two squares more.
const STATIC_EMPTIES: i32 = 11;
const MAX_PROBE: i32 = 16;

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// A bound on the score, if this selectivity is content with the midgame search's opinion.
    #[inline(always)]
    pub(super) fn endgame_probcut(
        &mut self,
        node: &Node<W>,
        empties: i32,
        gamma: i32,
    ) -> Result<Option<i32>, Aborted> {
        let Some(sigmas) = self.selectivity.sigmas() else { return Ok(None) };
        let depth = ((empties - STATIC_EMPTIES) / 2).clamp(0, MAX_PROBE);
        let sigma = self.evaluator.sigma.to_the_end(empties as usize, depth as usize);
        let margin = even(sigmas * sigma * DISC as f32);
        let value_gamma = gamma * DISC + 1;
        let value = self.probcut(node, depth, value_gamma, margin)?;
        Ok(value.map(|value| gamma + (value - value_gamma).signum()))
    }
}

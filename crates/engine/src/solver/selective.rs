//! Selective passes: searches to the end that cut what the midgame search calls hopeless.
//!
//! One is far quicker than a proof and nearly always right. It gives the engine a move where a
//! proof is out of reach, and gives a proof its first bar and its best moves.

use outflank_board::kernel::cpu::Cpu;

use crate::evaluation::DISC;
use crate::midgame::Spot;
use crate::midgame::margins::even;
use crate::monitor::Abandoned;
use crate::worker::Worker;

/// How little a pass leaves to chance. A bound serves any pass that is no more certain than its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Certainty(pub u8);

/// For each selective pass, the standard deviations by which an estimate must clear the bar.
const SIGMAS: [f32; 4] = [0.6, 1.0, 1.5, 2.1];
/// The estimate is the evaluation itself here, and looks a move deeper for every two squares more.
const GLANCE_EMPTIES: i32 = 11;
const MAX_PROBE: i32 = 16;

impl Certainty {
    pub const LEAST: Self = Self(0);
    pub const PROVED: Self = Self(SIGMAS.len() as u8);
}

impl<const W: usize, C: Cpu> Worker<'_, W, C> {
    /// A bound on the score, if this pass is content with the midgame search's opinion.
    #[inline(always)]
    pub(super) fn guess(
        &mut self,
        spot: &Spot<W>,
        empties: i32,
        bar: i32,
    ) -> Result<Option<i32>, Abandoned> {
        let Some(sigmas) = SIGMAS.get(usize::from(self.certainty.0)) else { return Ok(None) };
        let depth = ((empties - GLANCE_EMPTIES) / 2).clamp(0, MAX_PROBE);
        let spread = self.evaluator.spread.to_the_end(empties as usize, depth as usize);
        let margin = even(sigmas * spread * DISC as f32);
        let value_bar = bar * DISC + 1;
        let value = self.probe(spot, depth, value_bar, margin)?;
        Ok(value.map(|value| bar + (value - value_bar).signum()))
    }
}

//! The learned evaluation: patterns and counts feeding a small integer network.
//! **Internal to Outflank:** it is public for the trainer, and may change in any release.

#![allow(missing_docs)]

pub mod architecture;
pub mod counts;
pub mod family;
pub mod features;
pub(crate) mod file;
pub mod network;
pub mod pattern;
pub mod sigma;
#[cfg(test)]
pub(crate) mod tests;

use outflank_board::kernel::geometry::{Geometry, Job, dispatch};
use outflank_board::{Kernels, Position};
use outflank_kernel::bits::Bits;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::network::OUTPUT_ONE;

use self::family::Family;
use self::features::{Features, PatternBoard};
use self::network::{Layers, Network};
use self::sigma::Sigma;
pub use crate::score::DISC;
use crate::wipe_out;

/// The value of one position for the side to move. A search keeps an [`Evaluator`] instead.
pub fn evaluate(network: &Network, position: &Position, kernels: Kernels) -> i32 {
    struct Evaluate<'a>(&'a Network, &'a Position);
    impl Job for Evaluate<'_> {
        type Output = i32;

        fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) -> i32 {
            let evaluator = Evaluator::new(geometry, self.0);
            evaluator.value(&evaluator.features.read(self.1.board()))
        }
    }
    dispatch(position.size(), kernels, Evaluate(network, position))
}

/// A network at work on one board size.
#[derive(Clone, Copy)]
pub struct Evaluator<'a, const W: usize, C> {
    pub features: Features<'a, W, C>,
    layers: Layers<'a>,
    pub sigma: &'a Sigma,
}

impl<'a, const W: usize, C: Cpu> Evaluator<'a, W, C> {
    /// `network` must be of the size's family.
    pub fn new(geometry: &'a Geometry<W, C>, network: &'a Network) -> Self {
        assert_eq!(network.architecture.family, Family::of(geometry.size));
        Self {
            features: Features::new(geometry, network.architecture.format),
            layers: network.layers(),
            sigma: &network.sigmas[Family::rank(geometry.size)],
        }
    }

    /// The value of `node` for the side to move. Only a finished game, or one that a move
    /// finishes at once, is valued as a wipe-out.
    pub fn value(&self, node: &PatternBoard<W>) -> i32 {
        let geometry = self.features.geometry;
        compiled!(geometry.cpu(), self.value_inline(node, geometry.moves(node.board)))
    }

    /// The value, for the mover, of a move on `square` that flips `flips` and leaves `replies`.
    pub fn value_of_move(
        &self,
        node: &PatternBoard<W>,
        square: usize,
        flips: Bits<W>,
        replies: Bits<W>,
    ) -> i32 {
        compiled!(self.features.geometry.cpu(), {
            -self.value_inline(&self.features.after(node, square, flips), replies)
        })
    }

    #[inline(always)]
    fn value_inline(&self, node: &PatternBoard<W>, moves: Bits<W>) -> i32 {
        let geometry = self.features.geometry;
        let opponent_moves = geometry.moves(node.board.passed());
        if moves.is_empty() {
            return match opponent_moves.is_empty() {
                true => DISC * geometry.final_margin(node.board),
                false => -self.value(&node.passed()),
            };
        }
        if node.board.other.len() <= wipe_out::few_discs(geometry)
            && wipe_out::last_move(geometry, node.board, moves).is_some()
        {
            return geometry.area * DISC;
        }
        let (rows, linear) = self.features.inputs(node, moves, opponent_moves);
        let output =
            self.layers.output(geometry.cpu(), self.features.head(node.board), &rows, linear);
        let quarter = i64::from(geometry.area / 4 * DISC);
        let limit = (geometry.area - 1) * DISC;
        let value = ((i64::from(output) * quarter) >> OUTPUT_ONE.ilog2()) as i32;
        ((value + 1) & !1).max(-limit).min(limit)
    }
}

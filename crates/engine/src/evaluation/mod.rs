//! The learned evaluation: patterns and tallies feeding a small integer network.
//! **Internal to Outflank:** it is public for the trainer, and may change in any release.

#![allow(missing_docs)]

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod family;
pub mod features;
pub(crate) mod file;
pub mod network;
pub mod spread;
#[cfg(test)]
pub(crate) mod tests;

use outflank_board::compiled;
use outflank_board::kernel::bits::Bits;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::geometry::Geometry;

use self::family::{Family, SHAPES};
use self::features::{Features, Node};
use self::network::{Head, Network, OUTPUT_ONE, Rows};
use self::spread::Spread;

/// One disc, in the units of a value. Values are even, so that an odd bar never ties with one.
pub const DISC: i32 = 64;
/// Beyond every value.
pub const INFINITY: i32 = i16::MAX as i32;

/// A network at work on one board size.
#[derive(Clone, Copy)]
pub struct Evaluator<'a, const W: usize, C> {
    pub features: Features<'a, W, C>,
    table: [&'a Rows; SHAPES],
    heads: &'a [Head],
    pub spread: &'a Spread,
}

impl<'a, const W: usize, C: Cpu> Evaluator<'a, W, C> {
    /// `network` must be of the size's family.
    pub fn new(geometry: &'a Geometry<W, C>, network: &'a Network) -> Self {
        assert_eq!(network.family, Family::of(geometry.size));
        Self {
            features: Features::new(geometry),
            table: network.rows_by_shape(),
            heads: &network.heads,
            spread: &network.spreads[Family::rank(geometry.size)],
        }
    }

    /// The value of `node` for the side to move. Only a finished game is valued as a wipe-out.
    pub fn value(&self, node: &Node<W>) -> i32 {
        let geometry = self.features.geometry;
        compiled!(geometry.cpu(), self.value_inline(node, geometry.moves(node.board)))
    }

    /// The value, for the mover, of a move on `square` that turns `flips`, and the replies to it.
    pub fn value_of_move(&self, node: &Node<W>, square: usize, flips: Bits<W>) -> (i32, Bits<W>) {
        let geometry = self.features.geometry;
        compiled!(geometry.cpu(), {
            let replies = geometry.moves(node.board.after(square, flips));
            (-self.value_inline(&self.features.after(node, square, flips), replies), replies)
        })
    }

    #[inline(always)]
    fn value_inline(&self, node: &Node<W>, moves: Bits<W>) -> i32 {
        let geometry = self.features.geometry;
        let threats = geometry.moves(node.board.passed());
        if moves.is_empty() {
            return match threats.is_empty() {
                true => DISC * geometry.final_margin(node.board),
                false => -self.value(&node.passed()),
            };
        }
        let rows = self.features.rows(node, moves, threats);
        let head = &self.heads[self.features.head(node.board)];
        let output = match geometry.cpu().avx2() {
            #[cfg(target_arch = "x86_64")]
            Some(avx2) => avx2::output(avx2, &self.table, head, &rows),
            _ => network::output(&self.table, head, &rows),
        };
        let output =
            output.wrapping_add(head.worth_of(self.features.leads(node.board, moves, threats)));
        let quarter = i64::from(geometry.area / 4 * DISC);
        let limit = (geometry.area - 1) * DISC;
        let value = ((i64::from(output) * quarter) >> OUTPUT_ONE.ilog2()) as i32;
        ((value + 1) & !1).max(-limit).min(limit)
    }
}

//! Weighted mobility, for fastest-first move ordering: the fewer and the worse the replies that a
//! move leaves, the smaller its subtree tends to be.
//!
//! The weights were fitted to the sizes of proofs in endgames of our own games.

use crate::bits::Bits;
use crate::children::Children;
use crate::frame::Frame;
use crate::portable::isolated;

/// Any reply. In a side column it counts half as much again, and so it does in an end row.
pub(crate) const REPLY: u8 = 4;
/// What a reply adds if no empty square is left beside it, so that it cannot be answered there.
pub(crate) const ISOLATED_REPLY: u8 = 2;
/// A disc of the mover's on the frontier, where a reply may open up later (potential mobility).
pub(crate) const FRONTIER_DISC: u8 = 1;

/// Half rows in which every square has the same `weight`.
#[allow(dead_code, reason = "only tiers with a byte shuffle use it")]
pub(crate) const fn uniform_half_rows(weight: u8) -> [[u8; 16]; 2] {
    let (mut sums, mut set) = ([0; 16], 0);
    while set < 16 {
        sums[set] = weight * set.count_ones() as u8;
        set += 1;
    }
    [sums; 2]
}

/// The weights, laid out for one size of board.
pub struct MobilityWeights {
    /// The board's first and last column, and the number of the last.
    pub(crate) sides: Bits<1>,
    pub(crate) last: usize,
    /// The board's first and last row, across the whole frame.
    pub(crate) ends: Bits<1>,
    /// The weight of any set of replies in the left half of a row of the frame, and in the right.
    /// Only tiers with a byte shuffle read it.
    #[allow(dead_code)]
    pub(crate) half_rows: [[u8; 16]; 2],
}

impl MobilityWeights {
    pub fn new(side: usize) -> Self {
        let reply = |column| if column % (side - 1) == 0 { REPLY * 3 / 2 } else { REPLY };
        let sum = |first, set| Bits([set as u64]).map(|at| reply(first + at)).sum();
        Self {
            sides: Frame::block(0, side, 0, 1) | Frame::block(0, side, side - 1, side),
            last: side - 1,
            ends: Frame::block(0, 1, 0, 8) | Frame::block(side - 1, side, 0, 8),
            half_rows: [0, 4].map(|first| std::array::from_fn(|set| sum(first, set))),
        }
    }

    /// The weighted mobility of each child. `frontier` is the squares beside the parent's empty ones.
    #[inline(always)]
    pub fn weigh(&self, children: &Children, frontier: Bits<1>) -> [u32; 4] {
        std::array::from_fn(|at| {
            let (board, replies) = children.child(at);
            let weight = |replies: Bits<1>| 2 * replies.len() + (replies & self.sides).len();
            let isolated = replies & isolated(Bits([children.empties[at]]));
            let sum = i32::from(REPLY) / 4 * (2 * weight(replies) + weight(replies & self.ends))
                + i32::from(ISOLATED_REPLY) * isolated.len()
                + i32::from(FRONTIER_DISC) * (board.other & frontier).len();
            sum as u32
        })
    }
}

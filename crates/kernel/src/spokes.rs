//! A board as seen from its empty squares, for the last moves on a wide board.
//!
//! The literature has no names for this, so here are ours. A *hub* is an empty square. Its eight
//! *spokes* are the discs on the lines that leave it. A *link* says how a move on one square
//! changes the spokes of another.

use std::sync::LazyLock;

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::frame::{Frame, MAX_WORDS};

/// Steps in rows and columns. Opposite directions are four apart.
pub const DIRECTIONS: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// A number for each direction: one AVX2 register.
pub type Lanes = [u32; 8];

/// The discs seen from an empty square. Bit 0 of a spoke is the neighbour.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout,
)]
#[repr(C, align(64))]
pub struct Hub {
    pub own: Lanes,
    pub other: Lanes,
}

/// Where the lines through a move meet the spokes of another hub. It depends only on how far apart
/// the two squares are.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Link {
    /// A spoke is crossed by at most three of the move's four lines: at 45 degrees clockwise from it,
    /// at 90 and at 135. From the top down, each crossing holds the longest run that stops short of
    /// it, its bit on the spoke, and the run's direction. So one number serves to pick the run, to
    /// compare with it, and as the result.
    pub crossings: [Lanes; 3],
    /// The move's own bit, on the spoke that runs through it if there is one.
    pub through: Lanes,
}

pub const RUN_SHIFT: i32 = 26;
pub const BIT_SHIFT: i32 = 3;
pub const SPOKE_BITS: u32 = (1 << REACH) - 1;

/// The longest spoke.
const REACH: i32 = Frame::<MAX_WORDS>::STRIDE as i32 - 1;
const SPAN: i32 = 2 * REACH + 1;

/// A number for a square such that the difference of two picks their [`Link`].
pub fn address(row: usize, column: usize) -> usize {
    row * SPAN as usize + column
}

/// Where the link of a square with itself would be.
pub const CENTRE: usize = (REACH * SPAN + REACH) as usize;

/// By [`CENTRE`] plus the hub's address less the move's.
pub static LINKS: LazyLock<Vec<Link>> = LazyLock::new(|| {
    (0..SPAN * SPAN).map(|at| link(at / SPAN - REACH, at % SPAN - REACH)).collect()
});

fn link(rows: i32, columns: i32) -> Link {
    let mut link = Link { crossings: [[0; 8]; 3], through: [0; 8] };
    for (spoke, (down, right)) in DIRECTIONS.into_iter().enumerate() {
        let seen =
            (0..REACH).map(|bit| (bit, rows + down * (bit + 1), columns + right * (bit + 1)));
        for (bit, row, column) in seen {
            let distance = row.abs().max(column.abs());
            let on_line =
                |&(down, right): &(i32, i32)| (down * distance, right * distance) == (row, column);
            match DIRECTIONS.iter().position(on_line) {
                _ if distance == 0 => link.through[spoke] = 1 << bit,
                Some(run) if run % 4 != spoke % 4 && distance < REACH => {
                    let crossing =
                        (distance - 1) << RUN_SHIFT | 1 << (bit + BIT_SHIFT) | run as i32;
                    link.crossings[(run + 7 - spoke) % 4][spoke] = crossing as u32;
                }
                _ => {}
            }
        }
    }
    link
}

impl Hub {
    #[inline(always)]
    #[must_use]
    pub fn passed(&self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// How many discs a move here flips in each direction.
    pub fn runs(&self) -> Lanes {
        std::array::from_fn(|spoke| {
            let run = self.other[spoke].trailing_ones();
            run * (self.own[spoke] >> run & 1)
        })
    }

    /// The hub as the opponent sees it, after a move with these `runs` on a square so linked.
    #[must_use]
    pub fn after(&self, link: &Link, runs: &Lanes) -> Self {
        let mut next = Self::default();
        for spoke in 0..8 {
            let through = link.through[spoke];
            let mut taken = (through << 1 << runs[spoke]).wrapping_sub(through >> runs[spoke ^ 4]);
            for crossing in link.crossings.iter().map(|crossings| crossings[spoke]) {
                let is_reached = runs[crossing as usize % 8] << RUN_SHIFT > crossing;
                taken |= u32::from(is_reached) * (crossing >> BIT_SHIFT & SPOKE_BITS);
            }
            (next.own[spoke], next.other[spoke]) =
                (self.other[spoke] & !taken, self.own[spoke] | taken);
        }
        next
    }
}

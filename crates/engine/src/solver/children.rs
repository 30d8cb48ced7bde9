//! The moves of a deep node, each with the board that it leads to.

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;
use smallvec::SmallVec;

use crate::table::endgame::EndgameTable;

/// A move and the board after it.
#[derive(Clone, Copy)]
pub struct Child<const W: usize> {
    pub board: Board<W>,
    /// The moves on it, once it has a cost.
    pub replies: Bits<W>,
    /// Its [proof cost](super::proof_cost). The lowest goes first.
    pub cost: i32,
    square: u16,
    /// By how many discs the side to move there is expected to beat its window. Zero if unknown.
    pub lead: i16,
}

pub type Children<const W: usize> = SmallVec<[Child<W>; 16]>;

/// Adds each move of `parent` to `children`. If they are to be looked up in a `table`, their entries
/// are fetched meanwhile.
#[inline(always)]
pub fn generate<const W: usize, C: Cpu>(
    geometry: &Geometry<W, C>,
    parent: Board<W>,
    table: Option<EndgameTable<W>>,
    children: &mut Children<W>,
) {
    for square in geometry.moves(parent) {
        let board = parent.after(square, geometry.flips(parent, square));
        if let Some(table) = table {
            table.prefetch(geometry.cpu(), board);
        }
        children.push(Child {
            board,
            replies: Bits::NONE,
            cost: 0,
            square: square as u16,
            lead: 0,
        });
    }
}

impl<const W: usize> Child<W> {
    #[inline(always)]
    pub fn square(&self) -> usize {
        self.square.into()
    }

    #[inline(always)]
    pub fn flips(&self, parent: Board<W>) -> Bits<W> {
        parent.other ^ self.board.own
    }
}

/// Moves the cheapest of `children` to the front. A cut-off spares the rest of a sort.
#[inline(always)]
pub fn pick_cheapest<const W: usize>(children: &mut [Child<W>]) {
    let mut least = i64::MAX;
    for (at, child) in children.iter().enumerate() {
        least = least.min(i64::from(child.cost) << 32 | at as i64);
    }
    children.swap(0, least as u32 as usize);
}

/// Moves the cheapest few of `children` to the front, in order, and gives them: at `most` so many,
/// and none that costs more than `margin` over the first.
#[inline(always)]
pub fn shortlist<const W: usize>(
    children: &mut [Child<W>],
    most: usize,
    margin: i32,
) -> &mut [Child<W>] {
    let mut count = 0;
    while count < most.min(children.len()) {
        pick_cheapest(&mut children[count..]);
        if children[count].cost > children[0].cost + margin {
            break;
        }
        count += 1;
    }
    &mut children[..count]
}

//! The bottom of the tree: no shared state and no interruptions.

use outflank_board::kernel::board::Board;
use outflank_board::kernel::cpu::Cpu;
use outflank_board::kernel::geometry::Geometry;

use super::narrow::Narrow;
use super::spokes::Spokes;

pub enum Shallow<C> {
    Narrow(Box<Narrow<C>>),
    Wide(Spokes),
}

impl<C: Cpu> Shallow<C> {
    /// `root_empties` sizes the cache.
    pub fn new<const W: usize>(geometry: &Geometry<W, C>, root_empties: i32) -> Self {
        match geometry.narrow() {
            Some(geometry) => Self::Narrow(Box::new(Narrow::new(geometry, root_empties))),
            None => Self::Wide(Spokes::default()),
        }
    }

    /// A bound on the score of a board with at most [`MAX_EMPTIES`](super::ending::MAX_EMPTIES)
    /// empty squares.
    #[inline(always)]
    pub fn test<const W: usize>(
        &mut self,
        geometry: &Geometry<W, C>,
        nodes: &mut u64,
        board: Board<W>,
        bar: i32,
    ) -> i32 {
        match self {
            Self::Narrow(narrow) if W == 1 => narrow.test(nodes, board.resized(), bar),
            Self::Wide(spokes) if W > 1 => spokes.test(geometry, nodes, board, bar),
            _ => unreachable!("it was made for this geometry"),
        }
    }
}

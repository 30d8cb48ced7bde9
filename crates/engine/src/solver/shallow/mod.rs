//! The bottom of the solver's tree: no shared state and no interruptions.
//!
//! | Module | Boards | Uses |
//! |---|---|---|
//! | [`one_word`] | Up to 8x8 | Bitboards, fastest-first ordering and private caches |
//! | [`batches`] | Up to 8x8 | Four moves at a time, to order them and to find stability cut-offs |
//! | [`last_squares`] | Up to 8x8 | A list of the last four empty squares, with no move generation |
//! | [`wide`] | From 10x10 | Only the lines through the empty squares |

mod batches;
mod last_squares;
mod one_word;
mod wide;

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::board::Board;
use outflank_kernel::cpu::Cpu;

use self::one_word::OneWord;
use self::wide::Wide;

pub enum Shallow<C> {
    OneWord(Box<OneWord<C>>),
    Wide(Wide),
}

impl<C: Cpu> Shallow<C> {
    /// `table_bits` is the size of the endgame table, which caps that of the caches.
    pub fn new<const W: usize>(geometry: &Geometry<W, C>, table_bits: i32) -> Self {
        match geometry.one_word() {
            Some(geometry) => Self::OneWord(Box::new(OneWord::new(geometry, table_bits))),
            None => Self::Wide(Wide::default()),
        }
    }

    /// A bound on the score of a board with few empty squares: on a wide board at most
    /// [`super::MAX_SHALLOW_EMPTIES`], and otherwise at most 15.
    #[inline(always)]
    pub fn solve<const W: usize>(
        &mut self,
        geometry: &Geometry<W, C>,
        nodes: &mut u64,
        board: Board<W>,
        gamma: i32,
    ) -> i32 {
        match self {
            Self::OneWord(search) if W == 1 => search.solve(nodes, board.resized(), gamma),
            Self::Wide(search) if W > 1 => search.solve(geometry, nodes, board, gamma),
            _ => unreachable!("it was made for this geometry"),
        }
    }
}

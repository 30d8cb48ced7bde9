//! One board size on one processor: all that a search asks about the rules.

use outflank_kernel::bits::Bits;
use outflank_kernel::board::{Board, final_margin};
use outflank_kernel::children::Children;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::frame::Frame;
use outflank_kernel::register_board::RegisterBoard;
use outflank_kernel::tier::WithCpu;
use outflank_kernel::{compiled, in_frame, portable};

use super::edges::Edges;
use super::frame;
use super::last_move::LastMove;
use crate::{Kernels, Size};

/// Work that is generic over the geometry.
pub trait Job {
    type Output;

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) -> Self::Output;
}

/// Runs the instance of `job` for a size and a choice of kernels.
pub fn dispatch<J: Job>(size: Size, kernels: Kernels, job: J) -> J::Output {
    struct InOneWord<J>(Size, J);
    impl<J: Job> WithCpu for InOneWord<J> {
        type Output = J::Output;

        fn run<C: Cpu>(self, cpu: C) -> J::Output {
            self.1.run(&Geometry::<1, C>::new(self.0, cpu))
        }
    }
    struct InFrame<J>(Size, J);
    impl<J: Job> WithCpu for InFrame<J> {
        type Output = J::Output;

        fn run<C: Cpu>(self, cpu: C) -> J::Output {
            let Self(size, job) = self;
            in_frame!(size.side(), W => job.run(&Geometry::<W, C>::new(size, cpu)))
        }
    }
    if size <= Size::STANDARD {
        kernels.run_in_one_word(InOneWord(size, job))
    } else {
        kernels.run(InFrame(size, job))
    }
}

/// A board's masks, and the kernels for its frame. The one-word frame gets the tuned ones.
#[derive(Clone)]
pub struct Geometry<const W: usize, C> {
    cpu: C,
    pub size: Size,
    pub area: i32,
    pub squares: Bits<W>,
    pub corners: Bits<W>,
    /// The outermost rows and columns.
    pub edges: Bits<W>,
    /// For each axis, the squares with no neighbour on one side.
    borders: [Bits<W>; 4],
    /// Only the one-word frame has it.
    edge_table: Option<Edges>,
    last_move: LastMove,
    /// The squares of each set of quadrants, by the set's four bits.
    quadrant_sets: [Bits<W>; 16],
    quadrant_bits: [[u8; 64]; W],
}

impl<const W: usize, C: Cpu> Geometry<W, C> {
    fn new(size: Size, cpu: C) -> Self {
        let (side, half) = (size.side(), size.side() / 2);
        let squares = frame::squares(size);
        let sides = squares & !Frame::block(0, side, 1, side - 1);
        let ends = squares & !Frame::block(1, side - 1, 0, side);
        let mut quadrant_sets = [Bits::NONE; 16];
        let mut quadrant_bits = [[0; 64]; W];
        for (bit, top, left) in [(1, 0, 0), (2, 0, half), (4, half, 0), (8, half, half)] {
            let quadrant = Frame::block(top, top + half, left, left + half);
            for set in (0..16).filter(|set| set & bit != 0) {
                quadrant_sets[usize::from(set)] |= quadrant;
            }
            for square in quadrant {
                quadrant_bits[square / 64][square % 64] = bit;
            }
        }
        Self {
            cpu,
            size,
            area: size.area() as i32,
            squares,
            corners: sides & ends,
            edges: sides | ends,
            borders: [sides, ends, sides | ends, sides | ends],
            edge_table: Edges::of(size),
            last_move: LastMove::of(size),
            quadrant_sets,
            quadrant_bits,
        }
    }

    /// This geometry under its own type, if its frame is one word.
    pub fn one_word(&self) -> Option<Geometry<1, C>> {
        (W == 1).then(|| Geometry::new(self.size, self.cpu))
    }

    #[inline(always)]
    pub fn cpu(&self) -> C {
        self.cpu
    }

    #[inline(always)]
    pub fn empties(&self, board: Board<W>) -> Bits<W> {
        self.squares ^ board.discs()
    }

    /// The legal moves of the side to move.
    #[inline(always)]
    pub fn moves(&self, board: Board<W>) -> Bits<W> {
        let moves =
            if W == 1 { self.cpu.moves(board.resized()).resized() } else { self.wide_moves(board) };
        moves & self.squares
    }

    /// The discs flipped by a move on the empty `square`: none if it is illegal.
    #[inline(always)]
    pub fn flips(&self, board: Board<W>, square: usize) -> Bits<W> {
        if W == 1 {
            self.cpu.flips(board.resized(), square).resized()
        } else {
            self.wide_flips(board, square)
        }
    }

    /// Some of the discs of the side to move that no sequence of moves can flip.
    /// Half of the work needs only the `empties`, which a search knows before it knows the board.
    #[inline(always)]
    pub fn stable(&self, board: Board<W>, empties: Bits<W>) -> Bits<W> {
        if W == 1 {
            let [a, b, c, d] = self.borders;
            let borders = [a.resized(), b.resized(), c.resized(), d.resized()];
            let known = self.stable_edges(board) & board.own;
            self.cpu
                .stable(board.own.resized(), known.resized(), empties.resized(), &borders)
                .resized()
        } else {
            self.wide_stable(board.own, empties)
        }
    }

    /// Stable discs of both sides on the edges: much cheaper than [`Self::stable`] in one word.
    #[inline(always)]
    pub fn stable_edges(&self, board: Board<W>) -> Bits<W> {
        match self.edge_table {
            Some(edges) if W == 1 => {
                Bits([edges.stable(board.own.0[0], board.other.0[0])]).resized()
            }
            _ if W == 1 => Bits::NONE,
            _ => self.wide_stable_edges(board),
        }
    }

    /// `squares` with their neighbours, which may lie off the board.
    #[inline(always)]
    pub fn surroundings(&self, squares: Bits<W>) -> Bits<W> {
        portable::surroundings(squares)
    }

    /// Those of `squares` that touch none of the others.
    #[inline(always)]
    pub fn isolated(&self, squares: Bits<W>) -> Bits<W> {
        portable::isolated(squares)
    }

    /// The score of the side to move in a finished game.
    #[inline(always)]
    pub fn final_margin(&self, board: Board<W>) -> i32 {
        final_margin(board, self.area)
    }

    /// The quadrant of `square`, as one of four bits.
    #[inline(always)]
    pub fn quadrant(&self, square: usize) -> u8 {
        self.quadrant_bits[if W == 1 { 0 } else { square / 64 }][square % 64]
    }

    /// The squares of a set of quadrants.
    #[inline(always)]
    pub fn quadrants(&self, set: u8) -> Bits<W> {
        self.quadrant_sets[usize::from(set % 16)]
    }
}

impl<C: Cpu> Geometry<1, C> {
    /// On each of `children`, a number of stable discs that the side that moved is sure to have.
    #[inline(always)]
    pub fn stable_counts(&self, children: &Children) -> [u64; 4] {
        self.cpu.stable_counts(children, &self.borders)
    }

    /// How many discs the side to move, and the other, would flip on the only empty `square`.
    #[inline(always)]
    pub fn last_flip_counts(&self, board: C::RegisterBoard, square: usize) -> (i32, i32) {
        self.last_move.flip_counts(square, board.lines(square))
    }
}

/// The wide kernels run to hundreds of instructions. Inlined at every use, they would overflow
/// the instruction cache and take minutes to compile.
impl<const W: usize, C: Cpu> Geometry<W, C> {
    #[inline(never)]
    fn wide_moves(&self, board: Board<W>) -> Bits<W> {
        self.cpu.wide_moves(board)
    }

    #[inline(never)]
    fn wide_flips(&self, board: Board<W>, square: usize) -> Bits<W> {
        self.cpu.wide_flips(board, square)
    }

    /// The runs of one colour that reach along the edges from a corner.
    #[inline(never)]
    fn wide_stable_edges(&self, board: Board<W>) -> Bits<W> {
        let [sides, ends, ..] = self.borders;
        compiled!(self.cpu, {
            portable::corner_runs(board.own, sides, ends)
                | portable::corner_runs(board.other, sides, ends)
        })
    }

    #[inline(never)]
    fn wide_stable(&self, discs: Bits<W>, empties: Bits<W>) -> Bits<W> {
        compiled!(self.cpu, portable::stable(discs, Bits::NONE, empties, &self.borders))
    }
}

//! A guess at a board's score from mobility, corners, frontier and stable edges.

use outflank_board::kernel::geometry::Geometry;
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;

use crate::score::DISC;

/// A weight at each of [`PHASES`], in [`DISC`]ths of a disc for the side to move.
///
/// The weights are rounded from a least-squares fit to the exact scores of our own 8x8 games.
type Weight = [i32; 2];

/// The numbers of empty squares between which the weights slide. Beyond them they stay put.
const PHASES: [i32; 2] = [8, 28];

const TURN: Weight = [-550, -1020];
/// With an odd number of empty squares, the side to move expects the last move.
const LAST_MOVE: Weight = [130, 260];
/// For the square root of the number of moves: the first few matter most.
const OWN_MOBILITY: Weight = [560, 690];
const OTHER_MOBILITY: Weight = [-310, -460];
const OWN_CORNER_MOVE: Weight = [400, 590];
const OTHER_CORNER_MOVE: Weight = [-190, -440];
const CORNER: Weight = [80, 610];
/// A disc diagonally next to an empty corner.
const X_SQUARE: Weight = [100, -280];
/// A disc next to an empty square.
const FRONTIER: Weight = [-50, -76];
const STABLE_EDGE: Weight = [97, 118];
/// For each disc short of [`SAFE_DISCS`]. Not fitted: every other feature favours having few
/// discs early on, which would walk a shallow search into a wipe-out.
const ENDANGERED: Weight = [-400, -400];
const SAFE_DISCS: i32 = 4;

/// Features are counted in eighths, so that a square root keeps some of its fraction.
const WHOLE: i32 = 8;

const ROOTS: &[u8; 401] = &{
    let mut roots = [0; 401];
    let mut count = 0;
    while count < roots.len() {
        roots[count] = (count as i32 * WHOLE * WHOLE).isqrt() as u8;
        count += 1;
    }
    roots
};

/// The value of `board` for the side to move. Only a finished game is valued as a wipe-out.
pub fn evaluate<const W: usize, C: Cpu>(geometry: &Geometry<W, C>, board: Board<W>) -> i32 {
    compiled!(geometry.cpu(), {
        let (empties, corners) = (geometry.empties(board), geometry.corners);
        let (own_moves, other_moves) = (geometry.moves(board), geometry.moves(board.passed()));
        if (own_moves | other_moves).is_empty() {
            return DISC * geometry.final_margin(board);
        }
        let x_squares = geometry.surroundings(corners & empties) & !geometry.edges;
        let features = [
            (TURN, WHOLE),
            (LAST_MOVE, WHOLE * (empties.len() & 1)),
            (OWN_MOBILITY, ROOTS[own_moves.len() as usize].into()),
            (OTHER_MOBILITY, ROOTS[other_moves.len() as usize].into()),
            (OWN_CORNER_MOVE, WHOLE * (own_moves & corners).len()),
            (OTHER_CORNER_MOVE, WHOLE * (other_moves & corners).len()),
            (CORNER, WHOLE * board.lead_among(corners)),
            (X_SQUARE, WHOLE * board.lead_among(x_squares)),
            (FRONTIER, WHOLE * board.lead_among(geometry.surroundings(empties))),
            (STABLE_EDGE, WHOLE * board.lead_among(geometry.stable_edges(board))),
            (ENDANGERED, WHOLE * (shortfall(board.own) - shortfall(board.other))),
        ];
        let (mut late, mut early) = (0, 0);
        for ([late_weight, early_weight], amount) in features {
            late += late_weight * amount;
            early += early_weight * amount;
        }
        let [fewest, most] = PHASES;
        let phase = empties.len().clamp(fewest, most);
        let value = (late * (most - phase) + early * (phase - fewest)) / (WHOLE * (most - fewest));
        let limit = (geometry.area - 1) * DISC;
        value.max(-limit).min(limit)
    })
}

#[inline(always)]
fn shortfall<const W: usize>(discs: Bits<W>) -> i32 {
    (SAFE_DISCS - discs.len()).max(0)
}

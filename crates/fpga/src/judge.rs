//! The judge chip's score, as `square_kind.v` and `weights.v` have it, for all squares at once.

use crate::Board;
use crate::board::{runs, step};

const CORNERS: u64 = 0x8100_0000_0000_0081;
const END_ROWS: u64 = 0xff00_0000_0000_00ff;
const END_COLUMNS: u64 = 0x8181_8181_8181_8181;
const RIM: u64 = END_ROWS | END_COLUMNS;

/// The kinds of disc, and then of empty square: where the mover, the other side or both may play.
pub const KINDS: [&str; 17] = [
    "SHELTERED",
    "FRONTIER",
    "RISKY_X",
    "RISKY_C",
    "RIM_JOINED",
    "RIM_OPPOSED",
    "RIM_OPEN",
    "CORNER",
    "PLAIN_MOVE, Black",
    "PLAIN_MOVE, White",
    "PLAIN_MOVE, both",
    "RIM_MOVE, Black",
    "RIM_MOVE, White",
    "RIM_MOVE, both",
    "CORNER_MOVE, Black",
    "CORNER_MOVE, White",
    "CORNER_MOVE, both",
];
/// How many of [`KINDS`] are discs. Only their weights change with the stage of the game.
pub const DISC_KINDS: usize = 8;
/// The kind as which a finished game's discs are counted.
pub const FRONTIER: usize = 1;

/// A number for each of [`KINDS`].
pub type ByKind = [i32; KINDS.len()];

/// In half discs, early and late in the game.
pub const WEIGHTS: [ByKind; 2] = [
    [0, -2, -15, -14, 2, -3, -3, 13, 1, -1, 1, 6, -5, 2, 15, -15, 15],
    [0, -2, -7, -8, 1, 1, -3, 13, 1, -1, 1, 6, -5, 2, 15, -15, 15],
];

/// How many squares of each kind the two scans find. The other side's discs count against.
#[inline(always)]
pub fn census(board: Board) -> ByKind {
    let mut counts = [0; KINDS.len()];
    scan::<0>(board, &mut counts);
    scan::<4>(board, &mut counts);
    counts
}

/// What the board is worth to the side to move, in half discs.
#[inline(always)]
pub fn estimate(board: Board, weights: &ByKind) -> i32 {
    census(board).iter().zip(weights).map(|(count, weight)| count * weight).sum()
}

/// One scan, in the four directions from `FIRST`.
#[inline(always)]
fn scan<const FIRST: usize>(board: Board, counts: &mut ByKind) {
    let (Board { own, enemy }, empty) = (board, board.empty());
    let (risky, frontier) = (after::<FIRST>(empty & CORNERS), after::<FIRST>(empty));
    let (inside, rim) = (!RIM & !risky, RIM & !CORNERS & !risky);
    for (side, other, sign) in [(own, enemy, 1), (enemy, own, -1)] {
        let kinds = [
            inside & !frontier,
            inside & frontier,
            risky & !RIM,
            risky & RIM,
            rim & along_rim::<FIRST>(side, side),
            rim & along_rim::<FIRST>(other, other),
            rim & along_rim::<FIRST>(empty, empty),
            CORNERS,
        ];
        for kind in 0..DISC_KINDS {
            counts[kind] += sign * (kinds[kind] & side).count_ones() as i32;
        }
    }

    let (own_moves, own_rim) = moves::<FIRST>(board);
    let (enemy_moves, enemy_rim) = moves::<FIRST>(board.pass());
    let rim_moves = (own_rim | enemy_rim) & !CORNERS;
    let places = [!(rim_moves | CORNERS), rim_moves, CORNERS];
    let players = [own_moves & !enemy_moves, enemy_moves & !own_moves, own_moves & enemy_moves];
    for kind in 0..KINDS.len() - DISC_KINDS {
        counts[DISC_KINDS + kind] += (places[kind / 3] & players[kind % 3]).count_ones() as i32;
    }
}

/// The squares that have one of `set` among the neighbours that the scan has passed.
#[inline(always)]
const fn after<const FIRST: usize>(set: u64) -> u64 {
    step(set, FIRST) | step(set, FIRST + 1) | step(set, FIRST + 2) | step(set, FIRST + 3)
}

/// The next squares along the rim: from one set across, and from another down.
#[inline(always)]
const fn along_rim<const FIRST: usize>(across: u64, down: u64) -> u64 {
    step(across, FIRST) & END_ROWS | step(down, FIRST + 2) & END_COLUMNS
}

/// The moves that the scan finds, and those of them that flip along the rim.
#[inline(always)]
fn moves<const FIRST: usize>(board: Board) -> (u64, u64) {
    let Board { own, enemy } = board;
    let (across, down) = (runs(own, enemy, FIRST), runs(own, enemy, FIRST + 2));
    let straight = step(across, FIRST) | step(down, FIRST + 2);
    let left = step(runs(own, enemy, FIRST + 1), FIRST + 1);
    let right = step(runs(own, enemy, FIRST + 3), FIRST + 3);
    ((straight | left | right) & board.empty(), along_rim::<FIRST>(across, down) & board.empty())
}

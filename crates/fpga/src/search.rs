//! The search chip. Time decides when it stops, so each step here is charged the cycles of the
//! states that it stands for.

use fearless_simd::{Level, dispatch};

use crate::Board;
use crate::judge::{ByKind, FRONTIER, WEIGHTS, estimate};

const PLIES: usize = 32;
const LATE_EMPTIES: u32 = 30;
const SOLVED_EMPTIES: u32 = 14;
/// Depths, in pairs of plies: the one that becomes a solve in the ending, and the last.
const SOLVE_DEPTH: usize = 4;
const LAST_DEPTH: usize = 6;

const A1: u8 = 0;
const H8: u8 = 63;
/// Where the list ends, and so a pass.
const D4: u8 = 27;

/// The order in which moves are tried: each of these squares, and then its mirror images.
const LIST: [u8; 60] = {
    let firsts = [0, 2, 16, 18, 3, 24, 19, 26, 11, 25, 10, 17, 1, 8, 9];
    let (mut list, mut place) = ([0; 60], 0);
    while place < list.len() {
        list[place] = firsts[place / 4] ^ [0, 0o07, 0o70, 0o77][place % 4];
        place += 1;
    }
    list
};

/// The hardware player, with a given time to think.
#[derive(Clone, Copy, Debug)]
pub struct Twin {
    think_bits: u32,
}

/// What the chips do when Black is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Row * 8 + column; none for a pass.
    pub square: Option<u8>,
    /// From REQ to ACK, if White has passed. [`cycles_to_hear`] a move come on top.
    pub cycles: u64,
    /// How many plies the last search was to look ahead; none if to the end of the game.
    pub plies: Option<usize>,
}

/// The cycles that it takes to play a legal move on the board in the SRAM.
pub fn cycles_to_hear(board: Board, square: u8) -> u64 {
    let (flips, lines) = board.flips(square);
    probing(board, 1 << square) + flipping(flips, lines)
}

/// AIM and PROBE in eight directions, and PLACE, for each of these squares.
#[inline(always)]
fn probing(board: Board, squares: u64) -> u64 {
    (17 * squares.count_ones() + board.crossed(squares)).into()
}

/// RETRACE and a last WALK for each line; WALK, FLIP and MARK for each disc.
#[inline(always)]
fn flipping(flips: u64, lines: u32) -> u64 {
    (2 * lines + 3 * flips.count_ones()).into()
}

impl Default for Twin {
    fn default() -> Self {
        Self::with_think_bits(25)
    }
}

impl Twin {
    /// The design with this value of its parameter `THINK_BITS`.
    pub const fn with_think_bits(think_bits: u32) -> Self {
        Self { think_bits }
    }

    /// The side to move is taken to be Black.
    pub fn answer(self, board: Board) -> Answer {
        /// The synchroniser, IDLE and START.
        const BEFORE_THE_WIPE: u64 = 4;
        let empties = board.empty().count_ones();
        let mut search = Search {
            level: Level::new(),
            weights: &WEIGHTS[usize::from(empties <= LATE_EMPTIES)],
            hints: [std::array::from_fn(|square| square as u8); PLIES],
            cycle: 2 * 64 * PLIES as u64,
            deadline: 1 << self.think_bits,
            bar: 0,
            horizon: Some(2),
            for_real: None,
        };
        let square = if board.moves() == 0 {
            search.play(board, H8)
        } else {
            search.think(board, empties <= SOLVED_EMPTIES);
            search.play(board, search.hints[0][A1 as usize])
        };
        Answer { square, cycles: BEFORE_THE_WIPE + search.cycle, plies: search.horizon }
    }
}

struct Search {
    level: Level,
    weights: &'static ByKind,
    /// By ply and move, the reply that last refuted it. At first that is the move's own square.
    hints: [[u8; 64]; PLIES],
    /// Since the wipe began.
    cycle: u64,
    deadline: u64,
    /// In steps of two discs.
    bar: i32,
    horizon: Option<usize>,
    /// Set when the first legal move is to be played, and then that move.
    for_real: Option<u8>,
}

/// Whether the side to move gets what it wants, and the move that it tried last.
type Outcome = (bool, u8);

impl Search {
    /// `planner.v`. The best move so far is the hint that answers a1 at ply 0.
    fn think(&mut self, board: Board, ending: bool) {
        // The wipe leaves h8 in the move register, and a1 in the cursor for SAVE.
        let (mut hint, mut depth, mut said_yes) = (H8, 1, false);
        loop {
            let outcome = self.descend(board, 1, hint, false);
            self.learn(0, A1, outcome);
            hint = self.hints[0][A1 as usize];
            if self.time_is_up() {
                return;
            }
            let reached = outcome.0;
            self.bar += if reached { 1 } else { -1 };
            if std::mem::replace(&mut said_yes, reached) && !reached {
                if self.horizon.is_none() || depth == LAST_DEPTH {
                    return;
                }
                depth += 1;
                self.horizon = Some(2 * depth);
                if ending && depth == SOLVE_DEPTH {
                    (self.horizon, self.bar) = (None, 0);
                }
            }
        }
    }

    fn play(&mut self, board: Board, hint: u8) -> Option<u8> {
        self.for_real = Some(D4);
        self.descend(board, 1, hint, false);
        self.cycle += 1; // LEAVE
        self.for_real.filter(|&square| square != D4)
    }

    /// Spends the cycle of a state that looks at the timer.
    fn time_is_up(&mut self) -> bool {
        self.cycle += 1;
        self.cycle > self.deadline
    }

    /// The judge's nine bits wrap round, though only in positions that no game reaches.
    fn reaches_bar(&self, half_discs: i32) -> bool {
        (half_discs - 4 * self.bar) & 0x100 == 0
    }

    /// [`Self::node`], with this processor's instructions for counting bits.
    fn descend(&mut self, board: Board, ply: usize, hint: u8, passed: bool) -> Outcome {
        dispatch!(self.level, _simd => self.node(board, ply, hint, passed))
    }

    /// From SAVE until just before LEAVE. Black moves at odd plies, and wants to reach the bar.
    #[inline(always)]
    fn node(&mut self, board: Board, ply: usize, hint: u8, passed: bool) -> Outcome {
        self.cycle += 2; // SAVE, DESCEND
        if self.horizon == Some(ply - 1) {
            self.cycle += 1 + 2 * 64; // START, SCAN
            return (self.reaches_bar(estimate(board, self.weights)), hint);
        }
        let (moves, empty, hint_bit) = (board.moves(), board.empty(), 1 << hint);
        self.cycle += 1; // LOOK
        if empty & hint_bit != 0 {
            self.cycle += probing(board, hint_bit);
        }
        if moves & hint_bit != 0
            && let Some(wins) = self.try_move(board, ply, hint)
        {
            return (wins, hint);
        }
        self.cycle += 1; // NEXT

        // Squares are charged for in batches, whenever the list comes to a legal move.
        let mut listed = 0u64;
        for square in LIST.into_iter().chain([D4]) {
            listed |= 1 << square;
            if (moves & !hint_bit) >> square & 1 == 0 && square != D4 {
                continue;
            }
            // LOOK; and CHECK and NEXT if empty, where the last square's NEXT is STUCK or to come.
            self.cycle += u64::from(listed.count_ones() + 2 * (listed & empty).count_ones());
            self.cycle += probing(board, std::mem::take(&mut listed) & empty & !hint_bit);
            if square != D4 {
                self.cycle -= 1;
                if let Some(wins) = self.try_move(board, ply, square) {
                    return (wins, square);
                }
            }
            self.cycle += 1;
        }

        let wins = if moves != 0 || ply == 1 {
            false
        } else if passed {
            self.cycle += 1 + 64; // START, SCAN
            let black = ply % 2 == 1;
            let lead = if black { board.lead() } else { -board.lead() };
            self.reaches_bar(-self.weights[FRONTIER] * lead) == black
        } else {
            let (refuted, _) = self.descend(board.pass(), ply + 1, D4, true);
            self.cycle += 3; // LEAVE, RESTORE, LEARN
            !refuted
        };
        (wins, D4)
    }

    /// Plays a legal move that has been probed, and takes it back. Some if the node is finished.
    #[inline(always)]
    fn try_move(&mut self, board: Board, ply: usize, square: u8) -> Option<bool> {
        let (flips, lines) = board.flips(square);
        self.cycle += flipping(flips, lines);
        if let Some(played) = &mut self.for_real {
            *played = square;
            return Some(true);
        }
        let hint = self.hints[ply][square as usize];
        let outcome = self.descend(board.flipped(square, flips), ply + 1, hint, false);
        self.learn(ply, square, outcome);
        self.cycle += flipping(flips, 8);
        let (wins, late) = (!outcome.0, self.time_is_up()); // PLACE
        (wins || late).then_some(wins)
    }

    fn learn(&mut self, ply: usize, square: u8, (refuted, reply): Outcome) {
        self.cycle += 2; // LEAVE, RESTORE
        if !self.time_is_up() && refuted {
            self.hints[ply][square as usize] = reply;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::squares;

    /// The final lead under perfect play, by plain minimax.
    fn truth(board: Board) -> i32 {
        let best = squares(board.moves()).map(|square| -truth(board.play(square))).max();
        best.unwrap_or_else(|| if board.is_over() { board.lead() } else { -truth(board.pass()) })
    }

    #[test]
    fn endings_are_played_perfectly_to_the_bars_step() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..30 {
            let mut board = Board::START;
            while !board.is_over() && (board.moves() == 0 || board.empty().count_ones() > 8) {
                let pick = random.random_range(0..board.moves().count_ones().max(1));
                let square = squares(board.moves()).nth(pick as usize);
                board = square.map_or(board.pass(), |square| board.play(square));
            }
            let Some(square) = Twin::default().answer(board).square else { continue };
            assert_eq!((-truth(board.play(square))).div_euclid(2), truth(board).div_euclid(2));
        }
    }
}

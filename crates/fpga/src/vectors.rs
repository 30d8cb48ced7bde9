//! Test vectors for the Verilog.
//!
//! Each line is `RESET WHITE BLACK CYCLES`, in decimal. If RESET is 1, reset first. Then request
//! WHITE; the answer must be BLACK, after exactly CYCLES. A BLACK of 127 is a search that the next
//! line's reset cuts off after CYCLES.

use std::io::{self, Write};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::judge::{WEIGHTS, estimate};
use crate::{Board, PASS, Twin, cycles_to_hear, squares};

const CUT_OFF: u8 = 127;

/// What some vectors put to the test.
#[derive(Debug, Default)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Coverage {
    pub games: u64,
    pub moves: u64,
    pub black_passes: u64,
    pub white_passes: u64,
    pub wipe_outs: u64,
    pub resets_in_search: u64,
    pub most_cycles: u64,
}

/// White takes turns at three styles, which between them reach the odd cases.
fn white_move(board: Board, game: u64, random: &mut ChaCha8Rng) -> Option<u8> {
    let moves: Vec<u8> = squares(board.moves()).collect();
    let any = moves.choose(random).copied();
    // White's discs after Black's likely reply, and then its prospects.
    let left = |&square: &u8| {
        let next = board.play(square);
        let after = Twin::with_think_bits(15).answer(next).square.map(|reply| next.play(reply));
        after.map_or(i32::MAX, |at| 2 * at.own.count_ones() as i32 + estimate(at, &WEIGHTS[1]))
    };
    match game % 3 {
        _ if board.empty().count_ones() > 54 => any,
        // Playing well makes Black pass, and playing to lose brings wipe-outs.
        0 => Twin::with_think_bits(20).answer(board).square,
        1 => moves.into_iter().min_by_key(left),
        _ => any,
    }
}

impl Coverage {
    /// Plays until the game is over, or for `turns`; and then perhaps part of one more search.
    fn play_a_game(
        &mut self,
        twin: Twin,
        (turns, cut_off): (usize, bool),
        random: &mut ChaCha8Rng,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (mut board, mut white, mut hearing) = (Board::START, PASS, 0);
        self.games += 1;
        for turn in 0..turns + usize::from(cut_off) {
            let (answer, reset) = (twin.answer(board), u8::from(turn == 0));
            let cycles = hearing + answer.cycles;
            if turn == turns {
                self.resets_in_search += 1;
                return writeln!(
                    out,
                    "{reset} {white} {CUT_OFF} {}",
                    random.random_range(1..cycles)
                );
            }
            writeln!(out, "{reset} {white} {} {cycles}", answer.square.unwrap_or(PASS))?;
            self.moves += u64::from(answer.square.is_some());
            self.black_passes += u64::from(answer.square.is_none());
            self.white_passes += u64::from(white == PASS && turn > 0);
            self.most_cycles = self.most_cycles.max(cycles);

            board = answer.square.map_or(board.pass(), |square| board.play(square));
            let square = white_move(board, self.games, random);
            white = square.unwrap_or(PASS);
            hearing = square.map_or(0, |square| cycles_to_hear(board, square));
            board = square.map_or(board.pass(), |square| board.play(square));
            if board.is_over() {
                self.wipe_outs += u64::from(board.own == 0 || board.enemy == 0);
                break;
            }
        }
        Ok(())
    }
}

/// Writes games until Black has made at least `moves`.
pub fn write(think_bits: u32, moves: u64, seed: u64, out: &mut impl Write) -> io::Result<Coverage> {
    let (twin, mut random) = (Twin::with_think_bits(think_bits), ChaCha8Rng::seed_from_u64(seed));
    let mut coverage = Coverage::default();
    while coverage.moves < moves {
        // Two short games, with a reset in mid-search between them; then three whole ones.
        let first = random.random_range(0..26);
        for length in [(first, true), (26 - first, false)].into_iter().chain([(60, false); 3]) {
            if coverage.moves < moves {
                coverage.play_a_game(twin, length, &mut random, out)?;
            }
        }
    }
    Ok(coverage)
}

//! The clock cycles that moves take.

use outflank_board::Game;

use crate::link::byte_of;
use crate::rules::check_side;
use crate::{Answer, Board, Fault, Twin, cycles_to_hear};

/// The twin's move at the end of `game`. Its cycles include those for taking in White's last move.
pub fn answer_in_game(twin: Twin, game: &Game) -> Result<Answer, Fault> {
    let position = game.position();
    check_side(position.turn(), position.size())?;
    let board = Board::of(position).ok_or_else(|| Fault::unplayable("it is not an 8x8 board"))?;
    let hearing = game.history().next_back().and_then(|(before, played)| {
        played.square().and(Board::of(before)).map(|at| cycles_to_hear(at, byte_of(played)))
    });
    let answer = twin.answer(board);
    Ok(Answer { cycles: hearing.unwrap_or(0) + answer.cycles, ..answer })
}

/// The mean and the maximum of the cycles of many moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct CycleCount {
    moves: u64,
    total: u128,
    /// The cycles of the slowest move.
    pub most: u64,
}

impl CycleCount {
    /// Counts some more moves.
    pub fn add(&mut self, moves: &[u64]) {
        for &cycles in moves {
            self.moves += 1;
            self.total += u128::from(cycles);
            self.most = self.most.max(cycles);
        }
    }

    /// None if there were no moves.
    pub fn mean(&self) -> Option<u64> {
        self.total.checked_div(self.moves.into()).map(|mean| mean as u64)
    }
}

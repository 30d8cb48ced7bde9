//! The software twin of our design. Unlike the chips, it can be given any position.

use outflank_board::{Color, Game, Square};
use outflank_fpga::{Board, Twin, cycles_to_hear};

use super::dialogue::{byte_of, cannot, square_of};
use super::{ONLY_BLACK, check_size};
use crate::{Forfeit, Player, TimeLimits, Turn};

pub struct Model {
    twin: Twin,
    cycles: Vec<u64>,
}

impl Model {
    pub const fn new(twin: Twin) -> Self {
        Self { twin, cycles: Vec::new() }
    }
}

impl Player for Model {
    fn new_game(&mut self, game: &Game, _: TimeLimits, _: u64) -> Result<(), Forfeit> {
        self.cycles.clear();
        check_size(game.start()).map_err(cannot)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let position = turn.game.position();
        check_size(position).map_err(cannot)?;
        let board = Board::of(position).filter(|_| position.turn() == Color::Black);
        let answer = self.twin.answer(board.ok_or_else(|| cannot(ONLY_BLACK))?);
        let hearing = turn.game.history().next_back().and_then(|(before, played)| {
            played.square().and(Board::of(before)).map(|at| cycles_to_hear(at, byte_of(played)))
        });
        self.cycles.push(hearing.unwrap_or(0) + answer.cycles);
        answer.square.and_then(square_of).ok_or_else(Forfeit::resignation)
    }

    fn cycles(&self) -> &[u64] {
        &self.cycles
    }
}

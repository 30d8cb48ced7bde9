//! The counting drill: what is the final score of this line?

use outflank_board::{Color, Move, Position, Size};
use outflank_engine::{Engine, Level, Limits, Monitor};
use serde::Serialize;

use crate::error::{LibraryError, Result};
use crate::text::{displayed, each_displayed};

/// It plays like a club's player, so its endings look like real ones, and it is never the same.
const LEVEL: u32 = 6;

#[derive(Debug, Serialize)]
pub struct CountingDrill {
    #[serde(serialize_with = "displayed")]
    pub position: Position,
    /// Perfect play until the board is full, with its passes.
    #[serde(serialize_with = "each_displayed")]
    pub line: Vec<Move>,
    /// Black's discs after it.
    pub black: usize,
}

impl CountingDrill {
    pub const MAX_MOVES: usize = 12;

    /// The last `moves` of a game on 8x8.
    pub fn new(
        engine: &mut Engine,
        moves: usize,
        mut seed: u64,
        monitor: &Monitor,
    ) -> Result<Self> {
        if !(1..=Self::MAX_MOVES).contains(&moves) {
            return Err(LibraryError::Request(format!(
                "a line to count has 1 to {} moves",
                Self::MAX_MOVES
            )));
        }
        let level = Level::new(LEVEL).unwrap_or(Level::FULL);
        let after = |position: Position, played: &Move| position.play(*played).unwrap_or(position);
        loop {
            let mut position = Position::start(Size::STANDARD);
            while (position.empties().len() > moves || position.must_pass())
                && let Some(choice) =
                    engine.choose_at(level, &position, Limits::default(), seed, monitor)
            {
                position = after(position, &choice.best);
            }
            let line = engine.solve(&position, monitor).line;
            let end = line.iter().fold(position, after);
            if monitor.is_stopped() {
                return Err(LibraryError::Stopped);
            }
            if end.empties().is_empty() {
                return Ok(Self { position, line, black: end.discs(Color::Black).len() });
            }
            seed = seed.wrapping_add(1);
        }
    }
}

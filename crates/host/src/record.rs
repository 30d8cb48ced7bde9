//! A line of `games.jsonl`.

use outflank_arena::Offence;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    Finished,
    Illegal,
    Timeout,
    Crash,
    Resign,
}

impl From<Offence> for End {
    fn from(offence: Offence) -> Self {
        match offence {
            Offence::Illegal => Self::Illegal,
            Offence::Timeout => Self::Timeout,
            Offence::Resign => Self::Resign,
            _ => Self::Crash,
        }
    }
}

/// Pairs are Black's, then White's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    pub format: u32,
    /// Its number in the schedule, from 1.
    pub game: u64,
    pub black: String,
    pub white: String,
    pub size: usize,
    pub moves: String,
    /// Black's margin. A forfeit loses the whole board.
    pub score: i32,
    pub end: End,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<ForfeitRecord>,
    /// Places in the event's list of players, from 0: names need not differ.
    pub players: [usize; 2],
    /// How many of the moves nobody chose; against hardware, up to the last that White was given.
    pub opening: usize,
    /// Processor seconds.
    pub cpu: [f64; 2],
    /// The clock cycles of each of Black's moves, if it is simulated hardware.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cycles: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ForfeitRecord {
    /// `black` or `white`.
    pub side: String,
    pub player: String,
    pub reason: String,
    pub reply: Option<String>,
    pub position: String,
    /// The moves of the side to move in `position`.
    pub legal: Vec<String>,
}

impl GameRecord {
    /// Each player with its margin.
    pub const fn margins(&self) -> [(usize, i32); 2] {
        [(self.players[0], self.score), (self.players[1], -self.score)]
    }
}

/// 2 for a win, 1 for a draw.
pub const fn half_points(margin: i32) -> u64 {
    (margin.signum() + 1) as u64
}

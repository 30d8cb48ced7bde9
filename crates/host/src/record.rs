//! A line of `games.jsonl`.

use outflank_arena::{Forfeit, Offence};
use outflank_board::{Color, Game, Position, Size};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    Finished,
    /// Cut short, and scored by the solver.
    Adjudicated,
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
    /// The position from which `moves` are played, unless it is the standard start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    pub moves: String,
    /// Black's margin. A forfeit loses the whole board, and two forfeits make it 0.
    pub score: i32,
    pub end: End,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<ForfeitRecord>,
    /// That of the other side, if it had not moved yet and could not either. Then neither scores.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second_forfeit: Option<ForfeitRecord>,
    /// Places in the event's list of players, from 0: names need not differ.
    pub players: [usize; 2],
    /// How many of the moves nobody chose; against hardware, up to the last that White was given.
    pub opening: usize,
    /// Processor seconds.
    pub cpu: [f64; 2],
    /// The clock cycles of each of Black's moves, if it is simulated hardware.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cycles: Vec<u64>,
    /// Where a player could not keep to the time control.
    #[serde(default, skip_serializing_if = "are_empty")]
    pub warnings: [Vec<String>; 2],
    /// One for each move after the opening, or none at all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub searches: Vec<SearchRecord>,
}

fn are_empty(warnings: &[Vec<String>; 2]) -> bool {
    warnings.iter().all(Vec::is_empty)
}

/// How long a move took, and whatever its player reported about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchRecord {
    #[serde(rename = "move")]
    pub square: String,
    /// `black` or `white`.
    pub side: String,
    /// In discs, for that side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    /// On the host's wall clock.
    pub seconds: f64,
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

pub(crate) fn side_name(side: Color) -> String {
    side.to_string().to_lowercase()
}

impl ForfeitRecord {
    pub(crate) fn new(side: Color, player: &str, forfeit: &Forfeit, position: &Position) -> Self {
        Self {
            side: side_name(side),
            player: player.to_owned(),
            reason: forfeit.reason.clone(),
            reply: forfeit.reply.clone(),
            position: position.to_string(),
            legal: position.legal_moves().map(|square| square.to_string()).collect(),
        }
    }
}

impl GameRecord {
    /// None, one or two.
    pub fn forfeits(&self) -> impl Iterator<Item = &ForfeitRecord> {
        self.forfeit.iter().chain(&self.second_forfeit)
    }

    pub fn half_points(&self) -> [u64; 2] {
        if self.second_forfeit.is_some() {
            [0, 0]
        } else {
            [self.score, -self.score].map(half_points)
        }
    }

    /// The moves, played from their start. The error says how the record is damaged.
    pub fn replay(&self) -> Result<Game, String> {
        let start = match &self.start {
            Some(start) => start.parse::<Position>().map_err(|error| error.to_string())?,
            None => Position::start(Size::new(self.size).map_err(|error| error.to_string())?),
        };
        Game::from_transcript(start, &self.moves).map_err(|error| error.to_string())
    }

    /// The given moves, after the position and a semicolon if that is not the standard start.
    pub fn opening_text(&self) -> String {
        let mut letters = self.moves.match_indices(|c: char| c.is_ascii_alphabetic());
        let moves = &self.moves[..letters.nth(self.opening).map_or(self.moves.len(), |(at, _)| at)];
        self.start.as_ref().map_or_else(|| moves.to_owned(), |start| format!("{start};{moves}"))
    }
}

/// 2 for a win, 1 for a draw.
pub const fn half_points(margin: i32) -> u64 {
    (margin.signum() + 1) as u64
}

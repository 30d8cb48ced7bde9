//! A line of play in a dossier's lists.

use outflank_board::Square;
use serde::Serialize;

use crate::text::{displayed, each_displayed};

/// Of each list.
pub const MAX_LINES: usize = 8;

/// A move of the player's, with the moves before it.
#[derive(Clone, Debug, Serialize)]
pub struct Line {
    #[serde(serialize_with = "each_displayed")]
    pub before: Vec<Square>,
    #[serde(rename = "move", serialize_with = "displayed")]
    pub square: Square,
    pub opening: Option<&'static str>,
    /// That have this move.
    pub games: usize,
}

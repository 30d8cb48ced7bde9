//! Results by opening. There may be as many openings as games, so they are counted only on request.

use std::collections::HashMap;
use std::path::Path;

use serde::Serialize;

use crate::HostError;
use crate::event::{Event, System};
use crate::folder::read_games;
use crate::record::half_points;

/// Wins, draws, losses and discs are Black's.
#[derive(Default, Serialize)]
pub struct OpeningRow {
    /// Its moves, after its position and a semicolon if that is not the standard start.
    pub opening: String,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The sum of the margins of games without a forfeit.
    pub discs: i64,
    /// In a match, the first player's points.
    pub points: Option<f64>,
    #[serde(skip)]
    first_game: u64,
}

/// In the order of the schedule.
pub fn rows(folder: &Path, event: &Event) -> Result<Vec<OpeningRow>, HostError> {
    let mut rows = HashMap::<String, OpeningRow>::new();
    read_games(folder, event, |record| {
        let row = rows.entry(record.opening_text()).or_default();
        row.first_game = if row.games == 0 { record.game } else { row.first_game.min(record.game) };
        row.games += 1;
        *[&mut row.losses, &mut row.draws, &mut row.wins][half_points(record.score) as usize] += 1;
        row.discs += if record.forfeit.is_none() { i64::from(record.score) } else { 0 };
        if event.system == System::Match {
            let side = usize::from(record.players[0] != 0);
            *row.points.get_or_insert(0.0) += record.half_points()[side] as f64 / 2.0;
        }
        Ok(())
    })?;
    let mut rows: Vec<_> =
        rows.into_iter().map(|(opening, row)| OpeningRow { opening, ..row }).collect();
    rows.sort_by_key(|row| row.first_game);
    Ok(rows)
}

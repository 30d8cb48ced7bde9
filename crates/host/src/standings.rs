//! The rows of the standings and the cross table.

use serde::Serialize;

use crate::event::System;
use crate::scoreboard::Scoreboard;

#[derive(Serialize)]
pub struct Row {
    /// Shared by players whom no tie-break parts.
    pub rank: usize,
    pub name: String,
    pub points: f64,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub byes: u64,
    pub forfeits: u64,
    pub buchholz: f64,
    pub discs: i64,
    pub cpu: f64,
    /// Points against the player of each row; none if they have not met.
    pub against: Vec<Option<f64>>,
}

pub fn tie_break(system: System) -> &'static str {
    if system == System::Swiss {
        "Buchholz = the sum of the opponents' points, then discs = the sum of the margins of finished games"
    } else {
        "discs = the sum of the margins of finished games"
    }
}

/// One for each player of `ranking`, which may be the top of [`Scoreboard::ranking`] alone.
pub fn rows(scoreboard: &Scoreboard, ranking: &[usize]) -> Vec<Row> {
    let sort_keys: Vec<_> = ranking.iter().map(|&player| scoreboard.sort_key(player)).collect();
    let row = |(&player, sort_key): (&usize, _)| {
        let score = &scoreboard.scores[player];
        let points_against =
            |opponent| score.against.get(opponent).map(|&halves| halves as f64 / 2.0);
        Row {
            rank: 1 + sort_keys.partition_point(|better| better > sort_key),
            name: scoreboard.event().players[player].name.clone(),
            points: score.points(),
            games: score.games(),
            wins: score.wins,
            draws: score.draws,
            losses: score.losses,
            byes: score.byes,
            forfeits: score.forfeits,
            buchholz: scoreboard.buchholz(player),
            discs: score.discs,
            cpu: (score.cpu * 1000.0).round() / 1000.0,
            against: ranking.iter().map(points_against).collect(),
        }
    };
    ranking.iter().zip(&sort_keys).map(row).collect()
}

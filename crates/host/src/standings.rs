//! The rows of the standings and the cross table.

use serde::Serialize;

use crate::bradley_terry::{HeadToHead, ratings};
use crate::event::System;
use crate::rating::Elo;
use crate::score::Results;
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
    /// Above the mean of all players.
    pub elo: Elo,
    /// Its results with each colour.
    pub black: Results,
    pub white: Results,
    /// Points against the player of each row; none if they have not met.
    pub against: Vec<Option<f64>>,
}

/// Of the standings.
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
    let ratings = ratings(scoreboard.scores.len(), &head_to_head(scoreboard));
    let row = |(&player, sort_key): (&usize, _)| {
        let score = &scoreboard.scores[player];
        let points_against = |opponent| score.against.get(opponent).map(points);
        Row {
            rank: 1 + sort_keys.partition_point(|better| better > sort_key),
            name: scoreboard.event().players[player].name.clone(),
            points: score.points(),
            games: score.results.games(),
            wins: score.results.wins,
            draws: score.results.draws,
            losses: score.results.losses,
            byes: score.byes,
            forfeits: score.forfeits,
            buchholz: scoreboard.buchholz(player),
            discs: score.discs,
            cpu: (score.cpu * 1000.0).round() / 1000.0,
            elo: ratings[player],
            black: score.by_colour[0],
            white: score.by_colour[1],
            against: ranking.iter().map(points_against).collect(),
        }
    };
    ranking.iter().zip(&sort_keys).map(row).collect()
}

fn points(results: &Results) -> f64 {
    results.wins as f64 + results.draws as f64 / 2.0
}

/// A game that both sides forfeited gave no points, and so is left out.
fn head_to_head(scoreboard: &Scoreboard) -> Vec<HeadToHead> {
    let mut all = Vec::new();
    for (one, score) in scoreboard.scores.iter().enumerate() {
        for (&other, results) in score.against.range(..one) {
            let games = points(results) + points(&scoreboard.scores[other].against[&one]);
            all.push(HeadToHead { players: [one, other], games, points: points(results) });
        }
    }
    all
}

//! One player's totals.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use outflank_fpga::CycleCount;
use serde::Serialize;

use crate::record::{ForfeitRecord, GameRecord};
use crate::time_control::TimeControl;

const MAX_WARNINGS: usize = 8;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Results {
    pub const fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn add(&mut self, half_points: u64) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points as usize] += 1;
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

/// Seconds on the wall clock, over the moves whose times are recorded.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimeUse {
    pub moves: u64,
    pub seconds: f64,
    pub longest: f64,
    allowed: f64,
}

impl TimeUse {
    pub fn mean(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.seconds / self.moves as f64)
    }

    /// Of what its time control allowed.
    pub fn share(&self) -> Option<f64> {
        (self.allowed > 0.0).then(|| self.seconds / self.allowed)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Score {
    pub results: Results,
    /// As Black and as White.
    pub by_colour: [Results; 2],
    pub byes: u64,
    pub forfeits: u64,
    /// The first of them, with its game's number.
    pub first_forfeit: Option<(u64, ForfeitRecord)>,
    /// Games without a forfeit, and the sum of their margins.
    pub finished: u64,
    pub discs: i64,
    pub cpu: f64,
    pub time: TimeUse,
    pub cycles: CycleCount,
    pub warnings: BTreeSet<String>,
    /// By opponent.
    pub against: BTreeMap<usize, Results>,
    pub(crate) half_points: u64,
}

impl Score {
    pub fn points(&self) -> f64 {
        self.half_points as f64 / 2.0
    }

    /// Whether it has games, and has forfeited them all.
    pub const fn never_played(&self) -> bool {
        self.forfeits > 0 && self.forfeits == self.results.games()
    }

    /// Counts a game in which this player had `side`: 0 for Black, 1 for White.
    pub(crate) fn add(&mut self, record: &GameRecord, side: usize, control: TimeControl) {
        let (half_points, colour) = (record.half_points()[side], ["black", "white"][side]);
        self.results.add(half_points);
        self.by_colour[side].add(half_points);
        self.against.entry(record.players[1 - side]).or_default().add(half_points);
        self.half_points += half_points;
        self.cpu += record.cpu[side];
        if side == 0 {
            self.cycles.add(&record.cycles);
        }
        if record.forfeit.is_none() {
            self.finished += 1;
            self.discs += i64::from([record.score, -record.score][side]);
        }
        if let Some(forfeit) = record.forfeits().find(|forfeit| forfeit.side == colour) {
            self.forfeits += 1;
            if self.first_forfeit.as_ref().is_none_or(|(first, _)| record.game < *first) {
                self.first_forfeit = Some((record.game, forfeit.clone()));
            }
        }
        let room = MAX_WARNINGS.saturating_sub(self.warnings.len());
        self.warnings.extend(record.warnings[side].iter().take(room).cloned());

        let before = self.time.moves;
        for search in record.searches.iter().filter(|search| search.side == colour) {
            self.time.moves += 1;
            self.time.seconds += search.seconds;
            self.time.longest = self.time.longest.max(search.seconds);
        }
        self.time.allowed += control.total(self.time.moves - before).unwrap_or(0.0);
    }
}

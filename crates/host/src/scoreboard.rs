//! Standings, worked out from the games alone, in memory that does not grow with their number.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use outflank_fpga::CycleCount;

use crate::event::{Event, System};
use crate::rating::{Hypothesis, Pentanomial};
use crate::record::{End, GameRecord, half_points};
use crate::swiss::{self, Round};

/// Distinct games are counted up to here.
pub const MAX_DISTINCT: usize = 5000;

#[derive(Clone, Debug, Default)]
pub struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub byes: u64,
    pub forfeits: u64,
    /// The first of them.
    pub forfeited_game: Option<Box<GameRecord>>,
    /// Games played to the end, and the sum of their margins.
    pub finished: u64,
    pub discs: i64,
    pub cpu: f64,
    pub cycles: CycleCount,
    /// Half points, by opponent.
    pub against: BTreeMap<usize, u64>,
    half_points: u64,
}

impl Score {
    pub const fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(&self) -> f64 {
        self.half_points as f64 / 2.0
    }
}

pub struct Scoreboard {
    event: Event,
    /// One bit for each game of the schedule.
    played: Vec<u64>,
    pub games: u64,
    pub scores: Vec<Score>,
    /// A match's finished pairs, and the first player's half points in the unfinished ones.
    pub pairs: Pentanomial,
    halves: HashMap<u64, u64>,
    /// The SPRT's first decision, which later games do not undo.
    pub accepted: Option<Hypothesis>,
    distinct: HashSet<u64>,
    hasher: RandomState,
    rounds: Vec<Round>,
    /// Stored games of Swiss rounds that are not paired yet. They must not sway those pairings.
    ahead: Vec<GameRecord>,
}

impl Scoreboard {
    pub fn new(event: &Event) -> Self {
        Self {
            event: event.clone(),
            played: vec![0; event.total_games() as usize / 64 + 1],
            games: 0,
            scores: vec![Score::default(); event.players.len()],
            pairs: Pentanomial::default(),
            halves: HashMap::new(),
            accepted: None,
            distinct: HashSet::new(),
            hasher: RandomState::new(),
            rounds: Vec::new(),
            ahead: Vec::new(),
        }
    }

    pub const fn event(&self) -> &Event {
        &self.event
    }

    pub fn has(&self, game: u64) -> bool {
        self.played[game as usize / 64] >> (game % 64) & 1 != 0
    }

    pub fn distinct_games(&self) -> usize {
        self.distinct.len()
    }

    /// `record` must belong to the event, and be new.
    pub fn add(&mut self, record: &GameRecord) {
        self.played[record.game as usize / 64] |= 1 << (record.game % 64);
        self.games += 1;
        if self.distinct.len() < MAX_DISTINCT {
            self.distinct.insert(self.hasher.hash_one((record.players, &record.moves)));
        }
        let paired = self.games_paired();
        match self.event.system {
            System::Swiss if record.game > paired => return self.ahead.push(record.clone()),
            System::Match => self.add_to_pair(record),
            _ => {}
        }
        self.credit(record);
    }

    /// The games of the Swiss rounds that have been paired so far.
    fn games_paired(&self) -> u64 {
        self.rounds.len() as u64 * self.event.encounters() * self.event.games
    }

    fn add_to_pair(&mut self, record: &GameRecord) {
        let margin = if record.players[0] == 0 { record.score } else { -record.score };
        let pair = (record.game - 1) / 2;
        let Some(other_half) = self.halves.remove(&pair) else {
            self.halves.insert(pair, half_points(margin));
            return;
        };
        self.pairs.0[(other_half + half_points(margin)) as usize] += 1;
        self.accepted = self.accepted.or_else(|| self.event.sprt?.accepted(&self.pairs));
    }

    fn credit(&mut self, record: &GameRecord) {
        self.scores[record.players[0]].cycles.add(&record.cycles);
        for (side, (player, margin)) in record.margins().into_iter().enumerate() {
            let score = &mut self.scores[player];
            *[&mut score.losses, &mut score.draws, &mut score.wins]
                [half_points(margin) as usize] += 1;
            score.half_points += half_points(margin);
            score.cpu += record.cpu[side];
            *score.against.entry(record.players[1 - side]).or_default() += half_points(margin);
            if record.end == End::Finished {
                score.finished += 1;
                score.discs += i64::from(margin);
            } else if margin < 0 {
                score.forfeits += 1;
                if score.forfeited_game.as_ref().is_none_or(|first| record.game < first.game) {
                    score.forfeited_game = Some(Box::new(record.clone()));
                }
            }
        }
    }

    /// The sum of the points of a player's opponents.
    pub fn buchholz(&self, player: usize) -> f64 {
        self.opponents_half_points(player) as f64 / 2.0
    }

    fn opponents_half_points(&self, player: usize) -> u64 {
        self.scores[player].against.keys().map(|&opponent| self.scores[opponent].half_points).sum()
    }

    /// What decides the ranking, in order: points, Buchholz in a Swiss, discs.
    pub fn sort_key(&self, player: usize) -> (u64, u64, i64) {
        let swiss = self.event.system == System::Swiss;
        let buchholz = if swiss { self.opponents_half_points(player) } else { 0 };
        (self.scores[player].half_points, buchholz, self.scores[player].discs)
    }

    /// The players, best first. Those who tie stay in the order of entry.
    pub fn ranking(&self) -> Vec<usize> {
        let mut players: Vec<usize> = (0..self.scores.len()).collect();
        players.sort_by_cached_key(|&player| Reverse(self.sort_key(player)));
        players
    }

    /// For a reader of the folder, who has added every stored game: pairs as many Swiss rounds as the host
    /// has, which credits their games and byes.
    pub fn catch_up(&mut self) {
        while self.event.system == System::Swiss
            && (self.rounds.len() as u64) < self.event.rounds
            && self.games - self.ahead.len() as u64 == self.games_paired()
            && self.pair_round().is_some()
        {}
    }

    /// Pairs the next Swiss round, once all games of the last are in.
    pub(crate) fn pair_round(&mut self) -> Option<Vec<[usize; 2]>> {
        let round = swiss::pair(&self.ranking(), &self.rounds)?;
        if let Some(bye) = round.bye {
            self.scores[bye].byes += 1;
            self.scores[bye].half_points += 2 * self.event.games;
        }
        let encounters = round.encounters.clone();
        self.rounds.push(round);
        let paired = self.games_paired();
        let due: Vec<GameRecord> =
            self.ahead.extract_if(.., |record| record.game <= paired).collect();
        due.iter().for_each(|record| self.credit(record));
        Some(encounters)
    }
}

//! Standings, worked out from the games alone, in memory that does not grow with their number.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use crate::event::{Event, System};
use crate::rating::{Hypothesis, Pentanomial, SprtState};
use crate::record::{GameRecord, half_points};
use crate::score::Score;
use crate::swiss::Swiss;

/// Distinct games are counted up to here.
const MAX_DISTINCT: usize = 5000;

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
    swiss: Option<Swiss>,
    /// The encounters of the latest Swiss round.
    round: Vec<[usize; 2]>,
    /// Stored games of Swiss rounds that are not paired yet. They must not sway those pairings.
    ahead: BTreeMap<u64, GameRecord>,
}

impl Scoreboard {
    pub fn new(event: &Event) -> Self {
        let swiss = || Swiss::new(event.players.len(), event.rounds, event.pairing);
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
            swiss: (event.system == System::Swiss).then(swiss),
            round: Vec::new(),
            ahead: BTreeMap::new(),
        }
    }

    pub const fn event(&self) -> &Event {
        &self.event
    }

    pub fn has(&self, game: u64) -> bool {
        self.played[game as usize / 64] >> (game % 64) & 1 != 0
    }

    pub fn sprt(&self) -> Option<SprtState> {
        let test = self.event.sprt?;
        let (llr, [lower, upper]) = (test.llr(&self.pairs), test.bounds());
        Some(SprtState { test, llr, bound: upper, lower, upper, accepted: self.accepted })
    }

    /// None when there were too many to count.
    pub fn distinct_games(&self) -> Option<u64> {
        (self.distinct.len() < MAX_DISTINCT).then_some(self.distinct.len() as u64)
    }

    /// `record` must belong to the event, and be new.
    pub fn add(&mut self, record: &GameRecord) {
        self.played[record.game as usize / 64] |= 1 << (record.game % 64);
        self.games += 1;
        if self.distinct.len() < MAX_DISTINCT {
            let game = (record.players, &record.start, &record.moves);
            self.distinct.insert(self.hasher.hash_one(game));
        }
        if self.event.system == System::Match {
            self.add_to_pair(record);
        }
        // Stored rounds are paired as they are read, so that only the last is ever held back.
        if self.swiss.is_some() && record.game > self.games_paired() {
            self.ahead.insert(record.game, record.clone());
            if self.stored_round().is_some() {
                self.pair_round();
            }
        } else {
            self.credit(record);
        }
    }

    /// The Swiss rounds that have been paired so far.
    pub fn rounds_paired(&self) -> u64 {
        self.swiss.as_ref().map_or(0, Swiss::rounds_paired)
    }

    fn games_a_round(&self) -> u64 {
        self.event.encounters() * self.event.games
    }

    fn games_paired(&self) -> u64 {
        self.rounds_paired() * self.games_a_round()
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
        for (side, &player) in record.players.iter().enumerate() {
            self.scores[player].add(record, side, self.event.time_control(player));
        }
    }

    /// The sum of the points of a player's opponents.
    pub fn buchholz(&self, player: usize) -> f64 {
        self.opponents_half_points(player) as f64 / 2.0
    }

    fn opponents_half_points(&self, player: usize) -> u64 {
        self.scores[player].against.keys().map(|&opponent| self.scores[opponent].half_points).sum()
    }

    /// Points, Buchholz in a Swiss, and discs.
    fn points_and_tie_breaks(&self, player: usize) -> (u64, u64, i64) {
        let buchholz = if self.swiss.is_some() { self.opponents_half_points(player) } else { 0 };
        (self.scores[player].half_points, buchholz, self.scores[player].discs)
    }

    /// What decides the standings. A bye or a tie-break must not lift a player who has forfeited
    /// every game above one who has played.
    pub fn sort_key(&self, player: usize) -> impl Ord + use<> {
        (!self.scores[player].never_played(), self.points_and_tie_breaks(player))
    }

    /// The players, best first. Those who tie stay in the order of entry.
    pub fn ranking(&self) -> Vec<usize> {
        self.ranked_by(|player| self.sort_key(player))
    }

    fn ranked_by<K: Ord>(&self, key: impl Fn(usize) -> K) -> Vec<usize> {
        let mut players: Vec<usize> = (0..self.scores.len()).collect();
        players.sort_by_cached_key(|&player| Reverse(key(player)));
        players
    }

    /// For a reader of the folder, who has added every stored game: pairs as many Swiss rounds as
    /// the host has, which credits their games and byes.
    pub fn catch_up(&mut self) {
        while self.swiss.is_some()
            && self.rounds_paired() < self.event.rounds
            && self.last_round_is_in()
            && self.pair_round().is_some()
        {}
    }

    fn last_round_is_in(&self) -> bool {
        self.games - self.ahead.len() as u64 == self.games_paired()
    }

    /// The pairs of the next round, if its games and all earlier ones are stored.
    fn stored_round(&self) -> Option<Vec<[usize; 2]>> {
        let (first, games) = (self.games_paired() + 1, self.games_a_round());
        if !self.last_round_is_in() || (self.ahead.len() as u64) < games {
            return None;
        }
        let stored = (first..first + games).map(|game| Some(self.ahead.get(&game)?.players));
        let stored: Vec<[usize; 2]> = stored.collect::<Option<_>>()?;
        let mut pairs: Vec<_> = stored.into_iter().step_by(self.event.games as usize).collect();
        let players = self.scores.len();
        let bye =
            (0..players).find(|player| players % 2 == 1 && !pairs.as_flattened().contains(player));
        pairs.extend(bye.map(|player| [player, players]));
        Some(pairs)
    }

    /// The encounters of Swiss round `round`, from 0, once all games of the last are in. They are
    /// left out for a round that is already over.
    pub(crate) fn encounters_of(&mut self, round: u64) -> Option<Vec<[usize; 2]>> {
        if round == self.rounds_paired() {
            self.pair_round()?;
        }
        Some(if round + 1 == self.rounds_paired() { self.round.clone() } else { Vec::new() })
    }

    fn pair_round(&mut self) -> Option<()> {
        let (ranking, stored) =
            (self.ranked_by(|player| self.points_and_tie_breaks(player)), self.stored_round());
        let round = self.swiss.as_mut()?.pair(&ranking, stored)?;
        if let Some(bye) = round.bye {
            self.scores[bye].byes += 1;
            self.scores[bye].half_points += 2 * self.event.games;
        }
        self.round = round.encounters;
        let later = self.ahead.split_off(&(self.games_paired() + 1));
        std::mem::replace(&mut self.ahead, later).values().for_each(|record| self.credit(record));
        Some(())
    }
}

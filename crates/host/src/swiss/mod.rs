//! Swiss pairing: neighbours in the ranking meet, nobody twice, and nobody has two byes.
//!
//! While each player has half of the others still to meet, a pairing exists (Dirac's theorem). A
//! longer Swiss can run into a dead end: after three rounds, six players may have only two
//! triangles left. So it keeps a schedule for all its remaining rounds in reserve, and takes the
//! best pairing only if a new reserve can be found to follow it.
//!
//! A stored event resumes by pairing its last round again, so none of this may ever change.

mod backtracking;
mod history;
mod matching;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use self::history::{History, Pair, Round};
use crate::event::PairingMethod;

/// With more players, seeking a new reserve would take too long, and the first is kept.
const MAX_PLACES_TO_REPLAN: usize = 40;
const TRIES_TO_REPLAN: usize = 10;

pub struct Swiss {
    history: History,
    rounds: u64,
    method: Option<PairingMethod>,
    /// Enough rounds, with no repeat, to finish the event. None if it can meet no dead end.
    reserve: Option<Vec<Vec<Pair>>>,
}

impl Swiss {
    pub fn new(players: usize, rounds: u64, method: Option<PairingMethod>) -> Self {
        let history = History::new(players);
        let is_long = method.is_some() && rounds > history.places() as u64 / 2;
        let reserve = is_long.then(|| round_robin(history.places()));
        Self { history, rounds, method, reserve }
    }

    pub const fn rounds_paired(&self) -> u64 {
        self.history.rounds
    }

    /// Pairs the next round for `ranking`, best first. The pairs of a round whose games are all
    /// `stored` save the work. None if there is no pairing without a repeat.
    pub fn pair(&mut self, ranking: &[usize], stored: Option<Vec<Pair>>) -> Option<Round> {
        // A reserve depends on every step that led to it.
        let stored = stored.filter(|_| self.reserve.is_none());
        let mut pairs = stored.or_else(|| self.choose(ranking))?;
        let rank = ranks(ranking);
        pairs.iter_mut().for_each(|pair| pair.sort_by_key(|&player| rank[player]));
        let round = self.history.with_colours(&pairs);
        self.history.add(&round);
        Some(round)
    }

    fn choose(&mut self, ranking: &[usize]) -> Option<Vec<Pair>> {
        // The bye ranks last, so that it falls to a low player.
        let bye = self.history.players..self.history.places();
        let order: Vec<usize> = ranking.iter().copied().chain(bye).collect();
        let Some(reserve) = &mut self.reserve else {
            let first = self.method.is_none().then(|| backtracking::pair(ranking, &self.history));
            return first.flatten().or_else(|| matching::pair(&order, &self.history));
        };
        if order.len() <= MAX_PLACES_TO_REPLAN {
            let (best, mut after) = (matching::pair(&order, &self.history)?, self.history.clone());
            after.mark_met(&best);
            if let Some(rest) = plan(&after, self.rounds) {
                *reserve = rest;
                return Some(best);
            }
        }
        let rank = ranks(ranking);
        let distance = |&[one, other]: &Pair| rank[one].abs_diff(rank[other]).pow(2);
        let best =
            (0..reserve.len()).min_by_key(|&at| reserve[at].iter().map(distance).sum::<usize>())?;
        let mut pairs = reserve.swap_remove(best);
        pairs.sort_by_key(|&[one, other]| rank[one].min(rank[other]));
        Some(pairs)
    }
}

/// Each player's place in `ranking`, and then the bye's.
fn ranks(ranking: &[usize]) -> Vec<usize> {
    let mut ranks = vec![ranking.len(); ranking.len() + 1];
    ranking.iter().enumerate().for_each(|(place, &player)| ranks[player] = place);
    ranks
}

/// All rounds of a round robin for an even number of places, by the circle method.
fn round_robin(places: usize) -> Vec<Vec<Pair>> {
    let last = places - 1;
    let round = |turn: usize| {
        let circle =
            (1..places / 2).map(|step| [(turn + step) % last, (turn + last - step) % last]);
        circle.chain([[turn, last]]).collect()
    };
    (0..last).map(round).collect()
}

/// Any rounds that take `history` up to `rounds`. The search is random, and may miss them.
fn plan(history: &History, rounds: u64) -> Option<Vec<Vec<Pair>>> {
    let mut random = ChaCha8Rng::seed_from_u64(history.rounds);
    (0..TRIES_TO_REPLAN).find_map(|_| {
        let (mut future, mut order) = (history.clone(), (0..history.places()).collect::<Vec<_>>());
        let next_round = |_| {
            // Not the library's shuffle, which may change between its versions.
            order.sort_by_cached_key(|_| random.next_u64());
            matching::pair(&order, &future).inspect(|pairs| future.mark_met(pairs))
        };
        (history.rounds..rounds).map(next_round).collect()
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::seq::SliceRandom;

    use super::*;

    const MATCHING: Option<PairingMethod> = Some(PairingMethod::Matching);

    fn assert_plays_every_round(
        players: usize,
        rounds: usize,
        method: Option<PairingMethod>,
        seed: u64,
    ) {
        let (mut random, mut seen) = (ChaCha8Rng::seed_from_u64(seed), HashSet::new());
        let (mut swiss, mut ranking) =
            (Swiss::new(players, rounds as u64, method), Vec::from_iter(0..players));
        for _ in 0..rounds {
            // A ranking that hardly changes uses up the neighbours, which is the hard case.
            ranking.chunks_mut(3).for_each(|three| three.shuffle(&mut random));
            let round = swiss.pair(&ranking, None).unwrap_or_else(|| panic!("{players}, {rounds}"));
            let present: HashSet<_> = round.encounters.iter().flatten().chain(&round.bye).collect();
            assert_eq!(present, ranking.iter().collect());
            assert!(round.encounters.iter().all(|&[a, b]| seen.insert((a.min(b), a.max(b)))));
            assert!(round.bye.is_none_or(|bye| seen.insert((bye, bye))));
        }
    }

    #[test]
    fn any_number_of_rounds_up_to_a_round_robin_is_played_without_a_repeat() {
        for (players, seed) in (2..=12).cycle().zip(0..110) {
            (1..=(players - 1) | 1)
                .for_each(|rounds| assert_plays_every_round(players, rounds, MATCHING, seed));
        }
        for (players, rounds) in [(23, 23), (60, 25), (60, 59), (300, 100)] {
            assert_plays_every_round(players, rounds, MATCHING, 1);
        }
    }

    #[test]
    fn a_stored_event_goes_on_where_backtracking_gives_up() {
        assert_plays_every_round(60, 30, None, 1);
    }

    #[test]
    fn neighbours_meet_and_the_last_sits_out() {
        for (rounds, method) in [(2, None), (2, MATCHING), (5, MATCHING)] {
            assert_eq!(
                Swiss::new(5, rounds, method).pair(&[4, 2, 0, 1, 3], None),
                Some(Round { encounters: vec![[4, 2], [0, 1]], bye: Some(3) })
            );
        }
    }
}

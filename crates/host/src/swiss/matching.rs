//! A round as a minimum-cost perfect matching, by Edmonds's blossom algorithm.

use mwmatching::{Matching, SENTINEL};

use super::history::{History, Pair};

/// Nearly every round can be paired among each player's nearest few, and far more quickly.
const NEAREST: usize = 24;

/// Pairs who have not met, for the least sum of their squared distances in `order`, which lists
/// every place. They come in that order. None only if there is no such pairing at all.
pub fn pair(order: &[usize], history: &History) -> Option<Vec<Pair>> {
    [NEAREST, usize::MAX].into_iter().find_map(|most| {
        let (mut edges, greatest_cost) = (Vec::new(), order.len().pow(2));
        for (high, &player) in order.iter().enumerate() {
            let lower =
                (high + 1..order.len()).filter(|&low| !history.have_met(player, order[low]));
            // The library wants the greatest weight, and computes in integers if all are even.
            let weight = |low: usize| 2 * (greatest_cost - (low - high).pow(2)) as i32;
            edges.extend(lower.take(most).map(|low| (high, low, weight(low))));
        }
        let mates = Matching::new(edges).max_cardinality().solve();
        let is_perfect = mates.len() == order.len() && !mates.contains(&SENTINEL);
        let pairs = mates.into_iter().enumerate().filter(|(high, low)| high < low);
        is_perfect.then(|| pairs.map(|(high, low)| [order[high], order[low]]).collect())
    })
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Tries every pairing.
    fn least_cost(players: &[usize], history: &History) -> Option<usize> {
        let Some((&first, rest)) = players.split_first() else { return Some(0) };
        let partners = rest.iter().filter(|&&partner| !history.have_met(first, partner));
        let cost_with = |&partner: &usize| {
            let others: Vec<usize> = rest.iter().copied().filter(|&at| at != partner).collect();
            Some((partner - first).pow(2) + least_cost(&others, history)?)
        };
        partners.filter_map(cost_with).min()
    }

    #[test]
    fn it_finds_the_cheapest_pairing_whenever_there_is_one() {
        let (mut random, mut impossible) = (ChaCha8Rng::seed_from_u64(1), 0);
        for players in [2, 4, 6, 8, 10, 12].into_iter().cycle().take(3000) {
            let (mut history, density) = (History::new(players), random.random_range(0.3..0.9));
            let all = (0..players).flat_map(|one| (0..one).map(move |other| [one, other]));
            history.mark_met(&all.filter(|_| random.random_bool(density)).collect::<Vec<_>>());
            let order: Vec<usize> = (0..players).collect();
            let cost = pair(&order, &history)
                .map(|pairs| pairs.iter().map(|[high, low]| (low - high).pow(2)).sum());
            assert_eq!(cost, least_cost(&order, &history));
            impossible += usize::from(cost.is_none());
        }
        assert!((500..2500).contains(&impossible), "{impossible}");
    }
}

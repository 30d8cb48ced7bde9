//! Swiss pairing: neighbours in the ranking meet, nobody twice, and nobody has two byes.

/// A round's encounters, and who sits out.
#[derive(Debug, PartialEq, Eq)]
pub struct Round {
    pub encounters: Vec<[usize; 2]>,
    pub bye: Option<usize>,
}

/// Backtracking is quick while many pairings remain, and exponential when almost none do.
const MAX_STEPS: u32 = 1_000_000;

/// Pairs the players of `ranking`, best first. None if the `past` rounds leave no way.
pub fn pair(ranking: &[usize], past: &[Round]) -> Option<Round> {
    let mut met = vec![vec![false; ranking.len()]; ranking.len()];
    let mut blacks = vec![0; ranking.len()];
    for &[black, white] in past.iter().flat_map(|round| &round.encounters) {
        (met[black][white], met[white][black]) = (true, true);
        blacks[black] += 1;
        blacks[white] -= 1;
    }
    let fresh = |player: &&usize| past.iter().all(|round| round.bye != Some(**player));
    let byes: Vec<Option<usize>> = match ranking.len() % 2 {
        0 => vec![None],
        _ => ranking.iter().rev().filter(fresh).copied().map(Some).collect(),
    };
    let mut steps = 0;
    byes.into_iter().find_map(|bye| {
        let mut players: Vec<usize> =
            ranking.iter().copied().filter(|&player| Some(player) != bye).collect();
        arrange(&mut players, &met, &mut steps).then(|| {
            let colours = |two: &[usize]| {
                if blacks[two[0]] <= blacks[two[1]] { [two[0], two[1]] } else { [two[1], two[0]] }
            };
            Round { encounters: players.chunks(2).map(colours).collect(), bye }
        })
    })
}

/// Reorders `players` as little as it can, so that each two in turn have not met.
fn arrange(players: &mut [usize], met: &[Vec<bool>], steps: &mut u32) -> bool {
    for partner in 1..players.len() {
        if !met[players[0]][players[partner]] && *steps < MAX_STEPS {
            *steps += 1;
            players[1..=partner].rotate_right(1);
            if arrange(&mut players[2..], met, steps) {
                return true;
            }
            players[1..=partner].rotate_left(1);
        }
    }
    players.is_empty()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;
    use rand::seq::SliceRandom;

    use super::*;

    #[test]
    fn half_as_many_rounds_as_players_can_always_be_paired_without_repeats() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for players in (2..24usize).cycle().take(200) {
            let (mut ranking, mut past) = ((0..players).collect::<Vec<_>>(), Vec::new());
            let mut seen = HashSet::new();
            for _ in 0..players.div_ceil(2) {
                ranking.shuffle(&mut random);
                let round = pair(&ranking, &past).unwrap();
                let present: HashSet<_> =
                    round.encounters.iter().flatten().chain(&round.bye).collect();
                assert_eq!(present.len(), players);
                assert!(round.encounters.iter().all(|&[a, b]| seen.insert((a.min(b), a.max(b)))));
                assert!(round.bye.is_none_or(|bye| seen.insert((bye, bye))));
                past.push(round);
            }
        }
    }

    #[test]
    fn neighbours_meet_and_the_last_sits_out() {
        assert_eq!(
            pair(&[4, 2, 0, 1, 3], &[]),
            Some(Round { encounters: vec![[4, 2], [0, 1]], bye: Some(3) })
        );
    }
}

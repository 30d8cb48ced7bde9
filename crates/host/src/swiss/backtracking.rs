//! The pairing of events whose `event.json` names no method. It may never change, since they
//! must resume with the pairings that they have.

use super::history::{History, Pair};

/// Backtracking is quick while many pairings remain, and exponential when almost none do.
const MAX_STEPS: u32 = 1_000_000;

/// The first pairing in the order of `ranking`. None if it gives up.
pub fn pair(ranking: &[usize], history: &History) -> Option<Vec<Pair>> {
    let has_had_no_bye = |player: &&usize| !history.have_met(**player, history.bye());
    let byes: Vec<Option<usize>> = match ranking.len() % 2 {
        0 => vec![None],
        _ => ranking.iter().rev().filter(has_had_no_bye).copied().map(Some).collect(),
    };
    let mut steps = 0;
    byes.into_iter().find_map(|bye| {
        let mut players: Vec<usize> =
            ranking.iter().copied().filter(|&player| Some(player) != bye).collect();
        arrange(&mut players, history, &mut steps).then(|| {
            let bye = bye.map(|player| [player, history.bye()]);
            players.chunks(2).map(|two| [two[0], two[1]]).chain(bye).collect()
        })
    })
}

/// Reorders `players` as little as it can, so that each two in turn have not met.
fn arrange(players: &mut [usize], history: &History, steps: &mut u32) -> bool {
    for partner in 1..players.len() {
        if !history.have_met(players[0], players[partner]) && *steps < MAX_STEPS {
            *steps += 1;
            players[1..=partner].rotate_right(1);
            if arrange(&mut players[2..], history, steps) {
                return true;
            }
            players[1..=partner].rotate_left(1);
        }
    }
    players.is_empty()
}

//! What a reader must know before trusting an event's figures.

use crate::event::System;
use crate::scoreboard::Scoreboard;

/// A player that answers faster than this is not searching, so its time control does not matter.
const INSTANT_SECONDS: f64 = 0.002;
/// A small share of a time control.
const LITTLE_TIME: f64 = 0.25;

/// A player's name, numbered if another shares it.
pub fn distinct_name(scoreboard: &Scoreboard, player: usize) -> String {
    let players = &scoreboard.event().players;
    let name = &players[player].name;
    let is_shared = players.iter().filter(|other| other.name == *name).count() > 1;
    if is_shared { format!("{name} ({})", player + 1) } else { name.clone() }
}

/// Whether a player that uses its `own` share of its time is held back beside the `other`.
/// If both barely touch their time, neither gains by it.
fn is_handicap(own: f64, other: f64) -> bool {
    own < LITTLE_TIME && LITTLE_TIME <= other && own < other / 2.0
}

/// Why the result may say less about the players' strength than it seems to, in sentences.
pub fn warnings(scoreboard: &Scoreboard) -> Vec<String> {
    let (mut warnings, games) = (Vec::new(), scoreboard.games);
    if let Some(distinct) = scoreboard.distinct_games().filter(|&distinct| distinct < games) {
        warnings.push(format!(
            "Only {distinct} of the {games} games are distinct, so the figures are less sure than they look."
        ));
    }
    for (player, score) in scoreboard.scores.iter().enumerate() {
        let name = || distinct_name(scoreboard, player);
        warnings.extend(score.warnings.iter().map(|warning| format!("{} {warning}.", name())));
        // An engine that misreads its clock does not say so, but its times do.
        if scoreboard.event().system == System::Match
            && let (Some(own), Some(other)) =
                (score.time.share(), scoreboard.scores[1 - player].time.share())
            && is_handicap(own, other)
            && score.time.mean() > Some(INSTANT_SECONDS)
        {
            warnings.push(format!(
                "{} used only {:.0}% of its time, against {:.0}%, so the result may flatter its opponent.",
                name(),
                100.0 * own,
                100.0 * other
            ));
        }
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unused_time_is_a_handicap_only_beside_an_opponent_that_uses_its_own() {
        assert!(is_handicap(0.2, 0.9) && is_handicap(0.01, 0.3));
        assert!(!is_handicap(0.001, 0.04) && !is_handicap(0.2, 0.3) && !is_handicap(0.4, 0.9));
    }
}

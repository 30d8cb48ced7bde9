//! What a reader must know before trusting an event's figures.

use crate::event::System;
use crate::scoreboard::Scoreboard;

/// A player that answers faster than this is not searching, so its time control does not matter.
const INSTANT_SECONDS: f64 = 0.002;

/// A player's name, numbered if another shares it.
pub fn distinct_name(scoreboard: &Scoreboard, player: usize) -> String {
    let players = &scoreboard.event().players;
    let name = &players[player].name;
    let is_shared = players.iter().filter(|other| other.name == *name).count() > 1;
    if is_shared { format!("{name} ({})", player + 1) } else { name.clone() }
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
            && own < 0.25
            && own < other / 2.0
            // If both barely touch their time, neither gains by it.
            && other >= 0.02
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

//! Players' names in reports.

use outflank_host::scoreboard::Scoreboard;

use crate::console;

/// Safe for a terminal, and numbered if two players share it.
pub fn display_name(scoreboard: &Scoreboard, player: usize) -> String {
    let players = &scoreboard.event().players;
    let name = console::plain(&players[player].name);
    let shared = players.iter().filter(|other| other.name == players[player].name).count() > 1;
    if shared { format!("{name} ({})", player + 1) } else { name }
}

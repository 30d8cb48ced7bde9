//! What is printed about an event, while it runs and when it ends.

use std::io::{self, Write};

use anyhow::Result;
use outflank_host::event::System;
use outflank_host::folder::{Folder, GAMES};
use outflank_host::scoreboard::Scoreboard;

use super::names::display_name;
use super::{standings, summary};
use crate::console;

pub fn headline(scoreboard: &Scoreboard) -> String {
    if scoreboard.event().system == System::Match {
        summary::headline(scoreboard)
    } else {
        standings::headline(scoreboard)
    }
}

/// Prints the result so far. A tournament's standings are saved in its folder too.
pub fn report(folder: &Folder, json: bool, csv: bool) -> Result<()> {
    let scoreboard = folder.scoreboard();
    let mut text = if scoreboard.event().system == System::Match {
        if json { summary::json(scoreboard).to_string() } else { summary::text(scoreboard) }
    } else {
        let forms = standings::Forms::of(scoreboard)?;
        forms.save(folder.path())?;
        if json {
            forms.json
        } else if csv {
            forms.csv
        } else {
            forms.text
        }
    };
    text.truncate(text.trim_end().len());
    if !json && !csv {
        text += &format!(
            "\n{}Games: {}",
            notes(scoreboard),
            console::plain(folder.path().join(GAMES).display())
        );
    }
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// What a reader must know before trusting the figures.
fn notes(scoreboard: &Scoreboard) -> String {
    let mut notes = String::new();
    let (games, total) = (scoreboard.games, scoreboard.event().total_games());
    if games < total && scoreboard.accepted.is_none() {
        notes += &format!("Incomplete: {games} of {total} games.\n");
    }
    if let Some(distinct) = summary::distinct_games(scoreboard).filter(|&distinct| distinct < games)
    {
        notes += &format!(
            "Only {distinct} of the {games} games are distinct, so the figures are less sure than they look.\n"
        );
    }
    for (player, score) in scoreboard.scores.iter().enumerate() {
        let Some((game, forfeit)) = score
            .forfeited_game
            .as_ref()
            .and_then(|game| Some((game.game, game.forfeit.as_ref()?)))
        else {
            continue;
        };
        let reply =
            forfeit.reply.as_ref().map_or_else(String::new, |reply| format!(" (reply: {reply:?})"));
        let (name, reason) =
            (display_name(scoreboard, player), console::plain_lines(&forfeit.reason));
        notes +=
            &format!("Forfeits by {name}: {}. In game {game}: {reason}{reply}\n", score.forfeits);
    }
    notes
}

//! What is printed about an event, while it runs and when it ends.

use std::io::{self, Write};

use anyhow::Result;
use outflank_host::by_opening::{self, OpeningRow};
use outflank_host::event::System;
use outflank_host::folder::{Folder, GAMES};
use outflank_host::notes::{distinct_name, warnings};
use outflank_host::scoreboard::Scoreboard;

use super::{standings, summary};
use crate::console;
use crate::table::aligned;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Text,
    Json,
    Csv,
}

pub fn headline(scoreboard: &Scoreboard) -> String {
    if scoreboard.event().system == System::Match {
        summary::headline(scoreboard)
    } else {
        standings::headline(scoreboard)
    }
}

/// Prints the result so far. A tournament's standings are saved in its folder too.
pub fn report(folder: &Folder, form: Form, by_opening: bool) -> Result<()> {
    let scoreboard = folder.scoreboard();
    let (text, csv, mut json) = if scoreboard.event().system == System::Match {
        (summary::text(scoreboard), String::new(), summary::json(scoreboard))
    } else {
        let forms = standings::Forms::of(scoreboard)?;
        forms.save(folder.path())?;
        (forms.text, forms.csv, forms.json)
    };
    let openings =
        by_opening.then(|| by_opening::rows(folder.path(), scoreboard.event())).transpose()?;
    let mut out = io::stdout();
    match form {
        Form::Text => {
            let openings = openings.map(|rows| format!("\n{}\n", openings_table(&rows)));
            let games = console::plain(folder.path().join(GAMES).display());
            let (openings, notes) = (openings.unwrap_or_default(), notes(scoreboard));
            writeln!(out, "{}\n{openings}{notes}Games: {games}", text.trim_end())?;
        }
        Form::Json => {
            if let Some(rows) = openings {
                json["by_opening"] = serde_json::to_value(rows)?;
            }
            writeln!(out, "{json}")?;
        }
        Form::Csv => {
            warnings(scoreboard).into_iter().for_each(console::complain);
            write!(out, "{csv}")?;
        }
    }
    Ok(())
}

fn openings_table(rows: &[OpeningRow]) -> String {
    let headings = ["opening", "games", "Black won", "drawn", "White won", "Black's discs"];
    let points = rows.iter().any(|row| row.points.is_some()).then_some("first player's points");
    let cells = |row: &OpeningRow| {
        let name =
            if row.opening.is_empty() { "none".to_owned() } else { console::plain(&row.opening) };
        let counts = [row.games, row.wins, row.draws, row.losses].map(|count| count.to_string());
        let points = row.points.map(|points| points.to_string());
        [name].into_iter().chain(counts).chain([format!("{:+}", row.discs)]).chain(points).collect()
    };
    let headings = headings.into_iter().chain(points).map(String::from).collect();
    aligned([headings].into_iter().chain(rows.iter().map(cells)), &[0])
}

/// What a reader must know before trusting the figures.
fn notes(scoreboard: &Scoreboard) -> String {
    let mut notes = String::new();
    let (games, total) = (scoreboard.games, scoreboard.event().total_games());
    if games < total && scoreboard.accepted.is_none() {
        notes += &format!("Incomplete: {games} of {total} games.\n");
    }
    notes.extend(warnings(scoreboard).iter().map(|warning| console::plain(warning) + "\n"));
    for (player, score) in scoreboard.scores.iter().enumerate() {
        let Some((game, forfeit)) = &score.first_forfeit else { continue };
        let reply =
            forfeit.reply.as_ref().map_or_else(String::new, |reply| format!(" (reply: {reply:?})"));
        let name = console::plain(distinct_name(scoreboard, player));
        let reason = console::plain_lines(&forfeit.reason);
        notes +=
            &format!("Forfeits by {name}: {}. In game {game}: {reason}{reply}\n", score.forfeits);
    }
    notes
}

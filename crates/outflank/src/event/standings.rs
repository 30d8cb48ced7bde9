//! A tournament's standings and cross table, as text, CSV and JSON.

use std::path::Path;

use anyhow::Result;
use outflank_host::event::{FORMAT, System};
use outflank_host::folder::replace;
use outflank_host::notes::{distinct_name, warnings};
use outflank_host::scoreboard::Scoreboard;
use outflank_host::standings::{Row, rows, tie_break};
use serde_json::{Value, json};

use crate::console;
use crate::table::aligned;

pub struct Forms {
    pub text: String,
    pub csv: String,
    pub json: Value,
}

pub fn headline(scoreboard: &Scoreboard) -> String {
    let leader = scoreboard.ranking()[0];
    format!(
        "{} leads with {}",
        console::plain(distinct_name(scoreboard, leader)),
        scoreboard.scores[leader].points()
    )
}

const HEADINGS: [&str; 12] = [
    "rank", "name", "points", "games", "wins", "draws", "losses", "byes", "forfeits", "buchholz",
    "discs", "cpu",
];
const SWISS_ONLY: [&str; 2] = ["byes", "buchholz"];

/// One for each of [`HEADINGS`].
fn cells(row: &Row, name: String) -> Vec<String> {
    let mut cells = vec![row.rank.to_string(), name, row.points.to_string()];
    let counts = [row.games, row.wins, row.draws, row.losses, row.byes, row.forfeits];
    cells.extend(counts.map(|count| count.to_string()));
    cells.extend([row.buchholz.to_string(), row.discs.to_string(), format!("{:.2}", row.cpu)]);
    cells
}

fn crossed(row: &Row, not_met: &'static str) -> impl Iterator<Item = String> {
    row.against.iter().map(|points| points.map_or(not_met.to_owned(), |points| points.to_string()))
}

fn text(scoreboard: &Scoreboard, ranking: &[usize], rows: &[Row]) -> String {
    let system = scoreboard.event().system;
    let shown = |cells: Vec<String>| {
        let is_shown = |heading| system == System::Swiss || !SWISS_ONLY.contains(&heading);
        cells.into_iter().zip(HEADINGS).filter(move |it| is_shown(it.1)).map(|(cell, _)| cell)
    };
    let more = ["elo", "+/-", "as Black", "as White"].map(String::from);
    let mut standings = vec![shown(HEADINGS.map(String::from).into()).chain(more).collect()];
    // Ranks may be shared, so the cross table numbers its rows instead.
    let numbers = (1..=rows.len()).map(|number| number.to_string());
    let mut cross =
        vec![["#", "name"].map(String::from).into_iter().chain(numbers.clone()).collect()];
    for ((row, &player), number) in rows.iter().zip(ranking).zip(numbers) {
        let name = console::plain(distinct_name(scoreboard, player));
        let [elo, upper] = [row.elo.estimate, row.elo.upper].map(Option::unwrap_or_default);
        let rating = [format!("{:+}", elo.round() as i64), format!("{:.0}", upper - elo)];
        let colours = [row.black, row.white].map(|results| results.to_string());
        standings.push(shown(cells(row, name.clone())).chain(rating).chain(colours).collect());
        cross.push([number, name].into_iter().chain(crossed(row, ".")).collect());
    }
    let idle = scoreboard.scores.iter().any(|score| score.never_played());
    let last = if idle { " Players who forfeited every game come last." } else { "" };
    let (standings, cross) = (aligned(standings, &[1]), aligned(cross, &[1]));
    format!("{standings}\n{cross}\nTie-break: {}.{last}\n", tie_break(system))
}

/// The ratings come last, so that the columns before them keep their places.
fn csv(rows: &[Row]) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let opponents = rows.iter().map(|row| format!("vs {}", console::plain(&row.name)));
    let ratings = ["elo", "elo_lower", "elo_upper"].map(String::from);
    writer.write_record(HEADINGS.map(String::from).into_iter().chain(opponents).chain(ratings))?;
    for row in rows {
        let rating = [row.elo.estimate, row.elo.lower, row.elo.upper];
        let rating = rating.map(|elo| format!("{:.1}", elo.unwrap_or_default()));
        let cells = cells(row, console::inert(&row.name)).into_iter();
        writer.write_record(cells.chain(crossed(row, "")).chain(rating))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

impl Forms {
    pub fn of(scoreboard: &Scoreboard) -> Result<Self> {
        let (ranking, system) = (scoreboard.ranking(), scoreboard.event().system);
        let rows = rows(scoreboard, &ranking);
        let json = json!({
            "format": FORMAT,
            "system": system,
            "games": scoreboard.games,
            "scheduled": scoreboard.event().total_games(),
            "tie_break": tie_break(system),
            "standings": rows,
            "warnings": warnings(scoreboard),
        });
        Ok(Self { text: text(scoreboard, &ranking, &rows), csv: csv(&rows)?, json })
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        let json = format!("{}\n", self.json);
        for (extension, contents) in [("txt", &self.text), ("csv", &self.csv), ("json", &json)] {
            replace(&folder.join("standings").with_extension(extension), contents.as_bytes())?;
        }
        Ok(())
    }
}

//! A tournament's standings and cross table, as text, CSV and JSON.

use std::path::Path;

use anyhow::Result;
use comfy_table::{CellAlignment, Table, presets};
use outflank_host::event::{FORMAT, System};
use outflank_host::folder::replace;
use outflank_host::scoreboard::Scoreboard;
use outflank_host::standings::{Row, rows, tie_break};
use serde_json::json;

use super::names::display_name;

pub struct Forms {
    pub text: String,
    pub csv: String,
    pub json: String,
}

pub fn headline(scoreboard: &Scoreboard) -> String {
    let leader = scoreboard.ranking()[0];
    format!(
        "{} leads with {}",
        display_name(scoreboard, leader),
        scoreboard.scores[leader].points()
    )
}

/// The standings with the cross table to their right, headings first.
fn cells(
    rows: &[Row],
    names: &[String],
    opponents: Vec<String>,
    not_met: &str,
) -> Vec<Vec<String>> {
    let headings = [
        "rank", "name", "points", "games", "wins", "draws", "losses", "byes", "forfeits",
        "buchholz", "discs", "cpu",
    ];
    let mut table = vec![headings.map(String::from).into_iter().chain(opponents).collect()];
    for (row, name) in rows.iter().zip(names) {
        let mut cells = vec![row.rank.to_string(), name.clone(), row.points.to_string()];
        cells.extend(
            [row.games, row.wins, row.draws, row.losses, row.byes, row.forfeits]
                .map(|count| count.to_string()),
        );
        cells.extend([row.buchholz.to_string(), row.discs.to_string(), format!("{:.2}", row.cpu)]);
        cells.extend(
            row.against
                .iter()
                .map(|points| points.map_or(not_met.to_owned(), |points| points.to_string())),
        );
        table.push(cells);
    }
    table
}

/// Names go left and numbers right.
fn aligned(table: &[Vec<String>], columns: &[usize]) -> String {
    let mut text = Table::new();
    text.load_style(presets::NOTHING);
    text.add_rows(table.iter().map(|row| columns.iter().map(|&column| &row[column])));
    for (place, column) in text.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if place == 1 {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    text.trim_fmt() + "\n"
}

fn text(scoreboard: &Scoreboard, ranking: &[usize], rows: &[Row]) -> String {
    const FIRST_OPPONENT: usize = 12;
    const SWISS_ONLY: [usize; 2] = [7, 9];
    let system = scoreboard.event().system;
    let names: Vec<String> =
        ranking.iter().map(|&player| display_name(scoreboard, player)).collect();
    let mut table =
        cells(rows, &names, (1..=rows.len()).map(|number| number.to_string()).collect(), ".");
    let shown = (0..FIRST_OPPONENT)
        .filter(|column| system == System::Swiss || !SWISS_ONLY.contains(column));
    let standings = aligned(&table, &shown.collect::<Vec<_>>());

    // Ranks may be shared, so the cross table numbers its rows instead.
    for (number, row) in table.iter_mut().enumerate() {
        row[0] = if number == 0 { "#".to_owned() } else { number.to_string() };
    }
    let crossed: Vec<usize> = (0..2).chain(FIRST_OPPONENT..FIRST_OPPONENT + rows.len()).collect();
    format!("{standings}\n{}\nTie-break: {}.\n", aligned(&table, &crossed), tie_break(system))
}

fn csv(rows: &[Row]) -> Result<String> {
    let names: Vec<String> = rows.iter().map(|row| crate::console::inert(&row.name)).collect();
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in cells(
        rows,
        &names,
        rows.iter().map(|row| format!("vs {}", crate::console::plain(&row.name))).collect(),
        "",
    ) {
        writer.write_record(record)?;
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
        });
        Ok(Self {
            text: text(scoreboard, &ranking, &rows),
            csv: csv(&rows)?,
            json: format!("{json}\n"),
        })
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        for (extension, contents) in [("txt", &self.text), ("csv", &self.csv), ("json", &self.json)]
        {
            replace(&folder.join("standings").with_extension(extension), contents.as_bytes())?;
        }
        Ok(())
    }
}

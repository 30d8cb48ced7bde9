//! Tables for a terminal.

use comfy_table::presets::NOTHING;
use comfy_table::{CellAlignment, Table};
use outflank_board::Color;

use super::{TOTALS_HEADS, book_note, line, loss, shown, totals_cells, value};
use crate::{Players, Review, ReviewedMove};

const GRAPH_COLUMNS: usize = 70;
/// On each side of the axis.
const GRAPH_ROWS: usize = 4;

fn row(one: &ReviewedMove) -> String {
    let played = format!("{}{}", one.played, one.grade().mark());
    let score = value(one.value, one.exact);
    let start = format!("{:>4}  {}  {played:<5} {score:>7}", one.number, one.side);
    if one.given {
        format!("{start}    given")
    } else if one.loss > 0.0 {
        format!("{start}  {:>7}  {:<4}  {}", loss(one), one.best, line(one))
    } else {
        start
    }
}

/// Columns of figures, then the players' names.
fn table(heads: &[&str], rows: Vec<(Vec<String>, String)>) -> String {
    let mut table = Table::new();
    table.load_style(NOTHING).set_header(heads.iter().chain(&["player"]));
    table.add_rows(rows.into_iter().map(|(cells, name)| cells.into_iter().chain([name])));
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
        if column.index < heads.len() {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}

impl Review {
    /// The moves as a table, a graph, the turning point and each side's totals.
    pub fn to_text(&self) -> String {
        let mut lines = vec![format!("Game {}: {}", self.record.number, self.title())];
        lines.extend(Some(self.circumstances()).filter(|facts| !facts.is_empty()));
        lines.push("\n   #  side   move    value     loss  best  line".to_owned());
        lines.extend(self.moves.iter().map(|one| row(one) + &book_note(one)));
        if self.moves.iter().any(|one| !one.exact) {
            let depth = self.depth;
            lines.push(format!(
                "\nValues are discs for the mover; ~ marks an estimate at depth {depth}."
            ));
        }
        lines.push(format!("\n{}", self.graph()));
        lines.push(format!("{}\n", self.turning_sentence()));
        let sides = [Color::Black, Color::White].map(|side| {
            let named =
                self.record.details.name(side).map(|name| format!("{} ({side})", shown(name)));
            (totals_cells(&self.totals(side)).to_vec(), named.unwrap_or(side.to_string()))
        });
        lines.push(table(&TOTALS_HEADS, sides.to_vec()));
        lines.join("\n")
    }

    /// Black's lead after each move, as bars above and below an axis.
    fn graph(&self) -> String {
        let step = self.moves.len().div_ceil(GRAPH_COLUMNS).max(1);
        let scale = self.graph_scale();
        let halves = |moves: &[ReviewedMove]| {
            (moves[moves.len() - 1].black_value() / scale * 2.0 * GRAPH_ROWS as f64).round()
        };
        let bars: Vec<f64> = self.moves.chunks(step).map(halves).collect();
        let band = |sign: f64, row: usize, name: &str, half: char| {
            let cell = |bar: &f64| match sign * bar - 2.0 * row as f64 {
                2.0.. => '█',
                1.0.. => half,
                _ => ' ',
            };
            let label =
                if row + 1 == GRAPH_ROWS { format!("{name} +{scale}") } else { String::new() };
            let text = format!("{label:>10} │{}", bars.iter().map(cell).collect::<String>());
            format!("{}\n", text.trim_end())
        };
        let mut text: String =
            (0..GRAPH_ROWS).rev().map(|row| band(1.0, row, "Black", '▄')).collect();
        let axis = (1..=bars.len()).map(|column| if column % 10 == 0 { '┼' } else { '─' });
        text += &format!("{:>10} ├{}\n", 0, axis.collect::<String>());
        text.extend((0..GRAPH_ROWS).map(|row| band(-1.0, row, "White", '▀')));
        let numbers = (1..=bars.len() / 10)
            .map(|tick| format!("{:>10}", (10 * tick * step).min(self.moves.len())));
        if bars.len() >= 10 {
            text += &format!("{:>10}  {}\n", "move", numbers.collect::<String>());
        }
        text
    }
}

impl Players {
    /// A row for each player.
    pub fn to_text(&self) -> String {
        let rows = self.ranked().into_iter().map(|player| {
            let results = format!("{}-{}-{}", player.wins, player.draws, player.losses);
            let cells = [player.games.to_string(), results].into_iter();
            (cells.chain(totals_cells(&player.totals)).collect(), shown(&player.name))
        });
        table(&[&["games", "W-D-L"][..], &TOTALS_HEADS].concat(), rows.collect())
    }
}

//! Columns of text for a terminal.

use comfy_table::{CellAlignment, Table, presets};

/// The columns `words` go left, and the others, which are numbers, go right.
pub fn aligned(rows: impl IntoIterator<Item = Vec<String>>, words: &[usize]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for (place, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if words.contains(&place) {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    table.trim_fmt() + "\n"
}

//! CSV and its relatives: a game a row, with the moves in one column.

use std::io::Read;

use outflank_board::Size;

use super::classify::{LineKind, line_kind};
use super::metadata::{Field, Metadata};
use super::text::{MAX_LINE_BYTES, Text};
use super::tokens::{has_moves, leading_moves};
use crate::Record;
use crate::error::Cause;
use crate::spelling::{ascii, key};

const SEPARATORS: [char; 7] = ['\t', ',', ';', '|', '，', '；', '、'];

/// The cells of a row, and whether it ends inside quotes.
fn split(row: &str, separator: char) -> (Vec<String>, bool) {
    let (mut cells, mut cell) = (Vec::new(), String::new());
    let (mut is_quoted, mut has_begun) = (false, false);
    let mut symbols = row.chars().peekable();
    while let Some(symbol) = symbols.next() {
        match symbol {
            '"' if is_quoted => match symbols.next_if_eq(&'"') {
                Some(quote) => cell.push(quote),
                None => is_quoted = false,
            },
            '"' if !has_begun => (is_quoted, has_begun) = (true, true),
            _ if symbol == separator && !is_quoted => {
                cells.push(std::mem::take(&mut cell).trim().to_owned());
                has_begun = false;
            }
            _ => {
                has_begun |= !symbol.is_whitespace();
                cell.push(symbol);
            }
        }
    }
    cells.push(cell.trim().to_owned());
    (cells, is_quoted)
}

fn filled(cells: &[String]) -> impl Iterator<Item = (usize, &String)> {
    cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty())
}

pub struct Table {
    separator: char,
    columns: Vec<Option<Field>>,
    /// Whether the file names its columns. If not, other lines may stand between the rows.
    pub has_header: bool,
}

impl Table {
    /// The table that `line` is the header of, if it names a column of moves or of positions.
    pub fn headed(line: &str) -> Option<Self> {
        let tables = SEPARATORS.into_iter().filter(|&separator| line.contains(separator));
        let is_of_games = |table: &Self| {
            table.column(Field::Moves).is_some() || table.column(Field::Start).is_some()
        };
        let table = tables.map(|separator| Self::labelled(line, separator)).find(is_of_games)?;
        (!has_moves(line)).then_some(table)
    }

    fn labelled(header: &str, separator: char) -> Self {
        let columns =
            split(header, separator).0.iter().map(|label| Field::labelled(label)).collect();
        Self { separator, columns, has_header: true }
    }

    /// The table that `line` is a row of, if it has moves in one cell and other things beside it.
    pub fn around(line: &str) -> Option<Self> {
        SEPARATORS.into_iter().filter(|&separator| line.contains(separator)).find_map(|separator| {
            let (cells, _) = split(line, separator);
            let (moves, _) = filled(&cells).find(|(_, cell)| leading_moves(cell, 2) == 2)?;
            // The separator is inside a comment.
            if cells[moves].matches('{').count() > cells[moves].matches('}').count() {
                return None;
            }
            let others = || filled(&cells).filter(|&(at, _)| at != moves);
            // One or two characters after the moves may be a last move, mistyped.
            let is_foreign = |(at, cell): (usize, &String)| {
                let may_be_move = at > moves && cell.len() <= 2 && cell.parse::<i32>().is_err();
                leading_moves(cell, 1) == 0 && !has_moves(cell) && !may_be_move
            };
            let is_position = |(_, cell): (usize, &String)| {
                cell.len() > 16 && line_kind(cell) == Some(LineKind::Position)
            };
            let is_row =
                others().next().is_some() && others().all(is_foreign) && !others().any(is_position);
            let columns =
                (0..cells.len()).map(|at| (at == moves).then_some(Field::Moves)).collect();
            is_row.then_some(Self { separator, columns, has_header: false })
        })
    }

    /// Whether two lines have the same number of cells, and more than one.
    pub fn are_rows(one: &str, next: &str) -> bool {
        let mut tables = SEPARATORS.into_iter().map(|separator| Self::labelled(one, separator));
        tables.any(|table| table.is_tabular(one) && table.fits(next))
    }

    /// Whether `line` has as many cells as this table.
    pub fn fits(&self, line: &str) -> bool {
        split(line, self.separator).0.len() == self.columns.len()
    }

    /// Whether `line` fills two cells. A spreadsheet pads a title with empty ones.
    pub fn is_tabular(&self, line: &str) -> bool {
        filled(&split(line, self.separator).0).count() > 1
    }

    /// Takes what it can from a header whose word for the moves is not one that we know.
    pub fn adopt(&mut self, header: &str) {
        let labels = Self::labelled(header, self.separator).columns;
        for (column, label) in self.columns.iter_mut().zip(labels) {
            *column = column.or(label);
        }
        self.has_header = true;
    }

    fn column(&self, field: Field) -> Option<usize> {
        self.columns.iter().position(|&column| column == Some(field))
    }

    /// Reads the row that starts with `line`. None for a row of totals.
    pub fn read(
        &self,
        text: &mut Text<impl Read>,
        mut row: String,
        assumed: Size,
    ) -> Option<Result<Record, Cause>> {
        // A quoted cell may hold line breaks, but a stray quote must not swallow whole rows.
        let is_row = |line: &str| self.fits(line) && line.matches('"').count().is_multiple_of(2);
        let mut is_open = split(&row, self.separator).1;
        while is_open {
            let room = MAX_LINE_BYTES.saturating_sub(row.len());
            let Some(line) = text.peek().filter(|line| !is_row(line) && line.len() < room) else {
                return Some(Err(Cause::malformed("a cell's opening quote is never closed")));
            };
            is_open = split(&format!("\"{line}"), self.separator).1;
            row.extend([" ", line.trim_end()]);
            text.skip_piece();
        }
        let (cells, _) = split(&row, self.separator);
        let is_total =
            |cell: &String| ["total", "totals", "sum", "合計"].contains(&key(cell).as_str());
        if cells.iter().any(is_total) && !cells.iter().any(|cell| leading_moves(cell, 1) == 1) {
            return None;
        }
        Some(self.record(&cells, assumed))
    }

    fn record(&self, cells: &[String], assumed: Size) -> Result<Record, Cause> {
        let mut metadata = Metadata::default();
        let mut moves = Vec::new();
        for (at, cell) in filled(cells) {
            match self.columns.get(at) {
                Some(Some(Field::Moves)) => moves.push(cell.as_str()),
                // A column called Start or Position may as well hold a time or a ranking.
                Some(Some(Field::Start))
                    if cell.len() <= 16 || !cell.contains(|c| "XxOo*pPbw".contains(ascii(c))) => {}
                Some(Some(field)) => metadata.set(*field, cell)?,
                Some(None) | None => {}
            }
        }
        // Beside a column of moves, or instead of it, there may be one that counts them.
        moves.retain(|cell| cell.parse::<f64>().is_err());
        if moves.is_empty() && metadata.start.is_none() {
            let unlabelled = filled(cells).filter(|&(at, _)| self.columns.get(at) == Some(&None));
            moves.extend(
                unlabelled
                    .map(|(_, cell)| cell.as_str())
                    .filter(|cell| leading_moves(cell, 2) == 2),
            );
        }
        let width = filled(cells).last().map_or(0, |(at, _)| at + 1);
        let spills = self.columns.last() == Some(&Some(Field::Moves))
            && moves.first().is_some_and(|cell| leading_moves(cell, 1) == 1);
        if width > self.columns.len() && !spills {
            return Err(Cause::malformed(format!(
                "the row has {width} cells, and the header {}: put quotes round text with {:?} in it",
                self.columns.len(),
                self.separator
            )));
        }
        let mut replay = metadata.begin(assumed)?;
        match moves[..] {
            [] if metadata.start.is_none() => return Err(Cause::malformed("the row has no moves")),
            [] => {}
            [moves] => replay.read(moves)?,
            _ => return Err(Cause::malformed("the row has moves in more than one column")),
        }
        cells.iter().skip(self.columns.len()).try_for_each(|cell| replay.read(cell))?;
        metadata.finish(replay)
    }
}

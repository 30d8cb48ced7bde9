//! Reads boards out of a program's output, however it draws them.
//!
//! The first board of a game is known, so it serves as a key. Its four centre discs give the
//! symbols and the spacing of rows and columns, and the other squares give the empty symbol.

use outflank_board::byte_board::{BLACK, EMPTY, WHITE};

use super::board::Board;

/// From one square to the next, in characters and in lines.
const MAX_COLUMN_PITCH: usize = 8;
const MAX_ROW_PITCH: usize = 4;
/// The first board is looked for in so many last lines, which bounds the work on a flood.
const LINES_SEARCHED: usize = 200;

#[derive(Clone, Debug)]
pub struct Layout {
    size: usize,
    left: usize,
    column_pitch: usize,
    row_pitch: usize,
    /// What stands before each row's squares.
    labels: Vec<String>,
    /// Black's, then White's.
    pub discs: [char; 2],
    empty: char,
}

#[derive(Clone, Debug)]
pub struct Shown {
    pub board: Board,
    /// The squares that are neither a disc nor empty.
    pub marks: Vec<usize>,
    /// The number of the line after it.
    pub end: usize,
}

fn grid(text: &str) -> Vec<Vec<char>> {
    text.lines().map(|line| line.chars().take(400).collect()).collect()
}

fn symbol_at(line: &[char], column: usize) -> char {
    line.get(column).copied().filter(|symbol| !symbol.is_whitespace()).unwrap_or(' ')
}

/// A line of evenly spaced letters from A, as the first one's column, the pitch and their number.
fn column_letters(line: &[char]) -> Option<(usize, usize, usize)> {
    let letters: Vec<(usize, char)> =
        line.iter().copied().enumerate().filter(|(_, symbol)| symbol.is_alphanumeric()).collect();
    let (left, pitch) = (letters.first()?.0, letters.get(2)?.0 - letters[1].0);
    let in_order = ('A'..).zip(&letters).enumerate().all(|(index, (letter, found))| {
        (found.0, found.1.to_ascii_uppercase()) == (left + index * pitch, letter)
    });
    in_order.then_some((left, pitch, letters.len()))
}

/// Any two symbols that stand as the discs do at the start.
fn crossed_discs([first, second, third, fourth]: [char; 4]) -> Option<[char; 2]> {
    let is_crossed =
        first != second && (third, fourth) == (second, first) && ![first, second].contains(&' ');
    is_crossed.then_some(if matches!(first, '*' | 'B' | 'b') {
        [first, second]
    } else {
        [second, first]
    })
}

/// The brief's own two symbols, however they stand.
fn discs_of_the_brief(centre: [char; 4]) -> Option<[char; 2]> {
    Some(['*', '+']).filter(|discs| centre.iter().all(|symbol| discs.contains(symbol)))
}

impl Layout {
    /// From text with the first board of a game in it.
    pub fn learn(text: &str, size: usize) -> Option<Self> {
        let lines = grid(text);
        let lines = &lines[lines.len().saturating_sub(LINES_SEARCHED)..];
        // The middle of a larger board would pass for a small one.
        let mut lettered = lines.iter().filter_map(|line| column_letters(line)).peekable();
        if lettered.peek().is_some() && lettered.all(|(_, _, letters)| letters != size) {
            return None;
        }
        Self::from_centre(lines, size, crossed_discs)
            .or_else(|| Self::from_letters(lines, size))
            .or_else(|| Self::from_centre(lines, size, discs_of_the_brief))
    }

    /// `discs_in` says whether four symbols, row by row, are the centre, and which are the discs.
    fn from_centre(
        lines: &[Vec<char>],
        size: usize,
        discs_in: fn([char; 4]) -> Option<[char; 2]>,
    ) -> Option<Self> {
        let pitches = (1..=MAX_ROW_PITCH)
            .flat_map(|rows| (1..=MAX_COLUMN_PITCH).map(move |columns| (rows, columns)));
        let mut places = pitches.flat_map(|pitch| {
            (0..lines.len()).flat_map(move |y| (0..lines[y].len()).map(move |x| (pitch, y, x)))
        });
        places.find_map(|((row_pitch, column_pitch), y, x)| {
            let (upper, lower) = (&lines[y], lines.get(y + row_pitch)?);
            let centre = [(upper, 0), (upper, 1), (lower, 0), (lower, 1)];
            let discs =
                discs_in(centre.map(|(line, right)| symbol_at(line, x + right * column_pitch)))?;
            let (top, left) = (
                y.checked_sub((size / 2 - 1) * row_pitch)?,
                x.checked_sub((size / 2 - 1) * column_pitch)?,
            );
            let layout =
                Self { size, left, column_pitch, row_pitch, labels: Vec::new(), discs, empty: ' ' }
                    .fitted(lines, top)?;
            (layout.read_at(lines, top)?.board.counts().iter().sum::<usize>() == 4)
                .then_some(layout)
        })
    }

    /// For a first board whose discs are not where they should be.
    fn from_letters(lines: &[Vec<char>], size: usize) -> Option<Self> {
        let (header, (left, column_pitch, _)) =
            lines.iter().enumerate().find_map(|(y, line)| Some((y, column_letters(line)?)))?;
        let is_row = |y: &usize| lines[*y].iter().take(left).any(char::is_ascii_alphanumeric);
        let mut rows = (header + 1..lines.len()).filter(is_row);
        let (top, second) = (rows.next()?, rows.next()?);
        let layout = Self {
            size,
            left,
            column_pitch,
            row_pitch: second - top,
            labels: Vec::new(),
            discs: ['*', '+'],
            empty: ' ',
        };
        layout.fitted(lines, top).filter(|layout| layout.read_at(lines, top).is_some())
    }

    /// Takes the labels and the empty symbol from a board, unless it has too many symbols to be one.
    fn fitted(mut self, lines: &[Vec<char>], top: usize) -> Option<Self> {
        let mut others: Vec<char> =
            self.symbols(lines, top)?.filter(|symbol| !self.discs.contains(symbol)).collect();
        others.sort_unstable();
        let kinds: Vec<&[char]> = others.chunk_by(char::eq).collect();
        self.empty = kinds.iter().max_by_key(|kind| kind.len())?[0];
        self.labels =
            (0..self.size).map(|row| self.label(&lines[top + row * self.row_pitch])).collect();
        (kinds.len() <= 2).then_some(self)
    }

    fn label(&self, line: &[char]) -> String {
        line.iter().take(self.left).filter(|symbol| !symbol.is_whitespace()).collect()
    }

    fn symbols<'a>(
        &'a self,
        lines: &'a [Vec<char>],
        top: usize,
    ) -> Option<impl Iterator<Item = char>> {
        let rows =
            lines.get(top..=top + (self.size - 1) * self.row_pitch)?.iter().step_by(self.row_pitch);
        Some(rows.flat_map(|line| {
            (0..self.size).map(|column| symbol_at(line, self.left + column * self.column_pitch))
        }))
    }

    fn read_at(&self, lines: &[Vec<char>], top: usize) -> Option<Shown> {
        let symbols = self.symbols(lines, top)?;
        if self
            .labels
            .iter()
            .enumerate()
            .any(|(row, label)| self.label(&lines[top + row * self.row_pitch]) != *label)
        {
            return None;
        }
        let (mut squares, mut marks, mut mark_symbols) = (Vec::new(), Vec::new(), Vec::new());
        for (square, symbol) in symbols.enumerate() {
            let disc =
                self.discs.iter().position(|&disc| disc == symbol).map(|side| [BLACK, WHITE][side]);
            if disc.is_none() && symbol != self.empty && symbol != ' ' {
                marks.push(square);
                mark_symbols.push(symbol);
            }
            squares.push(disc.unwrap_or(EMPTY));
        }
        // Without labels, only the centre tells a board from the lines around it.
        let centre = (self.size / 2 - 1) * (self.size + 1);
        let is_centred =
            [0, 1, self.size, self.size + 1].iter().all(|step| squares[centre + step] != EMPTY);
        let is_labelled = self.labels[0] != self.labels[1];
        // Nor is the blank line above such a board its first row.
        let is_blank = |line: &Vec<char>| line.iter().all(|symbol| symbol.is_whitespace());
        if !is_labelled && self.empty != ' ' && is_blank(&lines[top]) {
            return None;
        }
        mark_symbols.dedup();
        let shown =
            Shown { board: Board(squares), marks, end: top + (self.size - 1) * self.row_pitch + 1 };
        (shown.board.counts() != [0, 0] && (is_labelled || is_centred && mark_symbols.len() <= 1))
            .then_some(shown)
    }

    /// Every board in a text, in order.
    pub fn read(&self, text: &str) -> Vec<Shown> {
        let (lines, mut boards, mut top) = (grid(text), Vec::new(), 0);
        while top < lines.len() {
            let shown = self.read_at(&lines, top);
            top = shown.as_ref().map_or(top + 1, |shown| shown.end);
            boards.extend(shown);
        }
        boards
    }

    /// The passages before, between and after the boards in a text.
    pub fn between_boards(&self, text: &str) -> Vec<String> {
        let (lines, mut passages, mut start): (Vec<&str>, _, _) =
            (text.lines().collect(), Vec::new(), 0);
        let height = (self.size - 1) * self.row_pitch + 1;
        for (top, end) in self
            .read(text)
            .iter()
            .map(|shown| (shown.end - height, shown.end))
            .chain([(lines.len(), 0)])
        {
            let is_prose =
                |line: &&str| column_letters(&line.chars().collect::<Vec<_>>()).is_none();
            passages.push(
                lines[start..top].iter().copied().filter(is_prose).collect::<Vec<_>>().join("\n"),
            );
            start = end;
        }
        passages
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_are_read_however_they_are_drawn() {
        let rule = "  +---+---+---+---+\n";
        let boxed = format!(
            "    a   b   c   d\n{rule}1 |   |   | X |   |\n{rule}2 |   | + | * | X |\n{rule}3 | X | * | + |   |\n{rule}4 |   | X |   |   |\n{rule}"
        );
        for drawing in [
            "  ABCD\nA   X\nB  +*X\nC X*+\nD  X\n",
            "Your turn, +\n. . X .\n. + * X\nX * + .\n. X . .\n",
            "\tA\tB\tC\tD\nA\t-\t-\t?\t-\tA\nB\t-\tW\tB\t?\tB\nC\t?\tB\tW\t-\tC\nD\t-\t?\t-\t-\tD\n",
            "0 [ ][ ][·][ ]\n1 [ ][○][●][·]\n2 [·][●][○][ ]\n3 [ ][·][ ][ ]\n",
            &boxed,
        ] {
            let text = format!("*** Othello ***\n{drawing}Row? ");
            let boards = Layout::learn(&text, 4).expect(drawing).read(&format!("{text}\n{text}"));
            assert_eq!(boards.len(), 2, "{drawing}");
            assert_eq!(
                (&boards[1].board.0[..], &boards[1].marks[..]),
                (&b"\0\0\0\0\0+*\0\0*+\0\0\0\0\0"[..], &[2, 7, 8, 13][..]),
                "{drawing}"
            );
        }
    }

    #[test]
    fn a_blank_line_is_not_taken_for_the_first_row() {
        let layout = Layout::learn(". . X .\n. + * X\nX * + .\n. X . .\n", 4).unwrap();
        let boards = layout.read("\n. + * X\n* * * X\n* + * +\n* + * X\n");
        assert_eq!(boards[0].board.0, b"\0+*\0***\0*+*+*+*\0");
    }
}

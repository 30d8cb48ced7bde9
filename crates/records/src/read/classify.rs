//! Telling apart the lines that have no labels: transcripts, positions and prose.

use outflank_board::Size;

use super::replay::Replay;
use super::syntax::Syntax;
use super::tokens::{has_moves, leading_moves};
use super::transcript::attempt;
use crate::spelling::{ascii, folded};

/// Whether `text` is meant as a position or a game, be it right or wrong. This tells one
/// typed on a command line from the name of a file that is missing.
///
/// ```
/// use outflank_records::looks_like_record;
///
/// assert!(looks_like_record("f5d6z9"));
/// assert!(!looks_like_record("f5d6.txt"));
/// ```
pub fn looks_like_record(text: &str) -> bool {
    let plain = tidy(text);
    let has_extension = plain.rsplit_once('.').is_some_and(|(_, extension)| {
        extension.len() > 1 && extension.bytes().all(|byte| byte.is_ascii_alphabetic())
    });
    let is_path = has_extension || plain.contains(['/', '\\']) && !has_moves(&plain);
    Syntax::starting(text).is_some() || line_kind(text).is_some() && !is_path
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind<'a> {
    Position,
    /// The moves, without any label before them.
    Transcript(&'a str),
}

const BOARD_SYMBOLS: &str = "XxOo*BbWw-.";

/// Judged loosely, so that a typo in either gets the message that fits.
pub fn line_kind(line: &str) -> Option<LineKind<'_>> {
    if numbered_row(line).is_some() {
        return Some(LineKind::Position);
    } else if leading_moves(line, 1) == 1 {
        return Some(LineKind::Transcript(line));
    }
    let text = tidy(line);
    let head: Vec<char> =
        text.chars().take_while(|&c| c != ';').filter(|c| !c.is_whitespace()).collect();
    let board_symbols = head.iter().filter(|c| BOARD_SYMBOLS.contains(**c)).count();
    // Short words such as `--box` are made of board symbols too.
    let is_more_than_a_word = head.len() >= 10 || text.trim().contains(' ');
    let unnumbered = text.trim_start_matches(|c: char| !c.is_alphabetic());
    let labelled = line.split_once([':', '：']).filter(|(label, _)| !has_moves(label));
    if is_more_than_a_word && 4 * board_symbols >= 3 * head.len() {
        Some(LineKind::Position)
    } else if let Some((_, moves)) = labelled.filter(|(_, moves)| leading_moves(moves, 2) == 2) {
        Some(LineKind::Transcript(moves))
    } else if unnumbered.chars().nth(1).is_some_and(|c| c.is_ascii_digit()) {
        Some(LineKind::Transcript(line))
    } else if head.len() >= 16 && 3 * board_symbols >= head.len() {
        // A long run with many typos in it, such as the digit 0 for every letter O.
        Some(LineKind::Position)
    } else {
        has_moves(&text).then_some(LineKind::Transcript(line))
    }
}

/// Whether a line may be a title, which is to say that it is hardly a malformed record.
pub fn is_prose(line: &str, size: Size) -> bool {
    let text = tidy(line);
    match line_kind(line) {
        _ if board_row(line).is_some_and(|row| Size::new(row.len()).is_ok()) => false,
        None => true,
        Some(LineKind::Position) => {
            let mut words = text.split_whitespace();
            let is_symbol = |c: &char| "XxOo*-.0".contains(*c);
            !words.any(|word| word.chars().filter(is_symbol).count() >= 4)
                && text
                    .chars()
                    .filter(char::is_ascii_alphabetic)
                    .any(|c| !BOARD_SYMBOLS.contains(c))
        }
        Some(LineKind::Transcript(moves)) => {
            let has_word =
                text.as_bytes().windows(3).any(|w| w.iter().all(u8::is_ascii_alphabetic));
            has_word && !has_moves(&text) && attempt(Replay::assuming(size), moves).0.placed() == 0
        }
    }
}

/// Plain ASCII, without the comment.
pub fn tidy(text: &str) -> String {
    folded(text).chars().filter(|&c| c != '"').take_while(|c| !"%#".contains(*c)).collect()
}

/// The squares of a line that has nothing else, or only a row's number and a frame.
pub fn board_row(line: &str) -> Option<String> {
    let squares = match numbered_row(line) {
        Some((_, squares)) => squares,
        None => tidy(line).split_whitespace().collect(),
    };
    is_row(&squares).then_some(squares)
}

fn is_row(squares: &str) -> bool {
    squares.len() >= Size::MIN.side() && squares.chars().all(|c| BOARD_SYMBOLS.contains(c))
}

/// A row of a diagram, as its number and its squares. The number may stand at both ends.
pub fn numbered_row(line: &str) -> Option<(usize, String)> {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || c == '|');
    if !line.starts_with(char::is_numeric) {
        return None;
    }
    let symbol = |c| match c {
        '●' => Some('X'),
        '○' => Some('O'),
        '·' | '・' | '_' => Some('-'),
        ' ' | '|' | '│' | ':' => None,
        _ => Some(c),
    };
    let text: String =
        tidy(line).trim_end().replace('\t', " ").chars().filter_map(symbol).collect();
    let (number, squares) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let squares = squares.strip_suffix(number).unwrap_or(squares);
    let is_of_board = is_row(squares) && Size::new(squares.len()).is_ok();
    number.parse().ok().filter(|_| is_of_board).map(|number| (number, squares.to_owned()))
}

/// `a b c d e f g h`, above or below a diagram.
pub fn is_column_letters(line: &str) -> bool {
    let letters = || line.chars().map(ascii).filter(|c| !c.is_whitespace() && *c != '|');
    letters().zip('a'..='z').all(|(letter, wanted)| letter.to_ascii_lowercase() == wanted)
        && Size::new(letters().count()).is_ok()
}

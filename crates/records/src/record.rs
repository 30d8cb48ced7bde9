//! One line of text as a position or a game.

use outflank_board::{Game, Move, Position, Size};

use crate::error::{Cause, ReadError};

/// A game, or a position as a game with no moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line of the input on which it starts, from 1.
    pub line: usize,
    /// The moves, and the position that they lead to.
    pub game: Game,
    /// The exact scores that an OBF line claims: each for a move, or with none for the position.
    pub scores: Vec<(Option<Move>, i32)>,
}

impl Record {
    /// Reads one record: a transcript on a board of `size`, a position, an OBF line, or a
    /// position, a semicolon and the moves played from it.
    ///
    /// ```
    /// use outflank_board::Size;
    /// use outflank_records::Record;
    ///
    /// let record = Record::parse("-----OX--XO----- O;c1", Size::STANDARD)?;
    /// assert_eq!(record.game.position().to_string(), "--O--OO--XO----- X");
    /// # Ok::<(), outflank_records::ReadError>(())
    /// ```
    pub fn parse(text: &str, size: Size) -> Result<Self, ReadError> {
        let record = Self::from_line(1, text, size).and_then(|record| record.ok_or(Cause::Empty));
        record.map_err(|cause| ReadError { line: None, cause })
    }

    /// None for a line that is blank or all comment.
    pub(crate) fn from_line(line: usize, text: &str, size: Size) -> Result<Option<Self>, Cause> {
        let text = tidy(text);
        let (game, scores) = match shape(&text) {
            _ if text.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c)).is_empty() => {
                return Ok(None);
            }
            Some(Shape::Position) => problem(&text)?,
            Some(Shape::Transcript) => {
                (Game::from_transcript(Position::start(size), &text)?, Vec::new())
            }
            None => return Err(Cause::Unrecognised(excerpt(&text))),
        };
        Ok(Some(Self { line, game, scores }))
    }
}

/// Whether `text` is meant as a position or a transcript, be it right or wrong. This tells one
/// typed on a command line from the name of a file that is missing.
///
/// ```
/// use outflank_records::looks_like_record;
///
/// assert!(looks_like_record("f5d6z9"));
/// assert!(!looks_like_record("f5d6.txt"));
/// ```
pub fn looks_like_record(text: &str) -> bool {
    let text = tidy(text);
    let has_extension = text.rsplit_once('.').is_some_and(|(_, extension)| {
        extension.len() > 1 && extension.bytes().all(|byte| byte.is_ascii_alphabetic())
    });
    shape(&text).is_some() && !has_extension && !text.contains(['/', '\\'])
}

enum Shape {
    Position,
    Transcript,
}

/// Judged loosely, so that a slip in either gets the message that fits.
fn shape(text: &str) -> Option<Shape> {
    let head: Vec<char> =
        text.chars().take_while(|&c| c != ';').filter(|c| !c.is_whitespace()).collect();
    let board_symbols = head.iter().filter(|c| "XxOo*BbWw-.".contains(**c)).count();
    let unnumbered = text.trim_start_matches(|c: char| !c.is_alphabetic());
    let starts_with_square = unnumbered.chars().nth(1).is_some_and(|c| c.is_ascii_digit());
    // Short words such as `--box` are made of board symbols too.
    let is_more_than_a_word = head.len() >= 10 || text.trim().contains(' ');
    if is_more_than_a_word && 4 * board_symbols >= 3 * head.len() {
        Some(Shape::Position)
    } else if starts_with_square {
        Some(Shape::Transcript)
    } else {
        // A long run with many slips in it, such as the digit 0 for every letter O.
        (head.len() >= 16 && 3 * board_symbols >= head.len()).then_some(Shape::Position)
    }
}

/// Cuts off the comment, and undoes what keyboards, word processors and spreadsheets do to ASCII.
fn tidy(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        '\u{2212}' | '\u{30fc}' => Some('-'),
        '\u{feff}' | '\u{200b}' | '\x1a' | '"' => None,
        _ => Some(c),
    };
    text.chars().filter_map(plain).take_while(|c| !"%#".contains(*c)).collect()
}

pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 30;
    let mut excerpt: String = text.trim().chars().take(LENGTH).collect();
    if text.trim().chars().count() > LENGTH {
        excerpt.push_str("...");
    }
    excerpt
}

type Scores = Vec<(Option<Move>, i32)>;

/// A position, then after a semicolon either scores or moves.
fn problem(text: &str) -> Result<(Game, Scores), Cause> {
    let (position, rest) = text.split_once(';').unwrap_or((text, ""));
    let position: Position = position.parse()?;
    let is_scores = rest.contains([';', ':']) || rest.trim().parse::<i32>().is_ok();
    if !is_scores {
        return Ok((Game::from_transcript(position, rest)?, Vec::new()));
    }
    let mut scores = Vec::new();
    for field in rest.split(';').map(str::trim).filter(|field| !field.is_empty()) {
        let (played, score) = match field.split_once(':') {
            Some((played, score)) => (Some(played.trim().parse()), score.trim().parse()),
            None => (None, field.parse()),
        };
        match (played.transpose(), score) {
            // Some files close each line with this, which means nothing.
            (Ok(Some(Move::Pass)), Ok(-127)) => {}
            (Ok(played), Ok(score)) => scores.push((played, score)),
            _ => return Err(Cause::Score(excerpt(field))),
        }
    }
    Ok((Game::new(position), scores))
}

//! Positions as text.

use std::fmt;
use std::str::FromStr;

use crate::{Color, Position, Size};

/// Text that is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParsePositionError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error(
        "character {place} is {found:?}: a position has only X (Black), O (White) and - (empty)"
    )]
    Character { place: usize, found: char },
    #[error("the position has {0} squares: a board has 16, 36, 64, 100, 144, 196, 256, 324 or 400")]
    Length(usize),
    #[error("the side to move is missing: add a space and X or O after the {0} squares")]
    NoSide(usize),
    #[error("the side to move is {0:?}: it must be X or O")]
    Side(String),
}

/// The outer `None` is a character with no meaning, the inner one an empty square.
fn disc_of(symbol: char) -> Option<Option<Color>> {
    match symbol {
        'X' | 'x' | '*' | 'B' | 'b' => Some(Some(Color::Black)),
        'O' | 'o' | 'W' | 'w' => Some(Some(Color::White)),
        '-' | '.' => Some(None),
        _ => None,
    }
}

fn side_of(word: &str) -> Result<Color, Cause> {
    let named = [Color::Black, Color::White]
        .into_iter()
        .find(|color| color.to_string().eq_ignore_ascii_case(word));
    let lettered = word.parse().ok().and_then(disc_of).flatten();
    named.or(lettered).ok_or_else(|| Cause::Side(word.chars().take(20).collect()))
}

fn size_of_area(area: usize) -> Option<Size> {
    Size::all().find(|size| size.area() == area)
}

fn visible_length(text: &str) -> usize {
    text.chars().filter(|symbol| !symbol.is_whitespace()).count()
}

/// Parts the squares from the side to move, which may follow them with no space.
fn split_side(text: &str) -> (&str, &str) {
    let spaced = text.rsplit_once(char::is_whitespace).filter(|(squares, word)| {
        // Rows may be spaced out too, so the last word need not be the side.
        side_of(word).is_ok() || size_of_area(visible_length(squares)).is_some()
    });
    match (spaced, text.char_indices().next_back()) {
        (Some(parts), _) => parts,
        (None, Some((last, _))) if size_of_area(visible_length(&text[..last])).is_some() => {
            text.split_at(last)
        }
        (None, _) => (text, ""),
    }
}

/// Reads the squares row by row, then the side to move. Their number gives the size.
///
/// Black is any of `X x * B b`, White any of `O o W w`, an empty square `-` or `.`. White space
/// is allowed anywhere. The side may be spelt out as `Black` or `White`.
impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, ParsePositionError> {
        let (squares, side) = split_side(text.trim_end());
        let discs = (1..)
            .zip(squares.chars())
            .filter(|(_, symbol)| !symbol.is_whitespace())
            .map(|(place, found)| disc_of(found).ok_or(Cause::Character { place, found }))
            .collect::<Result<Vec<_>, _>>()?;
        let size = size_of_area(discs.len()).ok_or(Cause::Length(discs.len()))?;
        if side.is_empty() {
            return Err(Cause::NoSide(discs.len()).into());
        }
        let turn = side_of(side)?;
        Ok(Self::from_fn(size, turn, |at| discs[at.row() * size.side() + at.column()]))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |square| self.disc(square).map_or('-', Color::letter);
        let squares: String = self.size().squares().map(symbol).collect();
        write!(f, "{squares} {}", self.turn().letter())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

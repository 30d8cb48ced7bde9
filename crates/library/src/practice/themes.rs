//! The kinds of move by which losses are counted and puzzles are chosen.

use outflank_board::{Position, Square};
use serde::{Deserialize, Serialize};

/// One class of moves, such as the phase `Endgame` or the square `X-square`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(tag = "by", content = "name", rename_all = "lowercase")]
pub enum Theme {
    Phase(String),
    Opening(String),
    Color(String),
    Square(String),
}

impl Theme {
    /// The classes that `played` is in, in a game of that `opening`.
    pub(crate) fn all_of(position: &Position, played: Square, opening: Option<&str>) -> Vec<Self> {
        let mut themes = vec![
            Self::Phase(phase(position).to_owned()),
            Self::Color(position.turn().to_string()),
            Self::Square(square_kind(position, played).to_owned()),
        ];
        themes.extend(opening.map(|name| Self::Opening(name.to_owned())));
        themes
    }

    /// What its kind is called.
    pub const fn heading(&self) -> &'static str {
        match self {
            Self::Phase(_) => "phase",
            Self::Opening(_) => "opening",
            Self::Color(_) => "colour",
            Self::Square(_) => "square",
        }
    }

    pub fn name(&self) -> &str {
        let (Self::Phase(name) | Self::Opening(name) | Self::Color(name) | Self::Square(name)) =
            self;
        name
    }

    /// As a thing to practise.
    pub fn subject(&self) -> String {
        match self {
            Self::Phase(name) => format!("The {}", name.to_lowercase()),
            Self::Opening(name) => format!("Games in the {name}"),
            Self::Color(name) => format!("Games with {name}"),
            Self::Square(name) if name.contains('-') => format!("Moves to {name}s"),
            Self::Square(name) => format!("Moves to {}s", name.to_lowercase()),
        }
    }
}

/// Each is a third of a whole game: on 8x8, twenty moves.
fn phase(position: &Position) -> &'static str {
    let moves = position.size().area() - 4;
    let played = moves.saturating_sub(position.empties().len());
    ["Opening", "Midgame", "Endgame"][(3 * played / moves).min(2)]
}

fn square_kind(position: &Position, square: Square) -> &'static str {
    let last = position.size().side() - 1;
    let [row, column] = [square.row(), square.column()].map(|line| line.min(last - line));
    match (row.min(column), row.max(column)) {
        (0, 0) => "Corner",
        (0, 1) => "C-square",
        (1, 1) => "X-square",
        (0, _) => "Edge square",
        _ => "Inner square",
    }
}

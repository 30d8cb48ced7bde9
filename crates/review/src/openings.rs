//! The names that players give to openings.

use std::collections::HashMap;
use std::sync::LazyLock;

use outflank_board::{Game, Position, Size, Symmetry};

use crate::names::words;

/// Each opening with the one that it grows from, and the moves that it adds.
const TREE: [(&str, &str, &str); 46] = [
    ("Diagonal", "", "f5f6"),
    ("Parallel", "", "f5f4"),
    ("Perpendicular", "", "f5d6"),
    ("Buffalo", "Diagonal", "e6f4c3"),
    ("Cow", "Diagonal", "e6f4e3"),
    ("Heath", "Diagonal", "e6f4g5"),
    ("Raccoon Dog", "Diagonal", "e6f4g4"),
    ("Snake", "Diagonal", "e6f4g6"),
    ("Wing", "Diagonal", "d3f4"),
    ("Semi-Wing", "Diagonal", "c4f4"),
    ("Bat", "Cow", "c5g5"),
    ("Chimney", "Cow", "d6"),
    ("Rose-v-Toth", "Cow", "c5c4"),
    ("Landau", "Rose-v-Toth", "d3c3"),
    ("Tanida", "Rose-v-Toth", "e7"),
    ("Aircraft", "Tanida", "g4"),
    ("Sailboat", "Tanida", "b5e2"),
    ("Heath-Bat", "Heath", "e7e3"),
    ("Heath-Chimney", "Heath", "d6"),
    ("Iwasaki", "Heath", "e7d7"),
    ("Cat", "Perpendicular", "c4d3c5"),
    ("Italian", "Perpendicular", "c4d3e6"),
    ("No-Cat", "Perpendicular", "c4g5"),
    ("Swallow", "No-Cat", "c6"),
    ("Berner", "Cat", "f4e3f3c2b4b3"),
    ("Sakaguchi", "Cat", "f4e3f3c2c6"),
    ("Horse", "Perpendicular", "c5f4d3"),
    ("Inoue", "Perpendicular", "c5f4e3c6e6"),
    ("Mimura", "Perpendicular", "c5f4e3d3"),
    ("Ralle", "Perpendicular", "c5f4e3c6d3f3"),
    ("Rose", "Perpendicular", "c5f4e3c6d3f6e6d7"),
    ("Shaman", "Perpendicular", "c5f4e3c6f3"),
    ("Flat Rose", "Rose", "g4"),
    ("Greenberg", "Rose", "e7"),
    ("Rose-Birth", "Rose", "g3c4"),
    ("Tiger", "Perpendicular", "c3d3c4"),
    ("Aubrey", "Tiger", "b3"),
    ("Brightwell", "Tiger", "f4e3"),
    ("Ishii", "Tiger", "f4c5b4b5c6f3e6e3"),
    ("Leader's Tiger", "Tiger", "f4e6"),
    ("Rose-Bill", "Tiger", "f4c5b3c2"),
    ("Stephenson", "Tiger", "f4f6"),
    ("Tamenori", "Rose-Bill", "e6"),
    ("Comp'Oth", "Stephenson", "f3"),
    ("Kung", "Stephenson", "b4"),
    ("No-Kung", "Stephenson", "g5"),
];

fn transcript(name: &str) -> String {
    let entry = TREE.iter().find(|(own, ..)| *own == name);
    entry.map_or_else(String::new, |(_, parent, moves)| transcript(parent) + moves)
}

/// In the order of the alphabet.
pub fn opening_names() -> Vec<&'static str> {
    let mut names = TREE.map(|(name, ..)| name).to_vec();
    names.sort_unstable();
    names
}

/// The moves of the opening of this name, in any case and with any punctuation.
pub fn opening_named(name: &str) -> Option<Game> {
    let (own, ..) = TREE.iter().find(|(own, ..)| words(own).concat() == words(name).concat())?;
    Game::from_transcript(Position::start(Size::STANDARD), &transcript(own)).ok()
}

/// Every image of every named position.
static NAMED: LazyLock<HashMap<Position, &str>> = LazyLock::new(|| {
    let images = |&(name, ..): &(&'static str, &str, &str)| {
        let position = *opening_named(name).expect("the openings are legal").position();
        Symmetry::ALL.map(|symmetry| (position.transformed(symmetry), name))
    };
    TREE.iter().flat_map(images).collect()
});

/// The last named 8x8 position that `game` passes through, however it is turned or reached.
pub fn opening_name(game: &Game) -> Option<&'static str> {
    let positions = game.history().map(|(position, _)| position).chain([game.position()]);
    positions.rev().find_map(|position| NAMED.get(position).copied())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(moves: &str) -> Option<&'static str> {
        opening_name(&Game::from_transcript(Position::start(Size::STANDARD), moves).unwrap())
    }

    #[test]
    fn each_opening_has_a_position_of_its_own() {
        for (own, ..) in TREE {
            assert_eq!(name(&transcript(own)), Some(own));
        }
    }

    #[test]
    fn the_last_name_holds_under_symmetry() {
        assert_eq!(name("f5"), None);
        assert_eq!(name("c4c3d3c5d6"), Some("Cow"));
        assert_eq!(name("c4c3d3c5b4d2d6"), Some("Heath-Bat"));
        assert_eq!(name("f5f6e6d6c5e3d3g5e2b5"), Some("Sailboat"));
        assert_eq!(name("c4e3f6e6f5c5"), Some("Tiger"));
        assert_eq!(name("c4e3f6e6f5c5c3b4"), Some("No-Kung"));
    }
}

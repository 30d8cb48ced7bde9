//! What a player says about the move that it has chosen.

/// Each part is there only if the player reports it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SearchInfo {
    /// In discs, for the side that moves.
    pub value: Option<f32>,
    /// How many moves it looked ahead.
    pub depth: Option<u32>,
    /// How many positions it searched.
    pub nodes: Option<u64>,
}

/// JSON has no infinity and no NaN, which some engines write for a forced move.
pub fn value_of(word: &str) -> Option<f32> {
    word.parse().ok().filter(|value: &f32| value.is_finite())
}

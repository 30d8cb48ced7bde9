//! The sentences and figures that every board shows.

use outflank_board::{Color, Position, Size};
use outflank_engine::Level;

use crate::Step;

/// The move, the pass that it forced and the result, as far as the step has them.
pub fn announcement(step: &Step) -> String {
    let played = step.played.map(|(side, square)| format!("{side} plays {square}."));
    let result = step.position.is_over().then(|| outcome(&step.position));
    [played, step.passed.map(pass), result].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub fn pass(side: Color) -> String {
    format!("{side} has no move and passes.")
}

/// The result of a game that ends in `position`.
pub fn outcome(position: &Position) -> String {
    let margin = position.margin(Color::Black);
    if margin == 0 {
        return "The game is a draw.".to_owned();
    }
    let winner = if margin > 0 { Color::Black } else { Color::White };
    let empties = if position.empties().is_empty() { "" } else { ", counting the empty squares" };
    format!("{winner} wins by {}{empties}.", margin.abs())
}

/// A result as players say it, with Black's discs first and empty squares going to the winner.
pub fn result(size: Size, margin: i32) -> String {
    let black = (size.area() as i32 + margin) / 2;
    format!("{black}-{}", black - margin)
}

/// A value in discs. Only an estimate has a decimal, which tells it from a proof.
pub fn score(value: f32, exact: bool) -> String {
    let decimals = usize::from(!exact);
    let text = format!("{value:+.decimals$}");
    if text.parse() == Ok(0.0) { text[1..].to_owned() } else { text }
}

/// The engine at `level`, as a player's name.
pub fn level_name(level: Level) -> String {
    format!("Level {} ({level})", level.number())
}

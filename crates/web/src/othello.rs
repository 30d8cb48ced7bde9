//! The rules, on behalf of the page.

use axum::Json;
use outflank_board::{Color, Game, Position, Size, Square};
use outflank_play::{Step, Timeline, words};
use outflank_review::opening_name;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::refusal::Refusal;

/// A start, and the squares played from it.
#[derive(Deserialize)]
pub struct Line {
    /// A position, or a size for its standard start.
    start: String,
    /// Without passes.
    moves: Vec<String>,
}

impl Line {
    pub fn timeline(&self) -> Result<Timeline, Refusal> {
        let standard = self.start.parse::<Size>().map(Position::start);
        let mut timeline = Timeline::new(standard.or_else(|_| self.start.parse())?);
        for square in &self.moves {
            timeline.play(square.parse()?)?;
        }
        Ok(timeline)
    }
}

fn names(squares: impl IntoIterator<Item = Square>) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}

fn described(step: &Step) -> Value {
    let position = &step.position;
    json!({
        "square": step.square().map(|square| square.to_string()),
        "mover": step.played.map(|(side, _)| side.to_string()),
        "flips": names(step.flips.iter().copied()),
        "passed": step.passed.map(|side| side.to_string()),
        "position": position.to_string(),
        "size": position.size().side(),
        "turn": position.turn().to_string(),
        "legal": names(position.legal_moves()),
        "discs": { "Black": position.discs(Color::Black).len(), "White": position.discs(Color::White).len() },
        "margin": position.is_over().then(|| position.margin(Color::Black)),
        "opening": opening_name(&Game::new(*position)),
        "said": words::announcement(step),
    })
}

/// The squares of a game, without its passes.
pub fn squares_of(game: &Game) -> Vec<String> {
    names(game.moves().iter().filter_map(|played| played.square()))
}

/// The start and the step of each move: all that the page needs to show them.
pub async fn line(Json(line): Json<Line>) -> Result<Json<Value>, Refusal> {
    let timeline = line.timeline()?;
    let steps: Vec<Value> = timeline.steps().iter().map(described).collect();
    Ok(Json(json!({ "start": timeline.game().start().to_string(), "steps": steps })))
}

//! The rules, on behalf of a board.

use outflank_board::{Color, Game, Position, Size};
use outflank_review::opening_name;
use serde::{Deserialize, Serialize};

use super::{BySide, texts};
use crate::{Error, Step, Timeline, words};

/// A start, and the squares played from it.
#[derive(Deserialize, Serialize)]
pub struct Line {
    /// A position, or a size for its standard start.
    pub start: String,
    /// Without passes.
    pub moves: Vec<String>,
}

impl Line {
    pub fn of(game: &Game) -> Self {
        let moves = texts(game.moves().iter().filter_map(|played| played.square()));
        Self { start: game.start().to_string(), moves }
    }

    pub fn start(&self) -> Result<Position, Error> {
        let standard = self.start.parse::<Size>().map(Position::start);
        Ok(standard.or_else(|_| self.start.parse())?)
    }

    pub fn timeline(&self) -> Result<Timeline, Error> {
        let mut timeline = Timeline::new(self.start()?);
        for square in &self.moves {
            timeline.play(square.parse()?)?;
        }
        Ok(timeline)
    }
}

#[derive(Serialize)]
pub struct LineReply {
    pub start: String,
    /// The start, then a step for each move.
    pub steps: Vec<StepView>,
}

/// All that a board needs to show a [`Step`].
#[derive(Serialize)]
pub struct StepView {
    pub square: Option<String>,
    pub mover: Option<String>,
    pub flips: Vec<String>,
    pub passed: Option<String>,
    pub position: String,
    pub size: usize,
    pub turn: String,
    pub legal: Vec<String>,
    pub discs: BySide<usize>,
    /// Black's, once the game is over.
    pub margin: Option<i32>,
    /// The final score in discs, such as `23-41`.
    pub result: Option<String>,
    /// The name of this very position.
    pub opening: Option<&'static str>,
    /// What to announce.
    pub said: String,
}

impl From<&Step> for StepView {
    fn from(step: &Step) -> Self {
        let position = &step.position;
        Self {
            square: step.square().map(|square| square.to_string()),
            mover: step.played.map(|(side, _)| side.to_string()),
            flips: texts(&step.flips),
            passed: step.passed.map(|side| side.to_string()),
            position: position.to_string(),
            size: position.size().side(),
            turn: position.turn().to_string(),
            legal: texts(position.legal_moves()),
            discs: BySide::from_fn(|side| position.discs(side).len()),
            margin: position.is_over().then(|| position.margin(Color::Black)),
            result: position
                .is_over()
                .then(|| words::result(position.size(), position.margin(Color::Black))),
            opening: opening_name(&Game::new(*position)),
            said: words::announcement(step),
        }
    }
}

pub(crate) fn steps(line: &Line) -> Result<LineReply, Error> {
    let timeline = line.timeline()?;
    let steps = timeline.steps().iter().map(StepView::from).collect();
    Ok(LineReply { start: timeline.game().start().to_string(), steps })
}

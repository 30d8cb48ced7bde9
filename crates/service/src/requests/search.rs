//! The requests that make the engine search.

use std::time::Duration;

use outflank_board::Position;
use outflank_book::Book;
use outflank_engine::{Analysis, Candidates, Engine, Level, Limits, Monitor, Settings};
use outflank_library::GameId;
use outflank_library::practice::CountingDrill;
use serde::{Deserialize, Serialize};

use super::game::Game;
use super::library::{DossierReply, FilterFields};
use super::line::Line;
use super::practice::ExamineReply;
use super::review::{MoveReview, ReviewReply};
use super::texts;
use crate::{Error, words};

/// So that a forgotten board does not keep a core busy; and the same when asked to go deeper.
const ANALYSIS_TIME: Duration = Duration::from_secs(20);
const DEEP_ANALYSIS_TIME: Duration = Duration::from_secs(600);
/// More of a line than a board has room for.
const LINE_MOVES: usize = 40;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Search {
    /// The values of every move, which are reported after each iteration too.
    Values {
        position: String,
        deep: bool,
    },
    /// The move of an opponent.
    Reply {
        position: String,
        level: u32,
        clock: Option<ClockSeconds>,
    },
    /// It reports how many moves are done.
    Review {
        game: Game,
    },
    /// A second try at a move of a review, which is judged as the first was.
    Retry {
        position: String,
        square: String,
        exact: bool,
    },
    /// Random moves that leave an even position.
    Opening {
        size: usize,
    },
    Dossier {
        filter: FilterFields,
        size: usize,
    },
    /// Makes puzzles from one game of the library, or else from the `latest` that the filter lets
    /// through. It reports how many games are done.
    Examine {
        game: Option<GameId>,
        filter: FilterFields,
        latest: usize,
    },
    /// A line of so many moves, whose final score is to be counted.
    Counting {
        moves: usize,
    },
}

#[derive(Clone, Copy, Deserialize)]
pub struct ClockSeconds {
    pub left: f64,
    pub increment: f64,
}

/// How much of the machine one search may use.
#[derive(Clone, Copy)]
pub struct Resources {
    /// A review takes only the kernels from these, since its values depend on its table size.
    pub engine: Settings,
    pub review_threads: usize,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Progress {
    Values(Values),
    MovesReviewed(usize),
    GamesExamined { done: usize, all: usize },
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum SearchReply {
    Values(Values),
    Move(String),
    Review(ReviewReply),
    Retry(MoveReview),
    Opening(Line),
    Dossier(Box<DossierReply>),
    Examine(Box<ExamineReply>),
    Counting(CountingDrill),
}

#[derive(Serialize)]
pub struct Values {
    pub depth: u32,
    pub nodes: u64,
    /// The best comes first.
    pub moves: Vec<MoveValue>,
}

#[derive(Serialize)]
pub struct MoveValue {
    pub square: String,
    pub value: f32,
    pub exact: bool,
    #[serde(rename = "worth")]
    pub value_text: String,
    pub line: Vec<String>,
}

impl From<&Analysis> for Values {
    fn from(analysis: &Analysis) -> Self {
        let moves = analysis.moves.iter().map(|one| MoveValue {
            square: one.played.to_string(),
            value: one.value,
            exact: one.exact,
            value_text: words::score(one.value, one.exact),
            line: texts(one.line.iter().take(LINE_MOVES)),
        });
        Self { depth: analysis.depth, nodes: analysis.nodes, moves: moves.collect() }
    }
}

pub(crate) fn values(
    position: Position,
    deep: bool,
    resources: Resources,
    monitor: &Monitor,
    report: impl Fn(Values),
) -> Result<Values, Error> {
    let (mut engine, mut limits) = (Engine::new(resources.engine)?, Limits::default());
    limits.time = Some(if deep { DEEP_ANALYSIS_TIME } else { ANALYSIS_TIME });
    let report = |iteration: &Analysis| report(iteration.into());
    Ok(Values::from(&engine.analyze(&position, Candidates::All, limits, monitor, report)))
}

/// Only full strength plays from `book`.
pub(crate) fn reply(
    engine: &mut Engine,
    position: &Position,
    (level, clock): (Level, Option<ClockSeconds>),
    (book, seed): (&Book, u64),
    monitor: &Monitor,
) -> Result<String, Error> {
    if let Some(known) = book.choose(position, seed).filter(|_| level == Level::FULL) {
        return Ok(known.played.to_string());
    }
    let mut limits = Limits::default().or_brisk(position.size());
    if let Some(ClockSeconds { left, increment }) = clock {
        limits.clock = Some(Duration::try_from_secs_f64(left)?);
        limits.increment = Duration::try_from_secs_f64(increment)?;
    }
    let choice = engine.choose_at(level, position, limits, seed, monitor);
    Ok(choice.ok_or_else(|| Error::new("the game is already over"))?.best.to_string())
}

//! The list of requests, and what answers each.

use std::hash::{BuildHasher, RandomState};

use outflank_board::Size;
use outflank_engine::{Level, Monitor};
use serde::{Deserialize, Serialize};

use crate::requests::board::{self, BoardReply, BoardRequest};
use crate::requests::files::{self, ExportedFile, GameList, Upload};
use crate::requests::game::Game;
use crate::requests::line::{self, Line, LineReply};
use crate::requests::review;
use crate::requests::search::{self, Progress, Resources, Search, SearchReply};
use crate::requests::wythoff::{self, WythoffReply, WythoffRequest};
use crate::{Error, words, wythoff_game};

#[derive(Clone, Copy, Debug, Default)]
pub struct Service {
    /// For the estimates of a review. The default goes by the size of the board.
    pub review_depth: Option<u32>,
    /// Makes the levels' deliberate mistakes and Wythoff's heaps repeatable.
    pub seed: Option<u64>,
}

/// A request that needs no search.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    About,
    /// The position after each move of a line.
    Line(Line),
    /// A position of a game with variations, after an edit or without one.
    Board(BoardRequest),
    /// The games in the bytes of a file.
    Read(Upload),
    /// A game in every format.
    Export(Game),
    Wythoff(WythoffRequest),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Reply {
    About(About),
    Line(LineReply),
    Board(Box<BoardReply>),
    Read(GameList),
    Export(Vec<ExportedFile>),
    Wythoff(Box<WythoffReply>),
}

/// What a board offers in its menus.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct About {
    pub sizes: Vec<usize>,
    pub levels: Vec<String>,
    pub max_heap: u64,
}

impl Service {
    pub fn answer(&self, request: Request) -> Result<Reply, Error> {
        Ok(match request {
            Request::About => Reply::About(About {
                sizes: Size::all().map(Size::side).collect(),
                levels: Level::all().map(words::level_name).collect(),
                max_heap: wythoff_game::MAX_HEAP,
            }),
            Request::Line(line) => Reply::Line(line::steps(&line)?),
            Request::Board(request) => Reply::Board(Box::new(board::show(request)?)),
            Request::Read(upload) => Reply::Read(files::read(&upload)?),
            Request::Export(game) => Reply::Export(files::export(game)?),
            Request::Wythoff(request) => {
                let seed = self.seed(request.moves.len());
                Reply::Wythoff(Box::new(wythoff::play(request, seed)?))
            }
        })
    }

    /// Searches on the calling thread, until the work is done or `monitor` is stopped.
    pub fn search(
        &self,
        search: Search,
        resources: Resources,
        monitor: &Monitor,
        report: impl Fn(Progress),
    ) -> Result<SearchReply, Error> {
        let mut options = outflank_review::Options::default();
        (options.depth, options.kernels) = (self.review_depth, resources.engine.kernels);
        options.threads = options.threads.min(resources.review_threads);
        Ok(match search {
            Search::Values { position, deep } => {
                let report = |values| report(Progress::Values(values));
                SearchReply::Values(search::values(
                    position.parse()?,
                    deep,
                    resources,
                    monitor,
                    report,
                )?)
            }
            Search::Reply { position, level } => {
                let position: outflank_board::Position = position.parse()?;
                let seed = self.seed(position.empties().len());
                SearchReply::Move(search::reply(position, level, seed, resources, monitor)?)
            }
            Search::Review { game } => {
                let report = |done| report(Progress::MovesReviewed(done));
                SearchReply::Review(review::whole(&game.record()?, options, monitor, report)?)
            }
            Search::Retry { position, square, exact } => {
                let (position, square) = (position.parse()?, square.parse()?);
                SearchReply::Retry(review::one_move(position, square, exact, options, monitor)?)
            }
        })
    }

    /// With a fixed seed, the same for the same `turn`.
    fn seed(&self, turn: usize) -> u64 {
        let fixed = self.seed.map(|seed| seed.wrapping_add(turn as u64));
        fixed.unwrap_or_else(|| RandomState::new().hash_one(turn))
    }
}

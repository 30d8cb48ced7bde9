//! The list of requests, and what answers each.

use std::hash::{BuildHasher, RandomState};

use outflank_board::{Position, Size};
use outflank_book::{Book, even_openings};
use outflank_engine::{Engine, Level, Monitor};
use outflank_library::Library;
use outflank_library::practice::CountingDrill;
use outflank_review::{opening_named, opening_names};
use serde::{Deserialize, Serialize};

use crate::requests::board::{self, BoardReply, BoardRequest};
use crate::requests::files::{self, ExportedFile, GameList, Upload};
use crate::requests::game::Game;
use crate::requests::library::{self, ImportReply, LibraryReply, LibraryRequest};
use crate::requests::line::{self, Line, LineReply};
use crate::requests::practice::{self, PracticeReply, PracticeRequest};
use crate::requests::review;
use crate::requests::search::{self, Progress, Resources, Search, SearchReply};
use crate::requests::studies::{self, StudyReply, StudyRequest};
use crate::requests::wythoff::{self, WythoffReply, WythoffRequest};
use crate::{Error, words, wythoff_game};

#[derive(Debug, Default)]
pub struct Service {
    pub library: Library,
    /// In place of the built-in one for its board.
    pub book: Option<Book>,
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
    /// The moves of the opening of this name.
    Opening {
        name: String,
    },
    /// Adds the games of a file or an archive to the library.
    Import(Upload),
    Library(LibraryRequest),
    Studies(StudyRequest),
    Practice(PracticeRequest),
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
    Opening(Line),
    Import(ImportReply),
    Library(LibraryReply),
    Studies(StudyReply),
    Practice(PracticeReply),
    Wythoff(Box<WythoffReply>),
}

/// What a board offers in its menus.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct About {
    pub sizes: Vec<usize>,
    pub levels: Vec<String>,
    pub openings: Vec<&'static str>,
    pub max_heap: u64,
    /// The library's file. Without one, nothing outlasts the service.
    pub library: Option<String>,
}

impl Service {
    pub fn answer(&self, request: Request) -> Result<Reply, Error> {
        Ok(match request {
            Request::About => Reply::About(About {
                sizes: Size::all().map(Size::side).collect(),
                levels: Level::all().map(words::level_name).collect(),
                openings: opening_names(),
                max_heap: wythoff_game::MAX_HEAP,
                library: self.library.path().map(|path| path.display().to_string()),
            }),
            Request::Line(line) => Reply::Line(line::steps(&line)?),
            Request::Board(request) => Reply::Board(Box::new(board::show(request)?)),
            Request::Read(upload) => Reply::Read(files::read(&upload)?),
            Request::Export(game) => Reply::Export(files::export(game)?),
            Request::Opening { name } => {
                let unknown = || Error::new(format!("there is no opening called {name:?}"));
                Reply::Opening(Line::of(&opening_named(&name).ok_or_else(unknown)?))
            }
            Request::Import(upload) => Reply::Import(library::import(&self.library, &upload)?),
            Request::Library(request) => {
                Reply::Library(library::answer(&self.library, |size| self.book(size), request)?)
            }
            Request::Studies(request) => Reply::Studies(studies::answer(&self.library, request)?),
            Request::Practice(request) => {
                Reply::Practice(practice::answer(&self.library, request, self.seed(0))?)
            }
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
        let engine = || Engine::new(resources.engine);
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
            Search::Reply { position, level, clock } => {
                let (position, level): (Position, _) =
                    (position.parse()?, level.to_string().parse()?);
                let choices = (self.book(position.size()), self.seed(position.empties().len()));
                SearchReply::Move(search::reply(
                    &mut engine()?,
                    &position,
                    (level, clock),
                    choices,
                    monitor,
                )?)
            }
            Search::Review { game } => {
                let report = |done| report(Progress::MovesReviewed(done));
                SearchReply::Review(review::whole(&game.record()?, options, monitor, report)?)
            }
            Search::Retry { position, square, exact } => {
                let (position, square) = (position.parse()?, square.parse()?);
                SearchReply::Retry(review::one_move(position, square, exact, options, monitor)?)
            }
            Search::Opening { size } => {
                let game =
                    even_openings(&mut engine()?, Size::new(size)?, self.seed(0), monitor).next();
                SearchReply::Opening(Line::of(
                    &game.ok_or_else(|| Error::new("no even opening was found"))?,
                ))
            }
            Search::Dossier { filter, size } => {
                let book = self.book(Size::new(size)?);
                SearchReply::Dossier(
                    library::dossier(&self.library, filter, book, &mut engine()?, monitor)?.into(),
                )
            }
            Search::Examine { game, filter, latest } => {
                let report = |done, all| report(Progress::GamesExamined { done, all });
                let games = (game, filter.into(), latest);
                SearchReply::Examine(
                    practice::examine(&self.library, games, options, monitor, report)?.into(),
                )
            }
            Search::Counting { moves } => SearchReply::Counting(CountingDrill::new(
                &mut engine()?,
                moves,
                self.seed(0),
                monitor,
            )?),
        })
    }

    fn book(&self, size: Size) -> &Book {
        self.book.as_ref().filter(|book| book.size() == size).unwrap_or(Book::built_in(size))
    }

    /// With a fixed seed, the same for the same `turn`.
    fn seed(&self, turn: usize) -> u64 {
        let fixed = self.seed.map(|seed| seed.wrapping_add(turn as u64));
        fixed.unwrap_or_else(|| RandomState::new().hash_one(turn))
    }
}

//! What answers the requests that need the library, and the searches.

use outflank_board::{Position, Size};
use outflank_book::{Book, even_openings};
use outflank_engine::{Engine, Monitor};
use outflank_library::Library;
use outflank_library::practice::CountingDrill;

use crate::Error;
use crate::request::{About, Reply, Request, seed_for};
use crate::requests::line::Line;
use crate::requests::search::{self, Progress, Resources, Search, SearchReply};
use crate::requests::{library, practice, review, studies};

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

impl Service {
    pub fn answer(&self, request: Request) -> Result<Reply, Error> {
        Ok(match request {
            Request::About => {
                Reply::About(About::new(self.library.path().map(|path| path.display().to_string())))
            }
            Request::Import(upload) => Reply::Import(library::import(&self.library, &upload)?),
            Request::Library(request) => {
                Reply::Library(library::answer(&self.library, |size| self.book(size), request)?)
            }
            Request::Studies(request) => Reply::Studies(studies::answer(&self.library, request)?),
            Request::Practice(request) => {
                Reply::Practice(practice::answer(&self.library, request, self.seed(0))?)
            }
            other => other.answer_by_rules(self.seed)?,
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

    fn seed(&self, turn: usize) -> u64 {
        seed_for(self.seed, turn)
    }
}

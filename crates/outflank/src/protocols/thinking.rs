//! The options that both protocols share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use outflank_board::{Position, Size};
use outflank_book::{Book, BookMove};
use outflank_engine::{Engine, Limits};

use crate::options::{Common, Resources, seconds};
use crate::{book, console};

/// A whole 20x20 game in GGF, with values and times, takes about 10 KB.
pub const MAX_LINE_BYTES: usize = 1 << 16;

#[derive(Args)]
pub struct Thinking {
    /// Moves to look ahead
    #[arg(long, value_name = "D")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Limits::MAX_DEPTH)))]
    pub depth: Option<u32>,
    /// Seconds for all of one side's moves in a game
    #[arg(long, value_name = "S", value_parser = seconds)]
    time: Option<Duration>,
    /// The most seconds for one move
    #[arg(long, value_name = "S", value_parser = seconds)]
    move_time: Option<Duration>,
    /// A book of Outflank, Edax or Egaroucid, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Search every move, also in the opening
    #[arg(long, conflicts_with = "book")]
    no_book: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn shorter(one: Option<Duration>, other: Option<Duration>) -> Option<Duration> {
    one.into_iter().chain(other).min()
}

/// The book that the options name.
pub struct BookPlayer {
    own: Option<Book>,
    is_off: bool,
    seed: u64,
}

impl BookPlayer {
    pub fn book(&self, size: Size) -> Option<&Book> {
        (!self.is_off).then(|| self.own.as_ref().unwrap_or(Book::built_in(size)))
    }

    /// Each call has a new seed, so that one game differs from the next.
    pub fn choose(&mut self, position: &Position) -> Option<BookMove> {
        self.seed = self.seed.wrapping_add(1);
        self.book(position.size())?.choose(position, self.seed)
    }
}

impl Thinking {
    pub fn book(&self, common: &Common) -> Result<BookPlayer> {
        let own = self.book.as_deref().map(book::file::open).transpose()?;
        Ok(BookPlayer { own, is_off: self.no_book, seed: common.seed_or_random()? })
    }

    pub fn engine(&self, common: &Common) -> Result<Engine> {
        let engine = self.resources.engine(common, 1)?;
        engine.prepare(Size::STANDARD);
        Ok(engine)
    }

    /// Gets `engine` ready for a board, and warns if that is not one that --weights cover.
    pub fn prepare(engine: &Engine, size: Size) {
        if let Err(error) = engine.check_weights(size) {
            console::complain(format_args!("--weights {error}: the built-in ones are used"));
        }
        engine.prepare(size);
    }

    /// What the options allow a side that has already thought for `used` in this game.
    pub fn limits(&self, used: Duration) -> Limits {
        let mut limits = Limits::default();
        (limits.depth, limits.time) = (self.depth, self.move_time);
        limits.clock = self.time.map(|time| time.saturating_sub(used));
        limits
    }
}

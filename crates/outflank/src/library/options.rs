//! The options that name a library, and those that choose among its games.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use outflank_board::{Color, Size};
use outflank_book::Book;
use outflank_library::{Filter, GameResult, Library, Query};

use crate::input::Input;
use crate::options::SizeOption;
use crate::{book, console};

#[derive(Args)]
pub struct LibraryOption {
    /// The library's file [default: $OUTFLANK_LIBRARY, or one in your data folder]
    #[arg(long, value_name = "FILE")]
    library: Option<PathBuf>,
}

impl LibraryOption {
    pub fn is_named(&self) -> bool {
        self.library.is_some() || std::env::var_os("OUTFLANK_LIBRARY").is_some()
    }

    fn path(&self) -> Result<PathBuf> {
        Ok(self.library.clone().map_or_else(Library::default_path, Ok)?)
    }

    pub fn open(&self) -> Result<Library> {
        Ok(Library::open(&self.path()?)?)
    }

    /// For a command that adds no game, and so should not leave a new file behind.
    pub fn open_existing(&self) -> Result<Library> {
        let path = self.path()?;
        if path.exists() {
            return self.open();
        }
        let place = path.display();
        console::complain(format_args!(
            "{place}: there is no library yet: add games with `outflank library import`"
        ));
        Ok(Library::in_memory())
    }
}

#[derive(Args)]
pub struct BookOption {
    /// A book of Outflank, Edax or Egaroucid, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

impl BookOption {
    pub fn open(&self) -> Result<Books> {
        Ok(Books(self.book.as_deref().map(book::file::open).transpose()?))
    }
}

pub struct Books(Option<Book>);

impl Books {
    pub fn for_board(&self, size: Size) -> Result<&Book> {
        match &self.0 {
            Some(own) if own.size() != size => bail!("the book is for {}, not {size}", own.size()),
            own => Ok(own.as_ref().unwrap_or(Book::built_in(size))),
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Side {
    Black,
    White,
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        match side {
            Side::Black => Self::Black,
            Side::White => Self::White,
        }
    }
}

#[derive(Args)]
pub struct Years {
    /// Only the games of this year and later
    #[arg(long, value_name = "YEAR")]
    since: Option<u16>,
    /// Only the games of this year and earlier
    #[arg(long, value_name = "YEAR")]
    until: Option<u16>,
}

impl Years {
    pub fn filter(&self, player: Option<String>, color: Option<Side>) -> Filter {
        Filter { player, color: color.map(Into::into), since: self.since, until: self.until }
    }
}

#[derive(Args)]
pub struct FilterOptions {
    /// Only this player's games. The order of the names, their case and accents do not matter
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only those that the player had with this colour
    #[arg(long, visible_alias = "colour", ignore_case = true, requires = "player")]
    color: Option<Side>,
    #[command(flatten)]
    years: Years,
}

impl FilterOptions {
    /// A name that means nobody gets a remark, since it would pass for a player without games.
    pub fn filter(&self, library: &Library) -> Filter {
        if let Some(Err(remark)) = self.player.as_deref().map(|name| library.player(name)) {
            console::complain(remark);
        }
        self.years.filter(self.player.clone(), self.color)
    }
}

#[derive(Args)]
pub struct QueryOptions {
    #[command(flatten)]
    filter: FilterOptions,
    /// Only the games of this year
    #[arg(long, value_name = "YEAR", conflicts_with_all = ["since", "until"])]
    year: Option<u16>,
    /// Only events with these words, or parts of words, in their names
    #[arg(long, value_name = "WORDS")]
    event: Option<String>,
    /// Only games that pass through this opening, such as Tiger
    #[arg(long, value_name = "NAME")]
    opening: Option<String>,
    /// Who won: black, white or draw; or for the player, win or loss
    #[arg(long, value_name = "RESULT")]
    result: Option<GameResult>,
    /// Only games that reach this position or transcript, in any orientation or move order
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true, value_parser = Input::parser())]
    position: Option<Input>,
    #[command(flatten)]
    size: SizeOption,
}

impl QueryOptions {
    pub fn query(&self, library: &Library) -> Result<Query> {
        let mut filter = self.filter.filter(library);
        (filter.since, filter.until) = (self.year.or(filter.since), self.year.or(filter.until));
        let position = |input: &Input| -> Result<_> {
            match Vec::from_iter(input.records(self.size.or_standard()?)?.take(2)).as_slice() {
                [Ok(only)] => Ok(*only.game.position()),
                [Err(error), ..] => bail!("{error}"),
                _ => bail!("give one position or game"),
            }
        };
        let position = self.position.as_ref().map(position).transpose().context("--position")?;
        Ok(Query {
            filter,
            event: self.event.clone(),
            opening: self.opening.clone(),
            result: self.result,
            position,
        })
    }
}

//! The list of requests that need no search, and the answers that take only the rules.

use std::hash::{BuildHasher, RandomState};

use outflank_board::Size;
use outflank_engine::Level;
use outflank_review::{opening_named, opening_names};
use serde::{Deserialize, Serialize};

use crate::requests::board::{self, BoardReply, BoardRequest};
use crate::requests::files::{self, ExportedFile, GameList, Upload};
use crate::requests::game::Game;
use crate::requests::line::{self, Line, LineReply};
use crate::requests::wythoff::{self, WythoffReply, WythoffRequest};
#[cfg(feature = "library")]
use crate::requests::{
    library::{ImportReply, LibraryReply, LibraryRequest},
    practice::{PracticeReply, PracticeRequest},
    studies::{StudyReply, StudyRequest},
};
use crate::{Error, words, wythoff_game};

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
    #[cfg(feature = "library")]
    Import(Upload),
    #[cfg(feature = "library")]
    Library(LibraryRequest),
    #[cfg(feature = "library")]
    Studies(StudyRequest),
    #[cfg(feature = "library")]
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
    #[cfg(feature = "library")]
    Import(ImportReply),
    #[cfg(feature = "library")]
    Library(LibraryReply),
    #[cfg(feature = "library")]
    Studies(StudyReply),
    #[cfg(feature = "library")]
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

impl Request {
    /// The answer, if the rules are enough for it. A fixed `seed` makes Wythoff's heaps repeatable.
    pub fn answer_by_rules(self, seed: Option<u64>) -> Result<Reply, Error> {
        Ok(match self {
            Self::About => Reply::About(About::new(None)),
            Self::Line(line) => Reply::Line(line::steps(&line)?),
            Self::Board(request) => Reply::Board(Box::new(board::show(request)?)),
            Self::Read(upload) => Reply::Read(files::read(&upload)?),
            Self::Export(game) => Reply::Export(files::export(game)?),
            Self::Opening { name } => {
                let unknown = || Error::new(format!("there is no opening called {name:?}"));
                Reply::Opening(Line::of(&opening_named(&name).ok_or_else(unknown)?))
            }
            Self::Wythoff(request) => {
                let seed = seed_for(seed, request.moves.len());
                Reply::Wythoff(Box::new(wythoff::play(request, seed)?))
            }
            #[cfg(feature = "library")]
            Self::Import(_) | Self::Library(_) | Self::Studies(_) | Self::Practice(_) => {
                return Err(Error::new("that request needs the library"));
            }
        })
    }
}

impl About {
    pub(crate) fn new(library: Option<String>) -> Self {
        Self {
            sizes: Size::all().map(Size::side).collect(),
            levels: Level::all().map(words::level_name).collect(),
            openings: opening_names(),
            max_heap: wythoff_game::MAX_HEAP,
            library,
        }
    }
}

/// With a `fixed` seed, the same for the same `turn`.
pub(crate) fn seed_for(fixed: Option<u64>, turn: usize) -> u64 {
    let fixed = fixed.map(|seed| seed.wrapping_add(turn as u64));
    fixed.unwrap_or_else(|| RandomState::new().hash_one(turn))
}

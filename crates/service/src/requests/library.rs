//! The library's games: adding, finding and exploring them.

use outflank_board::Size;
use outflank_book::Book;
use outflank_engine::{Engine, Monitor};
use outflank_library::dossier::Section;
use outflank_library::{
    Exploration, Filter, GameId, GameSummary, Import, ImportEvent, ImportTotals, Library, Query,
};
use serde::{Deserialize, Serialize};

use super::Side;
use super::files::Upload;
use super::game::Game;
use super::line::Line;
use crate::Error;

const MAX_LISTED: usize = 50;
const MAX_NAMES: usize = 20;
const MAX_MESSAGES: usize = 5;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum LibraryRequest {
    Explore {
        line: Line,
        filter: FilterFields,
    },
    /// The games after the first `skip`.
    Search {
        filter: FilterFields,
        event: String,
        opening: String,
        result: String,
        skip: usize,
    },
    /// Names, for somebody who has typed a part of one.
    Players {
        query: String,
    },
    Game {
        id: GameId,
    },
    Add {
        game: Game,
    },
    Remove {
        id: GameId,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum LibraryReply {
    Explored(Box<Exploration>),
    Found { total: usize, matching: usize, games: Vec<GameSummary> },
    Players(Vec<String>),
    Game(Game),
    Added { id: GameId, new: bool },
    Done,
}

/// A filter as a form holds it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FilterFields {
    pub player: String,
    pub color: Option<Side>,
    pub since: Option<u16>,
    pub until: Option<u16>,
}

fn given(text: String) -> Option<String> {
    Some(text).filter(|text| !text.trim().is_empty())
}

impl From<FilterFields> for Filter {
    fn from(FilterFields { player, color, since, until }: FilterFields) -> Self {
        Self { player: given(player), color: color.map(Into::into), since, until }
    }
}

pub(crate) fn answer<'a>(
    library: &Library,
    book: impl Fn(Size) -> &'a Book,
    request: LibraryRequest,
) -> Result<LibraryReply, Error> {
    Ok(match request {
        LibraryRequest::Explore { line, filter } => {
            let game = line.timeline()?.game();
            let explored = library.explore(&game, &filter.into(), book(game.start().size()))?;
            LibraryReply::Explored(Box::new(explored))
        }
        LibraryRequest::Search { filter, event, opening, result, skip } => {
            let (event, opening) = (given(event), given(opening));
            let result = given(result).map(|text| text.parse()).transpose()?;
            let ids = library.search(&Query {
                filter: filter.into(),
                event,
                opening,
                result,
                position: None,
            })?;
            let listed: Vec<_> = ids.iter().copied().skip(skip).take(MAX_LISTED).collect();
            LibraryReply::Found {
                total: library.game_count()?,
                matching: ids.len(),
                games: library.summaries(&listed)?,
            }
        }
        LibraryRequest::Players { query } => LibraryReply::Players(
            library.players_like(&query)?.into_iter().take(MAX_NAMES).collect(),
        ),
        LibraryRequest::Game { id } => LibraryReply::Game(Game::of(&library.game(id)?)),
        LibraryRequest::Add { game } => {
            let (id, new) = library.add(&game.record()?)?;
            LibraryReply::Added { id, new }
        }
        LibraryRequest::Remove { id } => library.remove(id).map(|()| LibraryReply::Done)?,
    })
}

#[derive(Serialize)]
pub struct ImportReply {
    #[serde(flatten)]
    pub totals: ImportTotals,
    /// The first faults and remarks.
    pub messages: Vec<String>,
}

pub(crate) fn import(library: &Library, upload: &Upload) -> Result<ImportReply, Error> {
    let ((names, bytes), monitor, mut messages) = (upload.parts()?, Monitor::new(), Vec::new());
    let mut tell = |event: ImportEvent| {
        if let ImportEvent::Fault(text) | ImportEvent::Remark(text) = event {
            messages.extend((messages.len() < MAX_MESSAGES).then_some(text));
        }
    };
    let mut import = Import::new(library, upload.board()?, &monitor, &mut tell);
    import.bytes(&upload.name, bytes, &names)?;
    let totals = import.finish()?;
    Ok(ImportReply { totals, messages })
}

#[derive(Serialize)]
pub struct DossierReply {
    pub title: String,
    pub summary: String,
    pub sections: [Section; 4],
    /// The report to print.
    pub html: String,
}

pub(crate) fn dossier(
    library: &Library,
    filter: FilterFields,
    book: &Book,
    engine: &mut Engine,
    monitor: &Monitor,
) -> Result<DossierReply, Error> {
    let dossier = library.dossier(&filter.into(), book, engine, monitor)?;
    let (title, summary) = (dossier.title(), dossier.summary());
    Ok(DossierReply { title, summary, sections: dossier.sections(), html: dossier.to_html() })
}

//! Reviews, the book and the library. What the commands print as JSON is handed over as that.

use std::fs::File;
use std::path::PathBuf;

use outflank_board::Size;
use outflank_engine::{Limits, Monitor};
use outflank_library::{Filter, GameId, Import, ImportEvent, Library, Query};
use outflank_review::{Options, Reviewer};
use pyo3::prelude::*;
use serde_json::json;

use crate::errors::{board_size, file_error, invalid, library_error, within};
use crate::game::{Game, warn};
use crate::interrupt::interruptible;
use crate::position::{Position, color_named};

#[pyfunction]
pub fn review_json(py: Python<'_>, game: &Game, depth: Option<i64>) -> PyResult<String> {
    let (mut options, monitor) = (Options::default(), Monitor::new());
    options.depth =
        depth.map(|depth| within("depth", depth, 1, Limits::MAX_DEPTH.into())).transpose()?;
    let mut reviewer = Reviewer::new(options).map_err(invalid)?;
    let review =
        interruptible(py, || monitor.stop(), || reviewer.review(&game.0, &monitor, |_, _| ()))?;
    Ok(review.ok_or_else(|| invalid("the review was stopped"))?.to_json().to_string())
}

/// An opening book: the built-in ones, or a file of Outflank, Edax or Egaroucid.
#[pyclass(frozen, module = "outflank")]
pub struct Book(Option<outflank_book::Book>);

impl Book {
    fn for_board(&self, size: Size) -> PyResult<&outflank_book::Book> {
        match &self.0 {
            Some(own) if own.size() != size => {
                Err(invalid(format!("the book is for {}, not {size}", own.size())))
            }
            own => Ok(own.as_ref().unwrap_or(outflank_book::Book::built_in(size))),
        }
    }
}

#[pymethods]
impl Book {
    #[new]
    #[pyo3(signature = (path = None))]
    fn new(py: Python<'_>, path: Option<PathBuf>) -> PyResult<Self> {
        let read = |path: PathBuf| {
            let file = File::open(&path).map_err(|error| file_error(&path, &error))?;
            outflank_book::Book::read(file)
                .map_err(|error| invalid(format!("{}: {error}", path.display())))
        };
        py.detach(|| path.map(read).transpose()).map(Self)
    }

    /// Each move with its value in discs, the best first. Outside the book there are none.
    fn moves(&self, position: &Position) -> PyResult<Vec<(String, f32)>> {
        let moves = self.for_board(position.0.size())?.moves(&position.0);
        Ok(moves.iter().map(|one| (one.played.to_string(), one.value)).collect())
    }
}

/// The player, their colour, and the first and last years.
type FilterFields = (Option<String>, Option<String>, Option<u16>, Option<u16>);

fn filter((player, color, since, until): FilterFields) -> PyResult<Filter> {
    if color.is_some() && player.is_none() {
        return Err(invalid("a colour is a player's: name one"));
    }
    Ok(Filter { player, color: color.as_deref().map(color_named).transpose()?, since, until })
}

#[pyclass(frozen, module = "outflank._native")]
pub struct LibraryFile(Library);

#[pymethods]
impl LibraryFile {
    #[new]
    fn new(py: Python<'_>, path: Option<PathBuf>) -> PyResult<Self> {
        py.detach(|| Library::open(&path.map_or_else(Library::default_path, Ok)?))
            .map(Self)
            .map_err(library_error)
    }

    fn count(&self, py: Python<'_>) -> PyResult<usize> {
        py.detach(|| self.0.game_count()).map_err(library_error)
    }

    fn add(&self, py: Python<'_>, game: &Game) -> PyResult<bool> {
        Ok(py.detach(|| self.0.add(&game.0)).map_err(library_error)?.1)
    }

    fn import_path(&self, py: Python<'_>, path: PathBuf, size: i64) -> PyResult<usize> {
        const MAX_WARNINGS: usize = 20;
        path.metadata().map_err(|error| file_error(&path, &error))?;
        let (size, monitor, mut messages) = (board_size(size)?, Monitor::new(), Vec::new());
        let import = || {
            let mut tell = |event: ImportEvent| {
                if let ImportEvent::Fault(text) | ImportEvent::Remark(text) = event {
                    messages.extend((messages.len() < MAX_WARNINGS).then_some(text));
                }
            };
            self.0.check()?;
            let mut import = Import::new(&self.0, size, &monitor, &mut tell);
            import.path(&path).and_then(|()| import.finish())
        };
        let totals = interruptible(py, || monitor.stop(), import)?.map_err(library_error)?;
        messages.extend(
            (totals.faults > MAX_WARNINGS)
                .then(|| format!("{} games or files could not be read", totals.faults)),
        );
        messages.iter().try_for_each(|text| warn(py, text))?;
        Ok(totals.added)
    }

    fn explore_json(
        &self,
        py: Python<'_>,
        position: &Position,
        fields: FilterFields,
        book: &Book,
    ) -> PyResult<String> {
        let (game, filter) = (outflank_board::Game::new(position.0), filter(fields)?);
        let book = book.for_board(position.0.size())?;
        Ok(json!(py.detach(|| self.0.explore(&game, &filter, book)).map_err(library_error)?)
            .to_string())
    }

    fn search(
        &self,
        py: Python<'_>,
        fields: FilterFields,
        event: Option<String>,
        opening: Option<String>,
        result: Option<&str>,
        position: Option<&Position>,
    ) -> PyResult<Vec<GameId>> {
        let result = result.map(str::parse).transpose().map_err(library_error)?;
        let query = Query {
            filter: filter(fields)?,
            event,
            opening,
            result,
            position: position.map(|it| it.0),
        };
        py.detach(|| self.0.search(&query)).map_err(library_error)
    }

    fn game(&self, py: Python<'_>, id: GameId) -> PyResult<Game> {
        Ok(py.detach(|| self.0.game(id)).map_err(library_error)?.into())
    }
}

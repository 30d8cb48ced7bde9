//! `outflank.Game`, and files of games.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use atomic_write_file::AtomicWriteFile;
use outflank_board::Move;
use outflank_records::{Format, Reader, Record};
use outflank_review::{Diagram, opening_name};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::errors::{board_size, file_error, invalid};
use crate::position::{Position, move_in};

/// A game with all that its record says. It never changes: `play` gives a new one.
///
/// `text` is a transcript, a position, or one game in GGF, PGN or SGF. `size` is the board for a
/// text that does not give its own.
#[pyclass(frozen, eq, module = "outflank")]
#[derive(Clone, PartialEq)]
pub struct Game(pub Record);

impl From<Record> for Game {
    fn from(mut record: Record) -> Self {
        // Where it stood in a file is no part of the game.
        (record.line, record.number) = (1, 1);
        Self(record)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (text = "", size = 8))]
    fn new(text: &str, size: i64) -> PyResult<Self> {
        let size = board_size(size)?;
        if text.is_empty() {
            return Ok(Self(Record::new(outflank_board::Game::new(
                outflank_board::Position::start(size),
            ))));
        }
        Ok(Record::parse(text, size).map_err(invalid)?.into())
    }

    /// The squares played, without passes.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.0.game.moves().iter().filter_map(|played| Some(played.square()?.to_string())).collect()
    }

    /// The position in which each of `moves` was made.
    #[getter]
    fn positions(&self) -> Vec<Position> {
        self.0
            .game
            .history()
            .filter(|(_, played)| *played != Move::Pass)
            .map(|(before, _)| Position(*before))
            .collect()
    }

    /// The position in which it stops.
    #[getter]
    fn position(&self) -> Position {
        Position(*self.0.game.position())
    }

    #[getter]
    fn black(&self) -> Option<&str> {
        self.0.details.black.as_deref()
    }

    #[getter]
    fn white(&self) -> Option<&str> {
        self.0.details.white.as_deref()
    }

    #[getter]
    fn event(&self) -> Option<&str> {
        self.0.details.event.as_deref()
    }

    #[getter]
    fn date(&self) -> Option<&str> {
        self.0.details.date.as_deref()
    }

    /// The name of its opening.
    #[getter]
    fn opening(&self) -> Option<&'static str> {
        opening_name(&self.0.game)
    }

    /// Black's final margin in discs, if that is known.
    #[getter]
    fn score(&self) -> Option<i32> {
        self.0.outcome()?.margin
    }

    /// The game after one more move. A forced pass before it is made for you.
    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut record = self.0.clone();
        match move_in(record.game.position(), r#move)? {
            Move::Place(square) => record.game.place(square),
            Move::Pass => record.game.play(Move::Pass),
        }
        .map_err(invalid)?;
        record.details.outcome = None;
        Ok(Self(record))
    }

    /// The game as `"pgn"`, `"ggf"`, `"sgf"` or `"transcript"`.
    #[pyo3(signature = (format = "pgn"))]
    fn write(&self, format: &str) -> PyResult<String> {
        Ok(format.parse::<Format>().map_err(invalid)?.write(&self.0))
    }

    fn _repr_svg_(&self) -> String {
        Diagram::numbered(&self.0.game).to_svg("A game of Othello, with numbered moves")
    }

    fn __str__(&self) -> String {
        Format::Transcript.write(&self.0).trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        format!("Game('{}', size={})", self.__str__(), self.0.game.start().size().side())
    }

    fn __getnewargs__(&self) -> (String,) {
        let fullest = [Format::Pgn, Format::Ggf]
            .into_iter()
            .min_by_key(|format| format.omissions(&self.0).len());
        (fullest.unwrap_or(Format::Pgn).write(&self.0),)
    }
}

/// The games of a file, read as they are needed.
#[pyclass(frozen, module = "outflank._native")]
pub struct GameReader {
    path: PathBuf,
    reader: Mutex<Reader<File>>,
}

#[pymethods]
impl GameReader {
    #[new]
    fn new(path: PathBuf, size: i64) -> PyResult<Self> {
        let reader =
            Reader::open(&path, board_size(size)?).map_err(|error| file_error(&path, &error))?;
        Ok(Self { path, reader: reader.into() })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self) -> PyResult<Option<Game>> {
        let next = self.reader.lock().unwrap_or_else(PoisonError::into_inner).next().transpose();
        Ok(next
            .map_err(|error| invalid(format!("{}: {error}", self.path.display())))?
            .map(Game::from))
    }
}

/// Writes games to a file, which is replaced whole or not at all. The format is that of the file's
/// ending unless it is given. A warning says what the format cannot hold.
#[pyfunction]
#[pyo3(signature = (games, path, format = None))]
pub fn write_games(games: &Bound<'_, PyAny>, path: PathBuf, format: Option<&str>) -> PyResult<()> {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let format: Format = format.unwrap_or(&ending).parse().map_err(invalid)?;
    if path.exists() && !path.is_file() {
        return Err(invalid(format!("{}: it is not a file", path.display())));
    }
    let failure = |error| file_error(&path, &error);
    let (mut file, mut dropped) =
        (AtomicWriteFile::open(&path).map_err(failure)?, std::collections::BTreeSet::new());
    for game in games.try_iter()? {
        let game = game?.cast_into::<Game>()?;
        dropped.extend(format.omissions(&game.get().0));
        file.write_all(format.write(&game.get().0).as_bytes()).map_err(failure)?;
        games.py().check_signals()?;
    }
    if !dropped.is_empty() {
        warn(
            games.py(),
            &format!(
                "left out, since {format} cannot hold them: {}",
                Vec::from_iter(dropped).join(", ")
            ),
        )?;
    }
    file.commit().map_err(failure)
}

pub fn warn(py: Python<'_>, text: &str) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (text, py.get_type::<PyUserWarning>())).map(drop)
}

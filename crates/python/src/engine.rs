//! `outflank.Engine`, and what it answers.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use outflank_board::Move;
use outflank_engine::{Candidates, Level, Limits, Monitor, Settings, Weights};
use pyo3::prelude::*;

use crate::errors::{invalid, within};
use crate::interrupt::interruptible;
use crate::position::Position;

fn texts(line: &[Move]) -> Vec<String> {
    line.iter().map(Move::to_string).collect()
}

pub fn level(number: i64) -> PyResult<Level> {
    number.to_string().parse().map_err(invalid)
}

/// What the solver has proved, for the side to move.
#[pyclass(frozen, get_all, module = "outflank")]
pub struct Solution {
    /// The final disc margin with perfect play.
    score: i32,
    /// A best move, unless the game is over.
    r#move: Option<String>,
    /// Perfect play to the end, with its passes.
    line: Vec<String>,
    /// The score of every move, if they were asked for.
    moves: BTreeMap<String, i32>,
    nodes: u64,
}

#[pymethods]
impl Solution {
    fn __repr__(&self) -> String {
        format!("<Solution {:+}: {}>", self.score, self.line.join(" "))
    }
}

/// A move with its value in discs, for the side that makes it.
#[pyclass(frozen, get_all, module = "outflank")]
#[derive(Clone)]
pub struct Assessment {
    r#move: String,
    value: f32,
    /// Whether the value is proved. If not, it is an estimate.
    exact: bool,
    /// The play that the engine expects, from this move on.
    line: Vec<String>,
}

#[pymethods]
impl Assessment {
    fn __repr__(&self) -> String {
        format!("<{} {}{:+.2}>", self.r#move, if self.exact { "" } else { "about " }, self.value)
    }
}

/// The values of a position's moves.
#[pyclass(frozen, get_all, module = "outflank")]
pub struct Analysis {
    /// The best comes first.
    moves: Vec<Assessment>,
    depth: u32,
    nodes: u64,
}

#[pymethods]
impl Analysis {
    fn __repr__(&self) -> String {
        let moves: Vec<_> = self.moves.iter().map(Assessment::__repr__).collect();
        format!("<Analysis at depth {}: {}>", self.depth, moves.join(" "))
    }
}

/// The engine and solver, for every board. It owns a hash table, so keep one and reuse it.
///
/// `hash` is in MB, and `weights` is a file from `outflank train`. Searches release the GIL and obey
/// Ctrl-C. Python threads that share an engine take turns.
#[pyclass(frozen, module = "outflank")]
pub struct Engine(Mutex<outflank_engine::Engine>);

impl Engine {
    fn search<T: Send>(
        &self,
        py: Python<'_>,
        position: &Position,
        work: impl FnOnce(&mut outflank_engine::Engine, &Monitor) -> T + Send,
    ) -> PyResult<T> {
        let monitor = Monitor::new();
        let search = || {
            let mut engine = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            engine.check_weights(position.0.size()).map(|()| work(&mut engine, &monitor))
        };
        interruptible(py, || monitor.stop(), search)?
            .map_err(|error| invalid(format!("the engine {error}")))
    }
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, threads = 1, hash = 256, weights = None))]
    fn new(threads: i64, hash: i64, weights: Option<PathBuf>) -> PyResult<Self> {
        let mut settings = Settings::default();
        settings.threads = within("threads", threads, 1, Settings::MAX_THREADS as i64)?;
        settings.hash_megabytes = within("hash", hash, 1, Settings::MAX_HASH_MEGABYTES as i64)?;
        let mut engine = outflank_engine::Engine::new(settings).map_err(invalid)?;
        if let Some(path) = weights {
            engine.set_weights(
                Weights::open(&path)
                    .map_err(|error| invalid(format!("{}: {error}", path.display())))?,
            );
        }
        Ok(Self(engine.into()))
    }

    /// Proves the score, and with `all` that of every move. The time grows two to three times with
    /// each empty square: 20 take a moment, and 30 a minute or more.
    #[pyo3(signature = (position, *, all = false))]
    fn solve(&self, py: Python<'_>, position: &Position, all: bool) -> PyResult<Solution> {
        let solve =
            if all { outflank_engine::Engine::solve_all } else { outflank_engine::Engine::solve };
        let solution =
            self.search(py, position, |engine, monitor| solve(engine, &position.0, monitor))?;
        Ok(Solution {
            score: solution.bounds.lower,
            r#move: solution.best().map(|best| best.to_string()),
            line: texts(&solution.line),
            moves: solution
                .moves
                .iter()
                .map(|(played, bounds)| (played.to_string(), bounds.lower))
                .collect(),
            nodes: solution.nodes,
        })
    }

    /// Values every move, within a `depth` in moves, a number of `nodes` or a `time` in seconds.
    /// With none of them it takes about a second. Only a search against time cannot be repeated.
    #[pyo3(signature = (position, depth = None, *, nodes = None, time = None))]
    fn analyze(
        &self,
        py: Python<'_>,
        position: &Position,
        depth: Option<i64>,
        nodes: Option<i64>,
        time: Option<f64>,
    ) -> PyResult<Analysis> {
        let mut limits = Limits::default();
        limits.depth =
            depth.map(|depth| within("depth", depth, 1, Limits::MAX_DEPTH.into())).transpose()?;
        limits.nodes = nodes.map(|nodes| within("nodes", nodes, 1, i64::MAX)).transpose()?;
        let seconds = |time| {
            Duration::try_from_secs_f64(time)
                .map_err(|_| invalid(format!("time is {time}: use a number of seconds")))
        };
        limits.time = time.map(seconds).transpose()?;
        let limits = limits.or_brisk(position.0.size());
        let analysis = self.search(py, position, |engine, monitor| {
            engine.analyze(&position.0, Candidates::All, limits, monitor, |_| ())
        })?;
        let assessment = |one: &outflank_engine::Assessment| Assessment {
            r#move: one.played.to_string(),
            value: one.value,
            exact: one.exact,
            line: texts(&one.line),
        };
        Ok(Analysis {
            moves: analysis.moves.iter().map(assessment).collect(),
            depth: analysis.depth,
            nodes: analysis.nodes,
        })
    }

    /// The static evaluation: the final margin that the side to move can expect, with no search.
    fn evaluate(&self, py: Python<'_>, position: &Position) -> PyResult<f32> {
        py.detach(|| {
            let engine = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            engine
                .check_weights(position.0.size())
                .map_err(|error| invalid(format!("the engine {error}")))?;
            Ok(engine.evaluate(&position.0))
        })
    }

    /// The move that a `level` from 1 to 10 plays, without the book. The same `seed` makes the same slips.
    #[pyo3(signature = (position, level = 10, *, seed = 0))]
    fn choose(
        &self,
        py: Python<'_>,
        position: &Position,
        level: i64,
        seed: u64,
    ) -> PyResult<String> {
        let level = self::level(level)?;
        let choice = self.search(py, position, |engine, monitor| {
            engine.choose_at(level, &position.0, Limits::default(), seed, monitor)
        })?;
        Ok(choice.ok_or_else(|| invalid("the game is already over"))?.best.to_string())
    }
}

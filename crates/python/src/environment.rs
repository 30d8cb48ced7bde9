//! The games behind `outflank.VectorEnv`.

use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArray1};
use outflank_board::Color;
use outflank_learning::{LearningError, Opponent, VectorEnv, Workers};
use pyo3::prelude::*;

use crate::engine::level;
use crate::errors::{board_size, learning_error, within};
use crate::interrupt::interruptible;
use crate::position::Position;

type Flat<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(module = "outflank._native")]
pub struct Environment {
    games: VectorEnv,
    /// Counting the cores takes longer than a small step.
    workers: Arc<Workers>,
}

impl Environment {
    fn advance(
        &mut self,
        py: Python<'_>,
        work: impl FnOnce(&mut VectorEnv, &Workers) -> Result<(), LearningError> + Send,
    ) -> PyResult<()> {
        let (workers, games) = (Arc::clone(&self.workers), &mut self.games);
        if !games.searches() {
            return py.detach(|| work(games, &workers)).map_err(learning_error);
        }
        // On a copy, so that Ctrl-C changes nothing even if it comes as the step ends.
        let mut draft = games.clone();
        let result = interruptible(py, || workers.stop(), || work(&mut draft, &workers));
        result.inspect_err(|_| self.workers = Arc::default())?.map_err(learning_error)?;
        self.games = draft;
        Ok(())
    }
}

#[pymethods]
impl Environment {
    /// `opponent` is a level, 0 for random moves, or none for self-play.
    #[new]
    fn new(games: i64, size: i64, opponent: Option<i64>, seed: u64) -> PyResult<Self> {
        let opponent = opponent.map(|number| {
            if number == 0 { Ok(Opponent::Random) } else { level(number).map(Opponent::Level) }
        });
        let games = within("the number of games", games, 1, VectorEnv::MAX_GAMES as i64)?;
        let games = VectorEnv::new(games, board_size(size)?, opponent.transpose()?, seed)
            .map_err(learning_error)?;
        Ok(Self { games, workers: Arc::default() })
    }

    fn reset(&mut self, py: Python<'_>, seed: Option<u64>) -> PyResult<()> {
        self.advance(py, |games, workers| games.reset(seed, workers))
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<(Flat<'py, f32>, Flat<'py, bool>)> {
        let actions = actions.as_slice()?.to_vec();
        self.advance(py, |games, workers| games.step(&actions, workers))?;
        let standings = self.games.standings().into_iter();
        let (rewards, done) = standings.map(|one| (f32::from(one.reward), one.is_done)).unzip();
        Ok((PyArray1::from_vec(py, rewards), PyArray1::from_vec(py, done)))
    }

    fn observe<'py>(&self, py: Python<'py>) -> (Flat<'py, u8>, Flat<'py, u8>) {
        let (boards, masks) = self.games.observe();
        (PyArray1::from_vec(py, boards), PyArray1::from_vec(py, masks))
    }

    fn turns<'py>(&self, py: Python<'py>) -> Flat<'py, i8> {
        PyArray1::from_iter(
            py,
            self.games.standings().iter().map(|one| i8::from(one.turn == Color::White)),
        )
    }

    fn positions(&self) -> Vec<Position> {
        self.games.positions().into_iter().map(Position).collect()
    }
}

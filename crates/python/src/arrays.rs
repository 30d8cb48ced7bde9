//! Batches of boards as NumPy arrays. `batch.py` checks their shapes, and gives results theirs.

use std::path::PathBuf;

use numpy::{PyArray1, PyReadonlyArray1};
use outflank_learning::batch::Boards;
use outflank_learning::{Dataset, LearningError, Workers};
use pyo3::prelude::*;

use crate::errors::{board_size, learning_error, within};
use crate::interrupt::interruptible;

type Flat<'py, T> = Bound<'py, PyArray1<T>>;

/// It reuses the memory.
pub fn signed(bytes: Vec<u8>) -> Vec<i8> {
    bytes.into_iter().map(u8::cast_signed).collect()
}

fn on_boards<T: Send>(
    boards: &PyReadonlyArray1<'_, u8>,
    size: i64,
    work: impl FnOnce(Boards) -> Result<T, LearningError> + Send,
) -> PyResult<T> {
    // A copy, since another Python thread may write to the array while the GIL is released.
    let (size, bytes, workers) =
        (board_size(size)?, boards.as_slice()?.to_vec(), &Workers::default());
    let work = || work(Boards { size, bytes: &bytes, workers });
    interruptible(boards.py(), || workers.stop(), work)?.map_err(learning_error)
}

#[pyfunction]
pub fn batch_legal_moves<'py>(
    boards: PyReadonlyArray1<'py, u8>,
    size: i64,
) -> PyResult<Flat<'py, u8>> {
    Ok(PyArray1::from_vec(boards.py(), on_boards(&boards, size, |boards| boards.legal_moves())?))
}

#[pyfunction]
pub fn batch_play<'py>(
    boards: PyReadonlyArray1<'py, u8>,
    size: i64,
    actions: PyReadonlyArray1<'py, i64>,
) -> PyResult<Flat<'py, u8>> {
    let actions = actions.as_slice()?.to_vec();
    Ok(PyArray1::from_vec(boards.py(), on_boards(&boards, size, |boards| boards.play(&actions))?))
}

#[pyfunction]
pub fn batch_symmetries<'py>(
    boards: PyReadonlyArray1<'py, u8>,
    size: i64,
) -> PyResult<Flat<'py, u8>> {
    Ok(PyArray1::from_vec(boards.py(), on_boards(&boards, size, |boards| boards.symmetries())?))
}

#[pyfunction]
pub fn batch_evaluate<'py>(
    boards: PyReadonlyArray1<'py, u8>,
    size: i64,
) -> PyResult<Flat<'py, f32>> {
    Ok(PyArray1::from_vec(boards.py(), on_boards(&boards, size, |boards| boards.evaluate())?))
}

#[pyfunction]
pub fn batch_solve<'py>(
    boards: PyReadonlyArray1<'py, u8>,
    size: i64,
) -> PyResult<(Flat<'py, i32>, Flat<'py, i64>)> {
    let (scores, actions) = on_boards(&boards, size, |boards| boards.solve())?.into_iter().unzip();
    Ok((PyArray1::from_vec(boards.py(), scores), PyArray1::from_vec(boards.py(), actions)))
}

#[pyfunction]
pub fn write_dataset(
    py: Python<'_>,
    path: PathBuf,
    games: i64,
    size: i64,
    depth: i64,
    seed: u64,
    shard: (u64, u64),
) -> PyResult<(usize, usize)> {
    let games = within("games", games, 1, Dataset::MAX_GAMES as i64)?;
    let depth = within("depth", depth, 0, outflank_engine::Limits::MAX_DEPTH.into())?;
    let (dataset, workers) =
        (Dataset { size: board_size(size)?, games, depth, seed, shard }, Workers::default());
    interruptible(py, || workers.stop(), || dataset.write(&path, &workers, |_, _| ()))?
        .map_err(learning_error)
}

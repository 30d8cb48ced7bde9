//! The rules and the engine on many boards at once. Boards are in the form of [`planes`].

use outflank_board::{Move, Position, Size, Symmetry};
use outflank_engine::{Engine, Monitor};

use crate::error::{LearningError, Result};
use crate::planes;
use crate::workers::Workers;

/// So many boards are worth a thread, if each takes no search.
const QUICK_CHUNK: usize = 2048;
const EVALUATION_CHUNK: usize = 256;

/// An action is a square's index, row by row. The one after the last square is a pass.
pub fn action(size: Size, played: Move) -> i64 {
    played.square().and_then(|square| size.index(square)).unwrap_or(size.area()) as i64
}

/// The error is the cause, in words.
#[inline]
pub fn after_action(position: &Position, action: i64) -> std::result::Result<Position, String> {
    let size = position.size();
    let played = match usize::try_from(action) {
        Ok(index) if index == size.area() => Some(Move::Pass),
        index => index.ok().and_then(|index| size.square(index)).map(Move::Place),
    };
    let played = played.ok_or_else(|| format!("action {action} is not a square of {size}"))?;
    position.play(played).map_err(|cause| format!("action {action} is illegal: {cause}"))
}

#[derive(Clone, Copy)]
pub struct Boards<'a> {
    pub size: Size,
    pub bytes: &'a [u8],
    pub workers: &'a Workers,
}

impl Boards<'_> {
    pub fn count(&self) -> usize {
        self.bytes.len() / (2 * self.size.area())
    }

    fn position(&self, at: usize) -> Result<Position> {
        let length = 2 * self.size.area();
        planes::read(self.size, &self.bytes[at * length..][..length])
            .map_err(|cause| fault(at, cause))
    }

    /// `width` bytes for each board.
    fn map(
        &self,
        width: usize,
        work: impl Fn(usize, Position, &mut [u8]) -> Result<()> + Sync,
    ) -> Result<Vec<u8>> {
        let mut bytes = vec![0; self.count() * width];
        self.workers.each(
            bytes.chunks_mut(QUICK_CHUNK * width).enumerate(),
            |(chunk, bytes)| {
                let mut boards = (chunk * QUICK_CHUNK..).zip(bytes.chunks_mut(width));
                boards.try_for_each(|(at, bytes)| work(at, self.position(at)?, bytes))
            },
        )?;
        Ok(bytes)
    }

    fn search<T: Clone + Default + Send>(
        &self,
        chunk: usize,
        work: impl Fn(&mut Engine, &Monitor, Position) -> T + Sync,
    ) -> Result<Vec<T>> {
        // A bad board is refused before hours are spent on the others.
        (0..self.count()).try_for_each(|at| self.position(at).map(drop))?;
        let mut results = vec![T::default(); self.count()];
        self.workers.each_with_engine(
            results.chunks_mut(chunk).enumerate(),
            |engine, monitor, (number, results)| {
                for (at, result) in (number * chunk..).zip(results) {
                    *result = work(engine, monitor, self.position(at)?);
                }
                Ok(())
            },
        )?;
        Ok(results)
    }

    /// A plane for each board.
    pub fn legal_moves(&self) -> Result<Vec<u8>> {
        self.map(self.size.area(), |_, position, mask| {
            planes::write_squares(position.legal_moves(), mask);
            Ok(())
        })
    }

    /// The boards after one action each, for the other side.
    pub fn play(&self, actions: &[i64]) -> Result<Vec<u8>> {
        if actions.len() != self.count() {
            return Err(LearningError::Invalid(format!(
                "{} actions for {} boards",
                actions.len(),
                self.count()
            )));
        }
        self.map(2 * self.size.area(), |at, position, next| {
            planes::write(
                &after_action(&position, actions[at]).map_err(|cause| fault(at, cause))?,
                next,
            );
            Ok(())
        })
    }

    /// Eight boards for each, in the order of [`Symmetry::ALL`].
    pub fn symmetries(&self) -> Result<Vec<u8>> {
        let length = 2 * self.size.area();
        self.map(Symmetry::ALL.len() * length, |_, position, images| {
            for (symmetry, image) in Symmetry::ALL.into_iter().zip(images.chunks_mut(length)) {
                planes::write(&position.transformed(symmetry), image);
            }
            Ok(())
        })
    }

    pub fn evaluate(&self) -> Result<Vec<f32>> {
        self.search(EVALUATION_CHUNK, |engine, _, position| engine.evaluate(&position))
    }

    /// Each board's score and best action, which is -1 if the game is over.
    pub fn solve(&self) -> Result<Vec<(i32, i64)>> {
        self.search(1, |engine, monitor, position| {
            let solution = engine.solve(&position, monitor);
            (solution.bounds.lower, solution.best().map_or(-1, |best| action(self.size, best)))
        })
    }
}

fn fault(at: usize, cause: impl std::fmt::Display) -> LearningError {
    LearningError::Invalid(format!("board {at}: {cause}"))
}

//! The front door: a position in, a solution or a move out.

use std::io;

use outflank_board::Position;

use crate::monitor::Allowance;
use crate::solver::{self, Goal};
use crate::table::Memory;
use crate::{Choice, Limits, Monitor, Settings, Solution, choice};

/// A solver and player for every board size. It owns a hash table, so keep one and reuse it.
///
/// No search sees what an earlier one stored: an answer does not depend on what was asked before.
#[derive(Debug)]
pub struct Engine {
    settings: Settings,
    memory: Memory,
}

/// Why an engine cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The number of threads is out of range.
    #[error("{0} threads: use 1 to {max}", max = Settings::MAX_THREADS)]
    Threads(usize),
    /// The size of the hash table is out of range.
    #[error("a hash table of {0} MB: use 1 to {max}", max = Settings::MAX_HASH_MEGABYTES)]
    HashSize(usize),
    /// The system refused the memory for the hash table.
    #[error("no memory for a hash table of {0} MB: {1}")]
    Memory(usize, io::Error),
}

impl Engine {
    /// Checks the settings and reserves the hash table.
    pub fn new(settings: Settings) -> Result<Self, EngineError> {
        let Settings { threads, hash_megabytes, .. } = settings;
        if !(1..=Settings::MAX_THREADS).contains(&threads) {
            return Err(EngineError::Threads(threads));
        }
        if !(1..=Settings::MAX_HASH_MEGABYTES).contains(&hash_megabytes) {
            return Err(EngineError::HashSize(hash_megabytes));
        }
        let memory = Memory::new(hash_megabytes.saturating_mul(1 << 20))
            .map_err(|error| EngineError::Memory(hash_megabytes, error))?;
        Ok(Self { settings, memory })
    }

    /// Proves the score of `position` and finds a line of perfect play.
    ///
    /// The time grows two to three times with each empty square. Stop it through `monitor`.
    pub fn solve(&mut self, position: &Position, monitor: &Monitor) -> Solution {
        self.prove(position, Goal::Line, monitor, Allowance::default())
    }

    /// Like [`Self::solve`], and also proves the score of every legal move.
    ///
    /// ```
    /// use outflank_engine::{Engine, Monitor, Settings};
    ///
    /// let position = "----XXX--XX--OX- O".parse()?;
    /// let solution = Engine::new(Settings::default())?.solve_all(&position, &Monitor::new());
    /// let moves: Vec<_> = solution.moves.iter().map(|(at, score)| format!("{at} {score}")).collect();
    /// assert_eq!(moves, ["d4 +8", "b1 -4", "d2 -16"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_all(&mut self, position: &Position, monitor: &Monitor) -> Solution {
        self.prove(position, Goal::EveryMove, monitor, Allowance::default())
    }

    /// Picks a move within `limits`, or none if the game is over. Even a search that is stopped
    /// at once gives a legal move.
    ///
    /// ```
    /// use outflank_board::{Position, Size};
    /// use outflank_engine::{Engine, Limits, Monitor, Settings};
    ///
    /// let position = Position::start(Size::new(12)?);
    /// let mut limits = Limits::default();
    /// limits.depth = Some(4);
    /// let choice = Engine::new(Settings::default())?.choose(&position, limits, &Monitor::new());
    /// assert!(position.play(choice.unwrap().best).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choose(
        &mut self,
        position: &Position,
        limits: Limits,
        monitor: &Monitor,
    ) -> Option<Choice> {
        choice::choose(position, limits, self.settings.kernels, monitor, |allowance| {
            self.prove(position, Goal::Move, monitor, allowance)
        })
    }

    fn prove(
        &mut self,
        position: &Position,
        goal: Goal,
        monitor: &Monitor,
        allowance: Allowance,
    ) -> Solution {
        let Self { settings, memory } = self;
        solver::solve(solver::Task {
            position,
            goal,
            settings: *settings,
            memory,
            monitor,
            allowance,
        })
    }
}

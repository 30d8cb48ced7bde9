//! The front door: a position in, a solution or a move out.

use std::io;
use std::time::Instant;

use outflank_board::{Position, Size};

use crate::midgame::estimates::Store;
use crate::monitor::Allowance;
use crate::solver::root::Solve;
use crate::table::Memory;
use crate::worker::Search;
use crate::{Monitor, Settings, Solution, Weights};

/// One part in this many of the hash memory holds estimates, and the rest holds proofs.
const ESTIMATES_SHARE: usize = 8;

/// A solver and player for every board size. It owns a hash table, so keep one and reuse it.
///
/// An answer does not depend on what was asked before. Only a search against the clock, which
/// cannot be repeated anyway, builds on the estimates of the last one.
#[derive(Debug)]
pub struct Engine {
    pub(crate) settings: Settings,
    memory: Memory,
    estimates: Store,
    weights: Option<Weights>,
    /// The board that the estimates are of.
    size: Size,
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
        let refusal = |error| EngineError::Memory(hash_megabytes, error);
        let share = hash_megabytes.saturating_mul((1 << 20) / ESTIMATES_SHARE);
        let memory = Memory::new(share.saturating_mul(ESTIMATES_SHARE - 1)).map_err(refusal)?;
        let estimates = Store::new(share).map_err(refusal)?;
        Ok(Self { settings, memory, estimates, weights: None, size: Size::STANDARD })
    }

    /// Uses `weights` on the boards that they cover, in place of the built-in ones.
    pub fn set_weights(&mut self, weights: Weights) {
        self.weights = Some(weights);
        self.estimates.forget();
    }

    /// Unpacks the weights for `size` now, before a clock starts. It takes some hundredths of a
    /// second, once for the whole process.
    pub fn prepare(&self, size: Size) {
        Weights::network(self.weights.as_ref(), size);
    }

    /// Proves the score of `position` and finds a line of perfect play.
    ///
    /// The time grows two to three times with each empty square. Stop it through `monitor`.
    pub fn solve(&mut self, position: &Position, monitor: &Monitor) -> Solution {
        self.prove(position, false, monitor, Allowance::default())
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
        self.prove(position, true, monitor, Allowance::default())
    }

    pub(crate) fn prove(
        &mut self,
        position: &Position,
        every_move: bool,
        monitor: &Monitor,
        allowance: Allowance,
    ) -> Solution {
        // The solver's own estimates look much less far than the end.
        let height = (position.empties().len() as u32).saturating_sub(12);
        let search = self.search(position, height, monitor, allowance);
        let started = Instant::now();
        let solution = search.run(Solve { every_move, monitor });
        Solution { nodes: monitor.progress().nodes, elapsed: started.elapsed(), ..solution }
    }

    /// `height` is how many moves deep the search may go.
    pub(crate) fn search<'a>(
        &'a mut self,
        position: &'a Position,
        height: u32,
        monitor: &'a Monitor,
        allowance: Allowance,
    ) -> Search<'a> {
        let Self { settings, memory, estimates, weights, size } = self;
        let keep =
            std::mem::replace(size, position.size()) == *size && allowance.deadline.is_some();
        // The table is cleared first, so it is no larger than the search can fill.
        let bits = (height as i32 + size.side() as i32 / 2 + 2).min(allowance.table_bits() + 3);
        Search {
            position,
            settings: *settings,
            network: Weights::network(weights.as_ref(), *size),
            memory,
            estimates: estimates.table(bits, keep),
            monitor,
            allowance,
        }
    }
}

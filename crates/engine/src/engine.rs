//! The front door: a position in, a solution or a move out.

use std::io;

use outflank_board::{Color, Position, Size};
use web_time::Instant;

use crate::evaluation::{DISC, evaluate};
use crate::monitor::SearchLimits;
use crate::solver::root::{Goal, Solve};
use crate::table::endgame::EndgameMemory;
use crate::table::midgame::MidgameMemory;
use crate::worker::Search;
use crate::{Bounds, Monitor, Settings, Solution, Weights};

/// One part in this many of the hash memory is for the midgame table, and the rest for the endgame.
const MIDGAME_SHARE: usize = 8;
/// A small memory gives it up to twice that share to reach this, since it is in use on every move.
const MIDGAME_BYTES: usize = 8 << 20;

/// A solver and player for every board size. It owns a hash table, so keep one and reuse it.
///
/// An answer does not depend on what was asked before. Only a search against the clock, which
/// cannot be repeated anyway, builds on the estimates and proofs of the last one.
#[derive(Debug)]
pub struct Engine {
    pub(crate) settings: Settings,
    endgame_memory: EndgameMemory,
    midgame_memory: MidgameMemory,
    weights: Option<Weights>,
    /// The size of the boards in the midgame table.
    size: Size,
    /// See [`Self::within_game`].
    pub(crate) is_within_game: bool,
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
    /// The weights that were set are for other boards.
    #[error("has no weights for {0}")]
    NoWeights(Size),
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
        let bytes = hash_megabytes.saturating_mul(1 << 20);
        let midgame = MIDGAME_BYTES.clamp(bytes / MIDGAME_SHARE, bytes / MIDGAME_SHARE * 2);
        let endgame_memory = EndgameMemory::new(bytes - midgame).map_err(refusal)?;
        let midgame_memory = MidgameMemory::new(midgame).map_err(refusal)?;
        let (weights, size, is_within_game) = (None, Size::STANDARD, false);
        Ok(Self { settings, endgame_memory, midgame_memory, weights, size, is_within_game })
    }

    /// Uses `weights` on the boards that they cover, in place of the built-in ones.
    pub fn set_weights(&mut self, weights: Weights) {
        self.weights = Some(weights);
        self.midgame_memory.forget();
    }

    /// Fails if weights were [set](Self::set_weights) that do not cover `size`. The engine would
    /// use the built-in ones there, and their values could pass for those of the user's own.
    pub fn check_weights(&self, size: Size) -> Result<(), EngineError> {
        let is_covered = self.weights.as_ref().is_none_or(|weights| weights.cover(size));
        is_covered.then_some(()).ok_or(EngineError::NoWeights(size))
    }

    /// The static evaluation of `position`: the final disc margin that the side to move can
    /// expect, with no search. A finished game has its score. A position's rotations and
    /// reflections all get the same value, and so does the one with the colours swapped.
    ///
    /// ```
    /// use outflank_board::{Position, Size};
    /// use outflank_engine::{Engine, Settings};
    ///
    /// let engine = Engine::new(Settings::default())?;
    /// assert!(engine.evaluate(&Position::start(Size::STANDARD)).abs() < 8.0);
    /// assert_eq!(engine.evaluate(&"OOO------------- X".parse()?), -16.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&self, position: &Position) -> f32 {
        let network = Weights::network(self.weights.as_ref(), position.size());
        let [own, other] = [position.turn(), position.turn().opponent()]
            .map(|side| position.discs(side).bitboard());
        let as_black = Position::from_bitboards(position.size(), Color::Black, &own, &other);
        evaluate(network, &as_black.unwrap_or(*position).canonical(), self.settings.kernels) as f32
            / DISC as f32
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
        self.prove(position, Goal::SCORE, monitor, SearchLimits::default())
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
        let goal = Goal { every_move: true, ..Goal::SCORE };
        self.prove(position, goal, monitor, SearchLimits::default())
    }

    /// Proves only whether `position` is won, drawn or lost, with a move that keeps that outcome.
    /// The further the score is from a draw, the quicker this is than [`Self::solve`].
    ///
    /// ```
    /// use outflank_board::{Position, Size};
    /// use outflank_engine::{Engine, Monitor, Outcome, Settings};
    ///
    /// let mut engine = Engine::new(Settings::default())?;
    /// let solution = engine.solve_outcome(&Position::start(Size::MIN), &Monitor::new());
    /// assert_eq!(solution.bounds.outcome(), Some(Outcome::Loss));
    /// # Ok::<(), outflank_engine::EngineError>(())
    /// ```
    pub fn solve_outcome(&mut self, position: &Position, monitor: &Monitor) -> Solution {
        self.prove(position, Goal::OUTCOME, monitor, SearchLimits::default())
    }

    /// Like [`Self::solve_outcome`], for every legal move.
    pub fn solve_all_outcomes(&mut self, position: &Position, monitor: &Monitor) -> Solution {
        let goal = Goal { every_move: true, ..Goal::OUTCOME };
        self.prove(position, goal, monitor, SearchLimits::default())
    }

    /// Whether a search of so many `nodes` proves that the side to move loses by the whole board.
    /// **Internal to Outflank.**
    #[doc(hidden)]
    pub fn proves_total_loss(
        &mut self,
        position: &Position,
        nodes: u64,
        monitor: &Monitor,
    ) -> bool {
        let least = -(position.size().area() as i32);
        let goal = Goal { window: Bounds { lower: least, upper: least + 2 }, every_move: false };
        let limits = SearchLimits { deadline: None, nodes: Some(nodes) };
        self.prove(position, goal, monitor, limits).bounds.upper == least
    }

    /// Runs `work`, which asks about the positions of one game in their order. Each search builds on
    /// the proofs of those before it, and takes its position as it stands, not turned. Nothing from
    /// before `work` is kept, so its answers can be repeated. **Internal to Outflank.**
    #[doc(hidden)]
    pub fn within_game<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.endgame_memory.forget();
        self.midgame_memory.forget();
        self.is_within_game = true;
        let output = work(self);
        self.is_within_game = false;
        output
    }

    pub(crate) fn prove(
        &mut self,
        position: &Position,
        goal: Goal,
        monitor: &Monitor,
        search_limits: SearchLimits,
    ) -> Solution {
        // The solver's own midgame searches look much less far than the end.
        let height = (position.empties().len() as u32).saturating_sub(12).min(14);
        let search = self.search(position, height, monitor, search_limits);
        let started = Instant::now();
        let solution = search.run(Solve { goal, monitor });
        Solution { nodes: monitor.progress().nodes, elapsed: started.elapsed(), ..solution }
    }

    /// `height` is how many moves deep the search may go.
    pub(crate) fn search<'a>(
        &'a mut self,
        position: &'a Position,
        height: u32,
        monitor: &'a Monitor,
        search_limits: SearchLimits,
    ) -> Search<'a> {
        let Self { settings, endgame_memory, midgame_memory, weights, size, is_within_game } = self;
        let is_continued = std::mem::replace(size, position.size()) == *size
            && (*is_within_game || search_limits.deadline.is_some());
        // The table is cleared first, so it is no larger than the search can fill.
        let bits = (height as i32 + size.side() as i32 / 2 + 2).min(search_limits.table_bits() + 3);
        Search {
            position,
            settings: *settings,
            network: Weights::network(weights.as_ref(), *size),
            endgame_memory,
            midgame_table: midgame_memory.table(bits, is_continued),
            monitor,
            search_limits,
            is_continued,
        }
    }
}

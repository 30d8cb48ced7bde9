//! What the engine makes of a position's moves.

use std::time::{Duration, Instant};

use outflank_board::{Move, Position};

use crate::orientation::Orientation;
use crate::rounds::Rounds;
use crate::{Engine, Limits, Monitor};

/// A move, and what the engine makes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The move to play.
    pub best: Move,
    /// Its worth in discs.
    pub value: f32,
    /// Whether the move is proved best and `value` is its score. If not, both are estimates.
    pub exact: bool,
}

/// Which moves of a position get a value. Each one more takes longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Candidates {
    /// Every legal move.
    All,
    /// This many of the best, and at least one.
    Best(usize),
    /// The best and, if it is legal, this one: the two that a review compares.
    BestAnd(Move),
}

/// A move with its worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assessment {
    /// The move.
    pub played: Move,
    /// Its worth in discs, for the side that makes it.
    pub value: f32,
    /// Whether `value` is proved. If not, it is an estimate.
    pub exact: bool,
    /// The play that the engine expects, from this move on, passes included.
    pub line: Vec<Move>,
}

/// The values of a position's moves.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first. A side that must pass has that one move, and a finished game has none.
    pub moves: Vec<Assessment>,
    /// How many moves the search looked ahead. It is the number of empty squares once the search
    /// sees the end of the game, which it does selectively before it does exactly.
    pub depth: u32,
    /// Positions made by playing a move, on all threads.
    pub nodes: u64,
    /// Time on the wall clock.
    pub elapsed: Duration,
}

impl Assessment {
    pub(crate) fn choice(&self) -> Choice {
        Choice { best: self.played, value: self.value, exact: self.exact }
    }
}

impl Analysis {
    /// Whether every value is proved.
    pub fn is_exact(&self) -> bool {
        self.moves.iter().all(|assessment| assessment.exact)
    }
}

impl Engine {
    /// Values the `candidates` of `position` ever more deeply, until they are exact, `limits` are
    /// reached or `monitor` is stopped. `deepened` gets the values after each round.
    /// A position's rotations and reflections all get the same values.
    pub fn analyze(
        &mut self,
        position: &Position,
        candidates: Candidates,
        limits: Limits,
        monitor: &Monitor,
        mut deepened: impl FnMut(&Analysis),
    ) -> Analysis {
        let orientation = Orientation::of(position);
        let (standard, candidates) = (&orientation.standard, orientation.turn(candidates));
        let report = &mut |so_far: &Analysis| deepened(&orientation.turn_back(so_far));
        orientation.turn_back(&self.deepen(standard, candidates, limits, monitor, Some(report)))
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
        let analysis = self.deepen(position, Candidates::Best(1), limits, monitor, None);
        analysis.moves.first().map(Assessment::choice)
    }

    fn deepen(
        &mut self,
        position: &Position,
        candidates: Candidates,
        limits: Limits,
        monitor: &Monitor,
        deepened: Option<&mut dyn FnMut(&Analysis)>,
    ) -> Analysis {
        let started = Instant::now();
        let (pace, depth) = (limits.pace(position, started), limits.depth);
        let height = depth.unwrap_or(u32::MAX).min(position.empties().len() as u32);
        let search = self.search(position, height, monitor, pace.most);
        search.run(Rounds { candidates, depth, pace, started, deepened })
    }
}

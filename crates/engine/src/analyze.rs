//! The engine's methods that value and choose moves.

use outflank_board::Position;
use rand::rngs::ChaCha8Rng;
use web_time::Instant;

use crate::deepening::IterativeDeepening;
use crate::orientation::Orientation;
use crate::{Analysis, Candidates, Choice, Engine, Limits, Monitor};

impl Engine {
    /// Values the `candidates` of `position` ever more deeply, until they are exact, `limits` are
    /// reached or `monitor` is stopped. `deepened` gets the values after each iteration.
    /// A position's rotations and reflections all get the same values.
    pub fn analyze(
        &mut self,
        position: &Position,
        candidates: Candidates,
        limits: Limits,
        monitor: &Monitor,
        mut deepened: impl FnMut(&Analysis),
    ) -> Analysis {
        self.analyze_with(position, candidates, limits, monitor, Some(&mut deepened))
    }

    /// Without `deepened`, the moves are valued for one of them to be played.
    pub(crate) fn analyze_with(
        &mut self,
        position: &Position,
        candidates: Candidates,
        limits: Limits,
        monitor: &Monitor,
        deepened: Option<&mut dyn FnMut(&Analysis)>,
    ) -> Analysis {
        if self.is_within_game {
            return self.deepen(position, candidates, limits, None, monitor, deepened);
        }
        let mut orientation = Orientation::of(position);
        let (candidates, canonical) =
            (orientation.turn(position, candidates), &orientation.canonical);
        let mut report =
            deepened.map(|deepened| |so_far: &Analysis| deepened(&orientation.turn_back(so_far)));
        let report = report.as_mut().map(|report| report as &mut dyn FnMut(&Analysis));
        orientation.turn_back(&self.deepen(canonical, candidates, limits, None, monitor, report))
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
        self.choose_with(position, limits, None, monitor)
    }

    /// With `variety`, a move of nearly the best value may be picked while the game is young.
    pub(crate) fn choose_with(
        &mut self,
        position: &Position,
        limits: Limits,
        variety: Option<ChaCha8Rng>,
        monitor: &Monitor,
    ) -> Option<Choice> {
        let analysis = self.deepen(position, Candidates::Best(1), limits, variety, monitor, None);
        analysis.moves.first().map(|best| best.choice(analysis.depth))
    }

    fn deepen(
        &mut self,
        position: &Position,
        candidates: Candidates,
        limits: Limits,
        variety: Option<ChaCha8Rng>,
        monitor: &Monitor,
        deepened: Option<&mut dyn FnMut(&Analysis)>,
    ) -> Analysis {
        let started = Instant::now();
        let (time_manager, depth) = (limits.time_manager(position, started), limits.depth);
        let height = depth.unwrap_or(u32::MAX).min(position.empties().len() as u32);
        let search = self.search(position, height, monitor, time_manager.hard_limit);
        search.run(IterativeDeepening {
            candidates,
            depth,
            time_manager,
            started,
            variety,
            deepened,
        })
    }
}

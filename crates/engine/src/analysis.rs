//! What the engine makes of a position's moves.

use std::time::{Duration, Instant};

use outflank_board::{Move, Position};

use crate::{Engine, Limits, Monitor};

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

impl Analysis {
    /// Whether every value is proved.
    pub fn is_exact(&self) -> bool {
        self.moves.iter().all(|assessment| assessment.exact)
    }
}

impl Engine {
    /// Values the `candidates` of `position` ever more deeply, until they are exact, `limits` are
    /// reached or `monitor` is stopped. `deepened` gets the values after each round.
    pub fn analyze(
        &mut self,
        position: &Position,
        candidates: Candidates,
        limits: Limits,
        monitor: &Monitor,
        mut deepened: impl FnMut(&Analysis),
    ) -> Analysis {
        let (started, mut analysis) = (Instant::now(), Analysis::default());
        let places = position.legal_moves().map(Move::Place);
        let legal: Vec<Move> = places.chain(position.must_pass().then_some(Move::Pass)).collect();
        for depth in 1..=limits.depth.unwrap_or(Limits::MAX_DEPTH) {
            let mut moves = Vec::new();
            for &played in &legal {
                let Ok(next) = position.play(played) else { continue };
                let time = limits.time.map(|time| time.saturating_sub(started.elapsed()));
                let round = Limits { depth: Some(depth), time, ..Limits::default() };
                let reply = self.choose(&next, round, monitor);
                analysis.nodes += monitor.progress().nodes;
                moves.push(Assessment {
                    played,
                    value: reply.map_or(next.margin(position.turn()) as f32, |r| 0.0 - r.value),
                    exact: reply.is_none_or(|reply| reply.exact),
                    line: [played].into_iter().chain(reply.map(|reply| reply.best)).collect(),
                });
            }
            let is_over = monitor.is_stopped()
                || limits.time.is_some_and(|time| started.elapsed() >= time)
                || limits.nodes.is_some_and(|nodes| analysis.nodes >= nodes);
            if is_over && depth > 1 {
                break;
            }
            moves.sort_by(|one, other| other.value.total_cmp(&one.value));
            let best = moves.first().map(|best| best.played);
            match candidates {
                Candidates::All => {}
                Candidates::Best(count) => moves.truncate(count.max(1)),
                Candidates::BestAnd(also) => {
                    moves.retain(|one| one.played == also || Some(one.played) == best);
                }
            }
            (analysis.moves, analysis.depth, analysis.elapsed) = (moves, depth, started.elapsed());
            deepened(&analysis);
            if analysis.is_exact() {
                break;
            }
        }
        analysis
    }
}

//! The question that each position puts to the engine.

use outflank_board::{Move, Position, Square};
use outflank_engine::{Assessment, Candidates, Engine, Limits, Monitor, Orientation};

#[derive(Clone, Copy)]
pub struct Question {
    pub position: Position,
    /// The move that was played, unless the record ends here.
    pub played: Option<Square>,
    /// None to solve. The played move's score is then that of the next position.
    pub depth: Option<u32>,
}

/// A line of play, and its worth for the side that starts it.
#[derive(Clone)]
pub struct Valued {
    pub value: f64,
    pub exact: bool,
    pub line: Vec<Move>,
}

#[derive(Clone)]
pub struct Answer {
    pub best: Valued,
    /// Only an estimate has it.
    pub played: Option<Valued>,
}

impl Question {
    /// None if `monitor` stopped the search.
    pub fn answer(&self, engine: &mut Engine, monitor: &Monitor) -> Option<Answer> {
        let position = &self.position;
        let valued = |value: f64, exact, line: &[Move]| Valued {
            value: hundredths(value),
            exact,
            line: line.to_vec(),
        };
        let (Some(depth), Some(played)) = (self.depth, self.played.map(Move::Place)) else {
            // The solver breaks ties by the order of squares. Like an analysis, it is given the
            // canonical form, so that a game that is turned round keeps its best moves.
            let orientation = Orientation::of(position);
            let solution = engine.solve(&orientation.canonical, monitor);
            let line: Vec<_> = solution.line.iter().map(|&at| orientation.move_back(at)).collect();
            let best = valued(solution.bounds.exact()?.into(), true, &line);
            return (!monitor.is_stopped()).then_some(Answer { best, played: None });
        };
        let mut limits = Limits::default();
        limits.depth = Some(depth);
        let analysis =
            engine.analyze(position, Candidates::BestAnd(played), limits, monitor, |_| {});
        let best = analysis.moves.first()?;
        let own = analysis.moves.iter().find(|assessment| assessment.played == played)?;
        let after =
            |found: &Assessment| position.play(found.played).ok().map(|next| next.canonical());
        let judged = |found: &Assessment| match after(found).filter(Position::is_over) {
            // The last move of a game is beyond doubt, whatever a selective search says.
            Some(end) => valued(end.margin(position.turn()).into(), true, &found.line),
            None => valued(found.value.into(), found.exact, &found.line),
        };
        let (mut top, mut own_value) = (judged(best), judged(own));
        // Two moves that mirror each other are the same move, and none beats the whole board.
        if after(own) == after(best) {
            (own_value.value, own_value.exact) = (top.value, top.exact);
        } else if own_value.exact && own_value.value == position.size().area() as f64 {
            top = own_value.clone();
        }
        (!monitor.is_stopped()).then_some(Answer { best: top, played: Some(own_value) })
    }
}

/// Rounds to what is reported, so that sums and differences agree with what is seen. It never
/// gives a negative zero.
pub fn hundredths(discs: f64) -> f64 {
    (discs * 100.0).round() / 100.0 + 0.0
}

//! The question that each position puts to the engine.

use outflank_board::{Move, Position, Square, Symmetry};
use outflank_engine::{Assessment, Candidates, Engine, Limits, Monitor};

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
    ///
    /// A search breaks ties and prunes by the order of squares, so it is always given the same
    /// one of a position's eight images. A game that is turned round then keeps its values.
    pub fn answer(&self, engine: &mut Engine, monitor: &Monitor) -> Option<Answer> {
        let (size, canonical) = (self.position.size(), self.position.canonical());
        let image = |symmetry: Symmetry| self.played.and_then(|at| symmetry.apply(size, at));
        let fitting =
            Symmetry::ALL.into_iter().filter(|&s| self.position.transformed(s) == canonical);
        let symmetry = fitting.min_by_key(|&symmetry| image(symmetry))?;
        let valued = |value: f64, exact, line: &[Move]| {
            let back =
                |played: &Move| played.square().and_then(|at| symmetry.inverse().apply(size, at));
            let line = line.iter().map(|played| back(played).map_or(Move::Pass, Move::Place));
            Valued { value: hundredths(value), exact, line: line.collect() }
        };

        let (Some(depth), Some(played)) = (self.depth, image(symmetry).map(Move::Place)) else {
            let solution = engine.solve(&canonical, monitor);
            let best = valued(solution.bounds.exact()?.into(), true, &solution.line);
            return (!monitor.is_stopped()).then_some(Answer { best, played: None });
        };
        let mut limits = Limits::default();
        limits.depth = Some(depth);
        let analysis =
            engine.analyze(&canonical, Candidates::BestAnd(played), limits, monitor, |_| {});
        let best = analysis.moves.first()?;
        let own = analysis.moves.iter().find(|assessment| assessment.played == played)?;
        let after =
            |found: &Assessment| canonical.play(found.played).ok().map(|next| next.canonical());
        let judged = |found: &Assessment| match after(found).filter(Position::is_over) {
            // The last move of a game is beyond doubt, whatever a selective search says.
            Some(end) => valued(end.margin(canonical.turn()).into(), true, &found.line),
            None => valued(found.value.into(), found.exact, &found.line),
        };
        let (mut top, mut own_value) = (judged(best), judged(own));
        // Two moves that mirror each other are the same move, and none beats the whole board.
        if after(own) == after(best) {
            (own_value.value, own_value.exact) = (top.value, top.exact);
        } else if own_value.exact && own_value.value == size.area() as f64 {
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

//! The question that each position puts to the engine.

use outflank_board::{Color, Move, Position, Square};
use outflank_book::{Book, BookMove};
use outflank_engine::{
    Assessment, Candidates, Engine, Limits, Monitor, Orientation, Reach, hundredths,
};

#[derive(Clone, Copy)]
pub struct Question {
    pub position: Position,
    /// The move that was played, unless the record ends here.
    pub played: Option<Square>,
    /// None to solve. The played move's score is then that of the next position.
    pub depth: Option<u32>,
    /// Whether the book's values may stand in for a search.
    pub uses_book: bool,
    pub proves_sweeps: bool,
    /// The side that went on to win by the whole board, if one did.
    pub sweeper: Option<Color>,
}

/// The nodes for proving that a move keeps a win by the whole board, if the game was so won and the
/// move would be blamed without that proof. Any other proof is less likely or less needed.
const NODES_TO_ACQUIT: u64 = 40_000_000;
const NODES_TO_CONFIRM: u64 = 1_000_000;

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
    /// If the values are the book's, the depth of the played move's.
    pub book_depth: Option<u32>,
}

impl Question {
    pub fn reach(&self) -> Reach {
        self.depth.map_or(Reach::Exact, |depth| Reach::of(self.position.empties().len(), depth))
    }

    /// None if `monitor` stopped the search.
    pub fn answer(&self, engine: &mut Engine, monitor: &Monitor) -> Option<Answer> {
        let position = &self.position;
        let valued = |value: f64, exact, line: &[Move]| Valued {
            value: hundredths(value),
            exact,
            line: line.to_vec(),
        };
        let (Some(depth), Some(played)) = (self.depth, self.played.map(Move::Place)) else {
            let solution = engine.solve(position, monitor);
            let best = valued(solution.bounds.exact()?.into(), true, &solution.line);
            return (!monitor.is_stopped()).then_some(Answer {
                best,
                played: None,
                book_depth: None,
            });
        };
        if let Some(answer) = self.look_up(played) {
            return Some(answer);
        }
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
        if let Some(score) = self.sweep(engine, played, &own_value, &top, monitor) {
            own_value = valued(score, true, &[played]);
            top = own_value.clone();
        }
        let answer = Answer { best: top, played: Some(own_value), book_depth: None };
        (!monitor.is_stopped()).then_some(answer)
    }

    fn look_up(&self, played: Move) -> Option<Answer> {
        let book = Some(Book::built_in(self.position.size())).filter(|_| self.uses_book)?;
        // Equal moves are in the order of their squares, which must not depend on the orientation.
        let orientation = Orientation::of(&self.position);
        let moves = book.moves(&orientation.canonical);
        let own = moves.iter().find(|one| orientation.move_back(one.played) == played)?;
        let valued = |one: &BookMove| {
            let line = book.line(&orientation.canonical, one.played).into_iter();
            let line = line.map(|played| orientation.move_back(played)).collect();
            Valued { value: hundredths(one.value), exact: false, line }
        };
        Some(Answer {
            best: valued(&moves[0]),
            played: Some(valued(own)),
            book_depth: Some(own.depth),
        })
    }

    /// The whole board, won or lost, if that is proved to be the score of the position and of the
    /// `played` move. The evaluation is poor at telling so large a win from a slightly smaller one.
    fn sweep(
        &self,
        engine: &mut Engine,
        played: Move,
        own: &Valued,
        best: &Valued,
        monitor: &Monitor,
    ) -> Option<f64> {
        let (position, area) = (self.position, self.position.size().area() as f64);
        let (winner, lead, loser_to_move) = match own.value > 0.0 {
            true => (position.turn(), own.value, position.play(played).ok()?),
            false => (position.turn().opponent(), -best.value, position),
        };
        let is_likely = lead >= area * if self.sweeper == Some(winner) { 0.2 } else { 0.8 };
        let nodes = if best.value > own.value && self.sweeper == Some(winner) {
            NODES_TO_ACQUIT
        } else {
            NODES_TO_CONFIRM
        };
        let is_proved = is_likely
            && self.proves_sweeps
            && !(own.exact && best.exact)
            && engine.proves_total_loss(&loser_to_move.canonical(), nodes, monitor);
        is_proved.then_some(if winner == position.turn() { area } else { -area })
    }
}

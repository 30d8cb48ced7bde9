//! What a review finds in one game.

use outflank_board::{Color, Game, Move, Position, Square};
use outflank_engine::{Reach, hundredths};
use outflank_records::Record;

use crate::search::{Answer, Question, Valued};
use crate::{Options, opening_name};

/// A smaller estimated loss may be the engine's own error.
const NOTICEABLE_LOSS: f64 = 2.0;
const MISTAKE_LOSS: f64 = 4.0;
const BLUNDER_LOSS: f64 = 10.0;

/// A game with a judgement of each move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The game.
    pub record: Record,
    /// Its moves, without passes.
    pub moves: Vec<ReviewedMove>,
    /// The name of its opening.
    pub opening: Option<&'static str>,
    /// How many moves the estimates looked ahead.
    pub depth: u32,
}

/// A move beside the best one. Values are discs for the side that moved, to two decimal places.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// From 1, without passes.
    pub number: usize,
    /// Its index in [`Game::moves`], which has the passes.
    pub ply: usize,
    /// The position before it.
    pub position: Position,
    /// Who made it.
    pub side: Color,
    /// The square played.
    pub played: Square,
    /// Its value.
    pub value: f64,
    /// The best move: `played`, if none is better or the move was given.
    pub best: Square,
    /// The value of `best`.
    pub best_value: f64,
    /// The expected play from `best` on, with passes.
    pub line: Vec<Move>,
    /// `best_value` minus `value`. It is never negative.
    pub loss: f64,
    /// Whether both values are proved. If not, they are estimates.
    pub exact: bool,
    /// If the values are the opening book's, the depth of `value`.
    pub book_depth: Option<u32>,
    /// Whether it belongs to an opening that the player did not choose.
    pub given: bool,
}

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// It loses under 4 discs.
    Sound,
    /// It loses 4 discs or more.
    Mistake,
    /// It loses 10 discs or more, or is proved to give away a win or a draw.
    Blunder,
}

impl Grade {
    /// `mistake` or `blunder`.
    pub const fn name(self) -> Option<&'static str> {
        match self {
            Self::Sound => None,
            Self::Mistake => Some("mistake"),
            Self::Blunder => Some("blunder"),
        }
    }

    /// Nothing, `?` or `??`.
    pub const fn mark(self) -> &'static str {
        match self {
            Self::Sound => "",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
}

impl ReviewedMove {
    /// Its value for Black.
    pub fn black_value(&self) -> f64 {
        if self.side == Color::Black { self.value } else { 0.0 - self.value }
    }

    /// How bad it is.
    pub fn grade(&self) -> Grade {
        if self.loss >= BLUNDER_LOSS || self.exact && self.changes_result() {
            Grade::Blunder
        } else if self.loss >= MISTAKE_LOSS {
            Grade::Mistake
        } else {
            Grade::Sound
        }
    }

    fn changes_result(&self) -> bool {
        self.best_value.partial_cmp(&0.0) != self.value.partial_cmp(&0.0)
    }
}

/// The moves of `game` that put a disc down, each with its index and the position before it.
fn placements(game: &Game) -> impl Iterator<Item = (usize, Position, Square)> {
    let history = game.history().enumerate();
    history.filter_map(|(ply, (position, played))| Some((ply, *position, played.square()?)))
}

/// A question for each move, and one for the last position if an exact value hangs on it.
pub(crate) fn questions(game: &Game, options: &Options) -> Vec<Question> {
    let (depth, exact) = (options.depth_for(game), options.exact_for(game));
    let (end, uses_book) = (game.position(), options.depth.is_none());
    let proves_sweeps = options.proves_sweeps;
    let sweeps = |&side: &Color| end.is_over() && end.margin(side) == end.size().area() as i32;
    let sweeper = [Color::Black, Color::White].into_iter().find(sweeps);
    let is_solved = |empties| empties <= exact || Reach::of(empties, depth) == Reach::Exact;
    let ask = |(_, position, played): (usize, Position, Square)| Question {
        position,
        played: Some(played),
        depth: Some(depth).filter(|_| !is_solved(position.empties().len())),
        uses_book,
        proves_sweeps,
        sweeper,
    };
    let mut questions: Vec<Question> = placements(game).map(ask).collect();
    if questions.last().is_some_and(|last| last.depth.is_none()) {
        let position = end.play(Move::Pass).unwrap_or(*end);
        questions.push(Question {
            position,
            played: None,
            depth: None,
            uses_book,
            proves_sweeps,
            sweeper,
        });
    }
    questions
}

impl Review {
    /// `answers` are those of [`questions`].
    pub(crate) fn new(record: Record, options: &Options, answers: &[Answer]) -> Self {
        let judge = |(index, (ply, position, played)): (usize, (usize, Position, Square))| {
            let Answer { best, played: estimate, book_depth } = &answers[index];
            let own = estimate
                .clone()
                .unwrap_or_else(|| by_reply(&position, played, &answers[index + 1].best));
            let given = index < record.details.given_moves;
            let exact = own.exact && best.exact;
            let better = best.line.first().and_then(|first| first.square());
            let better = better.filter(|_| !given && best.value > own.value);
            let (square, best) = better.map_or((played, &own), |square| (square, best));
            ReviewedMove {
                number: index + 1,
                ply,
                position,
                side: position.turn(),
                played,
                value: own.value,
                best: square,
                best_value: best.value,
                line: best.line.clone(),
                loss: hundredths(best.value - own.value),
                exact,
                book_depth: *book_depth,
                given,
            }
        };
        let moves = placements(&record.game).enumerate().map(judge).collect();
        // A given opening is nobody's choice, and only passes through named positions by chance.
        let opening = opening_name(&record.game).filter(|_| record.details.given_moves == 0);
        Self { moves, opening, depth: options.depth_for(&record.game), record }
    }

    /// The name of a player, or else of the colour.
    pub fn player(&self, side: Color) -> &str {
        let color = if side == Color::Black { "Black" } else { "White" };
        self.record.details.name(side).unwrap_or(color)
    }

    /// The move that decided the game, if any did.
    ///
    /// It is the loser's last move from a position that was not yet lost, if that was a mistake.
    /// An estimate near zero does not count as lost. If the game only drifted away there, it is the
    /// loser's worst estimated move from then on, or else the last that lost enough to notice.
    /// In a draw, it is the last move that is proved to have given away a win.
    pub fn turning_point(&self) -> Option<&ReviewedMove> {
        let last = self.moves.last()?.black_value();
        if last == 0.0 {
            return self
                .moves
                .iter()
                .rfind(|one| one.exact && one.best_value > 0.0 && one.value <= 0.0);
        }
        let loser = if last > 0.0 { Color::White } else { Color::Black };
        let chosen: Vec<_> =
            self.moves.iter().filter(|one| one.side == loser && !one.given).collect();
        let was_open =
            |one: &ReviewedMove| one.best_value >= if one.exact { 0.0 } else { -NOTICEABLE_LOSS };
        let since = &chosen[chosen.iter().rposition(|one| was_open(one)).unwrap_or(0)..];
        let decides =
            |one: &&ReviewedMove| was_open(one) && one.value < 0.0 && one.grade() > Grade::Sound;
        let estimated = since.iter().copied().filter(|one| !one.exact && one.loss > 0.0);
        let worst = || estimated.min_by(|one, other| other.loss.total_cmp(&one.loss));
        // A shallow estimate may go on calling a lost position playable, with no move to blame.
        let earlier =
            || chosen.iter().copied().rfind(|one| !one.exact && one.loss >= NOTICEABLE_LOSS);
        since.first().copied().filter(decides).or_else(worst).or_else(earlier)
    }

    /// The mistakes and blunders, in the order of play.
    pub fn mistakes(&self) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(|one| one.grade() > Grade::Sound)
    }
}

/// The exact value of `played`, from the solution of the next position in which there is a choice.
fn by_reply(position: &Position, played: Square, reply: &Valued) -> Valued {
    let moves_again = position.play(played.into()).is_ok_and(|next| next.must_pass());
    let start = [played.into()].into_iter().chain(moves_again.then_some(Move::Pass));
    let line = start.chain(reply.line.iter().copied()).collect();
    Valued { value: if moves_again { reply.value } else { 0.0 - reply.value }, exact: true, line }
}

//! The lines in which a player's habitual move loses most.

use std::cmp::Reverse;

use outflank_board::{Move, Position, Size, Square};
use outflank_book::Book;
use outflank_engine::{Candidates, Engine, Limits, Monitor, hundredths};
use serde::Serialize;

use super::line::{Line, MAX_LINES};
use super::tree::Fork;
use crate::text::{displayed, each_displayed};

/// A move is a habit if it has one part in so many of its position's games.
const HABIT_PART: usize = 3;
/// So many of the most played habits are judged.
const MAX_JUDGED: usize = 150;
/// A smaller loss may be the engine's own error.
const LEAST_LOSS: f64 = 1.5;
const REPLY_MOVES: usize = 5;

#[derive(Debug, Serialize)]
pub struct WeakLine {
    #[serde(flatten)]
    pub line: Line,
    /// How many games reach the position before it.
    pub out_of: usize,
    /// An estimate in discs, against `better`.
    pub loss: f64,
    #[serde(serialize_with = "displayed")]
    pub better: Move,
    /// The best play after it.
    #[serde(serialize_with = "each_displayed")]
    pub reply: Vec<Move>,
    /// The position's value after it, for the player's opponent.
    pub value: f64,
}

/// A move's value for the side that makes it, and the play that is expected from it on.
struct Valued {
    value: f32,
    line: Vec<Move>,
}

/// None if `monitor` is stopped.
pub fn find(
    forks: &[Fork],
    book: &Book,
    engine: &mut Engine,
    monitor: &Monitor,
) -> Option<Vec<WeakLine>> {
    let mut habits: Vec<_> =
        forks.iter().flat_map(|fork| fork.options.iter().map(move |one| (fork, one))).collect();
    habits.retain(|(fork, one)| one.games > 1 && HABIT_PART * one.games >= fork.games());
    habits.sort_by_key(|(_, one)| Reverse(one.games));
    let mut lines = Vec::new();
    for (fork, habit) in habits.into_iter().take(MAX_JUDGED) {
        let (position, square) = (fork.game.position(), habit.square);
        let [best, own] = by_book(book, position, square)
            .or_else(|| by_search(engine, position, square, monitor))?;
        let loss = hundredths(best.value - own.value);
        if loss >= LEAST_LOSS {
            let mut reply = own.line[1..].to_vec();
            if reply.is_empty() {
                let limits = limits(position.size());
                let analysis =
                    engine.analyze(&habit.next, Candidates::Best(1), limits, monitor, |_| ());
                reply.extend(analysis.moves.into_iter().flat_map(|best| best.line));
            }
            reply.truncate(REPLY_MOVES);
            let (line, out_of, value) = (fork.line(habit), fork.games(), hundredths(-own.value));
            lines.push(WeakLine { line, out_of, loss, better: best.line[0], reply, value });
        }
    }
    // What a line has cost the player in all is also what preparing it is worth.
    let cost = |one: &WeakLine| one.loss * one.line.games as f64;
    lines.sort_by(|one, other| cost(other).total_cmp(&cost(one)));
    lines.truncate(MAX_LINES);
    (!monitor.is_stopped()).then_some(lines)
}

/// The best move and `square`.
fn by_book(book: &Book, position: &Position, square: Square) -> Option<[Valued; 2]> {
    let moves = book.moves(position);
    let own = moves.iter().find(|one| one.played == square.into())?;
    Some(
        [&moves[0], own]
            .map(|one| Valued { value: one.value, line: book.line(position, one.played) }),
    )
}

fn limits(size: Size) -> Limits {
    let mut limits = Limits::default();
    limits.depth = Some(if size <= Size::STANDARD { 12 } else { 7 });
    limits
}

fn by_search(
    engine: &mut Engine,
    position: &Position,
    square: Square,
    monitor: &Monitor,
) -> Option<[Valued; 2]> {
    let (candidates, limits) = (Candidates::BestAnd(square.into()), limits(position.size()));
    let moves = engine.analyze(position, candidates, limits, monitor, |_| ()).moves;
    let own =
        moves.iter().find(|one| one.played == square.into()).filter(|_| !monitor.is_stopped())?;
    Some([&moves[0], own].map(|one| Valued { value: one.value, line: one.line.clone() }))
}

//! NBoard's `hint`: the best moves with their values, sent again as the search deepens.

use std::io::{self, Write};

use outflank_board::{Move, Position};
use outflank_engine::{Engine, Limits, Monitor};
use outflank_records::ggf::move_name;

struct Hint {
    /// The move, and the best reply if the game goes on.
    line: String,
    value: f32,
    exact: bool,
}

/// Values every move at each depth up to `depth`, and sends the best `count` of each round.
pub fn send(
    engine: &mut Engine,
    position: &Position,
    count: usize,
    depth: u32,
    monitor: &Monitor,
) -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "status thinking")?;
    let places = position.legal_moves().map(Move::Place);
    let moves: Vec<Move> = places.chain(position.must_pass().then_some(Move::Pass)).collect();
    // The move itself is the first ply.
    for depth in 2..=depth.max(2) {
        let mut limits = Limits::default();
        limits.depth = Some(depth - 1);
        let mut hints: Vec<Hint> = moves
            .iter()
            .filter_map(|&played| value(engine, position, played, limits, monitor))
            .collect();
        // A round that was cut short mixes depths.
        if monitor.is_stopped() {
            break;
        }
        hints.sort_by(|one, other| other.value.total_cmp(&one.value));
        for Hint { line, value, exact } in hints.iter().take(count) {
            let depth = if *exact { "100%".to_owned() } else { depth.to_string() };
            writeln!(out, "search {line} {value:.2} 0 {depth}")?;
        }
        if hints.iter().all(|hint| hint.exact) {
            break;
        }
    }
    writeln!(out, "status")
}

fn value(
    engine: &mut Engine,
    position: &Position,
    played: Move,
    limits: Limits,
    monitor: &Monitor,
) -> Option<Hint> {
    let next = position.play(played).ok()?;
    Some(match engine.choose(&next, limits, monitor) {
        // Subtracted from zero, since a negated zero would print with its sign.
        Some(reply) => Hint {
            line: move_name(played) + &move_name(reply.best),
            value: 0.0 - reply.value,
            exact: reply.exact,
        },
        None => Hint {
            line: move_name(played),
            value: next.margin(position.turn()) as f32,
            exact: true,
        },
    })
}

//! NBoard's `hint` and `analyze`: values of the best moves, and of every position of a game.

use std::io::{self, Write};

use outflank_board::{Game, Position};
use outflank_book::BookMove;
use outflank_engine::{Analysis, Candidates, Engine, Limits, Monitor};
use outflank_records::ggf::move_name;

use super::discs::discs;

/// Sends the best `count` moves after each iteration, up to `depth`.
pub fn hint(
    engine: &mut Engine,
    position: &Position,
    count: usize,
    depth: u32,
    monitor: &Monitor,
) -> io::Result<()> {
    writeln!(io::stdout(), "status thinking")?;
    let (mut limits, mut sent) = (Limits::default(), Ok(()));
    limits.depth = Some(depth);
    engine.analyze(position, Candidates::Best(count), limits, monitor, |analysis| {
        if sent.is_ok() {
            sent = send_iteration(analysis, count);
        }
    });
    sent?;
    writeln!(io::stdout(), "status")
}

/// The protocol also has a field for the number of games, which our books do not count.
pub fn send_book_move(&BookMove { played, value, depth }: &BookMove) -> io::Result<()> {
    writeln!(io::stdout(), "book {} {} 0 {depth}", move_name(played), discs(value))
}

fn send_iteration(analysis: &Analysis, count: usize) -> io::Result<()> {
    analysis.moves.iter().take(count).try_for_each(|hint| {
        let line: String = hint.line.iter().map(|&played| move_name(played)).collect();
        let depth = if hint.exact { "100%".to_owned() } else { analysis.depth.to_string() };
        writeln!(io::stdout(), "search {line} {} 0 {depth}", discs(hint.value))
    })
}

/// Sends the value of each position for its side to move, from the last back to the first.
pub fn analyze(engine: &mut Engine, game: &Game, depth: u32, monitor: &Monitor) -> io::Result<()> {
    writeln!(io::stdout(), "status analysing")?;
    let mut limits = Limits::default();
    limits.depth = Some(depth);
    let positions: Vec<_> =
        game.history().map(|(position, _)| position).chain([game.position()]).collect();
    for (moves_made, position) in positions.into_iter().enumerate().rev() {
        let choice = engine.choose(position, limits, monitor);
        if monitor.is_stopped() {
            break;
        }
        let value = choice.map_or(position.margin(position.turn()) as f32, |choice| choice.value);
        writeln!(io::stdout(), "analysis {moves_made} {}", discs(value))?;
    }
    writeln!(io::stdout(), "status")
}

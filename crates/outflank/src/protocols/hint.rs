//! NBoard's `hint`: the best moves with their values, sent again as the search deepens.

use std::io::{self, Write};

use outflank_board::Position;
use outflank_engine::{Analysis, Candidates, Engine, Limits, Monitor};
use outflank_records::ggf::move_name;

/// Sends the best `count` moves of each round, up to `depth`.
pub fn send(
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
            sent = send_round(analysis, count);
        }
    });
    sent?;
    writeln!(io::stdout(), "status")
}

fn send_round(analysis: &Analysis, count: usize) -> io::Result<()> {
    analysis.moves.iter().take(count).try_for_each(|hint| {
        let line: String = hint.line.iter().map(|&played| move_name(played)).collect();
        let depth = if hint.exact { "100%".to_owned() } else { analysis.depth.to_string() };
        writeln!(io::stdout(), "search {line} {:.2} 0 {depth}", hint.value)
    })
}

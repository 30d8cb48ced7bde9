//! A line on the terminal that follows a long solve.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use outflank_engine::{Monitor, Progress};
use outflank_records::Record;

/// A solve that is done sooner shows nothing.
const TICK: Duration = Duration::from_millis(200);

/// Runs `solve`, showing what `monitor` sees of it if stderr is a terminal.
pub fn shown<T>(record: &Record, all: bool, monitor: &Monitor, solve: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return solve();
    }
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {wide_msg}");
            let bar = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                bar.set_message(describe(record, all, monitor.progress()));
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let _running = running;
        solve()
    })
}

fn describe(record: &Record, all: bool, progress: Progress) -> String {
    let best = progress.best.map_or_else(String::new, |best| format!(" with {best}"));
    let mut text = format!("#{}: score {}{best}", record.line, progress.bounds);
    if all {
        let moves = record.game.position().legal_moves().len().max(1);
        text.push_str(&format!(", {} of {moves} moves", progress.moves_scored));
    }
    format!("{text}, {} nodes", HumanCount(progress.nodes))
}

//! `outflank review`.

mod arguments;
mod reports;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use outflank_records::Record;
use outflank_review::{Options, Reviewer};

pub use self::arguments::Arguments;
use self::reports::Reports;
use crate::convert::games::Faults;
use crate::interrupt::{self, MONITOR, Working};
use crate::options::Common;
use crate::{Status, console};

fn move_count(record: &Record) -> usize {
    record.game.moves().iter().filter_map(|played| played.square()).count()
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let mut options = Options::default();
        (options.depth, options.exact, options.kernels) =
            (self.depth, self.exact, common.kernels());
        options.threads = self.threads.unwrap_or(options.threads);
        let mut reviewer = Reviewer::new(options)?;
        let mut reports = Reports::new(&self)?;
        interrupt::listen()?;

        let bar = self.progress_bar()?;
        let faults = Faults::new(|message| bar.suspend(|| console::complain(message)));
        let (others, sources) = (Cell::new(0), RefCell::new(VecDeque::new()));
        let records = self.games.read(&faults)?.filter_map(|(input, mut record)| {
            // A game may be forfeited before its first move, and still counts in the results.
            if move_count(&record) == 0 && record.details.outcome.is_none() {
                let (game, line) = (record.number, record.line);
                faults.report(format!("{input}: game {game}, line {line}: a position has no moves to review: use `solve` or `analyze`"));
                return None;
            }
            let given = self.given.unwrap_or(record.details.given_moves);
            record.details.given_moves = given.min(move_count(&record));
            if !self.wants(&record) {
                others.set(others.get() + 1);
                return None;
            }
            sources.borrow_mut().push_back(input.to_string());
            Some(record)
        });
        let progress = |done: usize| bar.set_position(done as u64);
        // While a pipe is being waited for, only leaving at once can answer Ctrl-C.
        let _working = self.games.can_be_reread().then(Working::begin);
        let report = |review| {
            let source = sources.borrow_mut().pop_front().unwrap_or_default();
            bar.suspend(|| reports.add(review, source))
        };
        reviewer.review_all(records, &MONITOR, progress, report)?;
        bar.finish_and_clear();
        if MONITOR.is_stopped() {
            console::complain("interrupted: no file was written");
            return Ok(Status::Interrupted);
        }
        if let Some(player) =
            self.player.as_ref().filter(|_| reports.is_empty() && others.get() > 0)
        {
            bail!("--player: none of the {} games has a player called {player:?}", others.get());
        }
        reports.finish(faults.any())?;
        Ok(if faults.any() { Status::Failed } else { Status::Done })
    }

    fn progress_bar(&self) -> Result<ProgressBar> {
        if !io::stderr().is_terminal() {
            return Ok(ProgressBar::hidden());
        }
        // Reading a file twice costs nothing beside reviewing it, and saves holding it in memory.
        let (bar, template) = if self.games.can_be_reread() {
            let unheard = Faults::new(drop);
            let wanted = self.games.read(&unheard)?.filter(|(_, record)| self.wants(record));
            let moves: usize = wanted.map(|(_, record)| move_count(&record)).sum();
            (
                ProgressBar::new(moves as u64),
                "{wide_bar} {human_pos} of {human_len} moves, {eta} left",
            )
        } else {
            (ProgressBar::new_spinner(), "{spinner} {human_pos} moves in {elapsed}")
        };
        let bar = bar.with_style(ProgressStyle::with_template(template)?);
        Ok(bar.with_finish(ProgressFinish::AndClear))
    }
}

//! `outflank review`.

mod reports;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::RangedU64ValueParser;
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use outflank_board::{Color, Size};
use outflank_engine::{Limits, Settings};
use outflank_records::{Format, Record};
use outflank_review::{Options, Reviewer};

use self::reports::Reports;
use crate::convert::formats;
use crate::convert::games::{Faults, Games};
use crate::interrupt::{self, MONITOR, Working};
use crate::options::{Common, one_to};
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank review f5d6c3d3c4f4f6f3e6e7           A game typed or pasted
  outflank review game.pgn --html game.html      With a report to keep or send
  outflank review WTH_1977.wtb --totals          A tournament: who lost least
  outflank review games.ggf --to pgn -o notes.pgn
  outflank review *.pgn --player ada --practice ada.obf";

/// Show where games were won and lost
///
/// For each move it gives the value in discs, the best move and line, and the discs lost. The
/// last 20 moves are solved exactly; earlier values are estimates, marked with ~. Values are the
/// same on every run and on any number of cores.
///
/// It reads every format that `convert` does. A bad game is reported and the others are reviewed.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    games: Games,
    /// Moves to look ahead for an estimate [default: by the size of the board]
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(1..=Limits::MAX_DEPTH.into()))]
    depth: Option<u32>,
    /// Solve positions with this many empty squares or fewer [default: the last 20 moves]
    #[arg(long, value_name = "N", value_parser = squares())]
    exact: Option<usize>,
    /// The first N moves were given, and do not count: 8 for XOT [default: as the file says]
    #[arg(long, value_name = "N", value_parser = squares())]
    given: Option<usize>,
    /// Only this player's games and mistakes: a name in either case, or black or white
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Positions to search at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = one_to(Settings::MAX_THREADS))]
    threads: Option<usize>,
    /// Print one JSON object for each game, or with --totals for each player
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Print only each player's totals across the games
    #[arg(long, help_heading = "Output")]
    totals: bool,
    /// Print the games with their values written in
    #[arg(long, value_name = "FORMAT", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = formats(&["ggf", "pgn", "sgf"]), conflicts_with_all = ["json", "totals"])]
    to: Option<Format>,
    /// Print to this file, which is replaced whole or not at all
    #[arg(long, short, visible_alias = "out", value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Also write one page with graphs and diagrams of the worst mistakes
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,
    /// Also write the position before each mistake, as OBF problems
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    practice: Option<PathBuf>,
}

fn squares() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(0..=Size::MAX.area() as u64)
}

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

    /// Whether --player means this side of the game, or is not given.
    fn follows(&self, record: &Record, side: Color) -> bool {
        self.player.as_ref().is_none_or(|wanted| {
            let names = [record.details.name(side), Some(&side.to_string())]
                .map(|name| name.map(str::to_lowercase));
            names.contains(&Some(wanted.trim().to_lowercase()))
        })
    }

    fn wants(&self, record: &Record) -> bool {
        self.follows(record, Color::Black) || self.follows(record, Color::White)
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

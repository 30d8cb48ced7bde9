//! The options of `outflank review`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, value_parser};
use outflank_board::{Color, Size};
use outflank_engine::{Limits, Settings};
use outflank_records::{Format, Record};
use outflank_review::names::is_called;

use crate::convert::formats;
use crate::convert::games::Games;
use crate::options::one_to;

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
    pub(super) games: Games,
    /// Moves to look ahead for an estimate [default: by the size of the board]
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(1..=Limits::MAX_DEPTH.into()))]
    pub(super) depth: Option<u32>,
    /// Solve positions with this many empty squares or fewer [default: the last 20 moves]
    #[arg(long, value_name = "N", value_parser = squares())]
    pub(super) exact: Option<usize>,
    /// The first N moves were given, and do not count: 8 for XOT [default: as the file says]
    #[arg(long, value_name = "N", value_parser = squares())]
    pub(super) given: Option<usize>,
    /// Only this player's games and mistakes: a name or some of its words, or black or white
    #[arg(long, value_name = "NAME")]
    pub(super) player: Option<String>,
    /// Positions to search at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = one_to(Settings::MAX_THREADS))]
    pub(super) threads: Option<usize>,
    /// Print one JSON object for each game, or with --totals for each player
    #[arg(long, help_heading = "Output")]
    pub(super) json: bool,
    /// Print only each player's totals across the games
    #[arg(long, help_heading = "Output")]
    pub(super) totals: bool,
    /// Print the games with their values written in
    #[arg(long, value_name = "FORMAT", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = formats(&["ggf", "pgn", "sgf"]), conflicts_with_all = ["json", "totals"])]
    pub(super) to: Option<Format>,
    /// Print to this file, which is replaced whole or not at all
    #[arg(long, short, visible_alias = "out", value_name = "FILE", help_heading = "Output")]
    pub(super) output: Option<PathBuf>,
    /// Also write one page with graphs and diagrams of the worst mistakes
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) html: Option<PathBuf>,
    /// Also write the position before each mistake, as OBF problems
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) practice: Option<PathBuf>,
}

fn squares() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(0..=Size::MAX.area() as u64)
}

impl Arguments {
    /// Whether --player means this side of the game, or is not given.
    pub(super) fn follows(&self, record: &Record, side: Color) -> bool {
        self.player.as_ref().is_none_or(|wanted| {
            let is_named = record.details.name(side).is_some_and(|name| is_called(name, wanted));
            is_named || wanted.trim().eq_ignore_ascii_case(&side.to_string())
        })
    }

    pub(super) fn wants(&self, record: &Record) -> bool {
        self.follows(record, Color::Black) || self.follows(record, Color::White)
    }
}

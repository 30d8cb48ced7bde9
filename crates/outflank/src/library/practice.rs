//! `outflank puzzles` and `outflank weaknesses`, which both begin by reviewing games.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use outflank_library::practice::{Losses, Puzzle, PuzzleQuery, Weaknesses};
use outflank_library::{GameId, Library, LibraryError, Query};
use outflank_review::Options;
use serde_json::json;

use super::export::open_output;
use super::options::{LibraryOption, QueryOptions, Side, Years};
use crate::console::count;
use crate::interrupt::{self, MONITOR, Working};
use crate::options::{Common, one_to};
use crate::{Status, console, table};

const PUZZLE_EXAMPLES: &str = "\
Examples:
  outflank puzzles --player 'Ada Lovelace'           Her own mistakes; practise them in `outflank serve`
  outflank puzzles --event 'world champ' --games 20 -o world.obf";

const WEAKNESS_EXAMPLES: &str = "\
Examples:
  outflank weaknesses 'Ada Lovelace'
  outflank weaknesses tastet --color white --games 200 --json";

#[derive(Args)]
struct Latest {
    /// How many of the latest games to take. One that was reviewed before takes no time
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = one_to(1_000_000))]
    games: usize,
}

impl Latest {
    /// The games, once they are reviewed; or none after Ctrl-C.
    fn examine(
        &self,
        library: &Library,
        query: &Query,
        common: &Common,
    ) -> Result<Option<Vec<GameId>>> {
        let mut games = library.search(query)?;
        ensure!(!games.is_empty(), "there is no such game in the library");
        games.truncate(self.games);
        interrupt::listen()?;
        let (_working, mut options) = (Working::begin(), Options::default());
        options.kernels = common.kernels();
        let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} games, {eta} left")?;
        let bar = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
        let progress = move |done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        };
        match library.examine(&games, options, &MONITOR, progress) {
            Err(LibraryError::Stopped) => {
                console::complain(
                    "interrupted: what was found is kept, and the same command goes on",
                );
                Ok(None)
            }
            examined => Ok(examined.map(|_| Some(games))?),
        }
    }
}

/// Make puzzles from the mistakes in the library's games, and print them as problems (OBF)
///
/// A puzzle has one clearly best move, which is proved if there are at most 20 empty squares. The
/// library keeps the puzzles, and the page's Practice view schedules them.
#[derive(Args)]
#[command(after_help = PUZZLE_EXAMPLES)]
pub struct PuzzleArguments {
    #[command(flatten)]
    query: QueryOptions,
    #[command(flatten)]
    latest: Latest,
    /// Write to this file, which is replaced whole or not at all
    #[arg(long, short, visible_alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    library: LibraryOption,
}

impl PuzzleArguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let library = self.library.open_existing()?;
        let (mut output, query) =
            (open_output(self.output.as_ref(), &library)?, self.query.query(&library)?);
        let Some(games) = self.latest.examine(&library, &query, common)? else {
            return Ok(Status::Interrupted);
        };
        let puzzles = library
            .puzzles(&PuzzleQuery { player: query.filter.player, ..PuzzleQuery::default() })?;
        let puzzles: Vec<_> = puzzles.iter().filter(|one| games.contains(&one.game)).collect();
        for puzzle in &puzzles {
            output.write(&if self.json {
                format!("{}\n", json!(puzzle))
            } else {
                problem(puzzle)
            })?;
        }
        output.commit()?;
        if puzzles.is_empty() {
            console::complain(format_args!(
                "no puzzle was found in {}",
                count(games.len(), "game")
            ));
        }
        Ok(Status::Done)
    }
}

/// Only a proved score is given in the form that `solve --check` reads.
fn problem(puzzle: &Puzzle) -> String {
    let Puzzle { game, number, difficulty, position, best, value, .. } = puzzle;
    let source = format!("% Game {game}, move {number}, difficulty {difficulty}");
    match puzzle.exact {
        true => format!("{source}\n{position}; {}:{value:+};\n", best.to_string().to_uppercase()),
        false => format!("{source}: {best} is about {value:+.1}\n{position};\n"),
    }
}

/// Show where a player of the library loses discs, and what to practise
#[derive(Args)]
#[command(after_help = WEAKNESS_EXAMPLES)]
pub struct WeaknessArguments {
    /// The player. The order of the names, their case and accents do not matter
    #[arg(value_name = "NAME")]
    player: String,
    /// Only the games with this colour
    #[arg(long, visible_alias = "colour", ignore_case = true)]
    color: Option<Side>,
    #[command(flatten)]
    years: Years,
    #[command(flatten)]
    latest: Latest,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    library: LibraryOption,
}

impl WeaknessArguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let library = self.library.open_existing()?;
        let filter = self.years.filter(Some(library.player(&self.player)?), self.color);
        let query = Query { filter, ..Query::default() };
        let Some(games) = self.latest.examine(&library, &query, common)? else {
            return Ok(Status::Interrupted);
        };
        let report = library.weaknesses(&query.filter, &games)?;
        match self.json {
            true => writeln!(io::stdout(), "{}", json!(report))?,
            false => write!(io::stdout(), "{}", describe(&report))?,
        }
        Ok(Status::Done)
    }
}

fn describe(report: &Weaknesses) -> String {
    let row = |kind: &str, name: &str, Losses { moves, loss, loss_per_move }: Losses| {
        vec![
            kind.to_owned(),
            name.to_owned(),
            moves.to_string(),
            format!("{loss:.1}"),
            format!("{loss_per_move:.2}"),
        ]
    };
    let heads = ["by", "", "moves", "discs lost", "a move"].map(str::to_owned).to_vec();
    let groups =
        report.groups.iter().map(|one| row(one.theme.heading(), one.theme.name(), one.losses));
    let trend = report.trend.iter().map(|one| row("time", &one.name, one.losses));
    let mut text = format!(
        "{} loses {:.2} discs a move in {}.\n\n{}",
        console::plain(&report.player),
        report.losses.loss_per_move,
        count(report.games, "game"),
        table::aligned([heads].into_iter().chain(groups).chain(trend), &[0, 1])
    );
    if !report.practise.is_empty() {
        text += "\nTo practise, in the Practice view of `outflank serve`:\n";
    }
    for one in &report.practise {
        text += &format!(
            "  {}: {:.2} discs a move, {}\n",
            one.subject,
            one.losses.loss_per_move,
            count(one.puzzles, "puzzle")
        );
    }
    text
}

//! `outflank explore`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use outflank_library::{Exploration, ExploredMove, Tally};
use serde_json::json;

use super::options::{BookOption, FilterOptions, LibraryOption};
use super::search::games_table;
use crate::console::count;
use crate::input::Input;
use crate::options::SizeOption;
use crate::{Status, table};

const EXAMPLES: &str = "\
Examples:
  outflank explore f5d6c3                         What is played after a transcript
  outflank explore f5 --player tastet --color white --since 2015
  outflank explore f5d6c3 --book book.dat --json";

/// Show what the library's games play in a position, beside the book's values
///
/// A game counts if it reaches the position in any orientation or move order. Scores and values are
/// for the side that makes the move.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file of positions or games in any format; - for standard input; or one position or
    /// transcript. A game is looked up where it stops [default: the start]
    #[arg(allow_hyphen_values = true, value_parser = Input::parser())]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: Option<Input>,
    #[command(flatten)]
    filter: FilterOptions,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    book: BookOption,
    #[command(flatten)]
    size: SizeOption,
    #[command(flatten)]
    library: LibraryOption,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let (size, books, library) =
            (self.size.or_standard()?, self.book.open()?, self.library.open_existing()?);
        let filter = self.filter.filter(&library);
        let input = Input::or_start(self.input, size);
        input.search_each(input.records(size)?, |record| {
            let book = books.for_board(record.game.start().size())?;
            let explored = library.explore(&record.game, &filter, book)?;
            match self.json {
                true => writeln!(io::stdout(), "{}", json!(explored))?,
                false => write!(io::stdout(), "#{}: {}", record.line, describe(&explored))?,
            }
            Ok(None)
        })
    }
}

fn describe(explored: &Exploration) -> String {
    let opening = explored.opening.map(|name| format!(", {name}")).unwrap_or_default();
    let mut text =
        format!("{} to move{opening}, {}\n", explored.turn, count(explored.games, "game"));
    let row = |one: &ExploredMove| {
        let Tally { games, wins, draws, losses } = one.tally;
        let book = one.book.map(|book| [format!("{:+.2}", book.value), book.depth.to_string()]);
        let practice = [
            one.square.to_string(),
            games.to_string(),
            one.tally.score(),
            format!("{wins}-{draws}-{losses}"),
        ];
        practice
            .into_iter()
            .chain(book.unwrap_or_default())
            .chain(one.opening.map(str::to_owned))
            .collect()
    };
    let rows: Vec<Vec<String>> = explored.moves.iter().chain(&explored.unplayed).map(row).collect();
    if !rows.is_empty() {
        let heads =
            ["move", "games", "score", "W-D-L", "book", "depth", "opening"].map(str::to_owned);
        text += &table::aligned([heads.to_vec()].into_iter().chain(rows), &[0, 6]);
    }
    if !explored.latest.is_empty() {
        text += &format!("\nThe latest games:\n{}", games_table(&explored.latest));
    }
    text
}

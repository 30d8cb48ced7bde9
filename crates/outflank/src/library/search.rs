//! `outflank library search`, and `remove` for the games that it lists.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use outflank_library::{GameId, GameSummary};
use serde_json::json;

use super::options::{LibraryOption, QueryOptions};
use crate::console::count;
use crate::{Status, console, table};

const EXAMPLES: &str = "\
Examples:
  outflank library search --player tastet --since 2020 --result loss
  outflank library search --event 'world champ' --opening Tiger
  outflank library search --position f5d6c3d3c4f4 --json";

/// A table is for reading, and JSON is for scripts, which want every game.
const TABLE_ROWS: usize = 50;

/// List the library's games, the latest first
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    query: QueryOptions,
    /// The most games to list [default: 50, or with --json all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    library: LibraryOption,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let library = self.library.open_existing()?;
        let ids = library.search(&self.query.query(&library)?)?;
        let most = self.limit.unwrap_or(if self.json { usize::MAX } else { TABLE_ROWS });
        let (listed, mut out) = (&ids[..ids.len().min(most)], io::stdout().lock());
        if self.json {
            for &id in listed {
                writeln!(out, "{}", json!(GameSummary::of(id, &library.game(id)?)))?;
            }
            return Ok(Status::Done);
        }
        let rest =
            (listed.len() < ids.len()).then(|| format!(", of which the latest {most} are listed"));
        let games = games_table(&library.summaries(listed)?);
        writeln!(out, "{games}{}{}", count(ids.len(), "game"), rest.unwrap_or_default())?;
        Ok(Status::Done)
    }
}

pub fn games_table(games: &[GameSummary]) -> String {
    let text = |text: &Option<String>| console::plain(text.as_deref().unwrap_or("?"));
    let row = |game: &GameSummary| {
        let (result, opening) =
            (game.result.clone().unwrap_or("*".into()), game.opening.unwrap_or_default());
        vec![
            game.id.to_string(),
            text(&game.black),
            result,
            text(&game.white),
            text(&game.date),
            text(&game.event),
            opening.to_owned(),
        ]
    };
    let heads = ["id", "black", "result", "white", "date", "event", "opening"].map(str::to_owned);
    match games.is_empty() {
        true => String::new(),
        false => table::aligned(
            [heads.to_vec()].into_iter().chain(games.iter().map(row)),
            &[1, 3, 4, 5, 6],
        ),
    }
}

/// Take games out of the library, with the puzzles that they gave
#[derive(Args)]
#[command(after_help = "Examples:\n  outflank library remove 1207 1208")]
pub struct Remove {
    /// Their ids, as `outflank library search` lists them
    #[arg(required = true, value_name = "ID")]
    ids: Vec<GameId>,
    #[command(flatten)]
    library: LibraryOption,
}

impl Remove {
    pub fn run(mut self) -> Result<Status> {
        let library = self.library.open_existing()?;
        self.ids.sort_unstable();
        self.ids.dedup();
        // One mistyped id removes nothing.
        let games = library.summaries(&self.ids)?;
        self.ids.iter().try_for_each(|&id| library.remove(id))?;
        writeln!(io::stdout(), "{}Removed {}.", games_table(&games), count(games.len(), "game"))?;
        Ok(Status::Done)
    }
}

//! `outflank convert`, and the reading and writing that `review` shares with it.

pub mod games;
pub mod omissions;
pub mod output;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use outflank_records::Format;

use self::games::{Faults, Games};
use self::omissions::Omissions;
use self::output::Output;
use crate::options::Common;
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank convert WTH_2024.wtb --to pgn -o 2024.pgn   With the names from the files beside it
  outflank convert results/games.jsonl --to ggf        A match, for NBoard
  outflank convert *.pgn --to transcript               Many files, a game a line
  outflank convert --size 10 g6e7 --to sgf             One game typed out";

/// Write games in another format
///
/// It reads transcripts, GGF, PGN, SGF, WTHOR, Othello Quest's JSON, CSV with a column of moves,
/// OBF, board strings and games.jsonl, and tells them by their content. It says what the new
/// format cannot hold. A bad game is reported and the others are written.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    games: Games,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = formats(&["transcript", "ggf", "pgn", "sgf"]))]
    to: Format,
    /// Write to this file, which is replaced whole or not at all
    #[arg(long, short, visible_alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn formats(names: &'static [&'static str]) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

impl Arguments {
    pub fn run(self, _: &Common) -> Result<Status> {
        let faults = Faults::new(console::complain);
        let mut output = Output::new(self.output.as_deref())?;
        let mut omissions = Omissions::new(self.to);
        let mut is_empty = true;
        for (_, record) in self.games.read(&faults)? {
            output.write(&omissions.write(&record))?;
            is_empty = false;
        }
        output.flush()?;
        let remark = omissions.remark();
        remark.iter().for_each(console::complain);
        if let Some(path) = self.output.filter(|path| self.games.include(path)) {
            let path = path.display();
            ensure!(!faults.any(), "{path}: left as it was, since its bad games would be lost");
            ensure!(
                remark.is_none(),
                "{path}: left as it was, since that would be lost: write to another file"
            );
        }
        if !is_empty {
            output.commit()?;
        }
        Ok(if faults.any() { Status::Failed } else { Status::Done })
    }
}

//! `outflank merge`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::report::{Form, report};
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  parallel outflank match engine minimax --games 1000 --shard {}/4 --out part-{} ::: 1 2 3 4
  outflank merge part-* --out whole";

/// Put the shards of a match or tournament together, and report on the whole
///
/// If games are missing the status is 1. Merge again when their shards are done, or run the
/// unsharded command on the merged folder to play them.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shards' folders
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole event
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Add the results of each opening
    #[arg(long)]
    by_opening: bool,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let folder = outflank_host::merge::merge(&self.shards, &self.out, console::complain)?;
        report(&folder, if self.json { Form::Json } else { Form::Text }, self.by_opening)?;
        let missing = folder.scoreboard().event().total_games() - folder.scoreboard().games;
        if missing > 0 {
            console::complain(format_args!(
                "{}: {missing} games are in none of the shards",
                self.out.display()
            ));
            return Ok(Status::Failed);
        }
        Ok(Status::Done)
    }
}

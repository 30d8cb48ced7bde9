//! `outflank dataset`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use outflank_engine::Limits;
use outflank_host::event::Shard;
use outflank_learning::{Dataset, LearningError, Workers};
use serde_json::json;

use crate::interrupt::{self, MONITOR, Working};
use crate::options::{Common, SizeOption, cores, one_to};
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank dataset --games 1000 --out train.npz            Every move of every position, with its value
  outflank dataset --games 1000000 --depth 0 --out gpt.npz Random games, as sequences alone
  outflank dataset --games 8000 --depth 8 --shard 2/4 --out part2.npz";

/// Write games and labelled positions as NumPy arrays
///
/// The same --seed, which is 0 by default, gives the same file on any number of cores.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How many games, in all shards together
    #[arg(long, value_name = "N", value_parser = one_to(Dataset::MAX_GAMES))]
    games: usize,
    /// The .npz file, which is replaced whole or not at all
    #[arg(long, short, visible_alias = "output", value_name = "FILE")]
    out: PathBuf,
    /// How many moves the values look ahead. With 0 there are none, and the games are random
    #[arg(long, value_name = "D", default_value_t = Dataset::DEFAULT_DEPTH)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(Limits::MAX_DEPTH)))]
    depth: u32,
    /// Only part K of N of the games
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    /// Threads [default: every core]
    #[arg(long, value_name = "N", value_parser = one_to(Workers::MAX))]
    jobs: Option<usize>,
    /// Print the totals as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    size: SizeOption,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let (size, shard) = (self.size.or_standard()?, (self.shard.index, self.shard.count));
        let dataset = Dataset {
            size,
            games: self.games,
            depth: self.depth,
            seed: common.seed.unwrap_or(0),
            shard,
        };
        let workers = Workers::new(self.jobs.unwrap_or_else(cores), common.kernels());
        interrupt::listen()?;
        let _working = Working::begin();
        let style = ProgressStyle::with_template(
            "{wide_bar} {human_pos} of {human_len} games, {eta} left",
        )?;
        let bar = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
        let progress = move |done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        };
        let (games, positions) = match workers
            .until_stopped(&MONITOR, || dataset.write(&self.out, &workers, progress))
        {
            Err(LearningError::Stopped) => {
                console::complain("interrupted: no file was written");
                return Ok(Status::Interrupted);
            }
            totals => totals?,
        };
        let place = console::plain(self.out.display());
        match self.json {
            true => {
                writeln!(io::stdout(), "{}", json!({ "games": games, "positions": positions }))?
            }
            false => {
                writeln!(io::stdout(), "{place}: {games} games, {positions} labelled positions")?
            }
        }
        Ok(Status::Done)
    }
}

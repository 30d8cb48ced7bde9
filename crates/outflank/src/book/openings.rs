//! `outflank book openings`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::Args;
use outflank_book::even_openings;
use outflank_engine::{Engine, Monitor, Settings};

use crate::Status;
use crate::options::{Common, SizeOption, one_to};

const EXAMPLES: &str = "\
Examples:
  outflank book openings --count 1                 One to play from
  outflank book openings --size 10 --count 200 --seed 1 > even.txt
  outflank match engine greedy --size 10 --openings even.txt --games 400 --out results";

/// Print random openings that leave an even position, one transcript a line
///
/// Like XOT's, on any board: each has as many moves as the board has rows. No two lead to the same
/// position, in any orientation.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How many
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = one_to(1_000_000))]
    count: usize,
    #[command(flatten)]
    size: SizeOption,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let (size, mut settings) = (self.size.or_standard()?, Settings::default());
        settings.kernels = common.kernels();
        let (mut engine, monitor, mut found) = (Engine::new(settings)?, Monitor::new(), 0);
        let openings = even_openings(&mut engine, size, common.seed_or_random()?, &monitor);
        for game in openings.take(self.count) {
            writeln!(io::stdout(), "{}", game.transcript())?;
            found += 1;
        }
        ensure!(found == self.count, "only {found} even openings were found on {size}");
        Ok(Status::Done)
    }
}

//! `outflank perft`.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use clap::Args;
use outflank_board::{Position, perft};

use crate::Status;
use crate::options::{Common, SizeOption};

const EXAMPLES: &str = "\
Examples:
  outflank perft --depth 11
  outflank perft --depth 9 --size 20
  outflank perft --depth 5 --position '----XXX--XX--OX- O'";

/// Count the leaves of the game tree, to check a move generator
///
/// A pass is a ply, and a game that ends early is one leaf.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Plies to look ahead
    #[arg(long, value_name = "D")]
    depth: u32,
    #[command(flatten)]
    size: SizeOption,
    /// Count from here, not from the start: the squares as X, O and -, a space, the side to move
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let position = match self.position {
            Some(text) => text.parse().context("--position")?,
            None => Position::start(self.size.or_standard()?),
        };
        if let Some(size) = self.size.given()? {
            ensure!(
                size == position.size(),
                "--size is {size}, but --position is {}",
                position.size()
            );
        }
        writeln!(io::stdout(), "{}", perft(&position, self.depth, common.kernels()))?;
        Ok(Status::Done)
    }
}

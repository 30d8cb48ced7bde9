//! `outflank perft`.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use clap::Args;
use outflank_board::{Position, Size, perft};

use crate::Status;
use crate::input::Input;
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
    /// Count from here, not from the start: the squares as X, O and -, a space, the side to move.
    /// A game, or a file with one game or position, will do too
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let position = match self.position {
            Some(text) => only_position(text, self.size.or_standard()?).context("--position")?,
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

fn only_position(text: String, size: Size) -> Result<Position> {
    let input = Input::from_argument(text.clone().into());
    let is_there = |input: &Input| !matches!(input, Input::File(path) if !path.exists());
    let mut records = input.ok().filter(is_there).unwrap_or(Input::Literal(text)).records(size)?;
    let first = records.next().context("there is no position in it")??;
    ensure!(records.next().is_none(), "there is more than one game or position in it");
    Ok(*first.game.position())
}

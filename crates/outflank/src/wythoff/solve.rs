//! `outflank wythoff solve`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use outflank_host::folder::replace;
use outflank_wythoff::{Move, Solver};
use serde_json::json;

use super::{RulesName, describe, map};
use crate::Status;

const EXAMPLES: &str = "\
Examples:
  outflank wythoff solve 45 18
  outflank wythoff solve 1000000000000000000 999 --rules classic --json
  outflank wythoff solve 50 50 --svg losing.svg";

#[derive(Subcommand)]
pub enum Command {
    Solve(Arguments),
}

/// List every winning move
///
/// Heaps may hold up to 50,000 marbles under the halving rule, and 10^18 under Wythoff's own.
#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Arguments {
    /// Marbles in heap a
    a: String,
    /// Marbles in heap b
    b: String,
    /// How much a move may take
    #[arg(long, default_value = "halving")]
    rules: RulesName,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also draw the losing positions up to these heaps, which may then hold up to 500
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Command {
    pub fn run(self) -> Result<Status> {
        let Self::Solve(arguments) = self;
        let rules = arguments.rules.into();
        let heaps = super::heaps(rules, &arguments.a, &arguments.b)?;
        let drawable = arguments.svg.is_none() || heaps.a.max(heaps.b) <= map::MAX_HEAP;
        ensure!(drawable, "--svg: the limit for a drawing is heaps of {}", map::MAX_HEAP);
        let solver = Solver::new(rules, heaps)?;
        if let Some(path) = &arguments.svg {
            replace(&std::path::absolute(path)?, map::svg(&solver, heaps).as_bytes())?;
        }

        let moves = solver.winning_moves(heaps);
        let text = if arguments.json {
            let objects: Vec<_> = moves
                .iter()
                .map(|Move { heap, take }| json!({ "heap": heap.letter(), "take": take }))
                .collect();
            json!({ "win": !moves.is_empty(), "moves": objects }).to_string()
        } else if moves.is_empty() {
            "The player to move loses.".to_owned()
        } else {
            moves
                .into_iter()
                .fold("The player to move wins by removing:".to_owned(), |text, played| {
                    format!("{text}\n  {}", describe(played))
                })
        };
        writeln!(io::stdout(), "{text}")?;
        Ok(Status::Done)
    }
}

//! `outflank check`: a bot's faults, found one step at a time.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use outflank_arena::Seat;
use outflank_host::check::{Check, Failure, StepResult};

use crate::event::summary::describe_cycles;
use crate::options::{Common, SizeOption};
use crate::{Status, console, play};

const EXAMPLES: &str = "\
Examples:
  outflank check c:bot.c
  outflank check verilog:player.v
  outflank check 'gtp:python3 bot.py' --size 12";

/// Try a bot step by step, and say what is wrong with it
///
/// It stops at the first fault, with status 1, and shows the board, the bot's reply and the end
/// of what it wrote to stderr.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The bot, as a seat of `outflank match`
    seat: Seat,
    #[command(flatten)]
    size: SizeOption,
}

const LOG_LINES_SHOWN: usize = 10;

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let mut check = Check::new(self.seat.clone(), self.size.or_standard()?, common.setup()?)?;
        let mut out = io::stdout();
        for (claim, result) in &mut check {
            match result {
                StepResult::Passed => writeln!(out, "ok    {claim}")?,
                StepResult::Skipped => writeln!(out, "skip  {claim}: no such pass came up")?,
                StepResult::Failed(failure) => {
                    writeln!(out, "FAIL  {claim}")?;
                    explain(&failure)?;
                    return Ok(Status::Failed);
                }
            }
        }
        if let Some(cycles) = describe_cycles(&check.cycles) {
            writeln!(out, "Cycles: {cycles}.")?;
        }
        writeln!(out, "{} is ready to play.", console::plain(self.seat.name()))?;
        Ok(Status::Done)
    }
}

fn explain(Failure { forfeit, game, log }: &Failure) -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "\nReason: {}", console::plain_lines(&forfeit.reason))?;
    if let Some(reply) = &forfeit.reply {
        writeln!(out, "Its reply: {reply:?}")?;
    }
    if let Some(game) = game {
        writeln!(
            out,
            "Moves so far: {}",
            if game.moves().is_empty() { "none".to_owned() } else { game.transcript() }
        )?;
        writeln!(
            out,
            "{} to move; * marks the legal moves:\n{}",
            game.position().turn(),
            play::diagram(game.position())
        )?;
    }
    let lines: Vec<&str> = log.lines().collect();
    if !lines.is_empty() {
        let tail = &lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..];
        writeln!(out, "The end of its stderr:\n    {}", console::plain_lines(&tail.join("\n")))?;
    }
    Ok(())
}

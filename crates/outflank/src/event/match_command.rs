//! `outflank match`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use outflank_arena::Seat;
use outflank_host::event::System;
use outflank_host::rating::Sprt;
use outflank_host::settings::{Entry, PlayerSettings, Settings};

use super::conditions::Conditions;
use super::running::Running;
use crate::options::Common;
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank match engine:depth=4 minimax --games 100 --out results
  outflank match engine 'gtp:gtp-rhino -b 0 -l 3' --games 200 --time 10 --jobs 2 --out rhino
  outflank match new=c:new.c old=c:old.c --games 20000 --sprt 0,10 --out test
  outflank match engine engine --games 100 --time 10,2 --adjudicate 14 --log --out odds
  outflank match fpga-model engine:level=5 --games 100 --out chips";

fn seats_and_examples() -> String {
    let seats = Seat::help().chain([("NAME=SEAT", "Any of them, under a name")]);
    let lines: String = seats.map(|(usage, plays)| format!("  {usage:18}{plays}\n")).collect();
    format!("Seats:\n{lines}\n{EXAMPLES}")
}

/// Play a match between two players, and measure the difference
///
/// Each opening is played twice, with the colours swapped. Programs run under limits of time,
/// memory and output, but not in a security sandbox: run only code that you trust.
#[derive(Args)]
#[command(after_help = seats_and_examples())]
pub struct Arguments {
    /// The player from whose side the result is given
    #[arg(value_name = "SEAT")]
    first: Seat,
    /// Its opponent
    #[arg(value_name = "SEAT")]
    second: Seat,
    /// Games to play; with --sprt, the most. A larger number extends a finished match
    #[arg(long, value_name = "N")]
    games: u64,
    /// Stop once it is clear whether the first player leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The SPRT's risk of accepting ELO1 when ELO0 is true [default: 0.05]
    #[arg(long, value_name = "P", requires = "sprt")]
    alpha: Option<f64>,
    /// The SPRT's risk of accepting ELO0 when ELO1 is true [default: 0.05]
    #[arg(long, value_name = "P", requires = "sprt")]
    beta: Option<f64>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    conditions: Conditions,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let settings = Settings {
            system: Some(System::Match),
            players: [self.first, self.second]
                .map(|seat| {
                    Entry(PlayerSettings { seat: seat.to_string(), ..PlayerSettings::default() })
                })
                .into(),
            games: Some(self.games),
            sprt: self.sprt.map(|sprt| Sprt {
                alpha: self.alpha.unwrap_or(sprt.alpha),
                beta: self.beta.unwrap_or(sprt.beta),
                ..sprt
            }),
            ..Settings::default()
        };
        let prepared = self.running.prepare(self.conditions.overriding(settings)?, common)?;
        // With two players there is no event to carry on without one of them.
        for (seat, setup) in &prepared.seats {
            if let Err(forfeit) = seat.build(setup) {
                let (seat, reason) = (console::plain(seat), console::plain_lines(&forfeit.reason));
                writeln!(io::stderr(), "outflank: {seat}: {reason}")?;
                return Ok(Status::Failed);
            }
        }
        self.running.run(prepared, false)
    }
}

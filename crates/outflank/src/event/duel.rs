//! `outflank match`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use clap::Args;
use outflank_arena::Seat;
use outflank_host::event::System;
use outflank_host::rating::Sprt;

use super::Running;
use super::conditions::{Conditions, Plan};
use crate::options::Common;
use crate::{Status, console};

const SEATS_AND_EXAMPLES: &str = "\
Seats:
  random, greedy, minimax              The simple built-in players
  engine[:depth=D,move-time=S,...]     Our engine
  gtp[,dir=FOLDER]:COMMAND             A program that speaks GTP
  nboard[,dir=FOLDER][,depth=D]:COMMAND
                                       A program that speaks the NBoard protocol
  c:FILE.c                             One C function, which the host compiles
  mips:FILE.s                          One MIPS routine, run in spim
  fpga, fpga-model                     Our hardware player under Verilator, and its fast twin
  verilog[,wave=FILE]:FILE.v           Another design with the same pins
  serial:DEVICE                        A real board. Hardware always has Black, on 8x8
  NAME=SEAT                            Any of them, under a name

Examples:
  outflank match engine:depth=4 minimax --games 100 --out results
  outflank match engine 'gtp:gtp-rhino -b 0 -l 3' --games 200 --time 10 --jobs 2 --out rhino
  outflank match new=c:new.c old=c:old.c --games 20000 --sprt 0,10 --out test
  outflank match fpga-model engine:level=5 --games 100 --out chips";

/// Play a match between two players, and measure the difference
///
/// Each opening is played twice, with the colours swapped. Programs run under limits of time,
/// memory and output, but not in a security sandbox: run only code that you trust.
#[derive(Args)]
#[command(after_help = SEATS_AND_EXAMPLES)]
pub struct Arguments {
    /// The player from whose side the result is given
    #[arg(value_name = "SEAT")]
    first: Seat,
    /// Its opponent
    #[arg(value_name = "SEAT")]
    second: Seat,
    /// Games to play; with --sprt, the most
    #[arg(long, value_name = "N")]
    games: u64,
    /// Stop once it is clear, at 5% risk, whether the first player leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    conditions: Conditions,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let plan = Plan {
            system: System::Match,
            seats: vec![self.first, self.second],
            folder: Path::new("."),
            size: self.conditions.size.or_standard()?,
            games: self.games,
            rounds: 1,
            seed: common.seed,
            sprt: self.sprt,
            shard: self.running.shard,
        };
        let venue = self.conditions.venue(plan, common)?;
        venue.check_hardware(self.running.jobs)?;
        // With two players there is no event to carry on without one of them.
        for (seat, setup) in &venue.seats {
            if let Err(forfeit) = seat.build(setup) {
                let (seat, reason) = (console::plain(seat), console::plain_lines(&forfeit.reason));
                writeln!(io::stderr(), "outflank: {seat}: {reason}")?;
                return Ok(Status::Failed);
            }
        }
        self.running.run(venue, false)
    }
}

//! The conditions of play, from the command line or a tournament file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use outflank_arena::Seat;
use outflank_board::Size;
use outflank_host::event::{Entrant, Event, FORMAT, Shard, System, checksum};
use outflank_host::openings::Openings;
use outflank_host::rating::Sprt;
use outflank_host::runner::Venue;

use crate::options::{Common, SizeOption};

#[derive(Args)]
#[command(next_help_heading = "Conditions of play")]
pub struct Conditions {
    #[command(flatten)]
    pub size: SizeOption,
    /// A file of openings in any format of games, such as an XOT list
    #[arg(long, value_name = "FILE", conflicts_with = "opening_moves")]
    pub openings: Option<PathBuf>,
    /// The length of generated openings; 0 for the standard start [default: 8, or the size if less]
    #[arg(long, value_name = "N")]
    pub opening_moves: Option<usize>,
    /// The depth for engine and nboard seats that give none
    #[arg(long, value_name = "D")]
    pub depth: Option<u32>,
    /// Seconds on each side's clock, for the whole game
    #[arg(long, value_name = "S")]
    pub time: Option<f64>,
    /// Seconds added to the clock after each move
    #[arg(long, value_name = "S")]
    pub increment: Option<f64>,
    /// The most seconds for one move
    #[arg(long, value_name = "S")]
    pub move_time: Option<f64>,
    /// Seconds by which a move may be late [default: 0.05]
    #[arg(long, value_name = "S")]
    pub margin: Option<f64>,
    /// Seconds for a program's move when there is no time control [default: 30]
    #[arg(long, value_name = "S")]
    pub timeout: Option<f64>,
    /// Seconds for a program to start, off the clock [default: 10]
    #[arg(long, value_name = "S")]
    pub startup_time: Option<f64>,
    /// The most memory for a program and its children, in MB [default: 2048]
    #[arg(long, value_name = "MB")]
    pub memory: Option<u64>,
}

/// What an event is, apart from its conditions.
pub struct Plan<'a> {
    pub system: System,
    pub seats: Vec<Seat>,
    /// Where the seats' relative paths start.
    pub folder: &'a Path,
    pub size: Size,
    pub games: u64,
    pub rounds: u64,
    pub seed: Option<u64>,
    pub sprt: Option<Sprt>,
    pub shard: Option<Shard>,
}

impl Conditions {
    /// Checks everything that can be checked before the first game.
    pub fn venue(&self, plan: Plan, common: &Common) -> Result<Venue> {
        // A fixed default, so that the same command resumes and shards agree.
        let seed = plan.seed.unwrap_or(1);
        let openings = match &self.openings {
            Some(path) => Openings::listed(plan.size, path)?,
            None => Openings::generated(plan.size, self.opening_moves, seed)?,
        };
        let mut base = common.setup()?;
        base.folder = plan.folder.to_owned();
        let mut players = Vec::new();
        for seat in &plan.seats {
            seat.player(&base)?;
            let read = |path: &Path| {
                fs::read(plan.folder.join(path)).with_context(|| path.display().to_string())
            };
            let source = seat.source().map(read).transpose()?.map(checksum);
            players.push(Entrant { name: seat.name().to_owned(), seat: seat.to_string(), source });
        }
        let event = Event {
            format: FORMAT,
            system: plan.system,
            players,
            size: plan.size.side(),
            games: plan.games,
            rounds: plan.rounds,
            openings: openings.source(),
            seed,
            depth: self.depth,
            time: self.time,
            increment: self.increment.unwrap_or(0.0),
            move_time: self.move_time,
            margin: self.margin.unwrap_or(base.margin.as_secs_f64()),
            timeout: self.timeout.unwrap_or(base.timeout.as_secs_f64()),
            startup_time: self.startup_time.unwrap_or(base.startup_time.as_secs_f64()),
            memory: self.memory.unwrap_or(base.memory_megabytes),
            sprt: plan.sprt,
            shard: plan.shard,
        };
        event.check()?;
        let seats = plan.seats.into_iter().map(|seat| (seat, event.setup(&base))).collect();
        Ok(Venue { event, seats, openings })
    }
}

//! `outflank tournament`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use outflank_board::Size;
use outflank_host::event::System;

use super::Running;
use super::conditions::{Conditions, Plan};
use super::entries::{Entries, Pairing};
use crate::Status;
use crate::options::Common;

const EXAMPLES: &str = "\
A tournament file:
  system = \"round-robin\"
  games = 10
  move-time = 0.1
  players = [\"greedy\", \"Ann=c:ann.c\", \"Rhino=gtp:gtp-rhino -b 0\"]

Examples:
  outflank tournament league.toml --out league
  outflank tournament submissions --system swiss --rounds 5 --move-time 1 --out class";

/// Run a round robin, a gauntlet or a Swiss tournament
///
/// A file's keys have the names of the options, and an option overrides the file. In a folder of
/// submissions, each .c or .s file, and each .py file or program that speaks GTP, is a player. One that
/// does not compile forfeits its games. Programs do not run in a security sandbox.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A TOML file, or a folder of submissions
    #[arg(value_name = "FILE.toml|FOLDER")]
    entries: PathBuf,
    /// Who meets whom [default: round-robin]
    #[arg(long)]
    system: Option<Pairing>,
    /// Games each time that two players meet [default: 2, or 1 in a Swiss]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Rounds of a Swiss [default: enough to leave one player unbeaten]
    #[arg(long, value_name = "N")]
    rounds: Option<u64>,
    /// Print the standings as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    conditions: Conditions,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let place = || self.entries.display().to_string();
        let (file, folder) = if self.entries.is_dir() {
            (Entries::from_folder(&self.entries).with_context(place)?, self.entries.as_path())
        } else {
            let parent = self.entries.parent().filter(|parent| *parent != Path::new(""));
            (
                Entries::from_file(&self.entries).with_context(place)?,
                parent.unwrap_or(Path::new(".")),
            )
        };
        let system = match self.system.or(file.system) {
            None | Some(Pairing::RoundRobin) => System::RoundRobin,
            Some(Pairing::Gauntlet) => System::Gauntlet,
            Some(Pairing::Swiss) => System::Swiss,
        };
        let (seats, is_swiss) = (file.seats().with_context(place)?, system == System::Swiss);
        let files_size =
            file.size.map(Size::new).transpose().context("size").with_context(place)?;
        let knockout_rounds = seats.len().next_power_of_two().ilog2().into();
        let plan = Plan {
            system,
            seats,
            folder,
            size: self.conditions.size.given()?.or(files_size).unwrap_or(Size::STANDARD),
            games: self.games.or(file.games).unwrap_or(if is_swiss { 1 } else { 2 }),
            rounds: self.rounds.or(file.rounds).unwrap_or(if is_swiss {
                knockout_rounds
            } else {
                1
            }),
            seed: common.seed.or(file.seed),
            sprt: None,
            shard: self.running.shard,
        };
        let given = self.conditions;
        let files_openings = file.openings.filter(|_| given.opening_moves.is_none());
        let conditions = Conditions {
            size: given.size,
            openings: given.openings.or(files_openings.map(|path| folder.join(path))),
            opening_moves: given.opening_moves.or(file.opening_moves),
            depth: given.depth.or(file.depth),
            time: given.time.or(file.time),
            increment: given.increment.or(file.increment),
            move_time: given.move_time.or(file.move_time),
            margin: given.margin.or(file.margin),
            timeout: given.timeout.or(file.timeout),
            startup_time: given.startup_time.or(file.startup_time),
            memory: given.memory.or(file.memory),
        };
        let venue = conditions.venue(plan, common).with_context(place)?;
        venue.check_hardware(self.running.jobs).with_context(place)?;
        self.running.run(venue, self.csv)
    }
}

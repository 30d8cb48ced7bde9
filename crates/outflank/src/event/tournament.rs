//! `outflank tournament`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use outflank_host::event::System;
use outflank_host::settings::Settings;
use outflank_host::submissions;

use super::conditions::Conditions;
use super::running::Running;
use crate::options::Common;
use crate::{Status, console};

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
    system: Option<TournamentSystem>,
    /// Games each time that two players meet [default: 2, or 1 in a Swiss]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Rounds of a Swiss [default: enough to leave one player unbeaten]
    #[arg(long, value_name = "N")]
    rounds: Option<u64>,
    /// Print the standings as CSV
    #[arg(long, conflicts_with_all = ["json", "by_opening"])]
    csv: bool,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    conditions: Conditions,
}

#[derive(Clone, Copy, ValueEnum)]
enum TournamentSystem {
    /// Everyone meets everyone
    RoundRobin,
    /// The first player meets each of the others
    Gauntlet,
    /// Each round pairs players of like scores
    Swiss,
}

impl From<TournamentSystem> for System {
    fn from(system: TournamentSystem) -> Self {
        match system {
            TournamentSystem::RoundRobin => Self::RoundRobin,
            TournamentSystem::Gauntlet => Self::Gauntlet,
            TournamentSystem::Swiss => Self::Swiss,
        }
    }
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let place = || self.entries.display().to_string();
        let file = if self.entries.is_dir() {
            submissions::read(&self.entries, |name, reason| {
                console::complain(format_args!("{}: left out: {reason}", name.display()));
            })
        } else {
            Settings::from_file(&self.entries)
        };
        let mut settings = self.conditions.overriding(file.with_context(place)?)?;
        settings.system = self.system.map(System::from).or(settings.system);
        settings.games = self.games.or(settings.games);
        settings.rounds = self.rounds.or(settings.rounds);
        let prepared = self.running.prepare(settings, common).with_context(place)?;
        self.running.run(prepared, self.csv)
    }
}

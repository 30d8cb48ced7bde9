//! The conditions of play, as options of the command line.

use std::num::ParseFloatError;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, ensure};
use clap::Args;
use outflank_host::settings::Settings;

use crate::options::SizeOption;

/// A time for every player, and perhaps another for the second of two.
#[derive(Clone, Copy)]
struct Odds(f64, Option<f64>);

impl FromStr for Odds {
    type Err = ParseFloatError;

    fn from_str(text: &str) -> Result<Self, ParseFloatError> {
        let (first, second) = text.split_once(',').map_or((text, None), |(a, b)| (a, Some(b)));
        Ok(Self(first.trim().parse()?, second.map(|it| it.trim().parse()).transpose()?))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Conditions of play")]
pub struct Conditions {
    #[command(flatten)]
    size: SizeOption,
    /// A file of openings as games or positions in any format, such as an XOT list
    #[arg(long, value_name = "FILE", conflicts_with = "opening_moves")]
    openings: Option<PathBuf>,
    /// The length of generated openings; 0 for the standard start [default: 8, or the size if less]
    #[arg(long, value_name = "N")]
    opening_moves: Option<usize>,
    /// The depth for engine and nboard seats that give none
    #[arg(long, value_name = "D")]
    depth: Option<u32>,
    /// Seconds on each side's clock, for the whole game; S,S gives two players time odds
    #[arg(long, value_name = "S")]
    time: Option<Odds>,
    /// Seconds added to the clock after each move; or S,S
    #[arg(long, value_name = "S")]
    increment: Option<Odds>,
    /// The most seconds for one move; or S,S
    #[arg(long, value_name = "S")]
    move_time: Option<Odds>,
    /// Let the solver score a game once it has this many empty squares, up to 26
    #[arg(long, value_name = "EMPTIES")]
    adjudicate: Option<usize>,
    /// Seconds by which a move may be late [default: 0.05]
    #[arg(long, value_name = "S")]
    margin: Option<f64>,
    /// Seconds for a program's move when there is no time control [default: 30]
    #[arg(long, value_name = "S")]
    timeout: Option<f64>,
    /// Seconds for a program to start, off the clock [default: 10]
    #[arg(long, value_name = "S")]
    startup_time: Option<f64>,
    /// The most memory for a program and its children, in MB [default: 2048]
    #[arg(long, value_name = "MB")]
    memory: Option<u64>,
}

impl Conditions {
    /// `settings`, with each option that was given in place of its key.
    pub fn overriding(self, mut settings: Settings) -> Result<Settings> {
        let odds = [self.time, self.increment, self.move_time];
        let [time, increment, move_time] = odds.map(|odds| odds.map(|Odds(first, _)| first));
        let seconds = odds.map(|odds| odds.and_then(|Odds(_, second)| second));
        if seconds != [None; 3] {
            ensure!(
                settings.players.len() == 2,
                "two times need two players: give each its own in the tournament file"
            );
            let second = &mut settings.players[1].0;
            [second.time, second.increment, second.move_time] = seconds;
        }
        let files_openings = settings.openings.filter(|_| self.opening_moves.is_none());
        Ok(Settings {
            size: self.size.given()?.map(|size| size.side()).or(settings.size),
            openings: self.openings.or(files_openings),
            opening_moves: self.opening_moves.or(settings.opening_moves),
            depth: self.depth.or(settings.depth),
            time: time.or(settings.time),
            increment: increment.or(settings.increment),
            adjudicate: self.adjudicate.or(settings.adjudicate),
            move_time: move_time.or(settings.move_time),
            margin: self.margin.or(settings.margin),
            timeout: self.timeout.or(settings.timeout),
            startup_time: self.startup_time.or(settings.startup_time),
            memory: self.memory.or(settings.memory),
            ..settings
        })
    }
}

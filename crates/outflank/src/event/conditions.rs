//! The conditions of play, as options of the command line.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use outflank_host::settings::Settings;

use crate::options::SizeOption;

#[derive(Args)]
#[command(next_help_heading = "Conditions of play")]
pub struct Conditions {
    #[command(flatten)]
    size: SizeOption,
    /// A file of openings in any format of games, such as an XOT list
    #[arg(long, value_name = "FILE", conflicts_with = "opening_moves")]
    openings: Option<PathBuf>,
    /// The length of generated openings; 0 for the standard start [default: 8, or the size if less]
    #[arg(long, value_name = "N")]
    opening_moves: Option<usize>,
    /// The depth for engine and nboard seats that give none
    #[arg(long, value_name = "D")]
    depth: Option<u32>,
    /// Seconds on each side's clock, for the whole game
    #[arg(long, value_name = "S")]
    time: Option<f64>,
    /// Seconds added to the clock after each move
    #[arg(long, value_name = "S")]
    increment: Option<f64>,
    /// The most seconds for one move
    #[arg(long, value_name = "S")]
    move_time: Option<f64>,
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
    pub fn overriding(self, settings: Settings) -> Result<Settings> {
        let files_openings = settings.openings.filter(|_| self.opening_moves.is_none());
        Ok(Settings {
            size: self.size.given()?.map(|size| size.side()).or(settings.size),
            openings: self.openings.or(files_openings),
            opening_moves: self.opening_moves.or(settings.opening_moves),
            depth: self.depth.or(settings.depth),
            time: self.time.or(settings.time),
            increment: self.increment.or(settings.increment),
            move_time: self.move_time.or(settings.move_time),
            margin: self.margin.or(settings.margin),
            timeout: self.timeout.or(settings.timeout),
            startup_time: self.startup_time.or(settings.startup_time),
            memory: self.memory.or(settings.memory),
            ..settings
        })
    }
}

//! `outflank book`.

mod convert;
pub mod file;
mod grow;
mod openings;
mod show;

use anyhow::Result;
use clap::Subcommand;

use crate::Status;
use crate::options::Common;

#[derive(Subcommand)]
pub enum Command {
    Show(show::Arguments),
    Grow(grow::Arguments),
    Convert(convert::Arguments),
    Openings(openings::Arguments),
}

impl Command {
    pub fn run(self, common: &Common) -> Result<Status> {
        match self {
            Self::Show(arguments) => arguments.run(),
            Self::Grow(arguments) => arguments.run(common),
            Self::Convert(arguments) => arguments.run(),
            Self::Openings(arguments) => arguments.run(common),
        }
    }
}

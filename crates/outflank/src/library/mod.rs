//! `outflank library`, and the commands that read the library.

pub mod dossier;
pub mod explore;
mod export;
mod import;
pub mod options;
pub mod practice;
mod search;

use anyhow::Result;
use clap::Subcommand;

use crate::Status;

#[derive(Subcommand)]
pub enum Command {
    Import(import::Arguments),
    Search(search::Arguments),
    Export(export::Arguments),
    Remove(search::Remove),
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Import(arguments) => arguments.run(),
            Self::Search(arguments) => arguments.run(),
            Self::Export(arguments) => arguments.run(),
            Self::Remove(arguments) => arguments.run(),
        }
    }
}

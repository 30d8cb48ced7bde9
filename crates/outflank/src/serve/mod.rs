//! `outflank serve`: the web board, on this machine alone.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::RangedU64ValueParser;
use outflank_engine::{Limits, Settings};
use outflank_library::Library;
use outflank_service::Service;
use outflank_web::{MIN_HASH_MEGABYTES, Options, Server};

use crate::library::options::LibraryOption;
use crate::options::{Common, one_to};
use crate::{Status, book, console, interrupt};

const EXAMPLES: &str = "\
Examples:
  outflank serve
  outflank serve results league/2025    Also follow two matches or tournaments
  outflank serve --port 0 --no-open     Take any free port, and only print the address";

/// Play, analyse, review and practise in a browser, and follow tournaments
///
/// The server listens on 127.0.0.1 alone, until Ctrl-C.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The --out folders of matches or tournaments to show, finished, running or still to begin
    #[arg(value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "P", default_value_t = 8064)]
    port: u16,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The most memory for the hash tables of all tabs together, in MB
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = hash_sizes())]
    hash: usize,
    /// How many moves a review looks ahead [default: as `outflank review`]
    #[arg(long, value_name = "D", value_parser = one_to(Limits::MAX_DEPTH as usize))]
    depth: Option<usize>,
    /// A book of Outflank, Edax or Egaroucid, for the explorer, dossiers and level 10
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    #[command(flatten)]
    library: LibraryOption,
}

fn hash_sizes() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new()
        .range(MIN_HASH_MEGABYTES as u64..=Settings::MAX_HASH_MEGABYTES as u64)
}

impl Arguments {
    /// Somebody who only wants to play should not be stopped by a library that they never named.
    fn open_library(&self) -> Result<Library> {
        match self.library.open() {
            Err(error) if !self.library.is_named() => {
                console::complain(format_args!("{error:#}. Nothing will be saved to a library"));
                Ok(Library::in_memory())
            }
            opened => opened,
        }
    }

    pub fn run(self, common: &Common) -> Result<Status> {
        interrupt::listen()?;
        for folder in self.folders.iter().filter(|folder| !folder.exists()) {
            console::complain(format_args!(
                "{}: there is no such folder yet, so the page will wait for it",
                folder.display()
            ));
        }
        let service = Service {
            book: self.book.as_deref().map(book::file::open).transpose()?,
            library: self.open_library()?,
            review_depth: self.depth.map(|depth| depth as u32),
            seed: common.seed,
        };
        let server = Server::bind(Options {
            port: self.port,
            folders: self.folders,
            hash_megabytes: self.hash,
            kernels: common.kernels(),
            service,
        })?;
        let address = server.address();
        writeln!(io::stdout(), "Outflank is at {address} (Ctrl-C stops it)")?;
        if !self.no_open && open::that_detached(&address).is_err() {
            console::complain("no browser could be started: open that address in one");
        }
        server.run()?;
        Ok(Status::Done)
    }
}

//! `outflank library export`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use outflank_library::Library;
use outflank_records::Format;

use super::options::{LibraryOption, QueryOptions};
use crate::convert::formats;
use crate::convert::omissions::Omissions;
use crate::convert::output::Output;
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank library export -o all.pgn
  outflank library export --player tastet --to ggf
  outflank library export --study Tiger -o tiger.pgn";

/// Write the library's games, or those that a search finds, in the order of their import
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    query: QueryOptions,
    /// Write the chapters of this study instead
    #[arg(long, value_name = "NAME")]
    #[arg(conflicts_with_all = ["player", "since", "until", "year", "event", "opening", "result", "position"])]
    study: Option<String>,
    /// The format to write [default: that of the file's ending, or else pgn]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = formats(&["transcript", "ggf", "pgn", "sgf"]))]
    to: Option<Format>,
    /// Write to this file, which is replaced whole or not at all
    #[arg(long, short, visible_alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    library: LibraryOption,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let library = self.library.open_existing()?;
        let mut output = open_output(self.output.as_ref(), &library)?;
        let by_ending = || self.output.as_ref()?.extension()?.to_str()?.parse().ok();
        let mut omissions = Omissions::new(self.to.or_else(by_ending).unwrap_or(Format::Pgn));
        if let Some(study) = &self.study {
            let chapters = library.chapters(study)?;
            if chapters.is_empty() {
                let names: Vec<_> =
                    library.studies()?.into_iter().map(|study| study.name).collect();
                bail!("the library has no study called {study:?}: its studies are {names:?}");
            }
            chapters.iter().try_for_each(|one| output.write(&omissions.write(&one.exported())))?;
        } else {
            let mut ids = library.search(&self.query.query(&library)?)?;
            ensure!(
                !ids.is_empty(),
                "there is no such game in the library, so nothing was written"
            );
            ids.sort_unstable();
            ids.into_iter()
                .try_for_each(|id| output.write(&omissions.write(&library.game(id)?)))?;
        }
        output.commit()?;
        omissions.remark().iter().for_each(console::complain);
        Ok(Status::Done)
    }
}

/// Any file but the library's own.
pub fn open_output(path: Option<&PathBuf>, library: &Library) -> Result<Output> {
    let own = library.path().and_then(|own| fs::canonicalize(own).ok());
    if let Some(path) = path.filter(|path| own.is_some() && fs::canonicalize(path).ok() == own) {
        bail!("{}: that is the library itself: name another file", path.display());
    }
    Output::new(path.map(PathBuf::as_path))
}

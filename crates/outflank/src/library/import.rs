//! `outflank library import`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use outflank_board::Size;
use outflank_library::{Import, ImportEvent, ImportTotals, Library, LibraryError};
use serde_json::json;

use super::options::LibraryOption;
use crate::console::count;
use crate::convert::games::whole_games;
use crate::input::Input;
use crate::interrupt::{self, MONITOR, Working};
use crate::options::SizeOption;
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank library import wthor/                 A folder, with all that is below it
  outflank library import games.zip club.pgn
  outflank library import lines.pgn --study Tiger";

/// Add games to the library, from files of any format, folders and zip archives
///
/// Importing them again adds nothing. A bad game is reported and the others are added.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files, folders or archives; - for standard input; or one game typed out
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    inputs: Vec<OsString>,
    /// Make each game of these files a chapter of this study, and not a game of the library
    #[arg(long, value_name = "NAME")]
    study: Option<String>,
    /// Print the totals as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    size: SizeOption,
    #[command(flatten)]
    library: LibraryOption,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let (size, library) = (self.size.or_standard()?, self.library.open()?);
        // Nothing is written to a file that is damaged.
        library.check()?;
        interrupt::listen()?;
        let input = |text: &OsString| {
            Input::from_argument(text.clone()).unwrap_or(Input::File(PathBuf::from(text)))
        };
        let inputs: Vec<_> = self.inputs.iter().map(input).collect();
        let imported = match &self.study {
            Some(study) => import_chapters(&library, study, &inputs, size),
            None => import_games(&library, &inputs, size),
        };
        let totals = match imported {
            Err(error) if matches!(error.downcast_ref(), Some(LibraryError::Stopped)) => {
                console::complain(
                    "interrupted: the games so far are in the library, and the same command adds the rest",
                );
                return Ok(Status::Interrupted);
            }
            totals => totals?,
        };
        let ImportTotals { games, added, faults } = totals;
        if self.json {
            writeln!(io::stdout(), "{}", json!(totals))?;
        } else {
            let noun = if self.study.is_some() { "chapter" } else { "game" };
            let known = (games > added).then(|| format!(" It had {} already.", games - added));
            let all = count(library.game_count()?, "game");
            let state = format!(
                "Added {} to the library.{}",
                count(added, noun),
                known.unwrap_or_default()
            );
            writeln!(io::stdout(), "{state} It holds {all}.")?;
        }
        Ok(if faults > 0 { Status::Failed } else { Status::Done })
    }
}

fn import_games(library: &Library, inputs: &[Input], size: Size) -> Result<ImportTotals> {
    let style =
        ProgressStyle::with_template("{spinner} {human_pos} games in {elapsed}: {wide_msg}")?;
    let bar = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
    let complain = |text| bar.suspend(|| console::complain(text));
    let mut tell = |event: ImportEvent| match event {
        ImportEvent::Progress(place, totals) => {
            bar.set_message(console::plain(place));
            bar.set_position(totals.games as u64);
        }
        ImportEvent::Fault(text) | ImportEvent::Remark(text) => complain(text),
    };
    let mut import = Import::new(library, size, &MONITOR, &mut tell);
    for input in inputs {
        // While a pipe is being waited for, only leaving at once can answer Ctrl-C.
        let _working = (!matches!(input, Input::Stdin)).then(Working::begin);
        match input {
            Input::File(path) => import.path(path)?,
            _ => import.records(&input.to_string(), whole_games(input, size, &complain)?)?,
        }
    }
    Ok(import.finish()?)
}

fn import_chapters(
    library: &Library,
    study: &str,
    inputs: &[Input],
    size: Size,
) -> Result<ImportTotals> {
    let chapters = || library.chapters(study.trim()).map(|chapters| chapters.len());
    let (before, mut totals) = (chapters()?, ImportTotals::default());
    for input in inputs {
        for record in whole_games(input, size, &console::complain)? {
            match record {
                Ok(record) => {
                    library.import_chapter(study, record).with_context(|| input.to_string())?;
                    totals.games += 1;
                }
                Err(error) => {
                    console::complain(format_args!("{input}: {error}"));
                    totals.faults += 1;
                }
            }
        }
    }
    Ok(ImportTotals { added: chapters()?.saturating_sub(before), ..totals })
}

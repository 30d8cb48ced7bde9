//! `outflank dossier`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use outflank_engine::{Engine, Monitor, Settings};
use outflank_library::dossier::{Dossier, Item};
use serde_json::json;

use super::export::open_output;
use super::options::{BookOption, LibraryOption, Side, Years};
use crate::options::{Common, SizeOption};
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank dossier 'Marc Tastet' --color white
  outflank dossier takanashi --color black --since 2015 --html takanashi.html";

/// Prepare for an opponent: their repertoire, how it has changed, and where it loses discs
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A player of the library. The order of the names, their case and accents do not matter
    #[arg(value_name = "NAME")]
    player: String,
    /// The colour that they will have
    #[arg(long, visible_alias = "colour", ignore_case = true)]
    color: Side,
    #[command(flatten)]
    years: Years,
    /// Also write a report to print, with diagrams
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    book: BookOption,
    #[command(flatten)]
    size: SizeOption,
    #[command(flatten)]
    library: LibraryOption,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let (books, library) = (self.book.open()?, self.library.open_existing()?);
        let report =
            self.html.as_ref().map(|path| open_output(Some(path), &library)).transpose()?;
        let mut settings = Settings::default();
        settings.kernels = common.kernels();
        let (filter, book) = (
            self.years.filter(Some(self.player), Some(self.color)),
            books.for_board(self.size.or_standard()?)?,
        );
        let dossier =
            library.dossier(&filter, book, &mut Engine::new(settings)?, &Monitor::new())?;
        if let Some(mut report) = report {
            report.write(&dossier.to_html())?;
            report.commit()?;
        }
        match self.json {
            true => writeln!(io::stdout(), "{}", json!(dossier))?,
            false => write!(io::stdout(), "{}", describe(&dossier))?,
        }
        Ok(Status::Done)
    }
}

fn describe(dossier: &Dossier) -> String {
    let mut text = format!("{}\n{}\n", console::plain(dossier.title()), dossier.summary());
    for section in dossier.sections() {
        text += &format!("\n{}\n{}\n", section.heading, section.note);
        for Item { indent, label, text: remark, .. } in section.items {
            text += &format!("  {}{label}: {remark}\n", "  ".repeat(indent));
        }
    }
    text
}

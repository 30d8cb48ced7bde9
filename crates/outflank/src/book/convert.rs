//! `outflank book convert`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use outflank_book::Book;

use super::file;
use crate::options::SizeOption;
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank book convert --to edax -o book.dat      The built-in book, for Edax
  outflank book convert book.egbk3 -o mine.book    Egaroucid's book, in a form that opens at once
  outflank book convert -o mine.book               A copy of the built-in book, to grow";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Program {
    Outflank,
    Edax,
}

/// Write a book in Outflank's format or in Edax's
///
/// Edax keeps whole discs, and only the best of the moves that leave the book.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A book of Outflank, Edax or Egaroucid [default: the built-in one for --size]
    book: Option<PathBuf>,
    /// The format to write [default: edax for a .dat file, and otherwise outflank]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Program>,
    /// The file to write. It must be a new one, since a book can be years of work
    #[arg(long, short, visible_alias = "out", value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    size: SizeOption,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let place = self.output.display();
        ensure!(!self.output.exists(), "{place}: it exists already: name a new file");
        let own = self.book.as_deref().map(file::open).transpose()?;
        let book = own.as_ref().unwrap_or(Book::built_in(self.size.or_standard()?));
        ensure!(own.is_some() || !book.is_empty(), "there is no built-in book for {}", book.size());
        let is_dat = self.output.extension().is_some_and(|end| end.eq_ignore_ascii_case("dat"));
        match self.to.map_or(is_dat, |program| program == Program::Edax) {
            true => file::save(&self.output, &book.to_edax()?)?,
            false => file::save(&self.output, book.bytes())?,
        }
        writeln!(io::stdout(), "{}: {book}", console::plain(place))?;
        Ok(Status::Done)
    }
}

//! `outflank book show`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use outflank_board::Position;
use outflank_book::{Book, BookMove};
use outflank_engine::hundredths;
use serde_json::{Value, json};

use super::file;
use crate::Status;
use crate::input::Input;
use crate::options::SizeOption;

const EXAMPLES: &str = "\
Examples:
  outflank book show f5d6c3                    The book's moves after a transcript
  outflank book show f5f6 --book book.dat      The same in Edax's book
  outflank book show --size 10 g6 --json";

/// Show what the book has for positions, best move first
///
/// A value is the final disc margin that the side to move can expect. Its depth counts the moves
/// of its line in the book, and those of the search at the end of that line.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file of positions or games in any format; - for standard input; or one position or
    /// transcript. A game is looked up where it stops [default: the start]
    #[arg(allow_hyphen_values = true, value_parser = Input::parser())]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: Option<Input>,
    /// A book of Outflank, Edax or Egaroucid, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    size: SizeOption,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let own = self.book.as_deref().map(file::open).transpose()?;
        let size = self.size.given()?.or(own.as_ref().map(Book::size));
        let size = size.map_or_else(|| self.size.or_standard(), Ok)?;
        let input = Input::or_start(self.input, size);
        input.search_each(input.records(size)?, |record| {
            let position = record.game.position();
            let book = own.as_ref().unwrap_or_else(|| Book::built_in(position.size()));
            if book.size() != position.size() {
                return Ok(Some(format!(
                    "the book is for {}, not {}",
                    book.size(),
                    position.size()
                )));
            }
            match self.json {
                true => writeln!(io::stdout(), "{}", object(book, position))?,
                false => write!(io::stdout(), "#{}: {}", record.line, table(book, position))?,
            }
            Ok(None)
        })
    }
}

fn line(book: &Book, position: &Position, first: &BookMove) -> Vec<String> {
    book.line(position, first.played).iter().map(ToString::to_string).collect()
}

fn object(book: &Book, position: &Position) -> Value {
    let object = |one: &BookMove| {
        json!({
            "move": one.played.to_string(),
            "value": hundredths(one.value),
            "depth": one.depth,
            "line": line(book, position, one),
        })
    };
    let moves: Value = book.moves(position).iter().map(object).collect();
    json!({ "position": position.to_string(), "moves": moves })
}

fn table(book: &Book, position: &Position) -> String {
    let moves = book.moves(position);
    let place = if moves.is_empty() { "outside the book" } else { "in the book" };
    let mut text = format!("{} to move, {place}\n", position.turn());
    for one @ BookMove { played, value, depth } in &moves {
        let (played, line) = (played.to_string(), line(book, position, one).join(" "));
        text += &format!("  {played:<4} {:+7.2}  depth {depth:<3} {line}\n", hundredths(*value));
    }
    text
}

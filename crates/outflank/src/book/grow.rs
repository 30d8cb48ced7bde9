//! `outflank book grow`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use outflank_board::{Game, Position, Size};
use outflank_book::{Book, Builder, Growth, value_moves};
use outflank_engine::{Engine, Limits, Settings};
use outflank_host::event::Shard;
use rayon::prelude::*;

use super::file;
use crate::input::Input;
use crate::interrupt::{self, MONITOR, Working};
use crate::options::{Common, SizeOption, cores, one_to};
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank book grow mine.book --positions 5000         From nothing; again with more to go on
  outflank book grow mine.book --along games.pgn        Every position of your games
  outflank book grow mine.book --along f5f6e6f4 --more 500 --depth 22
  outflank book grow mine.book --deepen 1 --depth 26    Surer values for the main lines
  outflank book grow mine.book --positions 9000 --shard 2/4";

/// The same for any number of jobs, since a search's values may depend on it.
const HASH_MEGABYTES: usize = 64;
const MAX_POSITIONS: usize = 10_000_000;

/// Grow a book by search, along the best lines or along your own
///
/// The book is saved after each round, and the same command again resumes. The result does not
/// depend on jobs, shards or stops. To start from another book, copy it with `book convert`.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The book, which is made if it is missing
    book: PathBuf,
    /// Grow until the book has this many positions
    #[arg(long, value_name = "N", value_parser = one_to(MAX_POSITIONS))]
    #[arg(required_unless_present_any = ["more", "along", "deepen"])]
    positions: Option<usize>,
    /// Grow by this many positions
    #[arg(long, value_name = "N", value_parser = one_to(MAX_POSITIONS))]
    #[arg(conflicts_with_all = ["positions", "shard"])]
    more: Option<usize>,
    /// Add every position of these games or this transcript, and grow from where they stop
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true, value_parser = Input::parser())]
    along: Option<Input>,
    /// Search again, to --depth, the ends of the lines that give away at most this many discs
    #[arg(long, value_name = "DISCS", value_parser = discs)]
    deepen: Option<f32>,
    /// Moves to look ahead from each position
    #[arg(long, value_name = "D", default_value_t = 18)]
    #[arg(value_parser = one_to(Limits::MAX_DEPTH as usize))]
    depth: usize,
    /// Grow no further than N moves into the game, which makes the book broader
    #[arg(long, value_name = "N", value_parser = one_to(Size::MAX.area()))]
    moves: Option<usize>,
    /// Only search part K of N of the next round, into a file beside the book
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Positions to search at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = one_to(1024))]
    jobs: Option<usize>,
    #[command(flatten)]
    size: SizeOption,
}

fn discs(text: &str) -> Result<f32, String> {
    let most = 2.0 * Size::MAX.area() as f32;
    let discs = text.parse().ok().filter(|discs| (0.0..=most).contains(discs));
    discs.ok_or_else(|| format!("expected a number of discs from 0 to {most}, such as 1.5"))
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let mut book = self.open()?;
        let growth = Growth {
            depth: self.depth as u32,
            positions: self.positions.unwrap_or(book.len() + self.more.unwrap_or(0)),
            moves: self.moves.unwrap_or(usize::MAX),
            lines: self.lines(book.size())?,
            deepen: self.deepen,
        };
        let mut settings = Settings::default();
        (settings.hash_megabytes, settings.kernels) = (HASH_MEGABYTES, common.kernels());
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or_else(cores)).build()?;
        let style =
            ProgressStyle::with_template("{elapsed_precise} {bar:24} {pos} of {len} positions")?;
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        interrupt::listen()?;
        let _working = Working::begin();

        loop {
            let mut round = growth.round(&book);
            if round.is_empty() {
                break;
            }
            bar.set_length(growth.positions.max(book.len() + round.len()) as u64);
            bar.set_position(book.len() as u64);
            let mut searched = Builder::new(book.size());
            let parts = if self.shard.is_none() { self.parts()? } else { Vec::new() };
            for part in &parts {
                let part = file::open(part)?;
                round.retain(|position| {
                    let is_open = growth.lacks(&part, position);
                    if !is_open {
                        searched.add(position, &part.moves(position));
                    }
                    is_open
                });
            }
            if let Some(Shard { index, count }) = self.shard {
                round =
                    round.into_iter().skip(index as usize - 1).step_by(count as usize).collect();
            }
            pool.install(|| search(&round, growth.depth, settings, &bar, &mut searched))?;
            let searched = searched.finish();

            if self.shard.is_some() || MONITOR.is_stopped() {
                let part = self.part(self.shard.map_or(0, |shard| shard.index));
                file::save(&part, searched.bytes())?;
                drop(bar);
                if MONITOR.is_stopped() {
                    console::complain("interrupted: the same command goes on");
                    return Ok(Status::Interrupted);
                }
                writeln!(io::stdout(), "{}: {searched}", console::plain(part.display()))?;
                return Ok(Status::Done);
            }
            book = book.merged(&searched);
            file::save(&self.book, book.bytes())?;
            for part in parts {
                fs::remove_file(&part).with_context(|| part.display().to_string())?;
            }
        }
        drop(bar);
        writeln!(io::stdout(), "{}: {book}", console::plain(self.book.display()))?;
        Ok(Status::Done)
    }

    fn open(&self) -> Result<Book> {
        if !self.book.exists() {
            return Ok(Book::empty(self.size.or_standard()?));
        }
        let (book, place) = (file::open(&self.book)?, self.book.display());
        let is_ours = fs::read(&self.book)? == book.bytes();
        ensure!(
            is_ours,
            "{place}: another program's book is not changed: grow a copy from `outflank book convert`"
        );
        let size = self.size.given()?.unwrap_or(book.size());
        ensure!(size == book.size(), "{place}: the book is for {}, not {size}", book.size());
        Ok(book)
    }

    fn lines(&self, size: Size) -> Result<Vec<Game>> {
        let Some(input) = &self.along else { return Ok(Vec::new()) };
        let line = |record| {
            let outflank_records::Record { game, line, .. } = record?;
            let other = game.start().size();
            ensure!(other == size, "line {line}: the book is for {size}, not {other}");
            Ok(game)
        };
        let lines = input.records(size)?.map(line).collect::<Result<Vec<_>>>();
        let lines = lines.with_context(|| input.to_string())?;
        ensure!(!lines.is_empty(), "{input}: there is no game or position in it");
        Ok(lines)
    }

    /// Where shard `index` leaves its searches. Number 0 has those of an interrupted round.
    fn part(&self, index: u64) -> PathBuf {
        let mut name = self.book.clone().into_os_string();
        name.push(format!(".part{index}"));
        name.into()
    }

    fn parts(&self) -> Result<Vec<PathBuf>> {
        let folder = self.book.parent().filter(|folder| *folder != Path::new(""));
        let folder = folder.unwrap_or(Path::new("."));
        let files = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
        let part = |file: fs::DirEntry| {
            let part = self.part(file.file_name().to_str()?.rsplit_once(".part")?.1.parse().ok()?);
            (part.file_name()? == file.file_name()).then_some(part)
        };
        Ok(files.flatten().filter_map(part).collect())
    }
}

/// Adds the positions of `round` to `searched`, or those that were finished before Ctrl-C.
fn search(
    round: &[Position],
    depth: u32,
    settings: Settings,
    bar: &ProgressBar,
    searched: &mut Builder,
) -> Result<()> {
    let value = |engine: &mut Result<Engine, _>, position| {
        let engine = engine.as_mut().map_err(|error| anyhow::anyhow!("{error}"))?;
        let moves = value_moves(engine, position, depth, &MONITOR);
        bar.inc(1);
        Ok(moves.map(|moves| (position, moves)))
    };
    let found: Vec<_> =
        round.par_iter().map_init(|| Engine::new(settings), value).collect::<Result<_>>()?;
    found.into_iter().flatten().for_each(|(position, moves)| searched.add(position, &moves));
    Ok(())
}

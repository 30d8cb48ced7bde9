//! `outflank nboard`.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use outflank_board::{Game, Move, Position, Size};
use outflank_engine::{Engine, Limits, Monitor};
use outflank_records::ggf::{Ggf, move_name};

use super::discs::discs;
use super::nboard_analysis::{analyze, hint, send_book_move};
use super::thinking::{BookPlayer, MAX_LINE_BYTES, Thinking, shorter};
use crate::options::Common;
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank nboard
  printf 'nboard 2\\nset depth 8\\nmove F5\\nhint 3\\n' | outflank nboard";

/// Be an engine that speaks the NBoard protocol, version 2
///
/// `ping` interrupts a search. `set depth` and the game's clock apply as well as the options.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    thinking: Thinking,
}

/// How long searches may go on after `quit` or the end of input, so that a piped script gets
/// its answers, while a board that has closed leaves nothing running.
const TIME_TO_FINISH: Duration = Duration::from_secs(5);
/// For `hint` and `analyze`, when nobody has set a depth.
const DEFAULT_HINT_DEPTH: u32 = 10;

struct Session {
    thinking: Thinking,
    engine: Engine,
    book: BookPlayer,
    ggf: Ggf,
    depth: Option<u32>,
    /// The time that each side has spent here in this game.
    used: [Duration; 2],
    /// Whether the other end has named the protocol, and so expects lines about each search.
    is_greeted: bool,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let mut session = Session {
            engine: self.thinking.engine(common)?,
            book: self.thinking.book(common)?,
            thinking: self.thinking,
            ggf: Ggf::new(Game::new(Position::start(Size::STANDARD))),
            depth: None,
            used: Default::default(),
            is_greeted: false,
        };
        let (sender, lines) = mpsc::sync_channel(1024);
        thread::Builder::new().spawn(move || listen(sender))?;
        for (line, monitor) in lines {
            session.obey(&line, &monitor)?;
        }
        Ok(Status::Done)
    }
}

/// Passes lines on, each with the monitor that the next `ping` will stop.
fn listen(lines: SyncSender<(String, Arc<Monitor>)>) {
    let mut monitor = Arc::new(Monitor::new());
    while let Ok(Some(line)) = console::read_line(MAX_LINE_BYTES) {
        let line = line.unwrap_or_default();
        match first_word(&line).0 {
            "quit" => break,
            "ping" => std::mem::take(&mut monitor).stop(),
            _ => {}
        }
        if lines.send((line, Arc::clone(&monitor))).is_err() {
            return;
        }
    }
    drop(lines);
    thread::sleep(TIME_TO_FINISH);
    monitor.stop();
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}

/// The protocol has no error reply, but a board shows the status line.
fn refuse(cause: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "status error: {}", console::plain(cause))
}

impl Session {
    fn obey(&mut self, line: &str, monitor: &Monitor) -> io::Result<()> {
        let mut out = io::stdout();
        let (command, rest) = first_word(line);
        match (command, first_word(rest)) {
            ("nboard", _) => {
                self.is_greeted = true;
                writeln!(out, "set myname Outflank")
            }
            ("set", ("depth", depth)) => match depth.parse::<u32>() {
                Ok(depth) => {
                    self.depth = Some(depth.clamp(1, Limits::MAX_DEPTH));
                    Ok(())
                }
                Err(_) => refuse("the depth must be a whole number"),
            },
            ("set", ("game", ggf)) => ggf.parse().map(|ggf| self.set_game(ggf)).or_else(refuse),
            ("move", _) => self.ggf.play(rest).or_else(refuse),
            ("go", _) => self.go(monitor),
            ("hint", (count, _)) => match count.parse() {
                Ok(count) => {
                    let position = self.ggf.game.position();
                    let known = self.book.book(position.size()).map(|book| book.moves(position));
                    known.iter().flatten().take(count).try_for_each(send_book_move)?;
                    let depth = self.depth().unwrap_or(DEFAULT_HINT_DEPTH);
                    hint(&mut self.engine, position, count, depth, monitor)
                }
                Err(_) => refuse("hint needs a number of moves"),
            },
            ("analyze", _) => {
                let depth = self.depth().unwrap_or(DEFAULT_HINT_DEPTH);
                analyze(&mut self.engine, &self.ggf.game, depth, monitor)
            }
            ("ping", _) => writeln!(out, "pong {}", console::plain(rest)),
            ("learn", _) => writeln!(out, "learned"),
            // The protocol has an engine skip what it does not know.
            _ => Ok(()),
        }
    }

    fn depth(&self) -> Option<u32> {
        self.depth.into_iter().chain(self.thinking.depth).min()
    }

    /// Some hosts send the whole game before each move, which must not refill `--time`.
    fn set_game(&mut self, ggf: Ggf) {
        let (old, new) = (self.ggf.game.moves(), ggf.game.moves());
        if new.len() <= old.len() || !new.starts_with(old) {
            self.used = Default::default();
        }
        Thinking::prepare(&self.engine, ggf.game.position().size());
        self.ggf = ggf;
    }

    fn go(&mut self, monitor: &Monitor) -> io::Result<()> {
        let (position, started) = (*self.ggf.game.position(), Instant::now());
        if position.legal_moves().is_empty() {
            return writeln!(io::stdout(), "=== {}", move_name(Move::Pass));
        }
        if let Some(known) = self.book.choose(&position) {
            if self.is_greeted {
                send_book_move(&known)?;
            }
            return writeln!(
                io::stdout(),
                "=== {}/{}/0.000",
                move_name(known.played),
                discs(known.value)
            );
        }
        let side = position.turn() as usize;
        let mut limits = self.thinking.limits(self.used[side]);
        (limits.depth, limits.clock) = (self.depth(), shorter(limits.clock, self.ggf.clocks[side]));
        if self.ggf.clocks[side].is_some() {
            limits.increment = self.ggf.increment;
        }
        let choice = self.engine.choose(&position, limits.or_brisk(position.size()), monitor);
        self.used[side] += started.elapsed();
        let (best, value) = choice.map_or((Move::Pass, 0.0), |choice| (choice.best, choice.value));
        let (best, value) = (move_name(best), discs(value));
        let seconds = started.elapsed().as_secs_f64();
        let mut lines = String::new();
        if let Some(choice) = choice.filter(|_| self.is_greeted) {
            let depth = if choice.exact { "100%".to_owned() } else { choice.depth.to_string() };
            let nodes = monitor.progress().nodes;
            lines = format!("search {best} {value} 0 {depth}\nnodestats {nodes} {seconds:.3}\n");
        }
        writeln!(io::stdout(), "{lines}=== {best}/{value}/{seconds:.3}")
    }
}

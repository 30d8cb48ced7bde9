//! `outflank play`: a game on the whole terminal, or in plain text.

mod app;
mod board;
mod menu;
mod othello;
mod othello_screen;
mod othello_view;
mod plain;
mod prompt;
mod saved;
mod screen;
mod terminal;
mod theme;
mod thinking;
mod wythoff;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use outflank_arena::Seat;
use outflank_board::{Game, Position};
use outflank_service::words;

use self::plain::Plain;
pub use self::plain::diagram;
use self::saved::Saved;
use crate::options::{Common, SizeOption};
use crate::{Status, console};

const SEATS_AND_EXAMPLES: &str = "\
Seats:
  human    You, at the keyboard
  random   Any legal move
  greedy   The move that flips most
  minimax  The most flips, less the most that the reply can flip
  engine   Looks ahead for under a second, and solves the ending. It takes options:
           engine:level=1..10,depth=D,move-time=SECONDS,threads=N,hash=MB
  gtp:COMMAND, nboard:COMMAND, c:FILE.c, mips:FILE.s, fpga and others
           Another program, or a chip: see `outflank match --help`

Examples:
  outflank play
  outflank play --white engine:level=3 --time 300
  outflank play --size 6 --black engine --white human
  outflank play --load game.ggf
  outflank play --opening even --time 300
  outflank play --size 20 --black random --white minimax --seed 1 --plain";

const MAX_SECONDS: f64 = 1e6;

/// Play a game against a computer player or another person
///
/// With no option it opens a start screen, which has Wythoff's game too. Play with the mouse, the
/// arrow keys or typed squares. Without a terminal the game is in plain text.
#[derive(Parser)]
#[command(after_help = SEATS_AND_EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    size: SizeOption,
    /// Who plays Black, and moves first [default: human]
    #[arg(long, value_name = "SEAT")]
    black: Option<Seat>,
    /// Who plays White [default: engine]
    #[arg(long, value_name = "SEAT")]
    white: Option<Seat>,
    /// Each side's time for the whole game, in full screen only [default: the clocks count up]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Play on from the first game in this file
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Begin after an opening such as Tiger, or with `even` after a random balanced one
    #[arg(long, value_name = "NAME", conflicts_with = "load")]
    opening: Option<String>,
    /// Print plain text even on a terminal, as for a screen reader
    #[arg(long)]
    plain: bool,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds| 0.0 < seconds && seconds <= MAX_SECONDS);
    seconds.map(Duration::from_secs_f64).ok_or(format!("use seconds above 0, up to {MAX_SECONDS}"))
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let size = self.size.or_standard()?;
        let saved = match (&self.load, &self.opening) {
            (Some(path), _) => {
                Saved::load(path, size).with_context(|| path.display().to_string())?
            }
            (_, Some(name)) => {
                Saved::opening(name, size, common.seed_or_random()?).context("--opening")?
            }
            _ => Saved::untimed(Game::new(Position::start(size))),
        };
        let skips_menu = self.size.given()?.is_some()
            || self.black.is_some()
            || self.white.is_some()
            || self.opening.is_some()
            || self.load.is_some();
        let black = self.black.map_or_else(|| "human".parse(), Ok)?;
        let white = self.white.map_or_else(|| "engine".parse(), Ok)?;
        if self.plain || !terminal::is_capable() {
            ensure!(self.time.is_none(), "--time: the game in plain text has no clocks");
            return Plain { black, white }.run(saved.game, common);
        }

        let game_settings = othello::GameSettings { seats: [black, white], time: self.time };
        let mut app = app::App::new(common, game_settings, &saved, skips_menu)?;
        let status = app.run();
        if let Some((game, forfeit)) = app.into_game() {
            print_summary(&game, forfeit)?;
        }
        status
    }
}

/// What stays on the terminal: enough to take the game up again, whatever ended it, and all of a
/// forfeit, which may be too long for the screen's one line.
fn print_summary(game: &Game, forfeit: Option<String>) -> io::Result<()> {
    let (mut out, start, end) = (io::stdout(), game.start(), game.position());
    if let Some(ending) = forfeit.or_else(|| end.is_over().then(|| words::outcome(end))) {
        writeln!(out, "{}", console::plain_lines(&ending))?;
    }
    match game.transcript() {
        moves if moves.is_empty() => Ok(()),
        moves if *start == Position::start(start.size()) => writeln!(out, "Transcript: {moves}"),
        moves => writeln!(out, "Transcript: {start};{moves}"),
    }
}

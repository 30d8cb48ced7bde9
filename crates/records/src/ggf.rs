//! One game in GGF, the format in which the NBoard protocol hands games over. Files of games
//! are for [`Reader`](crate::Reader) and [`Format`](crate::Format).
//!
//! ```
//! use outflank_board::{Game, Position, Size};
//! use outflank_records::ggf::Ggf;
//!
//! let game = Game::from_transcript(Position::start(Size::MIN), "b1a1")?;
//! let text = Ggf::new(game.clone()).to_string();
//! assert!(text.ends_with("BO[4 -----O*--*O----- *]B[B1]W[A1];)"));
//! assert_eq!(text.parse::<Ggf>()?.game, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use outflank_board::{Color, Game, Move};

use crate::clock::{Clock, duration};
use crate::error::{Cause, ReadError};
use crate::read::ggf::{check_variant, starting_board};
use crate::spelling::excerpt;

/// A game with its clocks. Other properties are skipped when reading.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ggf {
    /// The start and the moves.
    pub game: Game,
    /// What Black and White have left after the last move, if the game is timed.
    pub clocks: [Option<Duration>; 2],
    /// What each move adds to its side's clock.
    pub increment: Duration,
}

impl Ggf {
    /// An untimed game.
    pub const fn new(game: Game) -> Self {
        Self { game, clocks: [None; 2], increment: Duration::ZERO }
    }

    /// Plays `MOVE[/VALUE[/SECONDS]]` and charges the mover's clock. A forced pass before it may
    /// be left out. An error changes nothing.
    pub fn play(&mut self, text: &str) -> Result<(), ReadError> {
        let mut fields = text.split('/').map(str::trim);
        let played = fields.next().unwrap_or_default().parse().map_err(fault)?;
        match played {
            Move::Place(square) => self.game.place(square).map_err(fault)?,
            Move::Pass if self.game.position().is_over() => return Ok(()),
            Move::Pass => self.game.play(played).map_err(fault)?,
        }
        let used = fields.nth(1).and_then(duration).unwrap_or_default();
        let left = &mut self.clocks[self.game.position().turn().opponent() as usize];
        let mut clock = Clock::new(*left, self.increment);
        clock.finish_move(used);
        *left = clock.left;
        Ok(())
    }
}

fn fault(cause: impl fmt::Display) -> ReadError {
    Cause::Ggf(cause.to_string()).into()
}

fn properties(text: &str) -> Result<Vec<(&str, &str)>, ReadError> {
    let body = text.trim().strip_prefix("(;").and_then(|rest| rest.strip_suffix(";)"));
    let body = body.ok_or_else(|| fault("a game is written between (; and ;)"))?.trim();
    body.split_terminator(']')
        .map(|property| {
            let parts = property.split_once('[').map(|(name, value)| (name.trim(), value));
            parts.ok_or_else(|| fault(format!("{:?} is not NAME[value]", excerpt(property))))
        })
        .collect()
}

impl FromStr for Ggf {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let properties = properties(text)?;
        let value = |wanted: &str| properties.iter().find(|(name, _)| *name == wanted).map(|p| p.1);
        check_variant(value("TY").unwrap_or_default()).map_err(fault)?;
        let board = value("BO").ok_or_else(|| fault("there is no BO, the starting board"))?;
        let start = starting_board(board)?;

        let mut ggf = Self::new(Game::new(start));
        for (clock, name) in ggf.clocks.iter_mut().zip(["TB", "TW"]) {
            let mut fields = value(name).or(value("TI")).unwrap_or_default().split('/');
            // An untimed game is written with a time of zero.
            *clock = fields.next().and_then(duration).filter(|time| !time.is_zero());
            ggf.increment = fields.next().and_then(duration).unwrap_or_default();
        }
        for (name, value) in properties.iter().filter(|(name, _)| ["B", "W"].contains(name)) {
            ggf.play(value).map_err(|error| match error.cause {
                Cause::Ggf(cause) => fault(format!("{name}[{}]: {cause}", excerpt(value))),
                _ => error,
            })?;
        }
        Ok(ggf)
    }
}

/// A move as GGF and NBoard write it: in upper case, with `PA` for a pass.
pub fn move_name(played: Move) -> String {
    played.square().map_or("PA".to_owned(), |square| square.to_string().to_uppercase())
}

/// One line, without the increment.
///
/// A GGF clock is whole seconds, and engines take a point in one to part days from hours. So it
/// starts at a whole number, and each side's last move is charged with the difference.
impl fmt::Display for Ggf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.clocks.into_iter().flatten().max();
        let seconds = most.map_or(0.0, |most| most.as_secs_f64().ceil().max(1.0));
        let start = self.game.start();
        let (side, board) = (start.size().side(), start.to_string().replace('X', "*"));
        write!(f, "(;GM[Othello]PC[Outflank]PB[Black]PW[White]RE[?]")?;
        write!(f, "TI[{seconds}/0/0]TY[{side}]BO[{side} {board}]")?;
        for (ply, (position, played)) in self.game.history().enumerate() {
            let mover = if position.turn() == Color::Black { 'B' } else { 'W' };
            write!(f, "{mover}[{}", move_name(played))?;
            let is_last = ply + 2 >= self.game.moves().len();
            if let Some(clock) = self.clocks[position.turn() as usize].filter(|_| is_last) {
                write!(f, "//{:.3}", seconds - clock.as_secs_f64())?;
            }
            f.write_str("]")?;
        }
        f.write_str(";)")
    }
}

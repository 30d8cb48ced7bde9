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

/// For a clock that states none.
const DEFAULT_EXTENSION: Duration = Duration::from_secs(120);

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
    /// What each side is given, once, when its clock runs out.
    extensions: [Duration; 2],
}

impl Ggf {
    /// An untimed game.
    pub const fn new(game: Game) -> Self {
        Self { game, clocks: [None; 2], increment: Duration::ZERO, extensions: [Duration::ZERO; 2] }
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
        let side = self.game.position().turn().opponent() as usize;
        let mut clock = Clock::new(self.clocks[side], self.increment);
        if let Some(left) = clock.left.as_mut().filter(|left| used > **left) {
            *left = left.saturating_add(std::mem::take(&mut self.extensions[side]));
        }
        clock.finish_move(used);
        self.clocks[side] = clock.left;
        Ok(())
    }
}

fn fault(cause: impl fmt::Display) -> ReadError {
    Cause::Ggf(cause.to_string()).into()
}

fn properties(text: &str) -> Result<Vec<(&str, &str)>, ReadError> {
    let body = text.trim().strip_prefix("(;").and_then(|rest| rest.strip_suffix(";)"));
    let mut rest = body.ok_or_else(|| fault("a game is written between (; and ;)"))?.trim();
    let mut properties = Vec::new();
    while !rest.is_empty() {
        let parts = rest.split_once('[').filter(|(name, _)| !name.contains(']'));
        let (name, after) =
            parts.ok_or_else(|| fault(format!("{:?} is not NAME[value]", excerpt(rest))))?;
        // GGF has no escapes, so the name of a player or a place ends only where a property begins.
        let is_name = ["PB", "PW", "PC"].contains(&name.trim());
        let mut ends = after.match_indices(']').map(|(at, _)| at);
        let end = ends.find(|&at| !is_name || starts_property(&after[at + 1..]));
        properties.push((name.trim(), &after[..end.unwrap_or(after.len())]));
        rest = end.map_or("", |end| &after[end + 1..]);
    }
    Ok(properties)
}

/// Or is the end of the game.
fn starts_property(text: &str) -> bool {
    let text = text.trim_start();
    let after_name = text.trim_start_matches(|c: char| c.is_ascii_uppercase());
    text.is_empty() || after_name.len() < text.len() && after_name.trim_start().starts_with('[')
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
        for (side, name) in ["TB", "TW"].into_iter().enumerate() {
            let mut fields = value(name).or(value("TI")).unwrap_or_default().split('/');
            // An untimed game is written with a time of zero.
            ggf.clocks[side] = fields.next().and_then(duration).filter(|time| !time.is_zero());
            ggf.increment = fields.next().and_then(duration).unwrap_or_default();
            let default = ggf.clocks[side].map_or(Duration::ZERO, |_| DEFAULT_EXTENSION);
            ggf.extensions[side] = fields.next().and_then(duration).unwrap_or(default);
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

/// One line, with the whole seconds of the increment and no extension.
///
/// A GGF clock is whole seconds, and engines take a point in one to part days from hours. So it
/// starts at a whole number, and each side's last move is charged with the difference.
impl fmt::Display for Ggf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.clocks.into_iter().flatten().max();
        let seconds = most.map_or(0.0, |most| most.as_secs_f64().ceil().max(1.0));
        let (start, increment) = (self.game.start(), most.map_or(0, |_| self.increment.as_secs()));
        let (side, board) = (start.size().side(), start.to_string().replace('X', "*"));
        write!(f, "(;GM[Othello]PC[Outflank]PB[Black]PW[White]RE[?]")?;
        write!(f, "TI[{seconds}/{increment}/0]TY[{side}]BO[{side} {board}]")?;
        for (ply, (position, played)) in self.game.history().enumerate() {
            let mover = if position.turn() == Color::Black { 'B' } else { 'W' };
            write!(f, "{mover}[{}", move_name(played))?;
            let is_last = ply + 2 >= self.game.moves().len();
            if let Some(clock) = self.clocks[position.turn() as usize].filter(|_| is_last) {
                // Passes are moves too, so the sides take turns.
                let earned = increment as f64 * (ply / 2 + 1) as f64;
                write!(f, "//{:.3}", seconds + earned - clock.as_secs_f64())?;
            }
            f.write_str("]")?;
        }
        f.write_str(";)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(properties: &str, moves: &str) -> Ggf {
        format!("(;{properties}BO[4 -----O*--*O----- *]{moves};)").parse().unwrap()
    }

    #[test]
    fn names_may_hold_brackets() {
        for names in ["PB[Ann [club]]PW[b]", "PB[a]b] PW[[x] Y]", "PC[]]]PB[[]"] {
            assert_eq!(read(names, "B[B1]"), read("", "B[B1]"), "{names}");
        }
    }

    #[test]
    fn a_clock_that_runs_out_is_extended_once() {
        for (clock, moves, left) in [
            ("TI[1:00]", "B[B1//60]", 0),
            ("TI[1:00]", "B[B1//61]", 119),
            ("TI[1:00/2/10]", "B[B1//61]", 11),
            ("TI[1:00]", "B[B1//61]W[A1]B[A2//120]", 0),
        ] {
            assert_eq!(read(clock, moves).clocks[0], Some(Duration::from_secs(left)), "{moves}");
        }
    }

    #[test]
    fn clocks_with_an_increment_are_read_back_as_written() {
        let mut ggf = Ggf::new(read("", "B[B1]W[A1]B[A2]").game);
        ggf.clocks = [Some(Duration::from_millis(2500)), Some(Duration::from_secs(7))];
        ggf.increment = Duration::from_secs(2);
        assert_eq!(ggf.to_string().parse::<Ggf>().unwrap(), ggf);
    }
}

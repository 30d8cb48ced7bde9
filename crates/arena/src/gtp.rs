//! The host's side of the Go Text Protocol, in the subset that every Othello engine takes:
//! lower-case colours, no ids, no passes sent, and no move asked of a side that has none.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use outflank_board::{Color, Game, Move, Position, Size, Square, Symmetry};

use crate::external::{External, Protocol, square_named};
use crate::kind::{Kind, Parsed, SeatText, Seated, Syntax, options};
use crate::supervisor::{Child, Program};
use crate::{Forfeit, Offence, Setup, Turn};

pub const SYNTAX: Syntax = Syntax {
    usage: "gtp:COMMAND",
    summary: "A program that speaks GTP; gtp,dir=FOLDER:COMMAND runs it there",
    parse,
};

#[derive(Debug)]
struct GtpSeat(Program);

fn parse(text: &SeatText) -> Parsed {
    let mut folder = PathBuf::new();
    for option in options(text.options) {
        match option {
            ("dir", value) => folder = value.into(),
            (name, _) => return Err(text.unknown_option(name)),
        }
    }
    Ok(Arc::new(GtpSeat(Program::parse(text.argument, folder)?)))
}

impl Kind for GtpSeat {
    fn player(&self, setup: &Setup) -> Seated {
        Ok(Box::new(External::new(Gtp::new(self.0.located(&setup.folder)?), setup)))
    }
}

struct Gtp {
    program: Program,
    /// The moves that the program knows of.
    told: Vec<Move>,
    /// GTP has one start, with Black to move. The start with White to move is its mirror image
    /// with the colours swapped, so that is how the program sees such a game.
    mirrored: bool,
    clock_report: ClockReport,
}

/// How the program takes `time_left`. The protocol has whole seconds, too coarse for fast games.
#[derive(Clone, Copy, PartialEq)]
enum ClockReport {
    Fractions,
    WholeSeconds,
    Never,
}

/// The text of a success, or the whole line of a failure.
type Response = Result<String, String>;

fn response(child: &mut Child) -> Result<Response, Forfeit> {
    loop {
        let line = child.read_line()?;
        if let Some(text) = line.strip_prefix('=') {
            return Ok(Ok(text.trim_start_matches(|c: char| c.is_ascii_digit()).trim().to_owned()));
        } else if line.starts_with('?') {
            return Ok(Err(line));
        } else if !line.is_empty() {
            let reason = "a GTP response must start with = or ?; other output belongs on stderr";
            return Err(Forfeit::new(Offence::Illegal, reason).with_reply(line));
        }
    }
}

fn ask(child: &mut Child, command: &str) -> Result<Response, Forfeit> {
    child.send(&format!("{command}\n"))?;
    response(child)
}

fn refusal(command: &str) -> impl FnOnce(String) -> Forfeit {
    move |reply| Forfeit::new(Offence::Illegal, format!("it refused {command:?}")).with_reply(reply)
}

impl Gtp {
    const fn new(program: Program) -> Self {
        Self { program, told: Vec::new(), mirrored: false, clock_report: ClockReport::Never }
    }

    fn color(&self, color: Color) -> char {
        if (color == Color::Black) != self.mirrored { 'b' } else { 'w' }
    }

    /// From our board to the program's, or back.
    fn seen(&self, size: Size, square: Square) -> Square {
        Symmetry::MirrorColumns.apply(size, square).filter(|_| self.mirrored).unwrap_or(square)
    }

    /// The commands that bring the program's board up to `game`.
    fn catch_up(&mut self, game: &Game) -> Vec<String> {
        let mut commands = Vec::new();
        if !game.moves().starts_with(&self.told) {
            commands.push("clear_board".to_owned());
            self.told.clear();
        }
        for (position, played) in game.history().skip(self.told.len()) {
            self.told.push(played);
            if let Some(square) = played.square() {
                let square = self.seen(position.size(), square);
                commands.push(format!("play {} {square}", self.color(position.turn())));
            }
        }
        commands
    }
}

impl Protocol for Gtp {
    fn program(&self, _: &Setup) -> Result<Program, Forfeit> {
        Ok(self.program.clone())
    }

    fn handshake(&mut self, child: &mut Child) -> Result<(), Forfeit> {
        child.send("protocol_version\n")?;
        // A banner is forgiven.
        while !child.read_line()?.starts_with(['=', '?']) {}
        Ok(())
    }

    fn new_game(&mut self, child: &mut Child, turn: &Turn, _: u64) -> Result<(), Forfeit> {
        let (start, size) = (turn.game.start(), turn.game.start().size());
        if start.with_turn(Color::Black) != Position::start(size) {
            return Err(Forfeit::new(Offence::Resign, "GTP cannot set up this starting position"));
        }
        self.mirrored = start.turn() == Color::White;
        let boardsize = format!("boardsize {}", size.side());
        if let (Err(reply), true) = (ask(child, &boardsize)?, size != Size::STANDARD) {
            return Err(refusal(&boardsize)(reply));
        }
        ask(child, "clear_board")?.map_err(refusal("clear_board"))?;
        self.told.clear();

        let settings = match (turn.limits.clock, turn.limits.move_time) {
            (Some(clock), _) => Some((clock, turn.limits.increment, 0)),
            (None, move_time) => move_time.map(|time| (Duration::ZERO, time, 1)),
        };
        self.clock_report = ClockReport::Never;
        if let Some((main, period, stones)) = settings {
            let exact =
                format!("time_settings {} {} {stones}", main.as_secs_f64(), period.as_secs_f64());
            let whole = format!("time_settings {} {} {stones}", main.as_secs(), period.as_secs());
            if ask(child, &exact)?.is_ok() || ask(child, &whole)?.is_ok() {
                self.clock_report = ClockReport::Fractions;
            }
        }
        for command in self.catch_up(turn.game) {
            ask(child, &command)?.map_err(refusal(&command))?;
        }
        Ok(())
    }

    fn choose(&mut self, child: &mut Child, turn: &Turn) -> Result<Square, Forfeit> {
        let (size, color) = (turn.game.position().size(), self.color(turn.game.position().turn()));
        while let Some(clock) = turn.limits.clock {
            let (seconds, fallback) = match self.clock_report {
                ClockReport::Fractions => {
                    (format!("{:.3}", clock.as_secs_f64()), ClockReport::WholeSeconds)
                }
                ClockReport::WholeSeconds => (clock.as_secs().to_string(), ClockReport::Never),
                ClockReport::Never => break,
            };
            if ask(child, &format!("time_left {color} {seconds} 0"))?.is_ok() {
                break;
            }
            self.clock_report = fallback;
        }

        // Sent in one write, since a wake-up costs more than all the rest of a move.
        let mut commands = self.catch_up(turn.game);
        commands.push(format!("genmove {color}"));
        child.send(&(commands.join("\n") + "\n"))?;
        let mut reply = String::new();
        for command in &commands {
            reply = response(child)?.map_err(refusal(command))?;
        }
        let square = self.seen(size, square_named(&reply, &reply)?);
        self.told.push(square.into());
        Ok(square)
    }
}

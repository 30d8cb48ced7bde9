//! The host's side of the Go Text Protocol, in the subset that every Othello engine takes:
//! lower-case colours, no ids, no passes sent, and no move asked of a side that has none.

mod clock;
mod exchange;

use std::path::PathBuf;
use std::sync::Arc;

use outflank_board::{Color, Game, Move, Position, Size, Square, Symmetry};

use self::clock::Clock;
use self::exchange::{ask, knows, refusal, response};
use crate::external::{External, Protocol, square_named};
use crate::kind::{Kind, Parsed, SeatText, Seated, Syntax, options};
use crate::search_info::{SearchInfo, value_of};
use crate::supervisor::{Child, Program};
use crate::{Forfeit, Offence, Setup, Turn};

pub const SYNTAX: Syntax = Syntax {
    usage: "gtp:COMMAND",
    summary: "A program that speaks GTP; gtp,dir=FOLDER:COMMAND runs it there",
    parse,
};

/// Gomill's extension, in which an engine says what it likes about its last move.
const EXPLAIN: &str = "gomill-explain_last_move";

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
        let gtp = Gtp {
            program: self.0.located(&setup.folder)?,
            told: Vec::new(),
            mirrored: false,
            clock: Clock::default(),
            is_logged: setup.protocol_log.is_some(),
            explains: false,
            info: SearchInfo::default(),
        };
        Ok(Box::new(External::new(gtp, setup)))
    }

    fn check_seating(&self, _: Color, start: &Position, _: &Setup) -> Result<(), String> {
        check_start(start)
    }

    fn files(&self, setup: &Setup) -> Vec<PathBuf> {
        self.0.own_files(&setup.folder)
    }
}

fn check_start(start: &Position) -> Result<(), String> {
    if start.with_turn(Color::Black) == Position::start(start.size()) {
        return Ok(());
    }
    Err("GTP cannot set up this starting position: give it as moves, or use an nboard seat".into())
}

struct Gtp {
    program: Program,
    /// The moves that the program knows of.
    told: Vec<Move>,
    /// GTP has one start, with Black to move. The start with White to move is its mirror image
    /// with the colours swapped, so that is how the program sees such a game.
    mirrored: bool,
    clock: Clock,
    is_logged: bool,
    /// Whether the program is asked about each move. That takes time, and a bot may know no more
    /// commands than it needs to play, so it is tried only in logged games.
    explains: bool,
    info: SearchInfo,
}

/// Finds `value V`, `depth D` and `nodes N` in the response to [`EXPLAIN`].
fn read_explanation(child: &mut Child) -> Result<SearchInfo, Forfeit> {
    let (mut info, mut line) = (SearchInfo::default(), response(child)?.unwrap_or_default());
    loop {
        let words: Vec<&str> = line.split([' ', '=', ':', ',']).filter(|w| !w.is_empty()).collect();
        for pair in words.windows(2) {
            match pair[0] {
                "value" | "score" => info.value = value_of(pair[1]),
                "depth" => info.depth = pair[1].parse().ok(),
                "nodes" => info.nodes = pair[1].parse().ok(),
                _ => {}
            }
        }
        line = child.read_line()?;
        if line.is_empty() {
            return Ok(info);
        }
    }
}

impl Gtp {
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
        self.explains = self.is_logged && knows(child, EXPLAIN)?;
        Ok(())
    }

    fn new_game(&mut self, child: &mut Child, turn: &Turn, _: u64) -> Result<(), Forfeit> {
        let (start, size) = (turn.game.start(), turn.game.start().size());
        check_start(start).map_err(|cause| Forfeit::new(Offence::Resign, cause))?;
        self.mirrored = start.turn() == Color::White;
        let boardsize = format!("boardsize {}", size.side());
        if let (Err(reply), true) = (ask(child, &boardsize)?, size != Size::STANDARD) {
            return Err(refusal(&boardsize)(reply));
        }
        ask(child, "clear_board")?.map_err(refusal("clear_board"))?;
        self.told.clear();
        self.clock = Clock::set(child, turn.limits, turn.game.position())?;
        for command in self.catch_up(turn.game) {
            ask(child, &command)?.map_err(refusal(&command))?;
        }
        Ok(())
    }

    fn choose(&mut self, child: &mut Child, turn: &Turn) -> Result<Square, Forfeit> {
        let (size, color) = (turn.game.position().size(), self.color(turn.game.position().turn()));
        self.clock.report(child, color, turn)?;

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
        if self.explains {
            child.send(&format!("{EXPLAIN}\n"))?;
            self.info = read_explanation(child)?;
        }
        Ok(square)
    }

    fn search_info(&self) -> SearchInfo {
        self.info
    }

    fn warnings(&self) -> &[String] {
        &self.clock.warnings
    }
}

//! Players by name.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use outflank_board::{Color, Position};
use outflank_engine::Limits;

use crate::c::CBot;
use crate::engine_player::{EngineOptions, EnginePlayer, count_option};
use crate::external::External;
use crate::gtp::Gtp;
use crate::hardware::Hardware;
use crate::mips::MipsBot;
use crate::nboard::NBoard;
use crate::simple::{Greedy, Minimax, Random};
use crate::source::{Language, Source};
use crate::supervisor::Program;
use crate::{Forfeit, Player, Setup};

/// A kind of player with its options. It prints as it was typed.
///
/// | Seat | Plays |
/// |---|---|
/// | `human` | nothing by itself: the front end asks the person |
/// | `random` | any legal move |
/// | `greedy` | the move that flips most |
/// | `minimax` | the most flips, less the most that the reply can flip |
/// | `engine[:depth=D,move-time=S,threads=N,hash=MB]` | our engine |
/// | `gtp[,dir=FOLDER]:COMMAND` | a program that speaks GTP |
/// | `nboard[,dir=FOLDER][,depth=D]:COMMAND` | a program that speaks the NBoard protocol |
/// | `c:FILE.c` | one C function, compiled on first use |
/// | `mips:FILE.s` | one MIPS routine, run in spim |
/// | `fpga[:think-bits=N,wave=FILE,wave-cycles=N]` | our hardware player, under Verilator |
/// | `fpga-model[:think-bits=N]` | its software twin |
/// | `verilog[,wave=FILE,wave-cycles=N]:FILE.v` | another design with the same pins |
/// | `serial:DEVICE` | a real board |
///
/// `NAME=` in front of any of them names the player.
#[derive(Clone, Debug)]
pub struct Seat {
    text: String,
    name: Option<String>,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Human,
    Random,
    Greedy,
    Minimax,
    Engine(EngineOptions),
    Gtp(Program),
    NBoard(Program, Option<u32>),
    Source(Source),
    Hardware(Hardware),
}

/// A seat that cannot be read, or whose player cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("seat {seat:?}: {cause}")]
pub struct SeatError {
    seat: String,
    cause: String,
}

impl Seat {
    /// The name that it was given, or else the seat as typed.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.text)
    }

    /// The same seat under a name, which unlike one in front of an `=` may hold any character.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    /// Whether a person sits here. Only a front end can supply that player.
    pub fn is_human(&self) -> bool {
        matches!(self.kind, Kind::Human)
    }

    /// Whether this is hardware or its twin, which play only Black and only on 8x8.
    pub fn is_hardware(&self) -> bool {
        matches!(self.kind, Kind::Hardware(_))
    }

    /// Whether this is a real board, which plays one game at a time.
    #[doc(hidden)]
    pub fn is_device(&self) -> bool {
        matches!(self.kind, Kind::Hardware(Hardware::Serial(_)))
    }

    /// Says why this seat cannot play `color` from `start`, if it cannot: hardware is the only
    /// kind that is particular. A real board must also be plugged in.
    pub fn check_seating(
        &self,
        color: Color,
        start: &Position,
        setup: &Setup,
    ) -> Result<(), SeatError> {
        let Kind::Hardware(hardware) = &self.kind else { return Ok(()) };
        let checked =
            hardware.check_seating(color, start).and_then(|()| hardware.check_device(setup));
        checked.map_err(|cause| SeatError { seat: self.text.clone(), cause })
    }

    /// The file that this seat compiles, if it has one.
    pub fn source(&self) -> Option<&Path> {
        match &self.kind {
            Kind::Source(source) => Some(source.path()),
            Kind::Hardware(Hardware::Simulated(design)) => design.file(),
            _ => None,
        }
    }

    /// Compiles the seat's source, if it has one, as its first game otherwise would.
    /// Clones of a seat share the result.
    pub fn build(&self, setup: &Setup) -> Result<(), Forfeit> {
        match &self.kind {
            Kind::Source(source) => source.program(setup).map(drop),
            Kind::Hardware(Hardware::Simulated(design)) => design.program(setup).map(drop),
            _ => Ok(()),
        }
    }

    /// Deletes what [`Self::build`] made, for a host that exits without dropping every clone.
    #[doc(hidden)]
    pub fn discard_build(&self) {
        match &self.kind {
            Kind::Source(source) => source.discard(),
            Kind::Hardware(Hardware::Simulated(design)) => design.discard(),
            _ => {}
        }
    }

    /// Makes the player, which may play any number of games. A program must exist,
    /// but is not started before its first game, and is started again after a forfeit.
    pub fn player(&self, setup: &Setup) -> Result<Box<dyn Player + Send>, SeatError> {
        let fault = |cause| SeatError { seat: self.text.clone(), cause };
        Ok(match &self.kind {
            Kind::Human => return Err(fault("a person cannot play here".to_owned())),
            Kind::Random => Box::new(Random::new(0)),
            Kind::Greedy => Box::new(Greedy),
            Kind::Minimax => Box::new(Minimax),
            Kind::Engine(options) => Box::new(EnginePlayer::new(options, setup).map_err(fault)?),
            Kind::Gtp(program) => {
                let program = program.located(&setup.folder).map_err(fault)?;
                Box::new(External::new(Gtp::new(program), setup))
            }
            Kind::NBoard(program, depth) => {
                let program = program.located(&setup.folder).map_err(fault)?;
                Box::new(External::new(NBoard::new(program, depth.or(setup.depth)), setup))
            }
            Kind::Hardware(hardware) => hardware.player(setup).map_err(fault)?,
            Kind::Source(source) => {
                source.check_tools(setup).map_err(fault)?;
                match source.language() {
                    Language::C => Box::new(External::new(CBot(source.clone()), setup)),
                    Language::Mips => Box::new(External::new(MipsBot(source.clone()), setup)),
                }
            }
        })
    }
}

fn kind_of(text: &str) -> Result<Kind, String> {
    let (head, rest) = text.split_once(':').unwrap_or((text, ""));
    let (word, options) = head.split_once(',').unwrap_or((head, ""));
    let word = word.to_ascii_lowercase();
    match word.as_str() {
        "fpga" | "fpga-model" if options.is_empty() => {
            return Hardware::parse(&word, rest, Path::new("")).map(Kind::Hardware);
        }
        "verilog" | "serial" => {
            return Hardware::parse(&word, options, Path::new(rest)).map(Kind::Hardware);
        }
        _ => {}
    }
    let (mut folder, mut depth) = (PathBuf::new(), None);
    for option in options.split_terminator(',') {
        match (word.as_str(), option.split_once('=').unwrap_or((option, ""))) {
            ("gtp" | "nboard", ("dir", value)) => folder = value.into(),
            ("nboard", ("depth", value)) => {
                depth = Some(count_option("depth", value, Limits::MAX_DEPTH as usize)? as u32);
            }
            (_, (name, _)) => {
                return Err(format!("{word} has no option {name:?} before its colon"));
            }
        }
    }
    let plain =
        |kind| if rest.is_empty() { Ok(kind) } else { Err(format!("{word} takes no options")) };
    match word.as_str() {
        "human" => plain(Kind::Human),
        "random" => plain(Kind::Random),
        "greedy" => plain(Kind::Greedy),
        "minimax" => plain(Kind::Minimax),
        "engine" => EngineOptions::parse(rest).map(Kind::Engine),
        "gtp" => Program::parse(rest, folder).map(Kind::Gtp),
        "nboard" => Program::parse(rest, folder).map(|program| Kind::NBoard(program, depth)),
        "c" | "mips" if rest.is_empty() => Err("no file follows the colon".to_owned()),
        "c" => Ok(Kind::Source(Source::new(Language::C, rest.into()))),
        "mips" => Ok(Kind::Source(Source::new(Language::Mips, rest.into()))),
        _ => Err("no such player: use human, random, greedy, minimax, engine, gtp:COMMAND, \
                  nboard:COMMAND, c:FILE.c, mips:FILE.s, fpga, fpga-model, verilog:FILE.v or \
                  serial:DEVICE"
            .to_owned()),
    }
}

impl FromStr for Seat {
    type Err = SeatError;

    fn from_str(text: &str) -> Result<Self, SeatError> {
        let fault = |cause| SeatError { seat: text.to_owned(), cause };
        let named = text.split_once('=').filter(|(name, _)| !name.contains([':', ',']));
        if named.is_some_and(|(name, _)| name.trim().is_empty()) {
            return Err(fault("a name must come before the =".to_owned()));
        }
        Ok(Self {
            text: text.to_owned(),
            name: named.map(|(name, _)| name.to_owned()),
            kind: kind_of(named.map_or(text, |(_, seat)| seat)).map_err(fault)?,
        })
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

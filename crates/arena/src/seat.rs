//! Players by name.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use outflank_board::{Color, Position};

use crate::kind::Kind;
use crate::{Forfeit, Player, Setup, kinds};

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
    kind: Arc<dyn Kind>,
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
        self.kind.traits().is_human
    }

    /// Whether this is hardware or its twin, which play only Black and only on 8x8.
    pub fn is_hardware(&self) -> bool {
        self.kind.traits().is_hardware
    }

    /// Whether there is only one of this player, as with a real board.
    #[doc(hidden)]
    pub fn plays_one_game_at_a_time(&self) -> bool {
        self.kind.traits().one_game_at_a_time
    }

    /// Says why this seat cannot play `color` from `start`, if it cannot: hardware plays only
    /// Black, and GTP has no way to set up a position. A real board must also be plugged in.
    pub fn check_seating(
        &self,
        color: Color,
        start: &Position,
        setup: &Setup,
    ) -> Result<(), SeatError> {
        self.kind.check_seating(color, start, setup).map_err(|cause| self.error(cause))
    }

    /// The file that this seat compiles, if it has one.
    pub fn source(&self) -> Option<&Path> {
        self.kind.source()
    }

    /// The other files that make this player what it is, from the setup's folder: its program,
    /// scripts or weights.
    #[doc(hidden)]
    pub fn files(&self, setup: &Setup) -> Vec<PathBuf> {
        self.kind.files(setup)
    }

    /// Compiles the seat's source, if it has one, as its first game otherwise would.
    /// Clones of a seat share the result.
    pub fn build(&self, setup: &Setup) -> Result<(), Forfeit> {
        self.kind.build(setup)
    }

    /// Deletes what [`Self::build`] made, for a host that exits without dropping every clone.
    #[doc(hidden)]
    pub fn discard_build(&self) {
        self.kind.discard_build();
    }

    /// Makes the player, which may play any number of games. A program must exist,
    /// but is not started before its first game, and is started again after a forfeit.
    pub fn player(&self, setup: &Setup) -> Result<Box<dyn Player + Send>, SeatError> {
        self.kind.player(setup).map_err(|cause| self.error(cause))
    }

    /// How each kind of seat is written, and what it plays.
    #[doc(hidden)]
    pub fn help() -> impl Iterator<Item = (&'static str, &'static str)> {
        kinds::help()
    }

    fn error(&self, cause: String) -> SeatError {
        SeatError { seat: self.text.clone(), cause }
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
            kind: kinds::parse(named.map_or(text, |(_, seat)| seat)).map_err(fault)?,
        })
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

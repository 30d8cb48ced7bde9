//! Players by name.

use std::fmt;
use std::str::FromStr;

use outflank_board::Kernels;

use crate::Player;
use crate::engine_player::{EngineOptions, EnginePlayer};
use crate::simple::{Greedy, Minimax, Random};

/// A kind of player with its options. It prints as it was typed.
///
/// | Seat | Plays |
/// |---|---|
/// | `human` | nothing by itself: the front end asks the person |
/// | `random` | any legal move |
/// | `greedy` | the move that flips most |
/// | `minimax` | the most flips, less the most that the reply can flip |
/// | `engine[:depth=D,move-time=S,threads=N,hash=MB]` | our engine; with no limit given, a fixed amount of search a move |
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    text: String,
    kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Human,
    Random,
    Greedy,
    Minimax,
    Engine(EngineOptions),
}

/// What the host, rather than the seat, decides about a player.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// The source of any chance in its play: the same seed gives the same choices.
    pub seed: u64,
    /// The instructions that our engine may use.
    pub kernels: Kernels,
}

/// A seat that cannot be read, or whose player cannot be started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("seat {seat:?}: {cause}")]
pub struct SeatError {
    seat: String,
    cause: String,
}

impl Seat {
    /// Whether a person sits here. Only a front end can supply that player.
    pub fn is_human(&self) -> bool {
        self.kind == Kind::Human
    }

    /// Starts the player. It may play any number of games, on any board.
    pub fn player(&self, setup: &Setup) -> Result<Box<dyn Player + Send>, SeatError> {
        let fault = |cause| SeatError { seat: self.text.clone(), cause };
        Ok(match self.kind {
            Kind::Human => return Err(fault("a person cannot play here".to_owned())),
            Kind::Random => Box::new(Random::new(setup.seed)),
            Kind::Greedy => Box::new(Greedy),
            Kind::Minimax => Box::new(Minimax),
            Kind::Engine(options) => Box::new(
                EnginePlayer::new(options, setup.kernels)
                    .map_err(|error| fault(error.to_string()))?,
            ),
        })
    }
}

impl FromStr for Seat {
    type Err = SeatError;

    fn from_str(text: &str) -> Result<Self, SeatError> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let plain = |kind| match options {
            "" => Ok(kind),
            _ => Err(format!("{name} takes no options")),
        };
        let kind = match name.to_ascii_lowercase().as_str() {
            "human" => plain(Kind::Human),
            "random" => plain(Kind::Random),
            "greedy" => plain(Kind::Greedy),
            "minimax" => plain(Kind::Minimax),
            "engine" => EngineOptions::parse(options).map(Kind::Engine),
            _ => Err("no such player: use human, random, greedy, minimax or engine".to_owned()),
        };
        let kind = kind.map_err(|cause| SeatError { seat: text.to_owned(), cause })?;
        Ok(Self { text: text.to_owned(), kind })
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

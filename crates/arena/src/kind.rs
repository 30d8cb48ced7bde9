//! What a kind of seat supplies. A new kind is one module with a [`Syntax`] and a [`Kind`], and
//! its name in the list in `kinds.rs`.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use outflank_board::{Color, Position};

use crate::{Forfeit, Player, Setup};

/// A seat with its options read, or else the cause in words.
pub type Parsed = Result<Arc<dyn Kind>, String>;
/// A player, or else the cause in words.
pub type Seated = Result<Box<dyn Player + Send>, String>;

/// How a kind of seat is written.
pub struct Syntax {
    /// Its form in help and messages. It starts with the word that names the kind.
    pub usage: &'static str,
    /// What it plays, for help.
    pub summary: &'static str,
    pub parse: fn(&SeatText) -> Parsed,
}

impl Syntax {
    pub fn word(&self) -> &'static str {
        self.usage.split([':', '[']).next().unwrap_or_default()
    }
}

/// The parts of `WORD[,OPTIONS][:ARGUMENT]`.
pub struct SeatText<'a> {
    pub word: &'a str,
    pub options: &'a str,
    pub argument: &'a str,
}

impl SeatText<'_> {
    pub fn unknown_option(&self, name: &str) -> String {
        format!("{} has no option {name:?} before its colon", self.word)
    }

    /// The argument, for a kind that takes no options before it.
    pub fn only_argument(&self) -> Result<&str, String> {
        let option = options(self.options).next();
        option.map_or(Ok(self.argument), |(name, _)| Err(self.unknown_option(name)))
    }
}

/// The `name=value` pairs of a list with commas.
pub fn options(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split_terminator(',').map(|option| option.split_once('=').unwrap_or((option, "")))
}

/// The value of an option that counts something.
pub fn count_option(name: &str, value: &str, most: usize) -> Result<usize, String> {
    let count = value.parse().ok().filter(|count| (1..=most).contains(count));
    count.ok_or_else(|| format!("{name} is {value:?}: use a whole number from 1 to {most}"))
}

/// What sets a seat apart from the ordinary ones.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub is_human: bool,
    pub is_hardware: bool,
    pub one_game_at_a_time: bool,
}

/// One seat's options, and what can be done with them. [`Seat`](crate::Seat) documents each
/// method. All but the first are for kinds that need them.
pub trait Kind: Debug + Send + Sync + RefUnwindSafe {
    fn player(&self, setup: &Setup) -> Seated;

    fn traits(&self) -> Traits {
        Traits::default()
    }

    fn check_seating(&self, _: Color, _start: &Position, _: &Setup) -> Result<(), String> {
        Ok(())
    }

    fn source(&self) -> Option<&Path> {
        None
    }

    fn files(&self, _: &Setup) -> Vec<PathBuf> {
        Vec::new()
    }

    fn build(&self, _: &Setup) -> Result<(), Forfeit> {
        Ok(())
    }

    fn discard_build(&self) {}
}

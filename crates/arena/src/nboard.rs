//! The host's side of the NBoard protocol, version 2.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use outflank_board::{Move, Square};
use outflank_engine::Limits;
use outflank_records::ggf::{Ggf, move_name};

use crate::external::{External, Protocol, square_named};
use crate::kind::{Kind, Parsed, SeatText, Seated, Syntax, count_option, options};
use crate::supervisor::{Child, Program};
use crate::{Forfeit, Setup, Turn};

/// The protocol needs a depth. Most engines answer at this one within a fraction of a second.
const DEFAULT_DEPTH: u32 = 12;

pub const SYNTAX: Syntax = Syntax {
    usage: "nboard:COMMAND",
    summary: "A program that speaks the NBoard protocol; it takes dir= and depth=",
    parse,
};

#[derive(Debug)]
struct NBoardSeat {
    program: Program,
    depth: Option<u32>,
}

fn parse(text: &SeatText) -> Parsed {
    let (mut folder, mut depth) = (PathBuf::new(), None);
    for (name, value) in options(text.options) {
        match name {
            "dir" => folder = value.into(),
            "depth" => depth = Some(count_option(name, value, Limits::MAX_DEPTH as usize)? as u32),
            _ => return Err(text.unknown_option(name)),
        }
    }
    Ok(Arc::new(NBoardSeat { program: Program::parse(text.argument, folder)?, depth }))
}

impl Kind for NBoardSeat {
    fn player(&self, setup: &Setup) -> Seated {
        let program = self.program.located(&setup.folder)?;
        Ok(Box::new(External::new(NBoard::new(program, self.depth.or(setup.depth)), setup)))
    }
}

struct NBoard {
    program: Program,
    depth: u32,
    /// The moves that the program knows of. It does not play the ones that it chooses.
    told: Vec<Move>,
    pings: u64,
}

impl NBoard {
    fn new(program: Program, depth: Option<u32>) -> Self {
        Self { program, depth: depth.unwrap_or(DEFAULT_DEPTH), told: Vec::new(), pings: 0 }
    }

    /// The protocol has no clock command: time goes with the game.
    fn set_game(&mut self, turn: &Turn) -> String {
        let mut ggf = Ggf::new(turn.game.clone());
        ggf.clocks = [turn.limits.longest(); 2];
        self.told = turn.game.moves().to_vec();
        format!("set game {ggf}\n")
    }
}

impl Protocol for NBoard {
    fn program(&self, _: &Setup) -> Result<Program, Forfeit> {
        Ok(self.program.clone())
    }

    fn handshake(&mut self, child: &mut Child) -> Result<(), Forfeit> {
        child.send(&format!("nboard 2\nset depth {}\n", self.depth))
    }

    fn new_game(&mut self, child: &mut Child, turn: &Turn, _: u64) -> Result<(), Forfeit> {
        self.pings += 1;
        let pong = ["pong".to_owned(), self.pings.to_string()];
        child.send(&format!("{}ping {}\n", self.set_game(turn), self.pings))?;
        while !child.read_line()?.split_whitespace().eq(&pong) {}
        Ok(())
    }

    fn choose(&mut self, child: &mut Child, turn: &Turn) -> Result<Square, Forfeit> {
        let mut request = String::new();
        match turn.game.moves().strip_prefix(&self.told[..]) {
            Some(news) if turn.limits.longest().is_none() => {
                for &played in news {
                    let _ = writeln!(request, "move {}", move_name(played));
                }
                self.told.extend(news);
            }
            _ => request = self.set_game(turn),
        }
        child.send(&(request + "go\n"))?;
        loop {
            // The protocol has the host skip every line that it does not know.
            let line = child.read_line()?;
            if let Some(answer) = line.strip_prefix("===") {
                let word = answer.trim_start().split(['/', ' ', '\t']).next().unwrap_or_default();
                return square_named(word, &line);
            }
        }
    }
}

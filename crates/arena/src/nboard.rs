//! The host's side of the NBoard protocol, version 2.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use outflank_board::Square;
use outflank_engine::Limits;
use outflank_records::ggf::{Ggf, move_name};

use crate::external::{External, Protocol, square_named};
use crate::kind::{Kind, Parsed, SeatText, Seated, Syntax, count_option, options};
use crate::search_info::{SearchInfo, value_of};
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

    fn files(&self, setup: &Setup) -> Vec<PathBuf> {
        self.program.own_files(&setup.folder)
    }
}

struct NBoard {
    program: Program,
    depth: u32,
    /// The game and the clocks as the program knows them. It does not play the moves that it chooses.
    known: Option<Ggf>,
    pings: u64,
    /// Edax skips the times in a game, and plays to its depth.
    ignores_clocks: bool,
    info: SearchInfo,
    warnings: Vec<String>,
}

impl NBoard {
    fn new(program: Program, depth: Option<u32>) -> Self {
        Self {
            program,
            depth: depth.unwrap_or(DEFAULT_DEPTH),
            known: None,
            pings: 0,
            ignores_clocks: false,
            info: SearchInfo::default(),
            warnings: Vec::new(),
        }
    }

    /// The protocol has no clock command: time goes with the game, in whole seconds.
    fn set_game(&mut self, turn: &Turn) -> String {
        let (mut ggf, limits) = (Ggf::new(turn.game.clone()), turn.limits);
        ggf.clocks = [limits.longest(); 2];
        // A limit for each move is a clock that is filled again after each. No clock can show less
        // than its increment.
        let increment = if limits.clock.is_some() { limits.increment } else { Duration::MAX };
        ggf.increment = increment.min(limits.longest().unwrap_or_default());
        let text = ggf.to_string();
        self.known = text.parse().ok();
        format!("set game {text}\n")
    }

    /// The `move` commands that bring the program up to `turn`, each with the time that leaves
    /// its clock right. None if only `set game` can, which makes engines clear their hash tables.
    fn moves_since(&mut self, turn: &Turn) -> Option<String> {
        let known = self.known.as_mut().filter(|known| known.game.start() == turn.game.start())?;
        let (side, allowed) = (turn.game.position().turn() as usize, turn.limits.longest());
        let mut commands = String::new();
        for &played in turn.game.moves().strip_prefix(known.game.moves())? {
            let mut text = move_name(played);
            let clock = known.clocks[known.game.position().turn() as usize];
            if let Some((clock, allowed)) = clock.zip(allowed) {
                // The opponent's time is not known here, and is shown as our own.
                let used = (clock + known.increment).saturating_sub(allowed);
                let _ = write!(text, "//{:.3}", used.as_secs_f64());
            }
            known.play(&text).ok()?;
            let _ = writeln!(commands, "move {text}");
        }
        // Fractions of an increment cannot be told, so the program's clock may fall behind.
        let is_behind = known.clocks[side].zip(allowed).is_some_and(|(its, ours)| its < ours / 2);
        (!is_behind || self.ignores_clocks).then_some(commands)
    }

    /// Takes in a line that is not an awaited answer. The protocol has a host skip those that it
    /// does not know.
    fn note(&mut self, line: &str) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["set", "myname", name, ..] => self.ignores_clocks = name.starts_with("Edax"),
            ["nodestats", nodes, ..] => self.info.nodes = nodes.parse().ok(),
            ["search", _line, value, _, depth, ..] => {
                self.info.value = value.split(',').next().and_then(value_of);
                // A percentage stands for a search to the end of the game.
                let empties = self.known.as_ref().map(|ggf| ggf.game.position().empties().len());
                let digits = depth.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
                self.info.depth = match depth[digits.len()..].starts_with('%') {
                    true => empties.map(|empties| empties as u32),
                    false => digits.parse().ok(),
                };
            }
            _ => {}
        }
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
        loop {
            let line = child.read_line()?;
            if line.split_whitespace().eq(&pong) {
                break;
            }
            self.note(&line);
        }
        self.warnings.clear();
        if self.ignores_clocks && turn.limits.longest().is_some() {
            let warning = "reads no clock on the NBoard protocol, so it plays at depth";
            self.warnings.push(format!("{warning} {}, whatever the time control", self.depth));
        }
        Ok(())
    }

    fn choose(&mut self, child: &mut Child, turn: &Turn) -> Result<Square, Forfeit> {
        let request = self.moves_since(turn).unwrap_or_else(|| self.set_game(turn));
        child.send(&(request + "go\n"))?;
        self.info = SearchInfo::default();
        loop {
            let line = child.read_line()?;
            if let Some(answer) = line.strip_prefix("===") {
                // Edax parts the move, its value and its time by spaces.
                let mut fields = answer.trim_start().split(['/', ' ', '\t']);
                let square = square_named(fields.next().unwrap_or_default(), &line);
                self.info.value = fields.next().and_then(value_of).or(self.info.value);
                return square;
            }
            self.note(&line);
        }
    }

    fn search_info(&self) -> SearchInfo {
        self.info
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

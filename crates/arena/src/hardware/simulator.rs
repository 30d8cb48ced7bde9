//! A design under Verilator, behind `bridge.cpp`.

use std::time::Duration;

use outflank_board::Square;
use outflank_fpga::PASS;

use super::Design;
use super::dialogue::{Dialogue, Link, NEW_GAME};
use crate::external::Protocol;
use crate::supervisor::{Child, Program};
use crate::{Forfeit, Offence, Setup, Turn};

/// Five seconds at 8 MHz.
pub const MOST_CYCLES: u64 = 40_000_000;
/// Cycles are what limit a design. The host's ceiling, meant for programs, is stretched so that a
/// slow or busy machine does not decide the game.
const PATIENCE: u32 = 10;

pub struct Simulator {
    design: Design,
    dialogue: Dialogue,
    timeout: Duration,
    cycles: Vec<u64>,
}

impl Simulator {
    pub fn new(design: Design, setup: &Setup) -> Self {
        let timeout = setup.timeout.saturating_mul(PATIENCE);
        Self { design, dialogue: Dialogue::default(), timeout, cycles: Vec::new() }
    }
}

struct Bridge<'a> {
    child: &'a mut Child,
    /// For each exchange. None while a clock is running.
    timeout: Option<Duration>,
    cycles: &'a mut Vec<u64>,
}

impl Bridge<'_> {
    fn ask(&mut self, byte: u8) -> Result<String, Forfeit> {
        self.child.send(&format!("{byte}\n"))?;
        let reply = self.child.read_line()?;
        match reply.strip_prefix("violation ") {
            Some(how) => Err(Forfeit::new(Offence::Illegal, format!("handshake violation: {how}"))),
            None => Ok(reply),
        }
    }
}

impl Link for Bridge<'_> {
    fn reset(&mut self) -> Result<(), Forfeit> {
        self.cycles.clear();
        self.ask(NEW_GAME).map(drop)
    }

    fn exchange(&mut self, white: u8) -> Result<u8, Forfeit> {
        if let Some(timeout) = self.timeout {
            self.child.expect_within(timeout, Duration::ZERO, "to simulate a move");
        }
        let reply = self.ask(white)?;
        let answer = reply.split_once(' ').and_then(|(b, n)| b.parse().ok().zip(n.parse().ok()));
        let (black, cycles) = answer.ok_or_else(|| {
            let reason = format!("it gave no ACK in {} million cycles", MOST_CYCLES / 1_000_000);
            Forfeit::new(Offence::Timeout, reason)
        })?;
        self.cycles.extend((black < PASS).then_some::<u64>(cycles));
        Ok(black)
    }
}

impl Protocol for Simulator {
    const FAREWELL: &str = "quit\n";

    fn program(&self, setup: &Setup) -> Result<Program, Forfeit> {
        self.design.program(setup)
    }

    fn greet(&mut self, _: &mut Child) -> Result<(), Forfeit> {
        Ok(())
    }

    fn new_game(&mut self, child: &mut Child, turn: &Turn, _: u64) -> Result<(), Forfeit> {
        let mut bridge = Bridge { child, timeout: Some(self.timeout), cycles: &mut self.cycles };
        self.dialogue.new_game(&mut bridge, turn.game)
    }

    fn choose(&mut self, child: &mut Child, turn: &Turn) -> Result<Square, Forfeit> {
        let timeout = turn.limits.longest().is_none().then_some(self.timeout);
        self.dialogue.choose(&mut Bridge { child, timeout, cycles: &mut self.cycles }, turn.game)
    }

    fn cycles(&self) -> &[u64] {
        &self.cycles
    }
}

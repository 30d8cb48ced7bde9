//! The link to a simulated design: the lines that `bridge.cpp` reads and writes.

use crate::link::{Link, NEW_GAME, PASS};
use crate::{Fault, FaultKind};

/// The most for one move: five seconds at 8 MHz.
pub const MOST_CYCLES: u64 = 40_000_000;

/// A running simulator.
pub struct Bridge<'a, F> {
    /// Sends the simulator a line, and returns the line that it answers with.
    pub ask: F,
    /// Gets the cycles of each move since the last reset.
    pub cycles: &'a mut Vec<u64>,
}

impl<E: From<Fault>, F: FnMut(&str) -> Result<String, E>> Bridge<'_, F> {
    fn present(&mut self, byte: u8) -> Result<String, E> {
        let reply = (self.ask)(&format!("{byte}\n"))?;
        let Some(how) = reply.strip_prefix("violation ") else { return Ok(reply) };
        Err(Fault::new(FaultKind::Illegal, format!("handshake violation: {how}")).into())
    }
}

impl<E: From<Fault>, F: FnMut(&str) -> Result<String, E>> Link for Bridge<'_, F> {
    type Error = E;

    fn reset(&mut self) -> Result<(), E> {
        self.cycles.clear();
        self.present(NEW_GAME).map(drop)
    }

    fn exchange(&mut self, white: u8) -> Result<u8, E> {
        let reply = self.present(white)?;
        let answer = reply.split_once(' ').and_then(|(b, n)| b.parse().ok().zip(n.parse().ok()));
        let (black, cycles) = answer.ok_or_else(|| {
            let reason = format!("it gave no ACK in {} million cycles", MOST_CYCLES / 1_000_000);
            Fault::new(FaultKind::Timeout, reason)
        })?;
        self.cycles.extend((black < PASS).then_some::<u64>(cycles));
        Ok(black)
    }
}

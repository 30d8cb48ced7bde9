//! Calls of single routines in our simulator.

use std::sync::Arc;

use crate::call::{Call, Caller, Cause, GUARD_BYTES, Reply, Return, Routine};
use crate::machine::{Breach, Dialect, Exception, Machine, Stop};
use crate::program::Program;
use crate::registers::{SP, V0};

/// For one call of `check_move` or `flip_pieces`, which needs a few thousand at most.
pub const CALL_INSTRUCTIONS: u64 = 250_000;
/// How often a long call looks up from its work.
const SLICE: u64 = 50_000;
/// Four slots for the register arguments, one for the fifth, and then the caller's own words.
const FRAME_WORDS: usize = 16;
const ARGUMENT_WORDS: usize = 5;
const MARK: u32 = 0x005a_5a00;

pub const fn cause_of(breach: Breach) -> Cause {
    match breach {
        Breach::Clobbered(_) => Cause::ClobberedRegister,
        Breach::UnbalancedStack(_) => Cause::UnbalancedStack,
        Breach::LostReturn => Cause::LostReturn,
        Breach::Stale { .. } => Cause::StaleRegister,
        Breach::Unset(_) => Cause::UnsetRegister,
    }
}

/// A program whose routines are called one after another. Its data persists between calls.
pub struct Simulated {
    program: Arc<Program>,
    machine: Machine,
}

impl Simulated {
    pub fn new(program: Arc<Program>, seed: u64) -> Self {
        let mut machine = Machine::new(Arc::clone(&program), Dialect::Either, seed);
        machine.close_input();
        Self { program, machine }
    }

    /// Runs at most `limit` instructions, and only while `in_time` holds.
    pub fn call_within(&mut self, call: &Call, limit: u64, in_time: impl Fn() -> bool) -> Reply {
        let Some(&routine) = self.program.labels.get(call.routine.name()) else {
            return Reply::stopped(
                Cause::Crash,
                format!("there is no label {}", call.routine.name()),
            );
        };
        let began = self.machine.executed();
        let outcome = self
            .run(call, routine, limit, in_time)
            .unwrap_or_else(|exception| Err(exception.into()));
        let mut faults: Vec<_> =
            self.machine.breaches().map(|(breach, detail)| (cause_of(breach), detail)).collect();
        let (cause, what) = match outcome {
            Ok(returned) => return Reply { returned: Some(returned), faults },
            Err(Stop::Exception(exception)) => (Cause::Crash, exception.to_string()),
            Err(Stop::Exited(_)) => {
                (Cause::Crash, "it ended the whole program instead of returning".to_owned())
            }
            Err(Stop::RanOff) => {
                (Cause::Crash, "it ran past its last instruction instead of returning".to_owned())
            }
            Err(_) => (
                Cause::EndlessLoop,
                format!(
                    "it had not returned after {} instructions",
                    self.machine.executed() - began
                ),
            ),
        };
        // Whatever follows a lost return address is only its consequence.
        match faults.iter().position(|(cause, _)| *cause == Cause::LostReturn) {
            Some(lost) => faults.truncate(lost + 1),
            None => faults.push((cause, format!("{what} ({})", self.machine.place()))),
        }
        Reply { returned: None, faults }
    }

    fn run(
        &mut self,
        call: &Call,
        routine: usize,
        limit: u64,
        in_time: impl Fn() -> bool,
    ) -> Result<Result<Return, Stop>, Exception> {
        let machine = &mut self.machine;
        machine.abandon_call();
        let memory = machine.push(&call.memory)?;
        let mut frame = [MARK; FRAME_WORDS];
        if call.routine == Routine::CheckMove {
            frame[ARGUMENT_WORDS - 1] = call.player.into();
        }
        machine.push(frame.map(u32::to_le_bytes).as_flattened())?;
        let (board, stack) = (memory + GUARD_BYTES as u32, machine.register(SP));
        match call.routine {
            Routine::ChooseMove => {
                machine.begin_call(routine, &[board, call.size as u32, call.player.into()])
            }
            _ => machine
                .begin_call(routine, &[board, call.size as u32, call.row as u32, call.col as u32]),
        }

        let end = machine.executed().saturating_add(limit);
        loop {
            let stop = machine.run(SLICE.min(end - machine.executed()));
            // What a routine prints is ignored.
            machine.take_output();
            let is_lost = machine.breach_kinds().any(|breach| breach == Breach::LostReturn);
            match stop {
                Stop::Returned => break,
                Stop::Limit | Stop::Output if machine.executed() < end && !is_lost && in_time() => {
                }
                stop => return Ok(Err(stop)),
            }
        }
        let value = if call.routine == Routine::FlipPieces {
            0
        } else {
            machine.use_result(V0, machine.index()) as i32
        };
        let words = machine.peek(stack, 4 * FRAME_WORDS)?;
        let changed = words
            .chunks(4)
            .enumerate()
            .skip(ARGUMENT_WORDS)
            .find(|(_, word)| *word != MARK.to_le_bytes());
        let frame = changed.map(|(index, _)| 4 * index as i32);
        Ok(Ok(Return { value, frame, memory: machine.peek(memory, call.memory.len())? }))
    }
}

impl Caller for Simulated {
    fn call(&mut self, call: &Call) -> Reply {
        self.call_within(call, CALL_INSTRUCTIONS, || true)
    }

    fn dump(&self) -> Option<String> {
        Some(self.machine.dump())
    }
}

//! Watches every call and return for breaches of the o32 calling convention.
//!
//! As in Valgrind's Memcheck, each register has a bit that says whether its value may be used.
//! A call clears the bits of the temporaries, a return those of the arguments too, and a write
//! sets a bit again.

use super::fault::Breach;
use crate::instruction::Instruction;
use crate::registers::{ARGUMENTS, CALLEE_SAVED, RESULTS, SP, Set, TEMPORARIES};

/// A `jal` that is used as a plain jump never returns, so the oldest frames are forgotten.
const MAX_FRAMES: usize = 1 << 16;
const MAX_BREACHES: usize = 20;

pub struct Frame {
    /// The index of the instruction that made the call.
    pub call: usize,
    pub routine: usize,
    pub return_address: u32,
    saved: [u32; CALLEE_SAVED.len()],
    stack_pointer: u32,
    /// The registers in which the caller has had a value.
    callers: Set,
}

#[derive(Default)]
pub struct Convention {
    pub frames: Vec<Frame>,
    /// Registers whose values must not be used.
    pub undefined: Set,
    /// Those that were defined until the last return.
    stale: Set,
    last_call: usize,
    /// Instructions beyond this index are ours, and their caller takes the blame.
    pub own: usize,
    /// Each with the index of its instruction.
    pub breaches: Vec<(usize, Breach)>,
}

impl Convention {
    pub fn restart(&mut self, defined: Set) {
        (self.undefined, self.stale) = (!defined, 0);
        self.frames.clear();
        self.breaches.clear();
    }

    pub fn record(&mut self, mut index: usize, breach: Breach) {
        if index > self.own {
            index = self.frames.last().map_or(index, |frame| frame.call);
        }
        let is_new = |(known, kind): &(usize, Breach)| {
            *known != index || std::mem::discriminant(kind) != std::mem::discriminant(&breach)
        };
        if self.breaches.len() < MAX_BREACHES && self.breaches.iter().all(is_new) {
            self.breaches.push((index, breach));
        }
    }

    /// Returns the registers that the instruction leaves defined.
    #[cold]
    pub fn read_undefined(&mut self, index: usize, instruction: &Instruction) -> Set {
        let undefined = instruction.reads & self.undefined;
        // A move may park the caller's $s0 elsewhere and bring it back, or save an argument that
        // was not given. The copy is then as unusable as the original.
        let is_scratch = |registers: Set| registers & (TEMPORARIES | RESULTS) != 0;
        if instruction.is_move()
            && undefined & self.stale == 0
            && !(is_scratch(undefined) && is_scratch(instruction.writes))
        {
            self.undefined |= instruction.writes;
            self.stale &= !instruction.writes;
            return 0;
        }
        self.use_registers(index, undefined);
        instruction.writes
    }

    pub fn use_registers(&mut self, index: usize, registers: Set) {
        let undefined = registers & self.undefined;
        if undefined != 0 {
            let register = undefined.trailing_zeros() as usize;
            let is_stale = self.stale >> register & 1 != 0;
            self.record(
                index,
                if is_stale {
                    Breach::Stale { register, call: self.last_call }
                } else {
                    Breach::Unset(register)
                },
            );
            // One report is enough for one mistake.
            self.undefined &= !undefined;
        }
    }

    pub fn call(
        &mut self,
        call: usize,
        routine: usize,
        return_address: u32,
        registers: &[u32; 256],
    ) {
        if self.frames.len() >= MAX_FRAMES {
            self.frames.drain(..MAX_FRAMES / 2);
        }
        let saved = CALLEE_SAVED.map(|register| registers[register]);
        self.frames.push(Frame {
            call,
            routine,
            return_address,
            saved,
            stack_pointer: registers[SP],
            callers: !self.undefined | self.stale,
        });
        self.undefined |= TEMPORARIES | RESULTS;
        self.stale &= ARGUMENTS;
    }

    /// False if the jump is no return to any caller.
    pub fn jump_to(&mut self, index: usize, address: u32, registers: &[u32; 256]) -> bool {
        // The depth searched is bounded, since a jump through a table comes here too.
        let mut nearest = self.frames.iter().rev().take(64);
        let Some(skipped) = nearest.position(|frame| frame.return_address == address) else {
            return false;
        };
        let depth = self.frames.len() - 1 - skipped;
        let Frame { call, saved, stack_pointer, callers, .. } = self.frames[depth];
        if let Some((register, _)) = CALLEE_SAVED
            .into_iter()
            .zip(saved)
            .find(|&(register, value)| registers[register] != value)
        {
            self.record(index, Breach::Clobbered(register));
        }
        if registers[SP] != stack_pointer {
            self.record(
                index,
                Breach::UnbalancedStack(registers[SP].wrapping_sub(stack_pointer) as i32),
            );
        }
        self.undefined |= TEMPORARIES | ARGUMENTS;
        self.stale = callers & (TEMPORARIES | ARGUMENTS | RESULTS);
        self.last_call = call;
        self.frames.truncate(depth);
        true
    }
}

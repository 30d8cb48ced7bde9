//! The simulated processor, and how a run is started and stopped.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::console::{Console, Dialect, Request};
use super::convention::Convention;
use super::fault::Exception;
use super::memory::Memory;
use super::random::Random;
use crate::program::{Program, address_of};
use crate::registers::{A0, A1, A2, GP, RA, SP, Set};

/// The return address of the outermost call. No instruction is there.
pub(super) const OUTSIDE: u32 = 0x003f_fffc;
pub(super) const TRACE_LENGTH: usize = 8;
/// From `$a0` to `$t9`.
pub(super) const SCRATCH: std::ops::Range<usize> = 4..26;
const INITIAL_STACK: u32 = 0x7fff_effc;
const GLOBAL_POINTER: u32 = 0x1000_8000;

/// Why [`Machine::run`] has returned. After the last three, a run can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// By a syscall, with this status.
    Exited(i32),
    /// From the routine with which the run began.
    Returned,
    /// Past the last instruction, which MARS takes for an exit.
    RanOff,
    Exception(Exception),
    Input(Request),
    /// There is more than 64 KB of output to take.
    Output,
    /// It has run as many instructions as it was allowed.
    Limit,
}

impl From<Exception> for Stop {
    fn from(exception: Exception) -> Self {
        Self::Exception(exception)
    }
}

/// A MIPS32 processor with a console. It has no access to files, and its clock counts
/// instructions, so the same input always gives the same run.
pub struct Machine {
    pub(super) program: Arc<Program>,
    /// Long enough for any `u8` to index it, which spares a bounds check.
    pub(super) registers: [u32; 256],
    pub(super) floats: [u32; 32],
    pub(super) flags: u8,
    /// The index of the next instruction, or of the one that caused an exception.
    pub(super) next: usize,
    pub(super) executed: u64,
    /// The last instructions, in a ring.
    pub(super) trace: [u32; TRACE_LENGTH],
    /// The count at which the current call or program began.
    pub(super) began: u64,
    pub(super) memory: Memory,
    pub(super) console: Console,
    pub(super) convention: Convention,
    /// While our `check_move` or `flip_pieces` runs. They give the caller its registers back, so
    /// that trust in them is reported as one breach, and sets off no other faults.
    pub(super) callers_scratch: Option<[u32; 22]>,
    pub(super) generators: BTreeMap<u32, Random>,
    /// Milliseconds on the clock, apart from the time that instructions take.
    pub(super) clock: u64,
}

impl Machine {
    /// Ready to run the whole program. `seed` sets its clock and its unseeded random numbers.
    pub fn new(program: Arc<Program>, dialect: Dialect, seed: u64) -> Self {
        let mut machine = Self {
            registers: [0; 256],
            floats: [0; 32],
            flags: 0,
            next: program.entry(),
            executed: 0,
            trace: [0; TRACE_LENGTH],
            began: 0,
            memory: Memory::new(&program.data),
            console: Console::default(),
            convention: Convention::default(),
            callers_scratch: None,
            generators: BTreeMap::new(),
            clock: seed,
            program,
        };
        (machine.console.dialect, machine.convention.own) = (dialect, machine.program.own);
        machine.reset_registers(1 << A0 | 1 << A1 | 1 << A2);
        machine
    }

    fn reset_registers(&mut self, given: Set) {
        self.registers[..34].fill(0);
        (self.registers[SP], self.registers[GP], self.registers[RA]) =
            (INITIAL_STACK, GLOBAL_POINTER, OUTSIDE);
        self.convention.restart(given | 1 | 1 << SP | 1 << GP | 1 << RA);
        (self.began, self.callers_scratch) = (self.executed, None);
    }

    /// Passes `argc` and `argv` to `main`, as spim does. The program's name comes first.
    pub fn set_arguments(&mut self, arguments: &[&str]) -> Result<(), Exception> {
        let mut pointers = Vec::new();
        for argument in arguments {
            pointers.extend(self.push(&[argument.as_bytes(), &[0]].concat())?.to_le_bytes());
        }
        self.registers[A1] = self.push(&[&pointers[..], &[0; 4]].concat())?;
        self.registers[A0] = arguments.len() as u32;
        self.push(&[0; 16]).map(drop)
    }

    /// Returns the address of the bytes, which are the new top of the stack.
    pub(crate) fn push(&mut self, bytes: &[u8]) -> Result<u32, Exception> {
        self.registers[SP] = self.registers[SP].wrapping_sub(bytes.len() as u32) & !7;
        self.memory.store_unaligned(self.registers[SP], bytes)?;
        Ok(self.registers[SP])
    }

    /// Forgets the last call, but not what it left in memory.
    pub(crate) fn abandon_call(&mut self) {
        self.reset_registers(0);
    }

    /// Makes the next run a call of the routine at an index, on the stack as it is now.
    pub(crate) fn begin_call(&mut self, routine: usize, arguments: &[u32]) {
        for (register, &value) in (A0..).zip(arguments) {
            self.registers[register] = value;
            self.convention.undefined &= !(1 << register);
        }
        // Values that no routine is likely to leave there by chance.
        for register in (16..24).chain([crate::registers::FP]) {
            self.registers[register] = 0x005a_5a00 + register as u32;
        }
        self.next = routine;
        self.convention.call(routine, routine, OUTSIDE, &self.registers);
    }

    pub(crate) fn peek(&mut self, address: u32, length: usize) -> Result<Vec<u8>, Exception> {
        Ok(self.memory.bytes(address, length, false)?.to_vec())
    }

    /// Reads a register as the caller of the routine that has just returned.
    pub(crate) fn use_result(&mut self, register: usize, at: usize) -> u32 {
        self.convention.use_registers(at, 1 << register);
        self.registers[register]
    }

    pub(crate) const fn register(&self, register: usize) -> u32 {
        self.registers[register]
    }

    pub(super) const fn return_address(&self) -> u32 {
        address_of(self.next + 1)
    }

    pub fn type_in(&mut self, bytes: &[u8]) {
        self.console.input.extend(bytes);
    }

    pub const fn close_input(&mut self) {
        self.console.closed = true;
    }

    pub fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.console.output)
    }

    /// How many instructions have run.
    pub const fn executed(&self) -> u64 {
        self.executed
    }
}

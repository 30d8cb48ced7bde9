//! What stops a program, and what breaks the calling convention.

use std::fmt;

use crate::registers::NAMES;

/// Something after which a program cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exception {
    Unaligned { address: u32, bytes: usize, store: bool },
    BadAddress { address: u32, store: bool },
    StackOverflow,
    HeapExhausted,
    BadJump(u32),
    Overflow,
    DivisionByZero,
    Break,
    Trap,
    UnknownSyscall(u32),
    NotANumber,
    EmptyRange,
}

impl fmt::Display for Exception {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = |store| if store { "stored to" } else { "loaded from" };
        match *self {
            Self::Unaligned { address, bytes, store } => {
                write!(
                    f,
                    "it {} the address {address:#010x}, which is not a multiple of {bytes}",
                    verb(store)
                )
            }
            Self::BadAddress { address: 0xffff_0000.., .. } => {
                f.write_str("it used the memory-mapped keyboard or display, which is not supported")
            }
            Self::BadAddress { address, store } => {
                write!(f, "it {} a bad data address, {address:#010x}", verb(store))
            }
            Self::StackOverflow => f.write_str("its stack grew beyond 1 MB"),
            Self::HeapExhausted => f.write_str("it asked for more than 4 MB of data and heap"),
            Self::BadJump(address) => {
                write!(f, "it jumped to {address:#010x}, where there is no instruction")
            }
            Self::Overflow => f.write_str(
                "a signed sum or product overflowed (addu, addiu and subu wrap round instead)",
            ),
            Self::DivisionByZero => f.write_str("it divided by zero"),
            Self::Break => f.write_str("it hit a break"),
            Self::Trap => f.write_str("it hit a trap"),
            Self::UnknownSyscall(number @ 50..=59) => {
                write!(f, "it opened a dialog window with syscall {number}, which is not supported")
            }
            Self::UnknownSyscall(number) => write!(f, "there is no syscall {}", number as i32),
            Self::NotANumber => f.write_str("it read a number, but the input was not one"),
            Self::EmptyRange => {
                f.write_str("it asked for a random number below a bound that is not positive")
            }
        }
    }
}

/// A breach of the calling convention. The program goes on, as it would in spim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    /// A callee-saved register differs on return.
    Clobbered(usize),
    /// `$sp` differs on return, by so many bytes.
    UnbalancedStack(i32),
    LostReturn,
    /// A caller-saved register is read after the call at this instruction.
    Stale {
        register: usize,
        call: usize,
    },
    Unset(usize),
}

impl Breach {
    pub(super) fn describe(self, locate: impl Fn(usize) -> String) -> String {
        match self {
            Self::Clobbered(register) => format!(
                "it returns with {} changed: save it on entry, and restore it",
                NAMES[register]
            ),
            Self::UnbalancedStack(change) => format!("it returns with $sp off by {change:+}"),
            Self::LostReturn => {
                "$ra has changed by this jr: save it before any jal, and restore it".to_owned()
            }
            Self::Stale { register, call } => {
                format!(
                    "it trusts {} to survive the call at {}, which is free to change it",
                    NAMES[register],
                    locate(call)
                )
            }
            Self::Unset(register) => format!(
                "it reads {}, which this routine has not set and was not given",
                NAMES[register]
            ),
        }
    }
}

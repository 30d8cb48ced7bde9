//! The registers, and their roles in the o32 calling convention.

/// The general registers in order, then the two that multiplication and division write.
pub const NAMES: [&str; 34] = [
    "$zero", "$at", "$v0", "$v1", "$a0", "$a1", "$a2", "$a3", "$t0", "$t1", "$t2", "$t3", "$t4",
    "$t5", "$t6", "$t7", "$s0", "$s1", "$s2", "$s3", "$s4", "$s5", "$s6", "$s7", "$t8", "$t9",
    "$k0", "$k1", "$gp", "$sp", "$fp", "$ra", "hi", "lo",
];

pub const V0: usize = 2;
pub const A0: usize = 4;
pub const A1: usize = 5;
pub const A2: usize = 6;
pub const GP: usize = 28;
pub const SP: usize = 29;
pub const FP: usize = 30;
pub const RA: usize = 31;
pub const HI: usize = 32;
pub const LO: usize = 33;
/// Where a write to `$zero` goes, which spares the simulator a test.
pub const DISCARD: usize = 34;

/// What a routine must leave as it found it, besides `$sp`.
pub const CALLEE_SAVED: [usize; 10] = [16, 17, 18, 19, 20, 21, 22, 23, FP, GP];

/// A bit for each register.
pub type Set = u64;

pub const RESULTS: Set = 0b11 << V0;
pub const ARGUMENTS: Set = 0b1111 << A0;
pub const HI_LO: Set = 0b11 << HI;
pub const TEMPORARIES: Set = 0xff << 8 | 0b11 << 24 | HI_LO;

/// A general register by its name or number, such as `$t0` or `$8`.
pub fn general(name: &str) -> Option<u8> {
    let number = name.strip_prefix('$')?.parse().ok().filter(|&number| number < 32);
    let named = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
    number.or(named).or((name == "$s8").then_some(FP)).map(|number| number as u8)
}

/// A floating-point register, `$f0` to `$f31`.
pub fn floating(name: &str) -> Option<u8> {
    name.strip_prefix("$f")?.parse().ok().filter(|&number| number < 32)
}

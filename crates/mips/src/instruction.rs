//! Instructions as the simulator runs them.
//!
//! A pseudo-instruction is one instruction here, and leaves `$at` alone. Every step of the
//! simulator is thus one line that the student wrote.

use crate::registers::{DISCARD, Set};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Opcode {
    // d = s OP operand
    Add, Addu, Sub, Subu, And, Or, Xor, Nor, Sll, Srl, Sra, Rol, Ror,
    Seq, Sne, Slt, Sltu, Sle, Sleu, Sgt, Sgtu, Sge, Sgeu,
    Movn, Movz, Abs, Clo, Clz,
    // These also write hi and lo. The last four stop at a division by zero.
    Mul, Mulu, Mulo, Mulou, Quotient, QuotientUnsigned, Rem, Remu,
    // These write only hi and lo.
    Div, Divu, Madd, Maddu, Msub, Msubu,
    // At the address s + immediate. A load writes d, and a store reads t.
    Lb, Lbu, Lh, Lhu, Lw, Lwl, Lwr, Ulh, Ulhu, Ulw, Ld,
    Sb, Sh, Sw, Sc, Swl, Swr, Ush, Usw, Sd,
    // To the target if s OP operand
    Beq, Bne, Blt, Bltu, Ble, Bleu, Bgt, Bgtu, Bge, Bgeu, Bgezal, Bltzal,
    J, Jal, Jr, Jalr,
    Teq, Tne, Tge, Tgeu, Tlt, Tltu,
    Syscall, Break,
    Float(FloatOpcode),
    /// Stands after the last instruction.
    End,
}

/// Instructions of the floating-point coprocessor. A condition flag is numbered by `flag`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum FloatOpcode {
    Add, Sub, Mul, Div, Sqrt, Abs, Neg, Mov,
    Round, Trunc, Ceil, Floor, ToSingle, ToDouble, WordToSingle, WordToDouble,
    Equal, Less, LessOrEqual, BranchIfTrue, BranchIfFalse,
    MovIfTrue, MovIfFalse, MovIfZero, MovIfNotZero, GeneralIfTrue, GeneralIfFalse,
    Load, Store, Constant, ToGeneral, FromGeneral,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub opcode: Opcode,
    pub d: u8,
    pub s: u8,
    /// The second operand is this register plus `immediate`. The one not in use is zero.
    pub t: u8,
    pub flag: u8,
    /// Whether a floating-point instruction works on pairs of registers.
    pub double: bool,
    pub immediate: u32,
    /// The index of the instruction to branch to, or the high word of a constant.
    pub target: u32,
    pub reads: Set,
    pub writes: Set,
}

impl Instruction {
    pub const fn new(opcode: Opcode) -> Self {
        let d = DISCARD as u8;
        Self {
            opcode,
            d,
            s: 0,
            t: 0,
            flag: 0,
            double: false,
            immediate: 0,
            target: 0,
            reads: 0,
            writes: 0,
        }
    }

    pub const fn with_d(self, register: u8) -> Self {
        if register == 0 { self } else { Self { d: register, ..self }.writing(1 << register) }
    }

    pub const fn with_s(self, register: u8) -> Self {
        Self { s: register, ..self }.reading(1 << register)
    }

    pub const fn with_t(self, register: u8) -> Self {
        Self { t: register, ..self }.reading(1 << register)
    }

    pub const fn reading(self, registers: Set) -> Self {
        Self { reads: self.reads | registers, ..self }
    }

    pub const fn writing(self, registers: Set) -> Self {
        Self { writes: self.writes | registers, ..self }
    }

    /// Whether it only copies one register to another, in any of the usual spellings of `move`.
    pub const fn is_move(&self) -> bool {
        matches!(self.opcode, Opcode::Add | Opcode::Addu | Opcode::Or)
            && self.immediate == 0
            && (self.s == 0 || self.t == 0)
    }

    pub const fn is_call(&self) -> bool {
        matches!(self.opcode, Opcode::Jal | Opcode::Jalr | Opcode::Bgezal | Opcode::Bltzal)
    }
}

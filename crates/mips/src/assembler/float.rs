//! The instructions of the floating-point coprocessor, by their operands.

use super::mnemonics::Resolved::{self, FloatRegister, Label, Number, Real, Register};
use crate::instruction::{FloatOpcode, Instruction, Opcode};
use crate::program::index_of;

/// None if there is no such floating-point instruction.
pub fn encode(mnemonic: &str, operands: &[Resolved]) -> Option<Result<Instruction, String>> {
    use FloatOpcode::*;
    let (stem, double) = match mnemonic.rsplit_once('.') {
        Some((stem, "s")) => (stem, Some(false)),
        Some((stem, "d")) => (stem, Some(true)),
        _ => (mnemonic, None),
    };
    let opcode = match (stem, double) {
        ("add", Some(_)) => Add,
        ("sub", Some(_)) => Sub,
        ("mul", Some(_)) => Mul,
        ("div", Some(_)) => Div,
        ("sqrt", Some(_)) => Sqrt,
        ("abs", Some(_)) => Abs,
        ("neg", Some(_)) => Neg,
        ("mov", Some(_)) => Mov,
        ("round.w", Some(_)) => Round,
        // Both simulators truncate, whatever the rounding mode.
        ("trunc.w" | "cvt.w", Some(_)) => Trunc,
        ("ceil.w", Some(_)) => Ceil,
        ("floor.w", Some(_)) => Floor,
        ("cvt.s", Some(true)) => ToSingle,
        ("cvt.d", Some(false)) => ToDouble,
        ("cvt.s.w", None) => WordToSingle,
        ("cvt.d.w", None) => WordToDouble,
        ("c.eq", Some(_)) => Equal,
        ("c.lt", Some(_)) => Less,
        ("c.le", Some(_)) => LessOrEqual,
        ("bc1t", None) => BranchIfTrue,
        ("bc1f", None) => BranchIfFalse,
        ("movt", Some(_)) => MovIfTrue,
        ("movf", Some(_)) => MovIfFalse,
        ("movz", Some(_)) => MovIfZero,
        ("movn", Some(_)) => MovIfNotZero,
        ("movt", None) => GeneralIfTrue,
        ("movf", None) => GeneralIfFalse,
        ("l", Some(_)) | ("lwc1" | "ldc1", None) => Load,
        ("s", Some(_)) | ("swc1" | "sdc1", None) => Store,
        ("li", Some(_)) => Constant,
        ("mfc1", None | Some(true)) => ToGeneral,
        ("mtc1", None | Some(true)) => FromGeneral,
        _ => return None,
    };
    let double = double == Some(true) || stem.ends_with("dc1");
    let instruction = with_operands(
        opcode,
        Instruction { double, ..Instruction::new(Opcode::Float(opcode)) },
        operands,
    );
    Some(instruction.ok_or_else(|| format!("the operands do not fit {mnemonic}")))
}

fn with_operands(
    opcode: FloatOpcode,
    new: Instruction,
    operands: &[Resolved],
) -> Option<Instruction> {
    use FloatOpcode::*;
    // The number of a condition flag is optional. It comes first or last, depending on the instruction.
    let (flag, operands) = match (opcode, operands) {
        (
            Equal | Less | LessOrEqual | BranchIfTrue | BranchIfFalse,
            [Number(flag @ 0..8), rest @ ..],
        )
        | (
            MovIfTrue | MovIfFalse | GeneralIfTrue | GeneralIfFalse,
            [rest @ .., Number(flag @ 0..8)],
        ) => (*flag as u8, rest),
        _ => (0, operands),
    };
    let new = Instruction { flag, ..new };
    let constant = |d, value: f64| {
        let bits = if new.double { value.to_bits() } else { (value as f32).to_bits().into() };
        Instruction { d, immediate: bits as u32, target: (bits >> 32) as u32, ..new }
    };
    Some(match (opcode, operands) {
        (Add | Sub | Mul | Div, &[FloatRegister(d), FloatRegister(s), FloatRegister(t)]) => {
            Instruction { d, s, t, ..new }
        }
        (Equal | Less | LessOrEqual, &[FloatRegister(s), FloatRegister(t)]) => {
            Instruction { s, t, ..new }
        }
        (
            Sqrt | Abs | Neg | Mov | Round | Trunc | Ceil | Floor | ToSingle | ToDouble
            | WordToSingle | WordToDouble | MovIfTrue | MovIfFalse,
            &[FloatRegister(d), FloatRegister(s)],
        ) => Instruction { d, s, ..new },
        (MovIfZero | MovIfNotZero, &[FloatRegister(d), FloatRegister(s), Register(t)]) => {
            Instruction { d, s, ..new.with_t(t) }
        }
        (GeneralIfTrue | GeneralIfFalse, &[Register(d), Register(s)]) => new.with_d(d).with_s(s),
        (BranchIfTrue | BranchIfFalse, &[Label(address)]) => {
            Instruction { target: index_of(address) as u32, ..new }
        }
        (Load | Store, &[FloatRegister(d), address]) => {
            let (immediate, base) = address.address()?;
            Instruction { d, immediate, ..new.with_s(base) }
        }
        (Constant, &[FloatRegister(d), Real(value)]) => constant(d, value),
        (Constant, &[FloatRegister(d), Number(value)]) => constant(d, (value as i32).into()),
        (ToGeneral, &[Register(d @ 1..31), FloatRegister(s)]) if new.double => {
            Instruction { s, ..new.with_d(d).writing(2 << d) }
        }
        (ToGeneral, &[Register(d), FloatRegister(s)]) if !new.double => {
            Instruction { s, ..new.with_d(d) }
        }
        (FromGeneral, &[Register(s), FloatRegister(d)]) => Instruction { d, ..new.with_s(s) },
        _ => return None,
    })
}

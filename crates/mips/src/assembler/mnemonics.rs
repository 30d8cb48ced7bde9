//! The integer instructions and pseudo-instructions of spim and MARS, by their operands.

use crate::instruction::{Instruction, Opcode};
use crate::program::index_of;
use crate::registers::{HI, HI_LO, LO, RA};

/// An operand whose label, if it had one, has become an address.
#[derive(Clone, Copy, Debug)]
pub enum Resolved {
    Register(u8),
    FloatRegister(u8),
    Number(u32),
    Label(u32),
    Memory(u32, u8),
    Real(f64),
}
use Resolved::{Label, Memory, Number, Register};

impl Resolved {
    /// As an offset and a base register.
    pub const fn address(self) -> Option<(u32, u8)> {
        match self {
            Number(address) | Label(address) => Some((address, 0)),
            Memory(offset, base) => Some((offset, base)),
            _ => None,
        }
    }
}

/// The operands that a mnemonic takes.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Arithmetic,
    Immediate,
    Shift,
    Unary,
    /// `0 - s`.
    Negation,
    Pair,
    LoadImmediate,
    LoadUpper,
    Load,
    Store,
    Branch,
    BranchOnZero,
    Jump,
    MoveFrom(usize),
    MoveTo(usize),
    Bare,
}

impl Form {
    const fn example(self) -> &'static str {
        match self {
            Self::Arithmetic => " $t0, $t1, $t2",
            Self::Immediate | Self::Shift => " $t0, $t1, 4",
            Self::Unary | Self::Negation | Self::Pair => " $t0, $t1",
            Self::LoadImmediate | Self::LoadUpper => " $t0, 100",
            Self::Load | Self::Store => " $t0, 4($t1)",
            Self::Branch => " $t0, $t1, label",
            Self::BranchOnZero => " $t0, label",
            Self::Jump => " label, or with a register",
            Self::MoveFrom(_) | Self::MoveTo(_) => " $t0",
            Self::Bare => "",
        }
    }
}

#[rustfmt::skip]
const MNEMONICS: &[(Form, &[(&str, Opcode)])] = {
    use Opcode::*;
    &[
        (Form::Arithmetic, &[
            ("add", Add), ("addu", Addu), ("sub", Sub), ("subu", Subu), ("and", And), ("or", Or), ("xor", Xor),
            ("nor", Nor), ("seq", Seq), ("sne", Sne), ("slt", Slt), ("sltu", Sltu), ("sle", Sle), ("sleu", Sleu),
            ("sgt", Sgt), ("sgtu", Sgtu), ("sge", Sge), ("sgeu", Sgeu), ("sllv", Sll), ("srlv", Srl), ("srav", Sra),
            ("movn", Movn), ("movz", Movz), ("mul", Mul), ("mulu", Mulu), ("mulo", Mulo), ("mulou", Mulou),
            ("div", Quotient), ("divu", QuotientUnsigned), ("rem", Rem), ("remu", Remu),
        ]),
        (Form::Immediate, &[
            ("addi", Add), ("addiu", Addu), ("subi", Sub), ("subiu", Subu), ("andi", And), ("ori", Or),
            ("xori", Xor), ("slti", Slt), ("sltiu", Sltu),
        ]),
        (Form::Shift, &[("sll", Sll), ("srl", Srl), ("sra", Sra), ("rol", Rol), ("ror", Ror)]),
        (Form::Unary, &[("move", Addu), ("not", Nor), ("abs", Abs), ("clo", Clo), ("clz", Clz)]),
        (Form::Negation, &[("neg", Sub), ("negu", Subu)]),
        (Form::Pair, &[
            ("mult", Mul), ("multu", Mulu), ("madd", Madd), ("maddu", Maddu), ("msub", Msub), ("msubu", Msubu),
            ("teq", Teq), ("tne", Tne), ("tge", Tge), ("tgeu", Tgeu), ("tlt", Tlt), ("tltu", Tltu),
            ("teqi", Teq), ("tnei", Tne), ("tgei", Tge), ("tgeiu", Tgeu), ("tlti", Tlt), ("tltiu", Tltu),
        ]),
        (Form::LoadImmediate, &[("li", Addu)]),
        (Form::LoadUpper, &[("lui", Addu)]),
        (Form::Load, &[
            ("la", Add), ("lb", Lb), ("lbu", Lbu), ("lh", Lh), ("lhu", Lhu), ("lw", Lw), ("ll", Lw), ("lwl", Lwl),
            ("lwr", Lwr), ("ulh", Ulh), ("ulhu", Ulhu), ("ulw", Ulw), ("ld", Ld),
        ]),
        (Form::Store, &[
            ("sb", Sb), ("sh", Sh), ("sw", Sw), ("sc", Sc), ("swl", Swl), ("swr", Swr), ("ush", Ush), ("usw", Usw),
            ("sd", Sd),
        ]),
        (Form::Branch, &[
            ("beq", Beq), ("bne", Bne), ("blt", Blt), ("bltu", Bltu), ("ble", Ble), ("bleu", Bleu), ("bgt", Bgt),
            ("bgtu", Bgtu), ("bge", Bge), ("bgeu", Bgeu),
        ]),
        (Form::BranchOnZero, &[
            ("beqz", Beq), ("bnez", Bne), ("bltz", Blt), ("blez", Ble), ("bgtz", Bgt), ("bgez", Bge),
            ("bgezal", Bgezal), ("bltzal", Bltzal),
        ]),
        (Form::Jump, &[("j", J), ("b", J), ("jr", J), ("jal", Jal), ("bal", Jal), ("jalr", Jal)]),
        (Form::MoveFrom(HI), &[("mfhi", Addu)]),
        (Form::MoveFrom(LO), &[("mflo", Addu)]),
        (Form::MoveTo(HI), &[("mthi", Addu)]),
        (Form::MoveTo(LO), &[("mtlo", Addu)]),
        (Form::Bare, &[("syscall", Syscall), ("break", Break), ("nop", Sll), ("ssnop", Sll), ("sync", Sll)]),
    ]
};

/// None if there is no such integer instruction.
pub fn encode(mnemonic: &str, operands: &[Resolved]) -> Option<Result<Instruction, String>> {
    let (form, opcode) = MNEMONICS.iter().find_map(|(form, names)| {
        names.iter().find(|(name, _)| *name == mnemonic).map(|&(_, opcode)| (*form, opcode))
    })?;
    let instruction =
        with_operands(form, Instruction::new(opcode), operands).map(with_implicit_registers);
    Some(instruction.ok_or_else(|| {
        format!("the operands do not fit: write it as in {mnemonic}{}", form.example())
    }))
}

fn with_operands(form: Form, new: Instruction, operands: &[Resolved]) -> Option<Instruction> {
    let second = |instruction: Instruction, operand| match (form, operand) {
        (Form::Immediate, Register(_)) | (Form::Shift, Number(32..)) => None,
        (_, Register(t)) => Some(instruction.with_t(t)),
        (_, Number(immediate)) => Some(Instruction { immediate, ..instruction }),
        _ => None,
    };
    let to = |address| Instruction { target: index_of(address) as u32, ..new };
    let is_arithmetic = matches!(form, Form::Arithmetic | Form::Immediate | Form::Shift);
    Some(match (form, operands) {
        (_, &[Register(s), Register(t)]) if new.opcode == Opcode::Quotient => {
            Instruction::new(Opcode::Div).with_s(s).with_t(t)
        }
        (_, &[Register(s), Register(t)]) if new.opcode == Opcode::QuotientUnsigned => {
            Instruction::new(Opcode::Divu).with_s(s).with_t(t)
        }
        (_, &[Register(d), Register(s), t]) if is_arithmetic => second(new.with_d(d).with_s(s), t)?,
        (_, &[Register(d), t @ Number(_)]) if is_arithmetic => second(new.with_d(d).with_s(d), t)?,
        (Form::Unary, &[Register(d), Register(s)]) => new.with_d(d).with_s(s),
        (Form::Negation, &[Register(d), Register(t)]) => new.with_d(d).with_t(t),
        (Form::Pair, &[Register(s), t]) => second(new.with_s(s), t)?,
        (Form::LoadImmediate, &[Register(d), value]) => {
            second(new.with_d(d), value).filter(|_| matches!(value, Number(_)))?
        }
        (Form::LoadUpper, &[Register(d), Number(half @ ..=0xffff)]) => {
            second(new.with_d(d), Number(half << 16))?
        }
        (Form::Load | Form::Store, &[Register(register), address]) => {
            let (immediate, base) = address.address()?;
            let access = Instruction { immediate, ..new.with_s(base) };
            if matches!(new.opcode, Opcode::Ld | Opcode::Sd) && !(1..31).contains(&register) {
                return None;
            }
            if form == Form::Load { access.with_d(register) } else { access.with_t(register) }
        }
        (Form::Branch, &[Register(s), t, Label(address)]) => second(to(address).with_s(s), t)?,
        (Form::BranchOnZero, &[Register(s), Label(address)]) => to(address).with_s(s),
        (Form::Jump, &[Label(address)]) => to(address),
        (Form::Jump, &[Register(s)]) if new.opcode == Opcode::J => {
            Instruction::new(Opcode::Jr).with_s(s)
        }
        (Form::Jump, &[Register(s)]) => Instruction::new(Opcode::Jalr).with_d(RA as u8).with_s(s),
        (Form::Jump, &[Register(d), Register(s)]) if new.opcode == Opcode::Jal => {
            Instruction::new(Opcode::Jalr).with_d(d).with_s(s)
        }
        (Form::MoveFrom(special), &[Register(d)]) => new.with_d(d).with_s(special as u8),
        (Form::MoveTo(special), &[Register(s)]) => new.with_d(special as u8).with_s(s),
        (Form::Bare, [] | [Number(_)]) => new,
        _ => return None,
    })
}

/// Adds the registers that an instruction uses without naming them.
fn with_implicit_registers(at: Instruction) -> Instruction {
    use Opcode::*;
    match at.opcode {
        Mul | Mulu | Mulo | Mulou | Quotient | QuotientUnsigned | Rem | Remu | Div | Divu => {
            at.writing(HI_LO)
        }
        Madd | Maddu | Msub | Msubu => at.reading(1 << LO).writing(HI_LO),
        Ld => at.writing(at.writes << 1),
        Sc => at.with_d(at.t),
        // Saving a register is no use of its value, so it may be one that was never set.
        Sw | Sd => Instruction { reads: 1 << at.s, ..at },
        // Two ways to write a zero.
        Xor | Sub | Subu if at.s == at.t => Instruction { reads: 0, ..at },
        And if at.t == 0 && at.immediate == 0 => Instruction { reads: 0, ..at },
        Jal | Bgezal | Bltzal => at.with_d(RA as u8),
        _ => at,
    }
}

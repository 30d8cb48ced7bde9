//! The interpreter's loop, and the integer instructions.

use std::sync::Arc;

use super::fault::{Breach, Exception};
use super::state::{Machine, OUTSIDE, SCRATCH, Stop, TRACE_LENGTH};
use crate::instruction::{Instruction, Opcode};
use crate::program::{address_of, index_of};
use crate::registers::{HI, LO, RA};

impl Machine {
    /// Runs at most `limit` more instructions.
    pub fn run(&mut self, limit: u64) -> Stop {
        let (program, end) = (Arc::clone(&self.program), self.executed.saturating_add(limit));
        while self.executed < end {
            let Some(instruction) = program.text.get(self.next) else {
                let address = address_of(self.next & 0x3fff_ffff);
                self.next = self.last_executed();
                return Exception::BadJump(address).into();
            };
            self.trace[self.executed as usize % TRACE_LENGTH] = self.next as u32;
            let mut defined = instruction.writes;
            if instruction.reads & self.convention.undefined != 0 {
                defined = self.convention.read_undefined(self.next, instruction);
            }
            self.convention.undefined &= !defined;
            match self.execute(instruction) {
                Ok(next) => (self.next, self.executed) = (next, self.executed + 1),
                Err(stop) => return stop,
            }
        }
        Stop::Limit
    }

    pub(super) fn last_executed(&self) -> usize {
        self.trace[self.executed.wrapping_sub(1) as usize % TRACE_LENGTH] as usize
    }

    /// Returns the index of the next instruction.
    #[inline(always)]
    fn execute(&mut self, at: &Instruction) -> Result<usize, Stop> {
        use Opcode::*;
        let (s, t, old) = (
            self.registers[at.s as usize],
            self.registers[at.t as usize],
            self.registers[at.d as usize],
        );
        let (operand, address) = (t.wrapping_add(at.immediate), s.wrapping_add(at.immediate));
        let (signed, signed_operand) = (s as i32, operand as i32);
        let following = self.next + 1;
        let branch = |taken: bool| Ok(if taken { at.target as usize } else { following });
        let trap = |taken: bool| if taken { Err(Exception::Trap.into()) } else { Ok(following) };
        let stored =
            |outcome: Result<(), Exception>| outcome.map(|()| following).map_err(Stop::from);
        let product = || (i64::from(signed) * i64::from(signed_operand)) as u64;
        let unsigned_product = || u64::from(s) * u64::from(operand);
        // The bits below the addressed byte in its word.
        let shift = || address % 4 * 8;

        self.registers[at.d as usize] = match at.opcode {
            Add => signed.checked_add(signed_operand).ok_or(Exception::Overflow)? as u32,
            Addu => s.wrapping_add(operand),
            Sub => signed.checked_sub(signed_operand).ok_or(Exception::Overflow)? as u32,
            Subu => s.wrapping_sub(operand),
            And => s & operand,
            Or => s | operand,
            Xor => s ^ operand,
            Nor => !(s | operand),
            Sll => s.wrapping_shl(operand),
            Srl => s.wrapping_shr(operand),
            Sra => signed.wrapping_shr(operand) as u32,
            Rol => s.rotate_left(operand),
            Ror => s.rotate_right(operand),
            Seq => (s == operand).into(),
            Sne => (s != operand).into(),
            Slt => (signed < signed_operand).into(),
            Sltu => (s < operand).into(),
            Sle => (signed <= signed_operand).into(),
            Sleu => (s <= operand).into(),
            Sgt => (signed > signed_operand).into(),
            Sgtu => (s > operand).into(),
            Sge => (signed >= signed_operand).into(),
            Sgeu => (s >= operand).into(),
            Movn => {
                if operand != 0 {
                    s
                } else {
                    old
                }
            }
            Movz => {
                if operand == 0 {
                    s
                } else {
                    old
                }
            }
            Abs => signed.wrapping_abs() as u32,
            Clo => s.leading_ones(),
            Clz => s.leading_zeros(),

            Mulo if signed.checked_mul(signed_operand).is_none() => {
                return Err(Exception::Overflow.into());
            }
            Mulou if s.checked_mul(operand).is_none() => return Err(Exception::Overflow.into()),
            Mul | Mulo => self.set_hi_lo(product()),
            Mulu | Mulou => self.set_hi_lo(unsigned_product()),
            Madd => self.set_hi_lo(self.hi_lo().wrapping_add(product())),
            Maddu => self.set_hi_lo(self.hi_lo().wrapping_add(unsigned_product())),
            Msub => self.set_hi_lo(self.hi_lo().wrapping_sub(product())),
            Msubu => self.set_hi_lo(self.hi_lo().wrapping_sub(unsigned_product())),
            // The processor's own division by zero does nothing. The assemblers' forms test for it.
            Div | Divu if operand == 0 => old,
            Quotient | QuotientUnsigned | Rem | Remu if operand == 0 => {
                return Err(Exception::DivisionByZero.into());
            }
            Div | Quotient | Rem => {
                self.registers[HI] = signed.wrapping_rem(signed_operand) as u32;
                self.registers[LO] = signed.wrapping_div(signed_operand) as u32;
                self.registers[if at.opcode == Rem { HI } else { LO }]
            }
            Divu | QuotientUnsigned | Remu => {
                (self.registers[HI], self.registers[LO]) = (s % operand, s / operand);
                self.registers[if at.opcode == Remu { HI } else { LO }]
            }

            Lb => i8::from_le_bytes(self.memory.load(address)?) as u32,
            Lbu => u8::from_le_bytes(self.memory.load(address)?).into(),
            Lh => i16::from_le_bytes(self.memory.load(address)?) as u32,
            Lhu => u16::from_le_bytes(self.memory.load(address)?).into(),
            Lw => self.memory.word(address)?,
            Ulh => i16::from_le_bytes(self.memory.load_unaligned(address)?) as u32,
            Ulhu => u16::from_le_bytes(self.memory.load_unaligned(address)?).into(),
            Ulw => u32::from_le_bytes(self.memory.load_unaligned(address)?),
            Lwl => self.memory.word(address & !3)? << (24 - shift()) | old & 0x00ff_ffff >> shift(),
            Lwr => self.memory.word(address & !3)? >> shift() | old & !(u32::MAX >> shift()),
            Ld => {
                self.registers[at.d as usize + 1] = self.memory.word(address.wrapping_add(4))?;
                self.memory.word(address)?
            }
            Sb => return stored(self.memory.store(address, [t as u8])),
            Sh => return stored(self.memory.store(address, (t as u16).to_le_bytes())),
            Sw => return stored(self.memory.store(address, t.to_le_bytes())),
            Sc => self.memory.store(address, t.to_le_bytes()).map(|()| 1)?,
            Ush => return stored(self.memory.store_unaligned(address, &t.to_le_bytes()[..2])),
            Usw => return stored(self.memory.store_unaligned(address, &t.to_le_bytes())),
            Swl => {
                return stored(
                    self.memory.store_unaligned(
                        address & !3,
                        &t.to_le_bytes()[3 - address as usize % 4..],
                    ),
                );
            }
            Swr => {
                return stored(
                    self.memory
                        .store_unaligned(address, &t.to_le_bytes()[..4 - address as usize % 4]),
                );
            }
            Sd => {
                self.memory.store(address, t.to_le_bytes())?;
                return stored(self.memory.store(
                    address.wrapping_add(4),
                    self.registers[at.t as usize + 1].to_le_bytes(),
                ));
            }

            Beq => return branch(s == operand),
            Bne => return branch(s != operand),
            Blt => return branch(signed < signed_operand),
            Bltu => return branch(s < operand),
            Ble => return branch(signed <= signed_operand),
            Bleu => return branch(s <= operand),
            Bgt => return branch(signed > signed_operand),
            Bgtu => return branch(s > operand),
            Bge => return branch(signed >= signed_operand),
            Bgeu => return branch(s >= operand),
            J => return branch(true),
            Bgezal if signed < 0 => old,
            Bltzal if signed >= 0 => old,
            Jal | Bgezal | Bltzal => return Ok(self.call(at, at.target as usize)),
            Jalr => return Ok(self.call(at, index_of(s))),
            Jr => return self.jump_register(at, s),

            Teq => return trap(s == operand),
            Tne => return trap(s != operand),
            Tge => return trap(signed >= signed_operand),
            Tgeu => return trap(s >= operand),
            Tlt => return trap(signed < signed_operand),
            Tltu => return trap(s < operand),
            Break => return Err(Exception::Break.into()),
            Syscall => return self.syscall().map(|()| following),
            Float(opcode) => return branch(self.execute_float(opcode, at)?),
            End => return Err(Stop::RanOff),
        };
        Ok(following)
    }

    fn hi_lo(&self) -> u64 {
        u64::from(self.registers[HI]) << 32 | u64::from(self.registers[LO])
    }

    /// Returns the low word.
    fn set_hi_lo(&mut self, value: u64) -> u32 {
        (self.registers[HI], self.registers[LO]) = ((value >> 32) as u32, value as u32);
        value as u32
    }

    fn call(&mut self, at: &Instruction, routine: usize) -> usize {
        self.registers[at.d as usize] = self.return_address();
        self.convention.call(self.next, routine, self.return_address(), &self.registers);
        self.convention.undefined &= !at.writes;
        if routine > self.convention.own {
            self.callers_scratch = self.registers[SCRATCH].try_into().ok();
        }
        routine
    }

    fn jump_register(&mut self, at: &Instruction, address: u32) -> Result<usize, Stop> {
        let (text, target) = (&self.program.text, index_of(address));
        let is_return = self.convention.jump_to(self.next, address, &self.registers);
        if let Some(scratch) = self.callers_scratch.take() {
            self.registers[SCRATCH].copy_from_slice(&scratch);
        }
        if address == OUTSIDE {
            return Err(Stop::Returned);
        }
        // An address that the program put in $ra itself is its own business.
        let is_old_link = text.get(target.wrapping_sub(1)).is_none_or(Instruction::is_call);
        if !is_return && at.s == RA as u8 && is_old_link {
            self.convention.record(self.next, Breach::LostReturn);
            // A routine that was called from outside has done its work, which can still be judged.
            if matches!(&self.convention.frames[..], [only] if only.return_address == OUTSIDE) {
                return Err(Stop::Returned);
            }
        }
        if target < text.len() { Ok(target) } else { Err(Exception::BadJump(address).into()) }
    }
}

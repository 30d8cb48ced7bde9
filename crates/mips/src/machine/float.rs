//! The floating-point coprocessor.

use super::fault::Exception;
use super::state::Machine;
use crate::instruction::{FloatOpcode, Instruction};

impl Machine {
    /// A double lies in an even register and the next, with its low word first.
    fn float_bits(&self, register: u8, double: bool) -> u64 {
        let word = |register: u8| u64::from(self.floats[register as usize % 32]);
        if double { word(register + 1) << 32 | word(register) } else { word(register) }
    }

    fn set_float_bits(&mut self, register: u8, double: bool, bits: u64) {
        self.floats[register as usize] = bits as u32;
        if double {
            self.floats[(register as usize + 1) % 32] = (bits >> 32) as u32;
        }
    }

    pub(super) fn real(&self, register: u8, double: bool) -> f64 {
        let bits = self.float_bits(register, double);
        if double { f64::from_bits(bits) } else { f32::from_bits(bits as u32).into() }
    }

    /// Singles are computed as doubles and then rounded, which gives the same result for the
    /// four operations and the square root.
    pub(super) fn set_real(&mut self, register: u8, double: bool, value: f64) {
        self.set_float_bits(
            register,
            double,
            if double { value.to_bits() } else { (value as f32).to_bits().into() },
        );
    }

    /// Returns whether to branch.
    pub(super) fn execute_float(
        &mut self,
        opcode: FloatOpcode,
        at: &Instruction,
    ) -> Result<bool, Exception> {
        use FloatOpcode::*;
        let Instruction { d, double, .. } = *at;
        let (s, t) = (self.real(at.s, double), self.real(at.t, double));
        let (bits, flag) = (self.float_bits(at.s, double), self.flags >> at.flag & 1 != 0);
        let (general, tested) = (self.registers[at.s as usize], self.registers[at.t as usize]);
        let address = general.wrapping_add(at.immediate);
        // What does not fit in a word becomes the largest one.
        let word = |value: f64| {
            u64::from(if (value as i32) as f64 == value { value as i32 } else { i32::MAX } as u32)
        };
        let compared = |holds: bool| self.flags & !(1 << at.flag) | u8::from(holds) << at.flag;
        match opcode {
            Add => self.set_real(d, double, s + t),
            Sub => self.set_real(d, double, s - t),
            Mul => self.set_real(d, double, s * t),
            Div => self.set_real(d, double, s / t),
            Sqrt => self.set_real(d, double, s.sqrt()),
            Abs => self.set_real(d, double, s.abs()),
            Neg => self.set_real(d, double, -s),
            Round => self.set_float_bits(d, false, word(s.round_ties_even())),
            Trunc => self.set_float_bits(d, false, word(s.trunc())),
            Ceil => self.set_float_bits(d, false, word(s.ceil())),
            Floor => self.set_float_bits(d, false, word(s.floor())),
            ToSingle | ToDouble => self.set_real(d, opcode == ToDouble, s),
            WordToSingle | WordToDouble => {
                self.set_real(d, opcode == WordToDouble, (bits as i32).into())
            }
            Equal => self.flags = compared(s == t),
            Less => self.flags = compared(s < t),
            LessOrEqual => self.flags = compared(s <= t),
            BranchIfTrue => return Ok(flag),
            BranchIfFalse => return Ok(!flag),
            MovIfTrue | GeneralIfTrue if !flag => {}
            MovIfFalse | GeneralIfFalse if flag => {}
            MovIfZero if tested != 0 => {}
            MovIfNotZero if tested == 0 => {}
            Mov | MovIfTrue | MovIfFalse | MovIfZero | MovIfNotZero => {
                self.set_float_bits(d, double, bits)
            }
            GeneralIfTrue | GeneralIfFalse => self.registers[d as usize] = general,
            Constant => {
                self.set_float_bits(d, double, u64::from(at.target) << 32 | u64::from(at.immediate))
            }
            Load | Store | ToGeneral | FromGeneral => {
                for half in 0..=usize::from(double) {
                    let (address, float) =
                        (address.wrapping_add(4 * half as u32), (d as usize + half) % 32);
                    match opcode {
                        Load => self.floats[float] = self.memory.word(address)?,
                        Store => self.memory.store(address, self.floats[float].to_le_bytes())?,
                        ToGeneral => {
                            self.registers[d as usize + half] = (bits >> (32 * half)) as u32
                        }
                        _ => self.floats[float] = self.registers[at.s as usize + half],
                    }
                }
            }
        }
        Ok(false)
    }
}

//! The syscalls of spim and MARS.

use super::console::{Dialect, Request};
use super::fault::Exception;
use super::random::Random;
use super::state::{Machine, Stop};
use crate::registers::{A0, A1, A2, V0};

const OUTPUT_BUFFER_BYTES: usize = 1 << 16;
const MAX_NUMBER_BYTES: usize = 255;
const MAX_GENERATORS: usize = 1000;
/// The simulated clock's speed.
const INSTRUCTIONS_A_MILLISECOND: u64 = 1000;
const FAILURE: u32 = -1_i32 as u32;

/// Reads a number as C's `atol` does: as far as it goes, and modulo 2 to the 32.
fn leading_integer(text: &str) -> u32 {
    let digits =
        text.strip_prefix(['-', '+']).unwrap_or(text).bytes().take_while(u8::is_ascii_digit);
    let size =
        digits.fold(0_u32, |size, digit| size.wrapping_mul(10).wrapping_add((digit - b'0').into()));
    if text.starts_with('-') { size.wrapping_neg() } else { size }
}

impl Machine {
    fn argument(&mut self, register: usize) -> u32 {
        self.convention.use_registers(self.next, 1 << register);
        self.registers[register]
    }

    fn answer(&mut self, register: usize, value: u32) {
        self.registers[register] = value;
        self.convention.undefined &= !(1 << register);
    }

    fn print(&mut self, format: impl Fn(u32) -> String) {
        let text = format(self.argument(A0));
        self.console.print(text.as_bytes());
    }

    fn read_number(&mut self) -> Result<String, Stop> {
        let line = self.console.read(MAX_NUMBER_BYTES).ok_or(Stop::Input(Request::Number))?;
        Ok(String::from_utf8_lossy(&line).trim().to_owned())
    }

    fn generator(&mut self) -> &mut Random {
        // Any number names a generator, so one that was never set does no harm.
        let number = self.registers[A0];
        if self.generators.len() > MAX_GENERATORS {
            self.generators.pop_first();
        }
        // Neighbouring seeds would give nearly the same first numbers.
        let seed = self.clock.wrapping_add(number.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 16;
        self.generators.entry(number).or_insert(Random::new(seed))
    }

    /// A syscall that must wait for input changes nothing, and is made again.
    pub(super) fn syscall(&mut self) -> Result<(), Stop> {
        if self.console.output.len() > OUTPUT_BUFFER_BYTES {
            return Err(Stop::Output);
        }
        let is_mars = self.console.dialect == Dialect::Mars;
        match self.argument(V0) {
            1 => self.print(|value| (value as i32).to_string()),
            number @ (2 | 3) => self.console.print_real(self.real(12, number == 3), number == 3),
            4 => {
                let address = self.argument(A0);
                self.console.print(self.memory.string(address)?);
            }
            5 => {
                let text = self.read_number()?;
                if is_mars && text.parse::<i32>().is_err() {
                    return Err(Exception::NotANumber.into());
                }
                self.answer(V0, leading_integer(&text));
            }
            number @ (6 | 7) => {
                let value = self.read_number()?.parse().ok().or((!is_mars).then_some(0.0));
                self.set_real(0, number == 7, value.ok_or(Exception::NotANumber)?);
            }
            8 => {
                let (address, room) = (self.argument(A0), self.argument(A1) as i32);
                if room > 0 {
                    let line =
                        self.console.read(room as usize - 1).ok_or(Stop::Input(Request::Line))?;
                    self.memory.store_unaligned(address, &[&line[..], &[0]].concat())?;
                }
            }
            9 => {
                let bytes = self.argument(A0);
                let address = self.memory.allocate(bytes)?;
                self.answer(V0, address);
            }
            10 => return Err(Stop::Exited(0)),
            11 => {
                let byte = self.argument(A0) as u8;
                self.console.print(&[byte]);
            }
            12 => {
                let bytes = self.console.read(1).ok_or(Stop::Input(Request::Character))?;
                self.answer(V0, bytes.first().map_or(b'\n', |&byte| byte).into());
            }
            // No file can be opened, so the only descriptors are those of the console.
            13 => self.answer(V0, FAILURE),
            number @ (14 | 15) => {
                let [descriptor, address, length] =
                    [A0, A1, A2].map(|register| self.argument(register));
                let done = match (number, descriptor) {
                    (14, 0) => {
                        let line =
                            self.console.read(length as usize).ok_or(Stop::Input(Request::Line))?;
                        self.memory.store_unaligned(address, &line)?;
                        line.len() as u32
                    }
                    (15, 1 | 2) => {
                        self.console.print(self.memory.bytes(address, length as usize, false)?);
                        length
                    }
                    _ => FAILURE,
                };
                self.answer(V0, done);
            }
            // Closing a file, and two ways to play a note.
            16 | 31 | 33 => {}
            17 => return Err(Stop::Exited(self.argument(A0) as i32)),
            30 => {
                let now = self.clock.wrapping_add(self.executed / INSTRUCTIONS_A_MILLISECOND);
                self.answer(A0, now as u32);
                self.answer(A1, (now >> 32) as u32);
            }
            32 => self.clock = self.clock.wrapping_add((self.argument(A0) as i32).max(0) as u64),
            34 => self.print(|value| format!("{value:#010x}")),
            35 => self.print(|value| format!("{value:032b}")),
            36 => self.print(|value| value.to_string()),
            40 => *self.generator() = Random::new(self.argument(A1) as i32 as u64),
            41 => {
                let value = self.generator().bits(32);
                self.answer(A0, value);
            }
            42 => {
                let bound = Some(self.argument(A1))
                    .filter(|&bound| bound as i32 > 0)
                    .ok_or(Exception::EmptyRange)?;
                let value = self.generator().below(bound);
                self.answer(A0, value);
            }
            number @ (43 | 44) => {
                let generator = self.generator();
                let value =
                    if number == 44 { generator.double() } else { generator.single().into() };
                self.set_real(0, number == 44, value);
            }
            number => return Err(Exception::UnknownSyscall(number).into()),
        }
        Ok(())
    }
}

//! Players in hardware. They play Black from the standard start, and hear only White's moves.

mod design;
mod dialogue;
mod model;
mod serial;
mod simulator;

use std::path::{Path, PathBuf};

use outflank_board::{Color, Position, Size};
use outflank_fpga::{THINK_BITS, Twin};

pub use self::design::Design;
use self::design::Waveform;
use self::model::Model;
use self::serial::Serial;
use self::simulator::Simulator;
use crate::engine_player::count_option;
use crate::external::External;
use crate::{Player, Setup};

const DEFAULT_WAVE_CYCLES: usize = 10_000;
const MAX_WAVE_CYCLES: usize = 1_000_000;

#[derive(Clone, Debug)]
pub enum Hardware {
    Model(Twin),
    Simulated(Design),
    Serial(PathBuf),
}

impl Hardware {
    /// `word` is the seat's first, and `path` what follows its colon if it takes a path.
    pub fn parse(word: &str, options: &str, path: &Path) -> Result<Self, String> {
        let (mut think_bits, mut wave, mut cycles) = (None, None, DEFAULT_WAVE_CYCLES);
        for option in options.split_terminator(',') {
            match (word, option.split_once('=').unwrap_or((option, ""))) {
                ("fpga" | "fpga-model", ("think-bits", value)) => {
                    let bits = value.parse().ok().filter(|bits| THINK_BITS.contains(bits));
                    let wrong = || format!("think-bits is {value:?}: use one of {THINK_BITS:?}");
                    think_bits = Some(bits.ok_or_else(wrong)?);
                }
                ("fpga" | "verilog", ("wave", "")) => return Err("wave needs a file".to_owned()),
                ("fpga" | "verilog", ("wave", value)) => wave = Some(PathBuf::from(value)),
                ("fpga" | "verilog", ("wave-cycles", value)) => {
                    cycles = count_option("wave-cycles", value, MAX_WAVE_CYCLES)?;
                }
                (_, (name, _)) => return Err(format!("{word} has no option {name:?}")),
            }
        }
        let waveform = wave.map(|file| Waveform { file, cycles });
        Ok(match word {
            "fpga-model" => Self::Model(think_bits.map(Twin::with_think_bits).unwrap_or_default()),
            "fpga" => Self::Simulated(Design::ours(think_bits, waveform)),
            _ if path == Path::new("") => return Err("no path follows the colon".to_owned()),
            "verilog" => Self::Simulated(Design::from_file(path.to_owned(), waveform)),
            _ => Self::Serial(path.to_owned()),
        })
    }

    pub fn check_seating(&self, color: Color, start: &Position) -> Result<(), String> {
        match self {
            _ if color == Color::White => Err(ONLY_BLACK.to_owned()),
            Self::Model(_) => check_size(start),
            _ => check_start(start),
        }
    }

    pub fn player(&self, setup: &Setup) -> Result<Box<dyn Player + Send>, String> {
        Ok(match self {
            Self::Model(twin) => Box::new(Model::new(*twin)),
            Self::Simulated(design) => {
                design.check_tools(setup)?;
                Box::new(External::new(Simulator::new(design.clone(), setup), setup))
            }
            Self::Serial(device) => Box::new(Serial::new(device, setup)),
        })
    }

    /// A device that goes missing later loses games, but must not end an event.
    pub fn check_device(&self, setup: &Setup) -> Result<(), String> {
        if let Self::Serial(device) = self { Serial::new(device, setup).check() } else { Ok(()) }
    }
}

const ONLY_BLACK: &str = "hardware plays only Black";

fn check_size(position: &Position) -> Result<(), String> {
    let size = position.size();
    if size == Size::STANDARD { Ok(()) } else { Err(format!("hardware plays 8x8, not {size}")) }
}

fn check_start(start: &Position) -> Result<(), String> {
    check_size(start)?;
    let standard = *start == Position::start(Size::STANDARD);
    let cause = "hardware plays only from the standard start, as it hears only White's moves";
    if standard { Ok(()) } else { Err(cause.to_owned()) }
}

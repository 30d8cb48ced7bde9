//! The seats for hardware. They only adapt the `fpga` crate to [`Player`] and the supervisor.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use outflank_board::{Color, Game, Position, Square};
use outflank_fpga::bridge::Bridge;
use outflank_fpga::link::{Session, square_of};
use outflank_fpga::rules::{check_side, check_start};
use outflank_fpga::serial::SerialLink;
use outflank_fpga::verilator::{Design, TOOLS, Waveform};
use outflank_fpga::{THINK_BITS, Twin, answer_in_game};

use crate::external::{External, Protocol};
use crate::kind::{Kind, Seated, Syntax, Traits, count_option, options};
use crate::source::{Build, SharedBuild, does_not_compile, run_compiler};
use crate::supervisor::{Child, Program, TempFolder};
use crate::{Forfeit, Player, Setup, TimeLimits, Turn};

pub const FPGA: Syntax = Syntax {
    usage: "fpga",
    summary: "Our hardware player, under Verilator. Hardware has Black, on 8x8",
    parse: |text| Ok(Arc::new(Simulated::new(design(text.word, text.only_argument()?)?))),
};
pub const FPGA_MODEL: Syntax = Syntax {
    usage: "fpga-model",
    summary: "Its software twin, which is far faster",
    parse: |text| {
        let think_bits = design(text.word, text.only_argument()?)?.think_bits;
        let twin = think_bits.map(Twin::with_think_bits).unwrap_or_default();
        Ok(Arc::new(Model { twin, cycles: Vec::new() }))
    },
};
pub const VERILOG: Syntax = Syntax {
    usage: "verilog:FILE.v",
    summary: "Another design with the same pins",
    parse: |text| {
        let design = design(text.word, text.options)?;
        Ok(Arc::new(Simulated::new(Design { file: Some(path(text.argument)?), ..design })))
    },
};
pub const SERIAL: Syntax = Syntax {
    usage: "serial:DEVICE",
    summary: "A real board",
    parse: |text| Ok(Arc::new(Device(path(text.only_argument()?)?))),
};

const HARDWARE: Traits = Traits { is_human: false, is_hardware: true, one_game_at_a_time: false };
const DEFAULT_WAVE_CYCLES: usize = 10_000;
const MAX_WAVE_CYCLES: usize = 1_000_000;
const BUILD_TIME: Duration = Duration::from_secs(600);
/// Cycles are what limit a design. The host's ceiling, meant for programs, is stretched so that a
/// slow or busy machine does not decide the game.
const TIMEOUT_FACTOR: u32 = 10;

fn path(text: &str) -> Result<PathBuf, String> {
    if text.is_empty() { Err("no path follows the colon".to_owned()) } else { Ok(text.into()) }
}

/// Our design, with the options of the seat that starts with `word`.
fn design(word: &str, list: &str) -> Result<Design, String> {
    let (mut think_bits, mut wave, mut cycles) = (None, None, DEFAULT_WAVE_CYCLES);
    for (name, value) in options(list) {
        match (word, name) {
            ("fpga" | "fpga-model", "think-bits") => {
                let bits = value.parse().ok().filter(|bits| THINK_BITS.contains(bits));
                let wrong = || format!("think-bits is {value:?}: use one of {THINK_BITS:?}");
                think_bits = Some(bits.ok_or_else(wrong)?);
            }
            ("fpga" | "verilog", "wave") => wave = Some(path(value).or(Err("wave needs a file"))?),
            ("fpga" | "verilog", "wave-cycles") => {
                cycles = count_option(name, value, MAX_WAVE_CYCLES)?;
            }
            _ => return Err(format!("{word} has no option {name:?}")),
        }
    }
    Ok(Design { file: None, think_bits, waveform: wave.map(|file| Waveform { file, cycles }) })
}

fn check_chips(color: Color, start: &Position) -> Result<(), String> {
    check_side(color, start.size()).and_then(|()| check_start(start)).map_err(|fault| fault.reason)
}

/// The software twin. Unlike the chips, it can be given any position.
#[derive(Clone, Debug)]
struct Model {
    twin: Twin,
    cycles: Vec<u64>,
}

impl Kind for Model {
    fn player(&self, _: &Setup) -> Seated {
        Ok(Box::new(self.clone()))
    }

    fn traits(&self) -> Traits {
        HARDWARE
    }

    fn check_seating(&self, color: Color, start: &Position, _: &Setup) -> Result<(), String> {
        check_side(color, start.size()).map_err(|fault| fault.reason)
    }
}

impl Player for Model {
    fn new_game(&mut self, game: &Game, _: TimeLimits, _: u64) -> Result<(), Forfeit> {
        self.cycles.clear();
        Ok(check_side(Color::Black, game.start().size())?)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let answer = answer_in_game(self.twin, turn.game)?;
        self.cycles.push(answer.cycles);
        answer.square.and_then(square_of).ok_or_else(Forfeit::resignation)
    }

    fn cycles(&self) -> &[u64] {
        &self.cycles
    }
}

/// A design under Verilator.
#[derive(Clone, Debug)]
struct Simulated {
    design: Design,
    build: SharedBuild,
}

fn tool(name: &str, folder: &Path) -> Result<Program, String> {
    Program::parse(name, PathBuf::new())?.located(folder).map_err(|cause| {
        format!("{cause}: install it, on Debian or Ubuntu with `sudo apt install {name}`")
    })
}

impl Simulated {
    fn new(design: Design) -> Self {
        Self { design, build: SharedBuild::default() }
    }

    fn program(&self, setup: &Setup) -> Result<Program, Forfeit> {
        self.build.program(|| {
            let folder = TempFolder::new(setup).map_err(does_not_compile)?;
            let words =
                self.design.build(&setup.folder, folder.path(), |name, arguments, place| {
                    let mut compiler = tool(name, place)?;
                    compiler.words.extend(arguments);
                    run_compiler(&compiler, folder.path(), BUILD_TIME, setup)
                });
            let words = words.map_err(does_not_compile)?;
            let program = Program { words, folder: setup.folder.clone(), max_processes: 1 };
            Ok(Build { folder, program })
        })
    }
}

impl Kind for Simulated {
    /// A missing file or tool is the host's trouble, and must not count as a forfeit.
    fn player(&self, setup: &Setup) -> Seated {
        if let Some(file) = self.source().filter(|file| !setup.folder.join(file).is_file()) {
            return Err(format!("{}: no such file", file.display()));
        }
        TOOLS.iter().try_for_each(|name| tool(name, &setup.folder).map(drop))?;
        if let Some(Waveform { file, .. }) = &self.design.waveform {
            let opened = File::options().append(true).create(true).open(setup.folder.join(file));
            opened.map_err(|error| format!("{}: {error}", file.display()))?;
        }
        let timeout = setup.timeout.saturating_mul(TIMEOUT_FACTOR);
        let (seat, session) = (self.clone(), Session::default());
        Ok(Box::new(External::new(Simulator { seat, session, timeout, cycles: Vec::new() }, setup)))
    }

    fn traits(&self) -> Traits {
        HARDWARE
    }

    fn check_seating(&self, color: Color, start: &Position, _: &Setup) -> Result<(), String> {
        check_chips(color, start)
    }

    fn source(&self) -> Option<&Path> {
        self.design.file.as_deref()
    }

    fn build(&self, setup: &Setup) -> Result<(), Forfeit> {
        self.program(setup).map(drop)
    }

    fn discard_build(&self) {
        self.build.discard();
    }
}

struct Simulator {
    seat: Simulated,
    session: Session,
    timeout: Duration,
    cycles: Vec<u64>,
}

/// Each line has `timeout` for its answer. With none, the deadline of the move stands.
fn ask(
    child: &mut Child,
    timeout: Option<Duration>,
) -> impl FnMut(&str) -> Result<String, Forfeit> {
    move |line| {
        if let Some(timeout) = timeout {
            child.expect_within(timeout, Duration::ZERO, "to simulate a move");
        }
        child.send(line)?;
        child.read_line()
    }
}

impl Protocol for Simulator {
    fn program(&self, setup: &Setup) -> Result<Program, Forfeit> {
        self.seat.program(setup)
    }

    fn new_game(&mut self, child: &mut Child, turn: &Turn, _: u64) -> Result<(), Forfeit> {
        let mut bridge = Bridge { ask: ask(child, Some(self.timeout)), cycles: &mut self.cycles };
        self.session.new_game(&mut bridge, turn.game)
    }

    fn choose(&mut self, child: &mut Child, turn: &Turn) -> Result<Square, Forfeit> {
        let timeout = turn.limits.longest().is_none().then_some(self.timeout);
        let mut bridge = Bridge { ask: ask(child, timeout), cycles: &mut self.cycles };
        self.session.choose(&mut bridge, turn.game)
    }

    fn cycles(&self) -> &[u64] {
        &self.cycles
    }
}

/// The serial port of a real board.
#[derive(Debug)]
struct Device(PathBuf);

impl Device {
    /// On Windows a port has a name, such as COM3, that is in no folder.
    fn located(&self, setup: &Setup) -> PathBuf {
        if cfg!(windows) { self.0.clone() } else { setup.folder.join(&self.0) }
    }
}

impl Kind for Device {
    fn player(&self, setup: &Setup) -> Seated {
        let (device, session) = (self.located(setup), Session::default());
        Ok(Box::new(RealBoard { device, setup: setup.clone(), link: None, session }))
    }

    fn traits(&self) -> Traits {
        Traits { one_game_at_a_time: true, ..HARDWARE }
    }

    /// The port is tried here and not in `player`: a board that goes missing later loses games,
    /// but must not end an event.
    fn check_seating(&self, color: Color, start: &Position, setup: &Setup) -> Result<(), String> {
        check_chips(color, start)?;
        let link = SerialLink::open(&self.located(setup), setup.timeout);
        link.map(drop).map_err(|fault| fault.reason)
    }
}

/// The port is opened for each game, so a board that is plugged in again plays the next one.
struct RealBoard {
    device: PathBuf,
    setup: Setup,
    link: Option<SerialLink>,
    session: Session,
}

impl RealBoard {
    fn connect(&mut self, game: &Game) -> Result<SerialLink, Forfeit> {
        self.link = None;
        let mut link = SerialLink::open(&self.device, self.setup.timeout)?;
        self.session.new_game(&mut link, game)?;
        Ok(link)
    }
}

impl Player for RealBoard {
    fn new_game(&mut self, game: &Game, _: TimeLimits, _: u64) -> Result<(), Forfeit> {
        self.link = Some(self.connect(game)?);
        Ok(())
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let mut link = self.link.take().map_or_else(|| self.connect(turn.game), Ok)?;
        let allowed = turn.limits.longest().map(|time| time.saturating_add(self.setup.margin));
        link.timeout = allowed.unwrap_or(self.setup.timeout);
        let square = self.session.choose(&mut link, turn.game)?;
        self.link = Some(link);
        Ok(square)
    }

    fn end_game(&mut self) -> Result<Duration, Forfeit> {
        self.link = None;
        Ok(Duration::ZERO)
    }
}

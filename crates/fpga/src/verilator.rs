//! Building a design's simulator.
//!
//! Verilator is quick and the C++ compiler is not. So the design is always translated, and the
//! translation names the cached program: an edit to any file that it includes is noticed.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use atomic_write_file::AtomicWriteFile;

use crate::bridge::MOST_CYCLES;
use crate::modules::Sources;

macro_rules! embedded {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!(concat!("sim/", $path)))),*] };
}

const BRIDGE: &[(&str, &str)] = embedded!["bridge.cpp", "pins.h"];
/// The top module comes first.
const OUR_DESIGN: &[(&str, &str)] = embedded![
    "rtl/othello_player.v",
    "rtl/adder.v",
    "rtl/chip_pair.v",
    "rtl/cursor.v",
    "rtl/judge_chip.v",
    "rtl/kinds.vh",
    "rtl/move_register.v",
    "rtl/planner.v",
    "rtl/search_chip.v",
    "rtl/square_kind.v",
    "rtl/squares.vh",
    "rtl/sram.v",
    "rtl/states.vh",
    "rtl/timer.v",
    "rtl/up_down.v",
    "rtl/weights.v",
];

/// Each pin as Verilator's header declares it, and as Verilog does.
const PINS: [(&str, &str); 6] = [
    ("VL_IN8(&CLK,0,0)", "input CLK"),
    ("VL_IN8(&RESET,0,0)", "input RESET"),
    ("VL_IN8(&REQ,0,0)", "input REQ"),
    ("VL_OUT8(&ACK,0,0)", "output ACK"),
    ("VL_IN8(&W,6,0)", "input [6:0] W"),
    ("VL_OUT8(&B,6,0)", "output [6:0] B"),
];

/// The folder for copies of a design's files, without the modules that it does not use.
const COPIES: &str = "design";
/// The programs that a build needs.
pub const TOOLS: [&str; 3] = ["verilator", "make", "g++"];
/// A design's style and its delays are its own business. What it does not reset starts random.
const OPTIONS: &str = "--cc --exe -O3 -Wno-fatal -Wno-lint -Wno-style --no-timing \
    --timescale-override /1ps --x-initial unique +1364-2005ext+v --prefix Vplayer \
    -CFLAGS -std=c++17 -o simulator";

/// Where to save a simulation's signals.
#[derive(Clone, Debug)]
pub struct Waveform {
    /// The VCD file.
    pub file: PathBuf,
    /// How many cycles to keep from the start of each move.
    pub cycles: usize,
}

/// A design to simulate.
#[derive(Clone, Debug, Default)]
pub struct Design {
    /// The file with the top module. None for our own design.
    pub file: Option<PathBuf>,
    /// Overrides the parameter `THINK_BITS`.
    pub think_bits: Option<u32>,
    /// None to save no signals.
    pub waveform: Option<Waveform>,
}

impl Design {
    /// Builds the simulator in the empty folder `root`, and returns the command that starts it.
    /// The design's file is sought from `base`.
    ///
    /// `run` runs one of [`TOOLS`] with some arguments in a folder, under the caller's limits.
    /// Its error, like this one's, is the compiler's message.
    pub fn build(
        &self,
        base: &Path,
        root: &Path,
        mut run: impl FnMut(&str, Vec<OsString>, &Path) -> Result<(), String>,
    ) -> Result<Vec<OsString>, String> {
        let in_words = |error: io::Error| error.to_string();
        write_sources(root).map_err(in_words)?;
        let top = self.file.as_ref().map_or(root.join(OUR_DESIGN[0].0), |file| base.join(file));
        let (top, made) = (path::absolute(top).map_err(in_words)?, root.join("made"));
        // In the design's folder, Verilator finds the other modules and the included files.
        let sources = source_arguments(&top, root).map_err(in_words)?;
        let translated =
            run("verilator", self.verilator_arguments(sources, root), top.parent().unwrap_or(root));
        translated
            .map_err(|message| message.replace(&format!("{}/", root.join(COPIES).display()), ""))?;
        let header = fs::read_to_string(made.join("Vplayer.h")).map_err(in_words)?;
        if let Some((_, pin)) = PINS.iter().find(|(declared, _)| !header.contains(declared)) {
            return Err(format!("its top module lacks the port `{pin}`"));
        }

        let cached = cache_folder().zip(fingerprint(&made).ok()).map(|(all, one)| all.join(one));
        let simulator = made.join("simulator");
        if cached.as_ref().is_none_or(|cached| fs::copy(cached, &simulator).is_err()) {
            let arguments = ["-s", "-j2", "-f", "Vplayer.mk", "OPT_FAST=-O2"];
            run("make", arguments.map(OsString::from).into(), &made)?;
            // Without a cache, the next run only has to wait again.
            let _ = cached.map(|cached| store(&simulator, &cached));
        }

        let mut command = vec![simulator.into(), MOST_CYCLES.to_string().into()];
        if let Some(Waveform { file, cycles }) = &self.waveform {
            command.extend([file.into(), cycles.to_string().into()]);
        }
        Ok(command)
    }

    fn verilator_arguments(&self, sources: Vec<OsString>, root: &Path) -> Vec<OsString> {
        let mut words: Vec<_> = OPTIONS.split_whitespace().map(OsString::from).collect();
        words.extend(self.waveform.as_ref().map(|_| "--trace".into()));
        words.extend(self.think_bits.map(|bits| format!("-GTHINK_BITS={bits}").into()));
        words.extend(
            ["--Mdir".into(), root.join("made"), root.join(BRIDGE[0].0)].map(OsString::from),
        );
        [words, sources].concat()
    }
}

/// The files of the design in `file`, and the name of its top module if that is known.
fn source_arguments(file: &Path, root: &Path) -> io::Result<Vec<OsString>> {
    // With ./ in front, a file's name cannot be taken for an option.
    let beside = |file: &Path| Path::new(".").join(file.file_name().unwrap_or_default());
    let Sources { top: Some(top), files } = Sources::gather(file) else {
        return Ok(vec![beside(file).into()]);
    };
    let mut words = vec!["--top-module".into(), top.into()];
    fs::create_dir(root.join(COPIES))?;
    for (path, text) in files {
        // A copy's path differs from run to run, which can defeat the cache.
        if fs::read(&path)? == text.as_bytes() {
            words.push(beside(&path).into());
        } else {
            let copy = root.join(COPIES).join(path.file_name().unwrap_or_default());
            fs::write(&copy, text)?;
            words.push(copy.into());
        }
    }
    Ok(words)
}

fn write_sources(root: &Path) -> io::Result<()> {
    fs::create_dir(root.join("rtl"))?;
    BRIDGE.iter().chain(OUR_DESIGN).try_for_each(|(name, text)| fs::write(root.join(name), text))
}

fn cache_folder() -> Option<PathBuf> {
    let given = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    Some(given.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("outflank/simulators"))
}

/// Of all the C++ that goes into a simulator.
fn fingerprint(made: &Path) -> io::Result<String> {
    let files = fs::read_dir(made)?.map(|entry| entry.map(|entry| entry.path()));
    let mut files = files.collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|kind| kind == "cpp" || kind == "h"));
    files.sort();
    let mut hasher = DefaultHasher::new();
    (BRIDGE, env::consts::ARCH).hash(&mut hasher);
    for file in files {
        fs::read(file)?.hash(&mut hasher);
    }
    Ok(format!("{:016x}", hasher.finish()))
}

/// Whole or not at all, since another host may be looking.
fn store(simulator: &Path, cached: &Path) -> io::Result<()> {
    fs::create_dir_all(cached.parent().unwrap_or(cached))?;
    let (mut program, mut copy) = (fs::File::open(simulator)?, AtomicWriteFile::open(cached)?);
    io::copy(&mut program, &mut copy)?;
    copy.set_permissions(program.metadata()?.permissions())?;
    copy.commit()
}

//! Building a design's simulator, once.
//!
//! Verilator is quick and the C++ compiler is not. So the design is always translated, and the
//! translation names the cached program: an edit to any file that it includes is noticed.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{env, fs, io};

use tempfile::{NamedTempFile, TempDir};

use super::simulator::MOST_CYCLES;
use crate::source::{Build, compile_with, does_not_compile};
use crate::supervisor::Program;
use crate::{Forfeit, Setup};

macro_rules! embedded {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!($path))),*] };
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

const TOOLS: [&str; 3] = ["verilator", "make", "g++"];
/// A design's style and its delays are its own business. What it does not reset starts random.
const OPTIONS: &str = "--cc --exe -O3 -Wno-fatal -Wno-lint -Wno-style --no-timing \
    --timescale-override /1ps --x-initial unique +1364-2005ext+v --prefix Vplayer \
    -CFLAGS -std=c++17 -o simulator";
const BUILD_TIME: Duration = Duration::from_secs(600);

#[derive(Clone, Debug)]
pub struct Waveform {
    pub file: PathBuf,
    /// How many to keep from the start of each move.
    pub cycles: usize,
}

/// Clones share the build.
#[derive(Clone, Debug)]
pub struct Design {
    /// None for ours.
    file: Option<PathBuf>,
    think_bits: Option<u32>,
    waveform: Option<Waveform>,
    built: Arc<OnceLock<Result<Build, Forfeit>>>,
}

fn tool(name: &str, folder: &Path) -> Result<Program, String> {
    Program::parse(name, PathBuf::new())?.located(folder).map_err(|cause| {
        format!("{cause}: install it, on Debian or Ubuntu with `sudo apt install {name}`")
    })
}

impl Design {
    pub fn ours(think_bits: Option<u32>, waveform: Option<Waveform>) -> Self {
        Self { file: None, think_bits, waveform, built: Arc::default() }
    }

    pub fn from_file(file: PathBuf, waveform: Option<Waveform>) -> Self {
        Self { file: Some(file), ..Self::ours(None, waveform) }
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// A missing file or tool is the host's trouble, and must not count as a forfeit.
    pub fn check_tools(&self, setup: &Setup) -> Result<(), String> {
        if let Some(file) = self.file().filter(|file| !setup.folder.join(file).is_file()) {
            return Err(format!("{}: no such file", file.display()));
        }
        TOOLS.iter().try_for_each(|name| tool(name, &setup.folder).map(drop))?;
        let Some(Waveform { file, .. }) = &self.waveform else { return Ok(()) };
        let opened = fs::File::options().append(true).create(true).open(setup.folder.join(file));
        opened.map(drop).map_err(|error| format!("{}: {error}", file.display()))
    }

    pub fn program(&self, setup: &Setup) -> Result<Program, Forfeit> {
        let built = self.built.get_or_init(|| self.build(setup));
        built.as_ref().map(|build| build.program.clone()).map_err(Clone::clone)
    }

    pub fn discard(&self) {
        self.built.get().into_iter().flatten().for_each(Build::discard);
    }

    fn build(&self, setup: &Setup) -> Result<Build, Forfeit> {
        let folder = scaffold().map_err(does_not_compile)?;
        let (root, made) = (folder.path(), folder.path().join("made"));
        compile_with(
            &self.verilator(root, setup).map_err(does_not_compile)?,
            root,
            BUILD_TIME,
            setup,
        )?;
        let header = fs::read_to_string(made.join("Vplayer.h")).map_err(does_not_compile)?;
        if let Some((_, pin)) = PINS.iter().find(|(declared, _)| !header.contains(declared)) {
            return Err(does_not_compile(format!("its top module lacks the port `{pin}`")));
        }

        let cached = cache_folder().zip(fingerprint(&made).ok()).map(|(all, one)| all.join(one));
        let simulator = made.join("simulator");
        if cached.as_ref().is_none_or(|cached| fs::copy(cached, &simulator).is_err()) {
            let mut make = tool("make", &made).map_err(does_not_compile)?;
            make.words
                .extend(["-s", "-j2", "-f", "Vplayer.mk", "OPT_FAST=-O2"].map(OsString::from));
            compile_with(&make, root, BUILD_TIME, setup)?;
            // Without a cache, the next run only has to wait again.
            let _ = cached.map(|cached| store(&simulator, &cached));
        }

        let mut words = vec![simulator.into(), MOST_CYCLES.to_string().into()];
        if let Some(Waveform { file, cycles }) = &self.waveform {
            words.extend([file.into(), cycles.to_string().into()]);
        }
        let program = Program { words, folder: setup.folder.clone(), max_processes: 1 };
        Ok(Build { folder, program })
    }

    /// It runs in the design's folder, where it finds the other modules and included files.
    fn verilator(&self, root: &Path, setup: &Setup) -> Result<Program, String> {
        let top = self.file().map_or(root.join(OUR_DESIGN[0].0), |file| setup.folder.join(file));
        let top = path::absolute(top).map_err(|error| error.to_string())?;
        let mut verilator = tool("verilator", top.parent().unwrap_or(root))?;
        let words = &mut verilator.words;
        words.extend(OPTIONS.split_whitespace().map(OsString::from));
        words.extend(self.waveform.as_ref().map(|_| "--trace".into()));
        words.extend(self.think_bits.map(|bits| format!("-GTHINK_BITS={bits}").into()));
        // With ./ in front, a file's name cannot be taken for an option.
        let top = Path::new(".").join(top.file_name().unwrap_or_default());
        let paths = ["--Mdir".into(), root.join("made"), top, root.join(BRIDGE[0].0)];
        words.extend(paths.map(OsString::from));
        Ok(verilator)
    }
}

fn scaffold() -> io::Result<TempDir> {
    let folder = TempDir::with_prefix("outflank-design-")?;
    fs::create_dir(folder.path().join("rtl"))?;
    for (name, text) in BRIDGE.iter().chain(OUR_DESIGN) {
        fs::write(folder.path().join(name), text)?;
    }
    Ok(folder)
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
    let folder = cached.parent().unwrap_or(cached);
    fs::create_dir_all(folder)?;
    let draft = NamedTempFile::new_in(folder)?;
    fs::copy(simulator, draft.path())?;
    draft.as_file().sync_all()?;
    draft.persist(cached).map(drop).map_err(|failure| failure.error)
}

//! MIPS routines, run in spim: for the `mips:` seat, and for the checker.

mod assembly;
mod call;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use outflank_board::Square;

pub use self::assembly::Assembly;
pub use self::call::{Call, GUARD_BYTES, Reply, Routine, SAVED_REGISTERS};
use crate::external::{External, Protocol, square_numbered};
use crate::kind::Syntax;
pub use crate::source::Build;
use crate::source::{Language, Source};
use crate::supervisor::{Child, Program, TempFolder};
use crate::{Forfeit, Offence, Setup, Turn};

pub(crate) const SYNTAX: Syntax = Syntax {
    usage: "mips:FILE.s",
    summary: "One MIPS routine, run in spim",
    parse: |text| Source::parse(MIPS, text),
};

const MIPS: Language = Language {
    check_tools: |_| spim().map(drop),
    build: |path, setup| build_bot(&setup.folder.join(path), setup),
    player: |source, setup| Box::new(External::new(MipsBot(source), setup)),
};

pub fn spim() -> Result<Program, String> {
    let spim = Program::parse("spim", PathBuf::new())?.located(Path::new("."));
    spim.map_err(|cause| format!("{cause}: install it, for example with: apt install spim"))
}

/// spim, ready to run `text` as a whole program, or under the harness.
pub fn prepare(text: &str, in_harness: bool, setup: &Setup) -> Result<Build, String> {
    let write = || -> io::Result<TempFolder> {
        let folder = TempFolder::new(setup)?;
        fs::write(folder.path().join("source.s"), text)?;
        fs::write(folder.path().join("harness.s"), include_str!("harness.s"))?;
        Ok(folder)
    };
    let (folder, mut program) = (write().map_err(|error| error.to_string())?, spim()?);
    let harness = if in_harness { &["-exception_file", "harness.s"][..] } else { &[] };
    program.words.extend(harness.iter().chain(&["-file", "source.s"]).map(Into::into));
    (program.folder, program.max_processes) = (folder.path().to_owned(), 1);
    Ok(Build { folder, program })
}

/// Loads `assembly` under the harness, and makes sure that spim accepts it and that it has the
/// `needed` routines. The error says what is wrong, with the line if there is one.
pub fn load(assembly: &Assembly, needed: &[Routine], setup: &Setup) -> Result<Build, String> {
    assembly.check_dialect()?;
    if let Some(missing) = needed.iter().find(|routine| !assembly.defines(routine.name())) {
        return Err(format!("there is no label {}", missing.name()));
    }
    let build = prepare(&assembly.for_harness(), true, setup)?;
    let log = build.folder.path().join("messages");
    let setup = Setup { log: Some(log.clone()), ..setup.clone() };
    let mut child = Child::start(&build.program, &setup).map_err(|forfeit| forfeit.reason)?;
    child.expect_within(setup.startup_time, Duration::ZERO, "to load");
    let (output, trouble) = child.converse("");

    // spim reports a fault, carries on, and exits with status 0.
    assembly.explain(&String::from_utf8_lossy(&fs::read(log).unwrap_or_default()))?;
    let output = String::from_utf8_lossy(&output);
    let listed = output.lines().skip_while(|line| !line.contains("symbols are undefined")).skip(1);
    let optional =
        |name: &&str| (*name == "main" || Routine::NAMES.contains(name)) && !assembly.uses(name);
    match (listed.take_while(|line| !line.is_empty()).find(|name| !optional(name)), trouble) {
        (Some(name), _) => Err(format!("the label {name} is used, but never defined")),
        (None, Some(forfeit)) => Err(forfeit.reason),
        (None, None) => Ok(build),
    }
}

pub(crate) fn build_bot(path: &Path, setup: &Setup) -> Result<Build, Forfeit> {
    let build = Assembly::read(&[path])
        .and_then(|bot| load(&bot.with_our_routines(), &[Routine::ChooseMove], setup));
    build.map_err(|cause| Forfeit::new(Offence::Crash, format!("it does not assemble: {cause}")))
}

pub fn await_ready(child: &mut Child) -> Result<(), Forfeit> {
    while child.read_line()? != "@@ ready" {}
    Ok(())
}

pub(crate) struct MipsBot(pub Source);

impl Protocol for MipsBot {
    const QUIT: &str = "q\n";

    fn program(&self, setup: &Setup) -> Result<Program, Forfeit> {
        self.0.program(setup)
    }

    fn handshake(&mut self, child: &mut Child) -> Result<(), Forfeit> {
        await_ready(child)
    }

    fn new_game(&mut self, _: &mut Child, _: &Turn, _: u64) -> Result<(), Forfeit> {
        Ok(())
    }

    fn choose(&mut self, child: &mut Child, turn: &Turn) -> Result<Square, Forfeit> {
        let position = turn.game.position();
        match Call::choose_move(position).make(child)? {
            Reply::Returned { value, .. } => square_numbered(&value.to_string(), position.size()),
            Reply::LostReturn => Err(Forfeit::new(Offence::Crash, "it lost its return address")),
            Reply::Exception(cause) => Err(Forfeit::new(Offence::Crash, cause)),
        }
    }
}

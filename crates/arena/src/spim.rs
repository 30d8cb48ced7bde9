//! The real spim under the supervisor, for a teacher who prefers it to our simulator.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use outflank_mips::spim::{Job, Launcher, Output, Pipe, Silence};

use crate::source::Build;
use crate::supervisor::{Child, Program, TempFolder};
use crate::{Forfeit, Offence, Setup};

/// Over a million instructions, where a call needs a few thousand.
const CALL_TIME: Duration = Duration::from_secs(2);
/// A whole 12x12 game takes a second or two.
const RUN_TIME: Duration = Duration::from_secs(15);

/// The spim on the path.
pub struct Spim {
    program: Program,
    setup: Setup,
}

impl Spim {
    pub fn find(setup: &Setup) -> Result<Self, String> {
        let program = Program::parse("spim", PathBuf::new())?.located(Path::new("."));
        let program = program
            .map_err(|cause| format!("{cause}: install it, for example with: apt install spim"))?;
        Ok(Self { program, setup: setup.clone() })
    }

    fn prepare(&self, job: &Job) -> Result<Build, String> {
        let write = || -> io::Result<TempFolder> {
            let folder = TempFolder::new(&self.setup)?;
            for (name, text) in &job.files {
                fs::write(folder.path().join(name), text)?;
            }
            Ok(folder)
        };
        let (folder, mut program) =
            (write().map_err(|error| error.to_string())?, self.program.clone());
        program.words.extend(job.arguments.iter().map(Into::into));
        (program.folder, program.max_processes) = (folder.path().to_owned(), 1);
        Ok(Build { folder, program })
    }
}

impl Launcher for Spim {
    fn run(&self, job: &Job, input: &str) -> Result<Output, String> {
        let build = self.prepare(job)?;
        let log = build.folder.path().join("messages");
        let setup = Setup { log: Some(log.clone()), ..self.setup.clone() };
        let mut child = Child::start(&build.program, &setup).map_err(|forfeit| forfeit.reason)?;
        child.expect_within(RUN_TIME, Duration::ZERO, "to run");
        let (stdout, stopped) = child.converse(input);
        let [stdout, stderr] = [stdout, fs::read(log).unwrap_or_default()]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Output { stdout, stderr, stopped: stopped.map(|forfeit| forfeit.reason) })
    }

    fn start(&self, job: &Job) -> Result<Box<dyn Pipe>, Silence> {
        let build = self.prepare(job).map_err(Silence::Exited)?;
        let mut child = Child::start(&build.program, &self.setup).map_err(silence)?;
        child.expect_within(self.setup.startup_time, Duration::ZERO, "to load");
        Ok(Box::new(Running { child, _build: build }))
    }
}

struct Running {
    child: Child,
    _build: Build,
}

fn silence(forfeit: Forfeit) -> Silence {
    if forfeit.offence == Offence::Crash {
        Silence::Exited(forfeit.reason)
    } else {
        Silence::TimedOut
    }
}

impl Pipe for Running {
    fn send(&mut self, text: &str) -> Result<(), Silence> {
        self.child.expect_within(CALL_TIME, Duration::ZERO, "for a call");
        self.child.send(text).map_err(silence)
    }

    fn read_line(&mut self) -> Result<String, Silence> {
        self.child.read_line().map_err(silence)
    }
}

//! A native program on a pseudo-terminal, under the supervisor.
//!
//! On a pipe, C would hold back a question that does not end in a line feed. On a terminal it
//! prints it before it reads, as it does for the student.

use std::cell::Cell;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStringExt;
use std::time::{Duration, Instant};

use outflank_arena::supervisor::{Child, Program};
use outflank_arena::{Offence, Setup};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

use super::dialogue::{FLOOD, MAX_OUTPUT_BYTES, Process, Runner, State};

/// Processor time for one answer, which must cover the start of an interpreter.
const WORK: Duration = Duration::from_secs(3);
/// The same for a program that has already hung a few times.
const SHORT_WORK: Duration = Duration::from_millis(500);
/// By the clock, for one answer. It only stops a program that sleeps for ever.
const PATIENCE: Duration = Duration::from_secs(30);
/// By the clock, for all runs of a program.
const TOTAL_PATIENCE: Duration = Duration::from_secs(600);
/// Where we cannot see that a program reads, so long a silence without work means that it does.
const SILENCE: Duration = Duration::from_millis(300);
/// The shell reports its process number, which the program inherits, and moves to the terminal.
const LAUNCH: &str = r#"echo $$; exec "$@" <"$0" >"$0" 2>&1"#;

pub struct Terminal {
    program: Program,
    setup: Setup,
    hangs: Cell<u32>,
    opened: Instant,
}

impl Terminal {
    pub fn new(program: Program, setup: &Setup) -> Self {
        Self { program, setup: setup.clone(), hangs: Cell::new(0), opened: Instant::now() }
    }

    /// After that, no run starts, and the program cannot be judged.
    pub fn is_out_of_time(&self) -> bool {
        self.opened.elapsed() > TOTAL_PATIENCE
    }

    fn open(&self, arguments: &[&str]) -> io::Result<Run<'_>> {
        if self.is_out_of_time() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC)?;
        grantpt(&master).and_then(|()| unlockpt(&master))?;
        let name = OsString::from_vec(ptsname(&master, Vec::new())?.into_bytes());
        let slave = rustix::fs::open(
            &name,
            OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
            Mode::empty(),
        )?;
        let mut settings = tcgetattr(&slave)?;
        settings.local_modes.remove(LocalModes::ECHO);
        tcsetattr(&slave, OptionalActions::Now, &settings)?;

        let launch = ["/bin/sh".into(), "-c".into(), LAUNCH.into(), name].into_iter();
        let words = launch
            .chain(self.program.words.iter().cloned())
            .chain(arguments.iter().map(Into::into))
            .collect();
        let mut child = Child::start(&Program { words, ..self.program.clone() }, &self.setup)
            .map_err(io::Error::other)?;
        child.expect_within(PATIENCE, Duration::ZERO, "to start");
        let process = child.read_line().map_err(io::Error::other)?;
        Ok(Run { terminal: self, child, process, master: master.into(), slave: slave.into() })
    }
}

impl Runner for Terminal {
    fn start(&self, arguments: &[&str]) -> Box<dyn Process + '_> {
        match self.open(arguments) {
            Ok(run) => Box::new(run),
            Err(error) => Box::new(NotStarted(error)),
        }
    }
}

struct NotStarted(io::Error);

impl Process for NotStarted {
    fn exchange(&mut self, _: Option<&str>) -> (Vec<u8>, State) {
        (Vec::new(), State::Failed(format!("it could not be started: {}", self.0)))
    }
}

struct Run<'a> {
    terminal: &'a Terminal,
    child: Child,
    process: String,
    master: File,
    /// Kept to see whether the program has taken its input.
    slave: File,
}

fn has_input(file: &File, wait: Duration) -> bool {
    poll(&mut [PollFd::new(file, PollFlags::IN)], Timespec::try_from(wait).ok().as_ref()) == Ok(1)
}

/// What Linux says that a process and its descendants are doing. Elsewhere there is no answer.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Activity {
    Unknown,
    Busy,
    Reading,
}

fn activity(process: &str) -> Activity {
    // The numbers of `read`, and of `nanosleep` and `clock_nanosleep`.
    let (read, sleeps) = if cfg!(target_arch = "x86_64") {
        ("0 0x0 ", ["35 ", "230 "])
    } else {
        ("63 0x0 ", ["101 ", "115 "])
    };
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let of_thread = |thread: fs::DirEntry| {
        let [call, children] = ["syscall", "children"]
            .map(|name| fs::read_to_string(thread.path().join(name)).unwrap_or_default());
        if call.starts_with(read) {
            return Activity::Reading;
        }
        let is_busy =
            call.starts_with("running") || sleeps.iter().any(|sleep| call.starts_with(sleep));
        children
            .split_whitespace()
            .map(activity)
            .fold(if is_busy { Activity::Busy } else { Activity::Unknown }, Ord::max)
    };
    threads.map(of_thread).max().unwrap_or(Activity::Unknown)
}

impl Run<'_> {
    /// Whether there was any.
    fn take_output(&mut self, output: &mut Vec<u8>, mut wait: Duration) -> bool {
        let (mut buffer, before) = ([0; 4096], output.len());
        while output.len() <= MAX_OUTPUT_BYTES && has_input(&self.master, std::mem::take(&mut wait))
        {
            let Ok(length @ 1..) = self.master.read(&mut buffer) else { break };
            output.extend(&buffer[..length]);
        }
        output.len() > before
    }

    /// None while it runs. Any exit status will do, but a signal or a traceback is a crash.
    fn ending(&mut self, output: &mut Vec<u8>) -> Option<State> {
        self.child.expect_within(Duration::from_micros(100), Duration::ZERO, "");
        let reason = match self.child.read_line() {
            Err(forfeit) if forfeit.offence == Offence::Crash => forfeit.reason,
            _ => return None,
        };
        self.take_output(output, Duration::ZERO);
        let text = String::from_utf8_lossy(output);
        Some(match reason.starts_with("it exited with status") {
            true if text.contains("Traceback (most recent")
                || text.contains("Exception in thread") =>
            {
                State::Failed("it raised an exception".to_owned())
            }
            true => State::Ended,
            false => State::Failed(reason),
        })
    }

    fn settle(&mut self, output: &mut Vec<u8>) -> State {
        let (started, mut heard, mut pause) =
            (Instant::now(), Instant::now(), Duration::from_micros(100));
        // Asking for the processor time is slow, so a quick answer is not charged at all.
        let (mut time_at_first, mut time_before) = (None, Duration::ZERO);
        loop {
            if self.take_output(output, pause) {
                heard = Instant::now();
            }
            if output.len() > MAX_OUTPUT_BYTES {
                return State::Failed(FLOOD.to_owned());
            }
            let activity = if has_input(&self.slave, Duration::ZERO) {
                Activity::Busy
            } else {
                activity(&self.process)
            };
            if activity == Activity::Reading {
                self.take_output(output, Duration::ZERO);
                return State::Waiting;
            }
            if let Some(ending) = self.ending(output) {
                return ending;
            }
            pause = (pause * 2).min(Duration::from_millis(10));
            if started.elapsed() < SILENCE / 3 {
                continue;
            }
            let time = self.child.processor_time();
            if std::mem::replace(&mut time_before, time) != time || activity == Activity::Busy {
                heard = Instant::now();
            }
            let hangs = &self.terminal.hangs;
            if time.saturating_sub(*time_at_first.get_or_insert(time))
                > if hangs.get() < 2 { WORK } else { SHORT_WORK }
                || started.elapsed() > PATIENCE
            {
                hangs.set(hangs.get() + 1);
                return State::Failed("it hung, and was stopped".to_owned());
            }
            if heard.elapsed() > SILENCE {
                return State::Waiting;
            }
        }
    }
}

impl Process for Run<'_> {
    fn exchange(&mut self, line: Option<&str>) -> (Vec<u8>, State) {
        if let Some(line) = line {
            // A program that has gone is found out below.
            let _ = self.master.write_all(format!("{line}\n").as_bytes());
        }
        let mut output = Vec::new();
        let state = self.settle(&mut output);
        output.truncate(MAX_OUTPUT_BYTES);
        (output, state)
    }
}

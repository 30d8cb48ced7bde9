//! The host's end of a program in a job. A pipe cannot be read with a deadline here, so each has a thread.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::job::{Job, detach};
use crate::Setup;
use crate::supervisor::limits::{CHECK_INTERVAL, Limits};
use crate::supervisor::program::{COMMAND, Program};
use crate::supervisor::report::{Report, Stall, State};
use crate::supervisor::stderr::Stderr;

/// Chunks of output that may wait before the program does.
const BACKLOG: usize = 16;
/// For a program that has ended or been killed to be gone.
const PATIENCE: Duration = Duration::from_secs(10);

/// The jobs of all programs; none once [`end_all`] has been called.
static JOBS: Mutex<Option<Vec<Weak<Job>>>> = Mutex::new(Some(Vec::new()));

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every supervised program, and lets no other start.
pub fn end_all() {
    locked(&JOBS).take().iter().flatten().filter_map(Weak::upgrade).for_each(|job| job.kill());
}

/// Dropping it ends the program and everything that the program started.
pub struct Link {
    watched: Arc<Watched>,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    last_report: Receiver<Report>,
    ending: Option<Report>,
}

/// What the host shares with the thread that watches the limits.
struct Watched {
    job: Arc<Job>,
    gate: u32,
    limits: Limits,
    stderr: Mutex<Stderr>,
}

fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    thread::Builder::new().spawn(work)
}

/// Hands over what comes through `pipe`, until that closes or `take` has had enough.
fn drain(mut pipe: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; 4096];
    while matches!(pipe.read(&mut buffer), Ok(length @ 1..) if take(&buffer[..length])) {}
}

impl Link {
    pub fn start(program: &Program, setup: &Setup) -> io::Result<Self> {
        let job = Arc::new(Job::new()?);
        let mut jobs = locked(&JOBS);
        let jobs = jobs.as_mut().ok_or(ErrorKind::Interrupted)?;
        jobs.retain(|job| job.strong_count() > 0);
        jobs.push(Arc::downgrade(&job));

        let mut command = Command::new(&setup.supervisor);
        detach(&mut command).arg(COMMAND).args(&program.words).current_dir(&program.folder);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut gate = piped.spawn()?;
        job.add(&gate)?;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (gate.stdin.take(), gate.stdout.take(), gate.stderr.take())
        else {
            return Err(ErrorKind::BrokenPipe.into());
        };
        stdin.write_all(b"!")?;

        let watched = Arc::new(Watched {
            job,
            gate: gate.id(),
            limits: Limits { megabytes: setup.memory_megabytes, processes: program.max_processes },
            stderr: Stderr::new(&setup.log.clone().unwrap_or_default()).into(),
        });
        let (input, requests) = mpsc::channel::<Vec<u8>>();
        let (replies, output) = mpsc::sync_channel(BACKLOG);
        let (reports, last_report) = mpsc::channel();
        let (logger, watcher) = (Arc::clone(&watched), Arc::clone(&watched));
        let link = Self { watched, input: Some(input), output, last_report, ending: None };
        spawn(move || requests.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        spawn(move || drain(stdout, |chunk| replies.send(chunk.to_vec()).is_ok()))?;
        let logging = spawn(move || {
            drain(stderr, |chunk| {
                locked(&logger.stderr).add(chunk);
                true
            });
        })?;
        spawn(move || reports.send(watcher.watch(gate, logging)))?;
        Ok(link)
    }

    /// It never waits: a program that does not read is found out when it does not answer.
    pub fn write(&mut self, bytes: &[u8], _deadline: Instant) -> Result<(), Stall> {
        let input = self.input.as_ref().ok_or(Stall::Closed)?;
        input.send(bytes.to_vec()).map_err(|_| Stall::Closed)
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Adds some of the program's output to `bytes`.
    pub fn read(&mut self, bytes: &mut Vec<u8>, deadline: Instant) -> Result<(), Stall> {
        receive(&self.output, deadline).map(|chunk| bytes.extend(chunk))
    }

    pub fn wait_for_end(&mut self, deadline: Instant) -> Result<(), Stall> {
        if self.ending.is_none() {
            self.ending = Some(receive(&self.last_report, deadline)?);
        }
        Ok(())
    }

    /// How the program is doing. This also begins a new game's count of its stderr.
    pub fn report(&mut self) -> Report {
        self.ending = self.ending.take().or_else(|| self.last_report.try_recv().ok());
        let usage = self.watched.job.usage(self.watched.gate);
        if self.ending.is_some() || self.watched.limits.check(&usage).is_err() {
            return self.last_report();
        }
        locked(&self.watched.stderr).start_game();
        Report {
            state: State::Running,
            processor_time: usage.processor_time,
            detail: String::new(),
        }
    }

    /// How a program has ended whose pipes have closed.
    pub fn last_report(&mut self) -> Report {
        let _ = self.wait_for_end(Instant::now() + PATIENCE);
        self.ending.clone().unwrap_or_else(|| Report {
            state: State::Killed,
            processor_time: Duration::ZERO,
            detail: "it closed its pipes".to_owned(),
        })
    }
}

fn receive<T>(channel: &Receiver<T>, deadline: Instant) -> Result<T, Stall> {
    let left = deadline.checked_duration_since(Instant::now()).ok_or(Stall::Late)?;
    channel.recv_timeout(left).map_err(|error| match error {
        RecvTimeoutError::Timeout => Stall::Late,
        RecvTimeoutError::Disconnected => Stall::Closed,
    })
}

impl Drop for Link {
    fn drop(&mut self) {
        self.watched.job.kill();
        // A folder cannot be deleted while a program runs in it.
        let _ = self.wait_for_end(Instant::now() + PATIENCE);
    }
}

impl Watched {
    /// Returns when the program has ended or broken a limit, and all of the job is gone.
    fn watch(&self, mut gate: Child, logging: JoinHandle<()>) -> Report {
        let (state, detail) = loop {
            if let Ok(Some(status)) = gate.try_wait() {
                break ending(status.code().unwrap_or(1));
            }
            let usage = self.job.usage(self.gate);
            if let Err(breach) = self.limits.check(&usage).and(locked(&self.stderr).check()) {
                break (State::Killed, breach);
            }
            thread::sleep(CHECK_INTERVAL);
        };
        self.job.kill();
        let _ = (gate.wait(), logging.join());
        let detail = locked(&self.stderr).explain(state, detail);
        Report { state, processor_time: self.job.usage(self.gate).processor_time, detail }
    }
}

/// An exception ends a process with its own code.
fn ending(code: i32) -> (State, String) {
    let meaning = match code as u32 {
        0xc000_0005 => "a bad memory access",
        0xc000_0094 => "a division by zero",
        0xc000_00fd => "a stack overflow",
        0xc000_0135 => "a missing DLL",
        0xc000_0409 => "an abort",
        _ => return State::exited(code),
    };
    (State::Failed, format!("it died of exception {:#x}, {meaning}", code as u32))
}

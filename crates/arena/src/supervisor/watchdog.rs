//! The process that stands between the host and one program.

use std::ffi::OsString;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{ChildStderr, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use rustix::process::{
    Pid, Signal, WaitOptions, WaitStatus, kill_process, kill_process_group, wait,
};

use super::descendants;
use super::report::{Report, State};
pub use super::temp_folder::COMMAND;
use super::temp_folder::{CLEAN_UP, clean_up};

/// How often memory and processes are counted. A program can take some tens of MB in that time.
const CHECK_INTERVAL: Duration = Duration::from_millis(20);
const MAX_LOG_BYTES: u64 = 1 << 20;
/// Between two reports, which is to say in one game.
const MAX_STDERR_BYTES: usize = 16 << 20;

struct Watchdog {
    program: Pid,
    max_megabytes: u64,
    max_processes: usize,
    stderr: Option<ChildStderr>,
    log: Option<File>,
    /// The end of the program's stderr, which often says why it died.
    stderr_tail: Vec<u8>,
    /// Since the last report.
    stderr_bytes: usize,
}

/// Takes the memory limit in MB, the limit of processes, the log (or nothing), then the command.
pub fn run(arguments: &[OsString]) -> io::Result<()> {
    if let [word, folder] = arguments
        && word == CLEAN_UP
    {
        return clean_up(Path::new(folder));
    }
    let misuse = || io::Error::other("this command is the host's own, and not for people");
    let [megabytes, processes, log, executable, arguments @ ..] = arguments else {
        return Err(misuse());
    };
    let number = |text: &OsString| text.to_string_lossy().parse::<u64>().map_err(|_| misuse());
    let (max_megabytes, max_processes) = (number(megabytes)?, number(processes)? as usize);
    let mut host = UnixStream::from(io::stderr().as_fd().try_clone_to_owned()?);
    // Orphans then come to us instead of to init, so that not even a daemon gets away.
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;

    let mut command = Command::new(executable);
    let report = match command.args(arguments).stderr(Stdio::piped()).process_group(0).spawn() {
        Ok(mut program) => {
            let mut watchdog = Watchdog {
                program: Pid::from_child(&program),
                max_megabytes,
                max_processes,
                stderr: program.stderr.take().filter(|pipe| ioctl_fionbio(pipe, true).is_ok()),
                log: OpenOptions::new().append(true).create(true).open(Path::new(log)).ok(),
                stderr_tail: Vec::new(),
                stderr_bytes: 0,
            };
            let (state, detail) = watchdog.watch(&mut host);
            watchdog.kill_descendants();
            watchdog.final_report(state, detail)
        }
        Err(error) => Report {
            state: State::Failed,
            processor_time: Duration::ZERO,
            detail: format!("it could not be started: {error}"),
        },
    };
    // The host may be gone.
    let _ = host.write_all(report.to_string().as_bytes());
    Ok(())
}

impl Watchdog {
    /// Returns when the program ends or breaks a limit, or the host hangs up.
    fn watch(&mut self, host: &mut UnixStream) -> (State, String) {
        let mut next_check = Instant::now() + CHECK_INTERVAL;
        loop {
            let mut sources = vec![PollFd::new(host, PollFlags::IN)];
            sources.extend(self.stderr.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
            // When stderr closes, the exit is usually a moment away.
            let pause = if self.stderr.is_some() { CHECK_INTERVAL } else { CHECK_INTERVAL / 10 };
            let _ = poll(&mut sources, Timespec::try_from(pause).ok().as_ref());
            let asked = !sources[0].revents().is_empty();
            if asked && !matches!(host.read(&mut [0]), Ok(1)) {
                return (State::Failed, "the host ended it".to_owned());
            }

            self.copy_stderr();
            while let Ok(Some((process, status))) = wait(WaitOptions::NOHANG) {
                if process == self.program {
                    return ending(status);
                }
            }
            if self.stderr_bytes > MAX_STDERR_BYTES {
                return (
                    State::Killed,
                    format!("it wrote over {} MB to stderr in one game", MAX_STDERR_BYTES >> 20),
                );
            }
            if asked || Instant::now() >= next_check {
                next_check = Instant::now() + CHECK_INTERVAL;
                match self.check_limits() {
                    Err(breach) => return (State::Killed, breach),
                    Ok(report) if asked => {
                        self.stderr_bytes = 0;
                        let _ = host.write_all(report.to_string().as_bytes());
                    }
                    Ok(_) => {}
                }
            }
        }
    }

    fn check_limits(&self) -> Result<Report, String> {
        let members = descendants::list(self.max_processes + 1);
        if members.len() > self.max_processes {
            return Err(format!("it forked beyond its limit of processes, {}", self.max_processes));
        }
        let usage = descendants::usage(&members);
        if usage.resident_bytes >> 20 >= self.max_megabytes {
            return Err(format!("it went over the memory limit of {} MB", self.max_megabytes));
        }
        Ok(Report {
            state: State::Running,
            processor_time: usage.processor_time,
            detail: String::new(),
        })
    }

    /// Moves one chunk to the log. False if there was none.
    fn copy_stderr(&mut self) -> bool {
        let mut buffer = [0; 1 << 16];
        let chunk = match self.stderr.as_mut().map(|pipe| pipe.read(&mut buffer)) {
            Some(Ok(0)) => {
                self.stderr = None;
                return false;
            }
            Some(Ok(length)) => &buffer[..length],
            _ => return false,
        };
        let has_room = |log: &&File| log.metadata().is_ok_and(|file| file.len() < MAX_LOG_BYTES);
        if let Some(mut log) = self.log.as_ref().filter(has_room) {
            // A full disk must not cost the program its game.
            let _ = log.write_all(chunk);
        }
        self.stderr_tail.extend(chunk);
        self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(200));
        self.stderr_bytes += chunk.len();
        true
    }

    fn kill_descendants(&self) {
        // The group first, at one stroke, so that a process that keeps forking cannot outrun us.
        let _ = kill_process_group(self.program, Signal::KILL);
        loop {
            for member in descendants::list(usize::MAX) {
                let _ = kill_process(member, Signal::KILL);
            }
            loop {
                match wait(WaitOptions::NOHANG) {
                    Ok(Some(_)) => {}
                    Ok(None) => break thread::sleep(Duration::from_micros(200)),
                    Err(_no_children) => return,
                }
            }
        }
    }

    fn final_report(mut self, state: State, mut detail: String) -> Report {
        while self.copy_stderr() {}
        let stderr_tail = String::from_utf8_lossy(&self.stderr_tail);
        if let Some(line) =
            stderr_tail.trim().lines().next_back().filter(|_| state != State::Killed)
        {
            detail = format!("{detail}; its last line on stderr was {line:?}");
        }
        Report { state, processor_time: descendants::usage(&[]).processor_time, detail }
    }
}

fn ending(status: WaitStatus) -> (State, String) {
    if let Some(code) = status.exit_status() {
        let state = if code == 0 { State::Succeeded } else { State::Failed };
        return (state, format!("it exited with status {code}"));
    }
    let number = status.terminating_signal().unwrap_or_default();
    let meaning = match Signal::from_named_raw(number) {
        Some(Signal::SEGV | Signal::BUS) => ", a bad memory access",
        Some(Signal::FPE) => ", a division by zero",
        Some(Signal::ABORT) => ", an abort",
        _ => "",
    };
    (State::Failed, format!("it died of signal {number}{meaning}"))
}

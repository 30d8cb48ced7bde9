//! The process that stands between the host and one program.

use std::ffi::OsString;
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
use crate::supervisor::limits::{CHECK_INTERVAL, Limits};
use crate::supervisor::report::{Report, State};
use crate::supervisor::stderr::Stderr;

struct Watchdog {
    program: Pid,
    limits: Limits,
    pipe: Option<ChildStderr>,
    stderr: Stderr,
}

/// Takes the memory limit in MB, the limit of processes, the log (or nothing), then the command.
/// None if the arguments are not those.
pub fn supervise(arguments: &[OsString]) -> Option<io::Result<()>> {
    let [megabytes, processes, log, executable, arguments @ ..] = arguments else { return None };
    let limits = Limits {
        megabytes: megabytes.to_str()?.parse().ok()?,
        processes: processes.to_str()?.parse().ok()?,
    };
    Some(run(Command::new(executable).args(arguments), limits, Path::new(log)))
}

fn run(command: &mut Command, limits: Limits, log: &Path) -> io::Result<()> {
    let mut host = UnixStream::from(io::stderr().as_fd().try_clone_to_owned()?);
    // Orphans then come to us instead of to init, so that not even a daemon gets away. An emulator
    // such as qemu may refuse this, and the process group is then all that there is to kill.
    #[cfg(target_os = "linux")]
    match rustix::process::set_child_subreaper(Some(rustix::process::getpid())) {
        Ok(()) | Err(rustix::io::Errno::INVAL) => {}
        Err(error) => return Err(error.into()),
    }

    let report = match command.stderr(Stdio::piped()).process_group(0).spawn() {
        Ok(mut program) => {
            let mut watchdog = Watchdog {
                program: Pid::from_child(&program),
                limits,
                pipe: program.stderr.take().filter(|pipe| ioctl_fionbio(pipe, true).is_ok()),
                stderr: Stderr::new(log),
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
            sources.extend(self.pipe.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
            // When stderr closes, the exit is usually a moment away.
            let pause = if self.pipe.is_some() { CHECK_INTERVAL } else { CHECK_INTERVAL / 10 };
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
            if let Err(breach) = self.stderr.check() {
                return (State::Killed, breach);
            }
            if asked || Instant::now() >= next_check {
                next_check = Instant::now() + CHECK_INTERVAL;
                match self.check_limits() {
                    Err(breach) => return (State::Killed, breach),
                    Ok(report) if asked => {
                        self.stderr.start_game();
                        let _ = host.write_all(report.to_string().as_bytes());
                    }
                    Ok(_) => {}
                }
            }
        }
    }

    fn check_limits(&self) -> Result<Report, String> {
        let usage = descendants::usage(&descendants::list(self.limits.processes + 1));
        self.limits.check(&usage)?;
        Ok(Report {
            state: State::Running,
            processor_time: usage.processor_time,
            detail: String::new(),
        })
    }

    /// Moves one chunk to the log. False if there was none.
    fn copy_stderr(&mut self) -> bool {
        let mut buffer = [0; 1 << 16];
        match self.pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
            Some(Ok(0)) => self.pipe = None,
            Some(Ok(length)) => {
                self.stderr.add(&buffer[..length]);
                return true;
            }
            _ => {}
        }
        false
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

    fn final_report(mut self, state: State, detail: String) -> Report {
        while self.copy_stderr() {}
        let detail = self.stderr.explain(state, detail);
        Report { state, processor_time: descendants::usage(&[]).processor_time, detail }
    }
}

fn ending(status: WaitStatus) -> (State, String) {
    if let Some(code) = status.exit_status() {
        return State::exited(code);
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

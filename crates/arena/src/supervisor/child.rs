//! The host's end of a supervised program: lines in and out, under a deadline.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;

use super::report::{Report, State};
use super::{Program, watchdog};
use crate::{Forfeit, Offence, ProtocolLog, Setup};

const MAX_LINE_BYTES: usize = 1 << 16;
/// For one request. Engines that narrate their search stay far below it.
const MAX_OUTPUT_BYTES: usize = 4 << 20;
/// How long a program has to exit by itself, when asked to.
const GRACE: Duration = Duration::from_millis(200);
/// A watchdog answers at once, unless the program has stopped it with a signal.
const WATCHDOG_TIMEOUT: Duration = Duration::from_secs(10);

/// The sockets of all watchdogs; none once [`end_all`] has been called.
static WATCHDOGS: Mutex<Option<Vec<Weak<UnixStream>>>> = Mutex::new(Some(Vec::new()));

/// Ends every supervised program, waits until they are gone, and lets no other start.
/// For a host that is about to exit while other threads are in mid-game.
pub fn end_all() {
    let watchdogs = WATCHDOGS.lock().unwrap_or_else(PoisonError::into_inner).take();
    for socket in watchdogs.iter().flatten().filter_map(Weak::upgrade) {
        hang_up(&socket);
    }
}

/// True once the watchdog has exited, which it does after all its descendants.
fn hang_up(mut socket: &UnixStream) -> bool {
    let _ = socket.shutdown(Shutdown::Write);
    io::copy(&mut socket, &mut io::sink()).is_ok()
}

/// Dropping it ends the program and everything that the program started.
pub struct Child {
    watchdog: process::Child,
    socket: Arc<UnixStream>,
    input: ChildStdin,
    output: ChildStdout,
    /// Output that is read, but not yet returned.
    pending: Vec<u8>,
    received: usize,
    deadline: Instant,
    /// The time allowed, and what for.
    allowed: (Duration, &'static str),
    /// The last line that the program sent for this request.
    last_line: String,
    /// The watchdog's last report, once the program has ended.
    ending: Option<Report>,
    log: Option<ProtocolLog>,
}

impl Child {
    pub fn start(program: &Program, setup: &Setup) -> Result<Self, Forfeit> {
        let failure =
            |error| Forfeit::new(Offence::Crash, format!("the host could not start it: {error}"));
        Self::spawn(program, setup).map_err(failure)
    }

    fn spawn(program: &Program, setup: &Setup) -> io::Result<Self> {
        let (socket, watchdogs_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(WATCHDOG_TIMEOUT))?;
        let socket = Arc::new(socket);
        let mut watchdogs = WATCHDOGS.lock().unwrap_or_else(PoisonError::into_inner);
        let watchdogs = watchdogs.as_mut().ok_or(ErrorKind::Interrupted)?;
        watchdogs.retain(|socket| socket.strong_count() > 0);
        watchdogs.push(Arc::downgrade(&socket));

        let mut watchdog = Command::new(&setup.supervisor)
            .args([
                watchdog::COMMAND,
                &setup.memory_megabytes.to_string(),
                &program.max_processes.to_string(),
            ])
            .arg(setup.log.as_ref().map(std::path::absolute).transpose()?.unwrap_or_default())
            .args(&program.words)
            .current_dir(&program.folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(OwnedFd::from(watchdogs_end))
            // Out of the terminal's reach: Ctrl-C is for the host, which then hangs up.
            .process_group(0)
            .spawn()?;
        let (input, output) =
            watchdog.stdin.take().zip(watchdog.stdout.take()).ok_or(ErrorKind::BrokenPipe)?;
        ioctl_fionbio(&input, true)?;
        Ok(Self {
            watchdog,
            socket,
            input,
            output,
            pending: Vec::new(),
            received: 0,
            deadline: Instant::now(),
            allowed: (Duration::ZERO, ""),
            last_line: String::new(),
            ending: None,
            log: setup.protocol_log.clone(),
        })
    }

    /// Begins a request, which may take `time` and an unannounced `margin`.
    pub fn expect_within(&mut self, time: Duration, margin: Duration, purpose: &'static str) {
        const A_YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
        self.deadline = Instant::now() + time.saturating_add(margin).min(A_YEAR);
        (self.allowed, self.received) = ((time, purpose), 0);
        self.last_line.clear();
    }

    pub fn send(&mut self, text: &str) -> Result<(), Forfeit> {
        if let Some(log) = &self.log {
            text.lines().for_each(|line| log.write('<', line));
        }
        let mut rest = text.as_bytes();
        while !rest.is_empty() {
            match self.input.write(rest) {
                Ok(written) => rest = &rest[written..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.wait_for(&self.input, PollFlags::OUT)?
                }
                Err(_) => return Err(self.crash()),
            }
        }
        Ok(())
    }

    /// The next line, trimmed.
    pub fn read_line(&mut self) -> Result<String, Forfeit> {
        let mut searched = 0;
        loop {
            if let Some(end) = self.pending[searched..].iter().position(|&byte| byte == b'\n') {
                let line =
                    String::from_utf8_lossy(&self.pending[..searched + end]).trim().to_owned();
                self.pending.drain(..=searched + end);
                if !line.is_empty() {
                    self.last_line.clone_from(&line);
                    self.log.iter().for_each(|log| log.write('>', &line));
                }
                return Ok(line);
            }
            searched = self.pending.len();
            if searched > MAX_LINE_BYTES || self.received > MAX_OUTPUT_BYTES {
                let reason =
                    "it flooded its output: the limits are 64 KB a line and 4 MB a request";
                return Err(self.quoting(Forfeit::new(Offence::Illegal, reason)));
            }
            self.wait_for(&self.output, PollFlags::IN)?;
            let mut buffer = [0; 4096];
            match self.output.read(&mut buffer) {
                Ok(length @ 1..) => {
                    self.pending.extend(&buffer[..length]);
                    self.received += length;
                }
                _ => return Err(self.crash()),
            }
        }
    }

    /// Sends all of a short `input` and closes it. Returns all output, and what cut it short if
    /// the program did not end by itself.
    pub fn converse(mut self, input: &str) -> (Vec<u8>, Option<Forfeit>) {
        let _ = self.send(input);
        if let Ok(nothing) = std::fs::File::open("/dev/null") {
            self.input = OwnedFd::from(nothing).into();
        }
        let mut buffer = [0; 4096];
        while self.pending.len() <= MAX_OUTPUT_BYTES {
            if let Err(forfeit) = self.wait_for(&self.output, PollFlags::IN) {
                return (std::mem::take(&mut self.pending), Some(forfeit));
            }
            match self.output.read(&mut buffer) {
                Ok(length @ 1..) => self.pending.extend(&buffer[..length]),
                _ => return (std::mem::take(&mut self.pending), None),
            }
        }
        (
            std::mem::take(&mut self.pending),
            Some(Forfeit::new(Offence::Illegal, "it flooded its output")),
        )
    }

    /// The processor time so far, also of a program that has ended.
    pub fn processor_time(&mut self) -> Duration {
        let _ = (&*self.socket).write_all(b"?");
        self.next_report().1
    }

    /// The forfeit for a limit that the last report says was broken. A mere exit is none.
    pub fn check_limits(&mut self) -> Result<(), Forfeit> {
        let is_killed = self.ending.as_ref().is_some_and(|report| report.state == State::Killed);
        if is_killed { Err(self.crash()) } else { Ok(()) }
    }

    /// Waits for the program to end by itself, and tells whether its status was 0.
    pub fn succeeds(&mut self) -> Result<bool, Forfeit> {
        self.wait_for(&*self.socket, PollFlags::IN)?;
        let (state, _) = self.next_report();
        if state == State::Killed { Err(self.crash()) } else { Ok(state == State::Succeeded) }
    }

    /// Gives the program a moment to exit cleanly.
    pub fn dismiss(mut self, quit: &str) {
        self.expect_within(GRACE, Duration::ZERO, "to exit");
        let _ = self.send(quit).and_then(|()| self.succeeds());
    }

    fn next_report(&mut self) -> (State, Duration) {
        let report = self.ending.take().unwrap_or_else(|| {
            let mut line = String::new();
            // One byte at a time, so that a report that follows stays in the socket.
            let _ = BufReader::with_capacity(1, &*self.socket).read_line(&mut line);
            Report::parse(&line).unwrap_or_else(|| Report {
                state: State::Killed,
                processor_time: Duration::ZERO,
                detail: format!("its supervisor failed: {:?}", line.trim()),
            })
        });
        let summary = (report.state, report.processor_time);
        self.ending = (report.state != State::Running).then_some(report);
        summary
    }

    /// The pipes have closed, so the watchdog has said why.
    fn crash(&mut self) -> Forfeit {
        self.next_report();
        let detail = self.ending.as_ref().map_or("it closed its output", |report| &report.detail);
        self.quoting(Forfeit::new(Offence::Crash, detail))
    }

    fn wait_for(&self, stream: &impl AsFd, readiness: PollFlags) -> Result<(), Forfeit> {
        while let Some(left) = self.deadline.checked_duration_since(Instant::now()) {
            let timeout = Timespec::try_from(left).ok();
            if poll(&mut [PollFd::new(stream, readiness)], timeout.as_ref()) == Ok(1) {
                return Ok(());
            }
        }
        let (seconds, purpose) = (self.allowed.0.as_millis() as f64 / 1000.0, self.allowed.1);
        let what = if self.pending.is_empty() { "no answer" } else { "only half a line" };
        let reason = format!("it gave {what} in the {seconds} s allowed {purpose}");
        Err(self.quoting(Forfeit::new(Offence::Timeout, reason)))
    }

    fn quoting(&self, forfeit: Forfeit) -> Forfeit {
        match (String::from_utf8_lossy(&self.pending).trim(), self.last_line.as_str()) {
            ("", "") => forfeit,
            ("", reply) | (reply, _) => forfeit.with_reply(reply),
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if !hang_up(&self.socket) {
            let _ = self.watchdog.kill();
        }
        let _ = self.watchdog.wait();
    }
}

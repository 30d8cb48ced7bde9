//! The host's end of the pipes to a program, and of the socket to its watchdog.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;

use crate::Setup;
use crate::supervisor::program::{COMMAND, Program};
use crate::supervisor::report::{Report, Stall, State};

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
pub struct Link {
    watchdog: Child,
    socket: Arc<UnixStream>,
    input: Option<ChildStdin>,
    output: ChildStdout,
}

fn wait_for(stream: &impl AsFd, readiness: PollFlags, deadline: Instant) -> Result<(), Stall> {
    while let Some(left) = deadline.checked_duration_since(Instant::now()) {
        let timeout = Timespec::try_from(left).ok();
        if poll(&mut [PollFd::new(stream, readiness)], timeout.as_ref()) == Ok(1) {
            return Ok(());
        }
    }
    Err(Stall::Late)
}

impl Link {
    pub fn start(program: &Program, setup: &Setup) -> io::Result<Self> {
        let (socket, watchdogs_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(WATCHDOG_TIMEOUT))?;
        let socket = Arc::new(socket);
        let mut watchdogs = WATCHDOGS.lock().unwrap_or_else(PoisonError::into_inner);
        let watchdogs = watchdogs.as_mut().ok_or(ErrorKind::Interrupted)?;
        watchdogs.retain(|socket| socket.strong_count() > 0);
        watchdogs.push(Arc::downgrade(&socket));

        let mut watchdog = Command::new(&setup.supervisor)
            .args([
                COMMAND,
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
        Ok(Self { watchdog, socket, input: Some(input), output })
    }

    pub fn write(&mut self, mut bytes: &[u8], deadline: Instant) -> Result<(), Stall> {
        let input = self.input.as_mut().ok_or(Stall::Closed)?;
        while !bytes.is_empty() {
            match input.write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    wait_for(input, PollFlags::OUT, deadline)?
                }
                Err(_) => return Err(Stall::Closed),
            }
        }
        Ok(())
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Adds some of the program's output to `bytes`.
    pub fn read(&mut self, bytes: &mut Vec<u8>, deadline: Instant) -> Result<(), Stall> {
        wait_for(&self.output, PollFlags::IN, deadline)?;
        let mut buffer = [0; 4096];
        let Ok(length @ 1..) = self.output.read(&mut buffer) else { return Err(Stall::Closed) };
        bytes.extend(&buffer[..length]);
        Ok(())
    }

    pub fn wait_for_end(&mut self, deadline: Instant) -> Result<(), Stall> {
        wait_for(&*self.socket, PollFlags::IN, deadline)
    }

    /// How the program is doing. This also begins a new game's count of its stderr.
    pub fn report(&mut self) -> Report {
        let _ = (&*self.socket).write_all(b"?");
        self.last_report()
    }

    /// How a program has ended whose pipes have closed.
    pub fn last_report(&mut self) -> Report {
        let mut line = String::new();
        // One byte at a time, so that a report that follows stays in the socket.
        let _ = BufReader::with_capacity(1, &*self.socket).read_line(&mut line);
        Report::parse(&line).unwrap_or_else(|| Report {
            state: State::Killed,
            processor_time: Duration::ZERO,
            detail: format!("its supervisor failed: {:?}", line.trim()),
        })
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if !hang_up(&self.socket) {
            let _ = self.watchdog.kill();
        }
        let _ = self.watchdog.wait();
    }
}

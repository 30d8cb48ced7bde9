//! A real board, at the end of a serial line.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use outflank_board::{Game, Square};
use outflank_fpga::PASS;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::termios::{self, ControlModes, InputModes, OptionalActions, QueueSelector};

use super::dialogue::{Dialogue, Link, NEW_GAME};
use crate::{Forfeit, Offence, Player, Setup, TimeLimits, Turn};

const BAUD: u32 = 115_200;
/// Long enough for an answer from the last game to come through a USB adapter, and be dropped.
const SETTLING: Duration = Duration::from_millis(50);

/// The port is opened for each game, so a board that is plugged in again plays the next one.
pub struct Serial {
    device: PathBuf,
    timeout: Duration,
    margin: Duration,
    port: Option<File>,
    dialogue: Dialogue,
}

impl Serial {
    pub fn new(device: &Path, setup: &Setup) -> Self {
        let (device, dialogue) = (setup.folder.join(device), Dialogue::default());
        Self { device, timeout: setup.timeout, margin: setup.margin, port: None, dialogue }
    }

    pub fn check(&self) -> Result<(), String> {
        self.open().map(drop)
    }

    fn open(&self) -> Result<File, String> {
        let open = || -> io::Result<File> {
            let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
            let port = File::from(rustix::fs::open(&self.device, flags, Mode::empty())?);
            let mut settings =
                termios::tcgetattr(&port).map_err(|_| io::Error::other("not a serial port"))?;
            if matches!(port.try_lock(), Err(TryLockError::WouldBlock)) {
                return Err(io::Error::other("another game is using it"));
            }
            settings.make_raw();
            settings.set_speed(BAUD)?;
            settings.control_modes |= ControlModes::CLOCAL | ControlModes::CREAD;
            settings.control_modes -= ControlModes::CSTOPB | ControlModes::CRTSCTS;
            settings.input_modes -= InputModes::IXOFF;
            termios::tcsetattr(&port, OptionalActions::Now, &settings)?;
            Ok(port)
        };
        open().map_err(|error| {
            let denied = error.kind() == ErrorKind::PermissionDenied;
            let advice = if denied { "; on Debian, join the group dialout" } else { "" };
            format!("cannot open {}: {error}{advice}", self.device.display())
        })
    }

    fn line(&mut self, allowed: Duration) -> Result<(Line<'_>, &mut Dialogue), Forfeit> {
        let port = match self.port.take() {
            Some(port) => port,
            None => self.open().map_err(|cause| Forfeit::new(Offence::Crash, cause))?,
        };
        Ok((
            Line { device: &self.device, port: self.port.insert(port), allowed },
            &mut self.dialogue,
        ))
    }
}

impl Player for Serial {
    fn new_game(&mut self, game: &Game, _: TimeLimits, _: u64) -> Result<(), Forfeit> {
        self.port = None;
        let (mut line, dialogue) = self.line(self.timeout)?;
        dialogue.new_game(&mut line, game)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        if self.port.is_none() {
            self.new_game(turn.game, turn.limits, 0)?;
        }
        let on_the_clock = turn.limits.longest().map(|time| time.saturating_add(self.margin));
        let (mut line, dialogue) = self.line(on_the_clock.unwrap_or(self.timeout))?;
        let chosen = dialogue.choose(&mut line, turn.game);
        self.port.take_if(|_| chosen.is_err());
        chosen
    }

    fn end_game(&mut self) -> Result<Duration, Forfeit> {
        self.port = None;
        Ok(Duration::ZERO)
    }
}

struct Line<'a> {
    device: &'a Path,
    port: &'a File,
    /// For each exchange.
    allowed: Duration,
}

impl Line<'_> {
    fn disconnected(&self) -> Forfeit {
        let reason = format!("the board on {} was disconnected", self.device.display());
        Forfeit::new(Offence::Crash, reason)
    }

    fn send(&mut self, byte: u8) -> Result<(), Forfeit> {
        self.port.write_all(&[byte]).map_err(|_| self.disconnected())
    }

    fn receive(&mut self) -> Result<u8, Forfeit> {
        let (started, mut byte) = (Instant::now(), [0]);
        while let Some(left) = self.allowed.checked_sub(started.elapsed()) {
            let timeout = Timespec::try_from(left).ok();
            let _ = poll(&mut [PollFd::new(self.port, PollFlags::IN)], timeout.as_ref());
            match self.port.read(&mut byte).map_err(|error| error.kind()) {
                Ok(1) => return Ok(byte[0]),
                Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                _ => return Err(self.disconnected()),
            }
        }
        let (device, seconds) = (self.device.display(), self.allowed.as_millis() as f64 / 1000.0);
        let reason = format!("the board on {device} gave no answer in {seconds} s");
        Err(Forfeit::new(Offence::Timeout, reason))
    }
}

impl Link for Line<'_> {
    fn reset(&mut self) -> Result<(), Forfeit> {
        self.send(NEW_GAME)?;
        thread::sleep(SETTLING);
        termios::tcflush(self.port, QueueSelector::IFlush).map_err(|_| self.disconnected())
    }

    fn exchange(&mut self, white: u8) -> Result<u8, Forfeit> {
        self.send(white)?;
        match self.receive()? {
            black @ ..=PASS => Ok(black),
            noise => {
                let reason = format!("its byte is not a move or a pass: is it at {BAUD} baud?");
                Err(Forfeit::new(Offence::Illegal, reason).with_reply(format!("{noise:#04x}")))
            }
        }
    }
}

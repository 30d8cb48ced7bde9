//! The link to a real board, at the end of a serial line.

use std::io::ErrorKind::{PermissionDenied, TimedOut};
use std::path::Path;
use std::thread;
use std::time::Duration;

use serialport::{ClearBuffer, ErrorKind, SerialPort};

use crate::link::{Link, NEW_GAME, PASS};
use crate::{Fault, FaultKind};

const BAUD: u32 = 115_200;
/// Long enough for an answer from the last game to come through a USB adapter, and be dropped.
const SETTLING: Duration = Duration::from_millis(50);

/// An open port, which no other game can use meanwhile.
pub struct SerialLink {
    device: String,
    port: Box<dyn SerialPort>,
    /// How long the board has for each answer.
    pub timeout: Duration,
}

impl SerialLink {
    /// Opens `device` at 115200 baud, 8N1.
    pub fn open(device: &Path, timeout: Duration) -> Result<Self, Fault> {
        let device = device.to_string_lossy().into_owned();
        let port = serialport::new(&device, BAUD).open().map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::Io(PermissionDenied) => {
                    format!("{error}; on Debian, join the group dialout")
                }
                // There the library tells a missing port from a busy one only by its text.
                ErrorKind::NoDevice if cfg!(windows) => {
                    format!("there is no such port, or it is in use ({error})")
                }
                ErrorKind::NoDevice => format!("another game may be using it ({error})"),
                ErrorKind::Unknown => format!("not a serial port ({error})"),
                _ => error.to_string(),
            };
            Fault::new(FaultKind::Disconnected, format!("cannot open {device}: {cause}"))
        })?;
        Ok(Self { device, port, timeout })
    }

    fn disconnected(&self) -> Fault {
        let reason = format!("the board on {} was disconnected", self.device);
        Fault::new(FaultKind::Disconnected, reason)
    }

    fn send(&mut self, byte: u8) -> Result<(), Fault> {
        self.port.set_timeout(self.timeout).map_err(|_| self.disconnected())?;
        self.port.write_all(&[byte]).map_err(|_| self.disconnected())
    }
}

impl Link for SerialLink {
    type Error = Fault;

    fn reset(&mut self) -> Result<(), Fault> {
        self.send(NEW_GAME)?;
        thread::sleep(SETTLING);
        self.port.clear(ClearBuffer::Input).map_err(|_| self.disconnected())
    }

    fn exchange(&mut self, white: u8) -> Result<u8, Fault> {
        self.send(white)?;
        let mut black = [0];
        match self.port.read_exact(&mut black).map(|()| black[0]) {
            Ok(black @ ..=PASS) => Ok(black),
            Ok(noise) => {
                let reason = format!("its byte is not a move or a pass: is it at {BAUD} baud?");
                Err(Fault::new(FaultKind::Illegal, reason).with_reply(format!("{noise:#04x}")))
            }
            Err(error) if error.kind() == TimedOut => {
                let (device, seconds) = (&self.device, self.timeout.as_millis() as f64 / 1000.0);
                let reason = format!("the board on {device} gave no answer in {seconds} s");
                Err(Fault::new(FaultKind::Timeout, reason))
            }
            Err(_) => Err(self.disconnected()),
        }
    }
}

//! The host's end of a supervised program: lines in and out, under a deadline.

use std::time::{Duration, Instant};

use super::Program;
use super::report::{Report, Stall, State};
use super::system::Link;
use crate::{Forfeit, Offence, ProtocolLog, Setup};

const MAX_LINE_BYTES: usize = 1 << 16;
/// For one request. Engines that narrate their search stay far below it.
const MAX_OUTPUT_BYTES: usize = 4 << 20;
/// How long a program has to exit by itself, when asked to.
const GRACE: Duration = Duration::from_millis(200);

/// Dropping it ends the program and everything that the program started.
pub struct Child {
    link: Link,
    /// Output that is read, but not yet returned.
    pending: Vec<u8>,
    received: usize,
    deadline: Instant,
    /// The time allowed, and what for.
    allowed: (Duration, &'static str),
    /// The last line that the program sent for this request.
    last_line: String,
    /// The last report, once the program has ended.
    ending: Option<Report>,
    log: Option<ProtocolLog>,
}

impl Child {
    pub fn start(program: &Program, setup: &Setup) -> Result<Self, Forfeit> {
        let failure =
            |error| Forfeit::new(Offence::Crash, format!("the host could not start it: {error}"));
        Ok(Self {
            link: Link::start(program, setup).map_err(failure)?,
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
        self.link.write(text.as_bytes(), self.deadline).map_err(|stall| self.forfeit(stall))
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
            self.link
                .read(&mut self.pending, self.deadline)
                .map_err(|stall| self.forfeit(stall))?;
            self.received += self.pending.len() - searched;
        }
    }

    /// Sends all of a short `input` and closes it. Returns all output, and what cut it short if
    /// the program did not end by itself.
    pub fn converse(mut self, input: &str) -> (Vec<u8>, Option<Forfeit>) {
        let _ = self.send(input);
        self.link.close_input();
        while self.pending.len() <= MAX_OUTPUT_BYTES {
            if let Err(stall) = self.link.read(&mut self.pending, self.deadline) {
                let forfeit = matches!(stall, Stall::Late).then(|| self.forfeit(stall));
                return (self.pending, forfeit);
            }
        }
        (self.pending, Some(Forfeit::new(Offence::Illegal, "it flooded its output")))
    }

    /// The processor time so far, also of a program that has ended.
    pub fn processor_time(&mut self) -> Duration {
        self.next_report(Link::report).1
    }

    /// The forfeit for a limit that the last report says was broken. A mere exit is none.
    pub fn check_limits(&mut self) -> Result<(), Forfeit> {
        let is_killed = self.ending.as_ref().is_some_and(|report| report.state == State::Killed);
        if is_killed { Err(self.crash()) } else { Ok(()) }
    }

    /// Waits for the program to end by itself, and tells whether its status was 0.
    pub fn succeeds(&mut self) -> Result<bool, Forfeit> {
        self.link.wait_for_end(self.deadline).map_err(|stall| self.forfeit(stall))?;
        let (state, _) = self.next_report(Link::last_report);
        if state == State::Killed { Err(self.crash()) } else { Ok(state == State::Succeeded) }
    }

    /// Gives the program a moment to exit cleanly.
    pub fn dismiss(mut self, quit: &str) {
        self.expect_within(GRACE, Duration::ZERO, "to exit");
        let _ = self.send(quit).and_then(|()| self.succeeds());
    }

    fn next_report(&mut self, ask: fn(&mut Link) -> Report) -> (State, Duration) {
        let report = self.ending.take().unwrap_or_else(|| ask(&mut self.link));
        let summary = (report.state, report.processor_time);
        self.ending = (report.state != State::Running).then_some(report);
        summary
    }

    /// The pipes have closed, so the last report says why.
    fn crash(&mut self) -> Forfeit {
        self.next_report(Link::last_report);
        let detail = self.ending.as_ref().map_or("it closed its output", |report| &report.detail);
        self.quoting(Forfeit::new(Offence::Crash, detail))
    }

    fn forfeit(&mut self, stall: Stall) -> Forfeit {
        if matches!(stall, Stall::Closed) {
            return self.crash();
        }
        let (seconds, purpose) = (self.allowed.0.as_millis() as f64 / 1000.0, self.allowed.1);
        let what = if self.pending.is_empty() { "no answer" } else { "only half a line" };
        let reason = format!("it gave {what} in the {seconds} s allowed {purpose}");
        self.quoting(Forfeit::new(Offence::Timeout, reason))
    }

    fn quoting(&self, forfeit: Forfeit) -> Forfeit {
        match (String::from_utf8_lossy(&self.pending).trim(), self.last_line.as_str()) {
            ("", "") => forfeit,
            ("", reply) | (reply, _) => forfeit.with_reply(reply),
        }
    }
}

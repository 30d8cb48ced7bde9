//! What a watchdog tells the host.

use std::fmt;
use std::time::Duration;

/// One line on the socket: the state, the processor time in microseconds, and any detail.
pub struct Report {
    pub state: State,
    pub processor_time: Duration,
    /// How the program ended, in words.
    pub detail: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Running,
    Succeeded,
    Failed,
    /// Ended by the watchdog, for breaking a limit.
    Killed,
}

impl Report {
    pub fn parse(line: &str) -> Option<Self> {
        let mut fields = line.trim_end_matches('\n').splitn(3, ' ');
        let states = [State::Running, State::Succeeded, State::Failed, State::Killed];
        Some(Self {
            state: *states.get(fields.next()?.parse::<usize>().ok()?)?,
            processor_time: Duration::from_micros(fields.next()?.parse().ok()?),
            detail: fields.next()?.to_owned(),
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (time, detail) = (self.processor_time.as_micros(), self.detail.replace('\n', " "));
        writeln!(f, "{} {time} {detail}", self.state as usize)
    }
}

//! A [`Report`] as a line on the socket: the state, the processor time in microseconds, and any detail.

use std::fmt;
use std::time::Duration;

use crate::supervisor::report::{Report, State};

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

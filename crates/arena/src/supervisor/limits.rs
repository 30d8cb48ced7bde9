//! The limits on a program and all that it starts.

use std::time::Duration;

/// How often memory and processes are counted. A program can take some tens of MB in that time.
pub const CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// What this system cannot do. It goes on from a player's name.
pub const UNENFORCED: Option<&str> = if cfg!(any(target_os = "linux", windows)) {
    None
} else {
    Some(
        "is not held to the limits on memory and processes on this system, and its CPU time is not measured",
    )
};

#[derive(Clone, Copy)]
pub struct Limits {
    pub megabytes: u64,
    pub processes: usize,
}

#[derive(Default)]
pub struct Usage {
    pub processes: usize,
    pub resident_bytes: u64,
    /// With that of the processes that have ended.
    pub processor_time: Duration,
}

impl Limits {
    pub fn check(self, usage: &Usage) -> Result<(), String> {
        if usage.processes > self.processes {
            Err(format!("it forked beyond its limit of processes, {}", self.processes))
        } else if usage.resident_bytes >> 20 >= self.megabytes {
            Err(format!("it went over the memory limit of {} MB", self.megabytes))
        } else {
            Ok(())
        }
    }
}

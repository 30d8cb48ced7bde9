//! This process's descendants, as Linux lists them in `/proc`. Elsewhere there seem to be none.

use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid};

use crate::supervisor::limits::Usage;

/// Up to `most` descendants, the nearest first.
pub fn list(most: usize) -> Vec<Pid> {
    let (mut tree, mut visited) = (vec![getpid()], 0);
    while visited < tree.len() && tree.len() <= most {
        let threads = fs::read_dir(format!("/proc/{}/task", tree[visited].as_raw_nonzero()));
        for thread in threads.into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            tree.extend(children.split(' ').filter_map(|id| Pid::from_raw(id.parse().ok()?)));
        }
        visited += 1;
    }
    tree.split_off(1)
}

/// Places in `/proc/PID/stat`, counted from the field after the name.
const OWN_TICKS: [usize; 2] = [11, 12];
const ENDED_CHILDREN_TICKS: [usize; 2] = [13, 14];
const RESIDENT_PAGES: usize = 21;

/// The sum of some fields of a process's record; 0 if it has gone.
fn reader(process: Pid) -> impl Fn(&[usize]) -> u64 {
    let record = fs::read(format!("/proc/{}/stat", process.as_raw_nonzero())).unwrap_or_default();
    let record = String::from_utf8_lossy(&record);
    let after_name = record.rsplit(')').next().unwrap_or_default().split_whitespace();
    let fields: Vec<u64> = after_name.map(|field| field.parse().unwrap_or(0)).collect();
    move |places| places.iter().filter_map(|&place| fields.get(place)).sum()
}

pub fn usage(members: &[Pid]) -> Usage {
    let (mut ticks, mut pages) = (reader(getpid())(&ENDED_CHILDREN_TICKS), 0);
    for &member in members {
        let sum = reader(member);
        ticks += sum(&OWN_TICKS) + sum(&ENDED_CHILDREN_TICKS);
        pages += sum(&[RESIDENT_PAGES]);
    }
    Usage {
        processes: members.len(),
        resident_bytes: pages * page_size() as u64,
        processor_time: Duration::from_micros(ticks * 1_000_000 / clock_ticks_per_second()),
    }
}

//! A MIPS program in our simulator.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use outflank_mips::call::Cause;
use outflank_mips::{Dialect, Machine, Program, Request, Stop, cause_of};

use super::dialogue::{FLOOD, MAX_OUTPUT_BYTES, Process, Runner, State};

/// In reply to one answer. A slow program prints a board of 20x20 in about a million.
const MAX_INSTRUCTIONS: u64 = 20_000_000;

pub struct Simulator {
    program: Arc<Program>,
    /// The first breach of each kind, from all runs.
    pub breaches: RefCell<BTreeMap<Cause, String>>,
}

impl Simulator {
    pub fn new(program: Arc<Program>) -> Self {
        Self { program, breaches: RefCell::default() }
    }
}

struct Run<'a> {
    simulator: &'a Simulator,
    machine: Machine,
    request: Option<Request>,
}

impl Runner for Simulator {
    fn start(&self, arguments: &[&str]) -> Box<dyn Process + '_> {
        let mut machine = Machine::new(Arc::clone(&self.program), Dialect::Either, 1);
        // A few words always fit on an empty stack.
        let _ = machine.set_arguments(&[&["program"], arguments].concat());
        Box::new(Run { simulator: self, machine, request: None })
    }
}

impl Process for Run<'_> {
    fn exchange(&mut self, line: Option<&str>) -> (Vec<u8>, State) {
        if let Some(line) = line {
            self.machine.type_in(format!("{line}\n").as_bytes());
        }
        let (mut output, end) = (Vec::new(), self.machine.executed() + MAX_INSTRUCTIONS);
        let failure = loop {
            let stop = self.machine.run(end - self.machine.executed());
            output.extend(self.machine.take_output());
            match stop {
                _ if output.len() > MAX_OUTPUT_BYTES => break FLOOD.to_owned(),
                Stop::Output => {}
                Stop::Input(request) => {
                    self.request = Some(request);
                    return (output, State::Waiting);
                }
                Stop::Exited(_) | Stop::Returned | Stop::RanOff => return (output, State::Ended),
                Stop::Exception(exception) => break exception.to_string(),
                Stop::Limit => {
                    break format!("it was still running after {MAX_INSTRUCTIONS} instructions");
                }
            }
        };
        output.truncate(MAX_OUTPUT_BYTES);
        (output, State::Failed(format!("{failure} ({})", self.machine.place())))
    }

    fn dump(&self) -> String {
        self.machine.dump()
    }

    fn reads_only_numbers(&self) -> bool {
        self.request == Some(Request::Number)
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        for (breach, detail) in self.machine.breaches() {
            self.simulator.breaches.borrow_mut().entry(cause_of(breach)).or_insert(detail);
        }
    }
}

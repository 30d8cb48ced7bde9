//! `check_move` and `flip_pieces` against our rules.

use std::time::Duration;

use outflank_arena::mips::{Assembly, Build, Call, GUARD_BYTES, Reply, Routine, await_ready, load};
use outflank_arena::supervisor::Child;
use outflank_arena::{Forfeit, Setup};
use outflank_board::byte_board::EMPTY;

use crate::fault::{Cause, Fault, judge};
use crate::{Case, cases};

/// Over a million instructions, where a call needs a few thousand.
const CALL_TIME: Duration = Duration::from_secs(2);
const ROUTINES: [Routine; 2] = [Routine::CheckMove, Routine::FlipPieces];

pub struct Report {
    pub calls: usize,
    /// For each routine, the smallest example found of each cause.
    pub faults: Vec<Fault>,
}

/// The error says why the file cannot be run at all.
pub fn check(assembly: &Assembly, setup: &Setup) -> Result<Report, String> {
    let mut bench = Bench { build: load(assembly, &ROUTINES, setup)?, setup, child: None };
    let mut report = Report { calls: 0, faults: Vec::new() };
    for routine in ROUTINES {
        let mut faults: Vec<Fault> = Vec::new();
        for case in cases::all(routine) {
            report.calls += 1;
            for fault in bench.faults(&case) {
                if faults.iter().all(|known| known.cause != fault.cause) {
                    let smallest = bench.shrink(fault);
                    faults.push(bench.explain(smallest));
                }
            }
            // Each further call that never returns would cost a wait or a restart.
            if faults.iter().any(|fault| fault.cause >= Cause::LostReturn) {
                break;
            }
        }
        faults.sort_by_key(|fault| fault.cause);
        report.faults.extend(faults);
    }
    Ok(report)
}

struct Bench<'a> {
    build: Build,
    setup: &'a Setup,
    child: Option<Child>,
}

impl Bench<'_> {
    fn call(&mut self, call: &Call) -> Result<Reply, Forfeit> {
        let mut child = match self.child.take() {
            Some(child) => child,
            None => {
                let mut child = Child::start(&self.build.program, self.setup)?;
                child.expect_within(self.setup.startup_time, Duration::ZERO, "to load");
                await_ready(&mut child)?;
                child
            }
        };
        child.expect_within(CALL_TIME, Duration::ZERO, "for a call");
        let reply = call.make(&mut child)?;
        self.child = matches!(reply, Reply::Returned { .. }).then_some(child);
        Ok(reply)
    }

    fn faults(&mut self, case: &Case) -> Vec<Fault> {
        judge(case, self.call(&case.call()))
    }

    /// A wrong result that the guards' bait has caused cannot be understood from the board alone.
    fn explain(&mut self, mut fault: Fault) -> Fault {
        if fault.cause == Cause::WrongResult {
            let mut call = fault.case.call();
            call.arena =
                [&[EMPTY; GUARD_BYTES][..], &fault.case.given(), &[EMPTY; GUARD_BYTES]].concat();
            if judge(&fault.case, self.call(&call)).iter().all(|found| found.cause != fault.cause) {
                fault.detail += ". It reads outside the board, where the checker has put discs";
            }
        }
        fault
    }

    /// Takes away every disc without which the fault still shows.
    fn shrink(&mut self, mut fault: Fault) -> Fault {
        let mut waits = 0;
        for at in (0..fault.case.board.len()).rev() {
            let mut case = fault.case.clone();
            if std::mem::replace(&mut case.board[at], EMPTY) == EMPTY
                || !case.is_fair()
                || waits >= 2
            {
                continue;
            }
            let faults = self.faults(&case);
            waits += faults.iter().filter(|found| found.cause == Cause::EndlessLoop).count();
            fault = faults.into_iter().find(|found| found.cause == fault.cause).unwrap_or(fault);
        }
        fault
    }
}

//! `check_move` and `flip_pieces` against our rules.

use std::sync::Arc;

use outflank_board::byte_board::EMPTY;

use super::cases::{self, Case};
use super::fault::{Fault, judge};
use crate::call::{Caller, Cause, GUARD_BYTES, Routine};
use crate::program::Program;
use crate::simulated::Simulated;
use crate::source::Source;
use crate::spim::harness::Harness;
use crate::spim::{Assembly, Launcher};

const ROUTINES: [Routine; 2] = [Routine::CheckMove, Routine::FlipPieces];

pub struct Report {
    pub routine: Routine,
    pub is_defined: bool,
    pub calls: usize,
    /// The share of legal moves that it gets right, times that of illegal ones. So a routine
    /// that always gives the same answer scores next to nothing.
    pub score: f64,
    /// The smallest example found of each cause.
    pub faults: Vec<Fault>,
}

/// In our simulator. The error says why the program cannot be checked at all.
pub fn check(program: &Arc<Program>) -> Result<[Report; 2], String> {
    // A call that never returns costs a millisecond or two.
    let patience = 50;
    check_with(&mut Simulated::new(Arc::clone(program), 1), patience, |name| program.defines(name))
}

/// The same in the real spim, which sees neither stale nor unset registers.
pub fn check_in_spim(sources: &[Source], launcher: &dyn Launcher) -> Result<[Report; 2], String> {
    let assembly = Assembly::new(sources);
    // Here it costs a wait or a restart.
    check_with(&mut Harness::load(&assembly, launcher)?, 1, |name| assembly.defines(name))
}

/// A routine is tested no further after `patience` calls that were costly to give up on.
fn check_with(
    caller: &mut dyn Caller,
    patience: usize,
    defines: impl Fn(&str) -> bool,
) -> Result<[Report; 2], String> {
    if !ROUTINES.iter().any(|routine| defines(routine.name())) {
        return Err("there is no label check_move, and no label flip_pieces".to_owned());
    }
    Ok(ROUTINES.map(|routine| {
        let mut report = Report {
            routine,
            is_defined: defines(routine.name()),
            calls: 0,
            score: 0.0,
            faults: Vec::new(),
        };
        if report.is_defined {
            test(caller, patience, &mut report);
        }
        report
    }))
}

fn test(caller: &mut dyn Caller, patience: usize, report: &mut Report) {
    let cases = cases::all(report.routine);
    // Each for illegal moves, then for legal ones.
    let (mut right, mut total, mut stuck) = ([0; 2], [0; 2], 0);
    for case in &cases {
        let kind = usize::from(case.flips() > 0);
        total[kind] += 1;
        if stuck >= patience {
            continue;
        }
        report.calls += 1;
        let reply = caller.call(&case.call());
        let has_returned = reply.returned.is_some();
        let faults = judge(case, reply);
        right[kind] +=
            u32::from(has_returned && faults.iter().all(|fault| fault.cause != Cause::WrongResult));
        // A crash is over at once in our simulator, but not in spim.
        stuck += usize::from(
            !has_returned
                && (patience == 1 || faults.iter().all(|fault| fault.cause != Cause::Crash)),
        );
        for fault in faults {
            if report.faults.iter().all(|known| known.cause != fault.cause) {
                let smallest = shrink(caller, fault);
                report.faults.push(explain(caller, smallest));
            }
        }
    }
    let share = |kind: usize| {
        if total[kind] == 0 { 1.0 } else { f64::from(right[kind]) / f64::from(total[kind]) }
    };
    report.score = share(0) * share(1);
    report.faults.sort_by_key(|fault| fault.cause);
}

fn explain(caller: &mut dyn Caller, mut fault: Fault) -> Fault {
    let mut call = fault.case.call();
    if fault.cause == Cause::WrongResult {
        // A wrong result that the guards' bait has caused cannot be understood from the board alone.
        call.memory =
            [&[EMPTY; GUARD_BYTES][..], &fault.case.given(), &[EMPTY; GUARD_BYTES]].concat();
        if caller.call(&call).returned.is_some_and(|returned| fault.case.is_answered_by(&returned))
        {
            fault.detail += ". It reads outside the board, where the checker has put discs";
        }
    } else if fault.cause >= Cause::EndlessLoop && caller.dump().is_some() {
        caller.call(&call);
        fault.dump = caller.dump();
    }
    fault
}

/// Takes away every disc without which the fault still shows.
fn shrink(caller: &mut dyn Caller, mut fault: Fault) -> Fault {
    let mut waits = 0;
    for at in (0..fault.case.board.len()).rev() {
        let mut case: Case = fault.case.clone();
        if std::mem::replace(&mut case.board[at], EMPTY) == EMPTY || !case.is_fair() || waits >= 2 {
            continue;
        }
        let faults = judge(&case, caller.call(&case.call()));
        waits += faults.iter().filter(|found| found.cause == Cause::EndlessLoop).count();
        fault = faults.into_iter().find(|found| found.cause == fault.cause).unwrap_or(fault);
    }
    fault
}

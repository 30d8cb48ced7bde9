//! What can be wrong with a routine.

use outflank_arena::mips::{GUARD_BYTES, Reply, Routine, SAVED_REGISTERS};
use outflank_arena::{Forfeit, Offence};

use crate::Case;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    WrongResult,
    ChangedBoard,
    WritesOutside,
    ClobberedRegister,
    UnbalancedStack,
    LostReturn,
    EndlessLoop,
    Crash,
}

impl Cause {
    pub const fn name(self) -> &'static str {
        match self {
            Self::WrongResult => "wrong result",
            Self::ChangedBoard => "changed board",
            Self::WritesOutside => "write outside the board",
            Self::ClobberedRegister => "clobbered saved register",
            Self::UnbalancedStack => "unbalanced stack",
            Self::LostReturn => "lost return address",
            Self::EndlessLoop => "endless loop",
            Self::Crash => "crash",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub cause: Cause,
    pub case: Case,
    /// Expected against actual, in words.
    pub detail: String,
    /// The board that the routine left, if that is the fault.
    pub board: Option<Vec<u8>>,
}

/// Everything that is wrong with one call.
pub fn judge(case: &Case, reply: Result<Reply, Forfeit>) -> Vec<Fault> {
    let fault = |cause, detail: String| Fault { cause, case: case.clone(), detail, board: None };
    let never = |cause, actual: &str| {
        vec![fault(cause, format!("expected a return to the caller, but {actual}"))]
    };
    let (value, clobbered, stack, frame, arena) = match reply {
        Ok(Reply::Returned { value, clobbered, stack, frame, arena }) => {
            (value, clobbered, stack, frame, arena)
        }
        Ok(Reply::LostReturn) => {
            return never(
                Cause::LostReturn,
                "$ra had changed by the last jr: save it before any jal, and restore it",
            );
        }
        Ok(Reply::Exception(what)) => return never(Cause::Crash, what),
        Err(forfeit) if forfeit.offence == Offence::Crash => {
            return never(Cause::Crash, &forfeit.reason);
        }
        Err(_) => return never(Cause::EndlessLoop, "it was still running, or waiting for input"),
    };

    let mut faults = Vec::new();
    let (given, board) = (case.call().arena, &arena[GUARD_BYTES..arena.len() - GUARD_BYTES]);
    if case.routine == Routine::CheckMove && value != case.flips() as i32 {
        faults.push(fault(
            Cause::WrongResult,
            format!("expected {}, but it returned {value}", case.flips()),
        ));
    }
    if board != case.expected() {
        let (cause, detail) = match case.routine {
            Routine::CheckMove => (Cause::ChangedBoard, "expected the board to be left alone"),
            _ => (Cause::WrongResult, "it left another board than expected"),
        };
        faults.push(Fault { board: Some(board.to_vec()), ..fault(cause, detail.to_owned()) });
    }
    let mut guards = (0..GUARD_BYTES).chain(arena.len() - GUARD_BYTES..arena.len());
    if let Some(at) = guards.find(|&at| arena[at] != given[at]) {
        let (index, last) = (at as isize - GUARD_BYTES as isize, board.len() - 1);
        faults.push(fault(
            Cause::WritesOutside,
            format!(
                "expected writes to board[0] to board[{last}] only, but it wrote to board[{index}]"
            ),
        ));
    } else if let Some(offset) = frame {
        faults.push(fault(Cause::WritesOutside, format!("expected the caller's frame to be left alone, but it wrote to {offset}($sp), as $sp was on entry")));
    }
    if clobbered != 0 {
        let names: Vec<&str> = (0..)
            .zip(SAVED_REGISTERS)
            .filter(|(bit, _)| clobbered >> bit & 1 != 0)
            .map(|(_, name)| name)
            .collect();
        faults.push(fault(
            Cause::ClobberedRegister,
            format!("expected {} to be as on entry, but it was changed", names.join(", ")),
        ));
    }
    if stack != 0 {
        faults.push(fault(
            Cause::UnbalancedStack,
            format!("expected $sp to be as on entry, but it was off by {stack:+}"),
        ));
    }
    faults
}

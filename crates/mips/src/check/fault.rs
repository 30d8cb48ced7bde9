//! One call, judged against the rules.

use super::cases::Case;
use crate::call::{Cause, GUARD_BYTES, Reply, Routine};

#[derive(Clone, Debug)]
pub struct Fault {
    pub cause: Cause,
    pub case: Case,
    /// Expected against actual, in words.
    pub detail: String,
    /// The board that the routine left, if that is the fault.
    pub board: Option<Vec<u8>>,
    /// The call stack, last instructions and registers, if it never returned.
    pub dump: Option<String>,
}

/// Everything that is wrong with one call.
pub fn judge(case: &Case, reply: Reply) -> Vec<Fault> {
    let fault = |cause, detail: String| Fault {
        cause,
        case: case.clone(),
        detail,
        board: None,
        dump: None,
    };
    let mut faults: Vec<Fault> =
        reply.faults.into_iter().map(|(cause, detail)| fault(cause, detail)).collect();
    let Some(returned) = reply.returned else { return faults };

    let (given, memory) = (case.call().memory, returned.memory);
    let board = &memory[GUARD_BYTES..memory.len() - GUARD_BYTES];
    if case.routine == Routine::CheckMove && returned.value != case.flips() as i32 {
        faults.push(fault(
            Cause::WrongResult,
            format!("expected {}, but it returned {}", case.flips(), returned.value),
        ));
    }
    if board != case.expected() {
        let (cause, detail) = match case.routine {
            Routine::CheckMove => (Cause::ChangedBoard, "expected the board to be left alone"),
            _ => (Cause::WrongResult, "it left another board than expected"),
        };
        faults.push(Fault { board: Some(board.to_vec()), ..fault(cause, detail.to_owned()) });
    }
    let mut guards = (0..GUARD_BYTES).chain(memory.len() - GUARD_BYTES..memory.len());
    if let Some(at) = guards.find(|&at| memory[at] != given[at]) {
        let (index, last) = (at as isize - GUARD_BYTES as isize, board.len() - 1);
        let detail = format!(
            "expected writes to board[0] to board[{last}] only, but it wrote to board[{index}]"
        );
        faults.push(fault(Cause::WritesOutside, detail));
    } else if let Some(offset) = returned.frame {
        let detail = format!(
            "expected the caller's frame to be left alone, but it wrote to {offset}($sp), as $sp was on entry"
        );
        faults.push(fault(Cause::WritesOutside, detail));
    }
    faults
}

impl Fault {
    /// Such as `check_move: wrong result`.
    pub fn title(&self) -> String {
        format!("{}: {}", self.case.routine.name(), self.cause.name())
    }

    /// The call as C would write it, and what went wrong.
    pub fn sentence(&self) -> String {
        format!("{}: {}.", self.case, self.detail)
    }

    /// The boards that show it, each with its title.
    pub fn boards(&self) -> Vec<(&'static str, Vec<u8>)> {
        let after = self
            .board
            .iter()
            .flat_map(|actual| [("expected", self.case.expected()), ("actual", actual.clone())]);
        [("given", self.case.given())].into_iter().chain(after).collect()
    }
}

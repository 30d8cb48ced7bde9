//! The machine's state, in words for the author of the program.

use super::fault::Breach;
use super::state::{Machine, OUTSIDE, TRACE_LENGTH};
use crate::registers::NAMES;

const FRAMES_SHOWN: usize = 8;

impl Machine {
    /// The line at which it has stopped, such as `line 2: lw $v0, 1($a0)`.
    pub fn place(&self) -> String {
        self.program.quote(self.index())
    }

    pub(crate) fn index(&self) -> usize {
        if self.next < self.program.text.len() { self.next } else { self.last_executed() }
    }

    /// The first breaches of the calling convention, each with a sentence that names its line.
    pub fn breaches(&self) -> impl Iterator<Item = (Breach, String)> {
        self.convention.breaches.iter().map(|&(index, breach)| {
            (
                breach,
                format!(
                    "{} ({})",
                    breach.describe(|call| self.program.locate(call)),
                    self.program.quote(index)
                ),
            )
        })
    }

    pub(crate) fn breach_kinds(&self) -> impl Iterator<Item = Breach> {
        self.convention.breaches.iter().map(|&(_, breach)| breach)
    }

    /// The call stack, the last instructions and the registers, on several lines.
    pub fn dump(&self) -> String {
        let (program, frames) = (&self.program, &self.convention.frames);
        let mut lines = Vec::new();
        if !frames.is_empty() {
            lines.push("Call stack, innermost first:".to_owned());
        }
        for frame in frames.iter().rev().take(FRAMES_SHOWN) {
            let caller = (frame.return_address != OUTSIDE)
                .then(|| format!(", called at {}", program.locate(frame.call)));
            lines.push(format!(
                "  {}{}",
                program.label_at(frame.routine),
                caller.unwrap_or_default()
            ));
        }
        if frames.len() > FRAMES_SHOWN {
            lines.push("  and more".to_owned());
        }
        lines.push("Last instructions:".to_owned());
        let counts =
            self.executed.saturating_sub(TRACE_LENGTH as u64 - 1).max(self.began)..self.executed;
        let indices = counts
            .map(|count| self.trace[count as usize % TRACE_LENGTH] as usize)
            .chain([self.index()]);
        lines.extend(indices.map(|index| format!("  {}", program.quote(index))));

        lines.push("Registers that are set:".to_owned());
        let set =
            (1..NAMES.len()).filter(|register| self.convention.undefined >> register & 1 == 0);
        let cells = set.map(|register| match self.registers[register] as i32 {
            small @ -99_999..=99_999 => format!("  {:>3} = {small:<10}", NAMES[register]),
            large => format!("  {:>3} = {large:#010x}", NAMES[register]),
        });
        lines.extend(
            cells.collect::<Vec<_>>().chunks(4).map(|row| row.concat().trim_end().to_owned()),
        );
        lines.join("\n")
    }
}

//! An assembled program, with the source line of every instruction.

use std::collections::{BTreeMap, BTreeSet};

use crate::instruction::{Instruction, Opcode};
use crate::source::{Source, split_comment};

pub const TEXT_BASE: u32 = 0x0040_0000;
/// Where the data segment begins. Its first 64 KB are for `$gp`.
pub const DATA_BASE: u32 = 0x1000_0000;
pub const STATIC_DATA: u32 = 0x1001_0000;
/// Static data and the heap together, as in MARS.
pub const DATA_BYTES: usize = 4 << 20;

/// A line of a source file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: usize,
    /// Counted from 1.
    pub line: usize,
    /// For a line of a macro, the file and line at which it was used.
    pub used_at: Option<(usize, usize)>,
}

impl Place {
    /// Such as `line 12`, with the file's name if there are several.
    pub fn describe(self, sources: &[Source]) -> String {
        // The last source is always our own check_move and flip_pieces.
        let name = |file: usize, line| match sources.len() > 2 || file == sources.len() - 1 {
            true => format!("{}, line {line}", sources[file].name),
            false => format!("line {line}"),
        };
        let used = self
            .used_at
            .map(|(file, line)| format!(" (in the macro used at {})", name(file, line)));
        name(self.file, self.line) + &used.unwrap_or_default()
    }

    /// The line without its comment, on one short row.
    pub fn code(self, sources: &[Source]) -> String {
        let line =
            sources[self.file].text.lines().nth(self.line.saturating_sub(1)).unwrap_or_default();
        split_comment(line)
            .0
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(100)
            .collect()
    }
}

#[derive(Clone, Debug)]
pub struct Program {
    /// The student's files, then our `check_move` and `flip_pieces`.
    pub(crate) sources: Vec<Source>,
    pub(crate) text: Vec<Instruction>,
    pub(crate) places: Vec<Place>,
    /// From [`DATA_BASE`] on.
    pub(crate) data: Vec<u8>,
    /// The student's labels of instructions, each with the index of its instruction.
    pub(crate) labels: BTreeMap<String, usize>,
    /// How many instructions the student wrote. Ours follow them.
    pub(crate) own: usize,
    /// Where our `check_move` and `flip_pieces` begin.
    pub(crate) ours: [usize; 2],
}

pub const fn address_of(index: usize) -> u32 {
    TEXT_BASE + 4 * index as u32
}

/// Beyond any program if the address is not that of an instruction.
pub const fn index_of(address: u32) -> usize {
    address.wrapping_sub(TEXT_BASE).rotate_right(2) as usize
}

impl Program {
    pub fn defines(&self, label: &str) -> bool {
        self.labels.contains_key(label)
    }

    /// Where a run begins. spim starts at `main`, and MARS at the first instruction. They differ
    /// only if code precedes `main`: if nothing calls that code and it leads on to `main`, it is the
    /// start of a MARS program.
    pub(crate) fn entry(&self) -> usize {
        let Some(&main) = self.labels.get("main").or(self.labels.get("__start")) else { return 0 };
        let reaches_main = |(index, at): (usize, &Instruction)| match at.opcode {
            Opcode::J => Some(at.target as usize == main),
            Opcode::Jr => Some(false),
            _ => (index == main).then_some(true),
        };
        let starts_earlier = !self.subroutine_entries().contains(&0)
            && self.text.iter().enumerate().find_map(reaches_main) == Some(true);
        if starts_earlier { 0 } else { main }
    }

    fn subroutine_entries(&self) -> BTreeSet<usize> {
        let calls =
            self.text[..self.own].iter().filter(|at| at.is_call() && at.opcode != Opcode::Jalr);
        calls.map(|call| call.target as usize).collect()
    }

    /// The label of an instruction, or else the nearest one before it.
    pub(crate) fn label_at(&self, index: usize) -> &str {
        if index > self.own {
            return "our check_move or flip_pieces";
        }
        let before = self.labels.iter().filter(|(_, at)| **at <= index);
        before.max_by_key(|(_, at)| **at).map_or("the program", |(name, _)| name)
    }

    /// The student's own routines that are called somewhere, other than `main`.
    pub fn subroutines(&self) -> Vec<&str> {
        let entries = self.subroutine_entries().into_iter().filter(|&index| index < self.own);
        entries.map(|index| self.label_at(index)).filter(|name| *name != "main").collect()
    }

    /// The student's lines that hold an instruction, each with its file.
    pub fn instruction_lines(&self) -> Vec<(&Source, usize)> {
        let lines =
            self.places[..self.own].iter().map(|at| at.used_at.unwrap_or((at.file, at.line)));
        lines
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(|(file, line)| (&self.sources[file], line))
            .collect()
    }

    /// The file and line of the first instruction of one of the student's routines.
    pub fn line_of(&self, label: &str) -> Option<(&Source, usize)> {
        let place = self.places[*self.labels.get(label)?];
        let (file, line) = place.used_at.unwrap_or((place.file, place.line));
        Some((&self.sources[file], line))
    }

    /// Sends every call of the student's `check_move` and `flip_pieces` to ours, as when a
    /// teacher's routines replace the stubs.
    pub fn replace_stubs(&mut self) {
        for (name, ours) in ["check_move", "flip_pieces"].into_iter().zip(self.ours) {
            if let Some(&stub) = self.labels.get(name).filter(|&&stub| stub < self.own) {
                self.text[stub] =
                    Instruction { target: ours as u32, ..Instruction::new(Opcode::J) };
            }
        }
    }

    /// Such as `line 2: lw $v0, 1($a0)`.
    pub(crate) fn quote(&self, index: usize) -> String {
        let place = self.places[index];
        format!("{}: {}", place.describe(&self.sources), place.code(&self.sources))
    }

    pub(crate) fn locate(&self, index: usize) -> String {
        self.places[index].describe(&self.sources)
    }
}

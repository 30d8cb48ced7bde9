//! The first pass: directives, and the address of every label.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::operand::{self, Expression, Operand};
use super::preprocessor::Statement;
use super::token::Token;
use crate::program::{DATA_BASE, DATA_BYTES, STATIC_DATA, address_of};

/// Compilers write these, and they change nothing here.
const IGNORED: [&str; 16] = [
    ".set",
    ".ent",
    ".end",
    ".frame",
    ".mask",
    ".fmask",
    ".file",
    ".loc",
    ".type",
    ".size",
    ".ident",
    ".option",
    ".nan",
    ".module",
    ".abicalls",
    ".verstamp",
];
const LISTS: [&str; 8] =
    [".byte", ".half", ".word", ".float", ".double", ".ascii", ".asciiz", ".asciz"];

#[derive(Default)]
pub struct Layout<'a> {
    pub instructions: Vec<&'a Statement>,
    /// From [`DATA_BASE`] on.
    pub data: Vec<u8>,
    /// Words of data that hold a label's address.
    pub relocations: Vec<(usize, Expression, &'a Statement)>,
    /// For each name, its address in each file that defines it.
    pub labels: BTreeMap<Rc<str>, BTreeMap<usize, u32>>,
    globals: BTreeSet<(Rc<str>, usize)>,
    unit: Option<usize>,
    in_data: bool,
    /// The offset in `data` of the next byte.
    next: usize,
    reserved: usize,
    /// Labels with no data yet, which move when the next datum is aligned.
    waiting: Vec<Rc<str>>,
    /// `.align 0` turns automatic alignment off.
    packed: bool,
    /// The last list, which a line of bare values continues.
    list: Option<String>,
}

impl<'a> Layout<'a> {
    pub fn new() -> Self {
        Self { next: (STATIC_DATA - DATA_BASE) as usize, ..Self::default() }
    }

    /// A file's own label comes first, then one that is `.globl` in another, then any other.
    /// So files work both as MARS links them and as they would if joined for spim.
    pub fn resolve(&self, name: &Rc<str>, unit: usize, ours: usize) -> Option<u32> {
        let rank = |&(&file, _): &(&usize, &u32)| {
            (file != unit, file == ours, !self.globals.contains(&(name.clone(), file)))
        };
        self.labels.get(name)?.iter().min_by_key(rank).map(|(_, &address)| address)
    }

    pub fn add(&mut self, statement: &'a Statement) -> Result<(), String> {
        if self.unit.replace(statement.unit) != Some(statement.unit) {
            (self.in_data, self.list) = (false, None);
            self.waiting.clear();
        }
        let Some(tokens) = &statement.operands else {
            return self.define(&statement.name, statement.unit);
        };
        let name = statement.name.to_ascii_lowercase();
        match (name.as_str(), self.list.clone()) {
            (name, _) if IGNORED.contains(&name) => Ok(()),
            (name, _) if name.starts_with('.') => self.directive(name, &operand::parse(tokens)?, statement),
            ("", Some(list)) if self.in_data => self.directive(&list, &operand::parse(tokens)?, statement),
            (_, Some(list)) if self.in_data && list == ".word" && !tokens.iter().any(is_register) && name != "syscall" => {
                let tokens = [&[Token::Word(statement.name.clone())], &tokens[..]].concat();
                self.directive(&list, &operand::parse(&tokens)?, statement)
            }
            ("", _) => Err("a line starts with a label, an instruction or a directive".to_owned()),
            _ if self.in_data => Err("this is in the data segment: put .text before instructions, and a colon after a label".to_owned()),
            _ => {
                self.instructions.push(statement);
                Ok(())
            }
        }
    }

    fn define(&mut self, name: &Rc<str>, unit: usize) -> Result<(), String> {
        let address = if self.in_data {
            DATA_BASE + self.next as u32
        } else {
            address_of(self.instructions.len())
        };
        self.waiting.extend(self.in_data.then(|| name.clone()));
        match self.labels.entry(name.clone()).or_default().insert(unit, address) {
            Some(_) => Err(format!("the label {name} is defined twice")),
            None => Ok(()),
        }
    }

    fn directive(
        &mut self,
        name: &str,
        operands: &[Operand],
        statement: &'a Statement,
    ) -> Result<(), String> {
        let number = |operand: &Operand| match operand {
            Operand::Value(Expression { label: None, number }) => usize::try_from(*number).ok(),
            _ => None,
        };
        let amount = operands
            .last()
            .and_then(number)
            .ok_or(format!("{name} takes a number that is not negative"));
        self.list = LISTS.contains(&name).then(|| name.to_owned());
        match (name, operands) {
            (".text", _) => self.in_data = false,
            (".data" | ".rdata" | ".sdata", _) => {
                (self.in_data, self.packed) = (true, false);
                if !operands.is_empty() {
                    let offset = amount?
                        .checked_sub(DATA_BASE as usize)
                        .filter(|&offset| offset < DATA_BYTES);
                    self.next = offset.ok_or("data lies from 0x10000000 to 0x103fffff")?;
                }
            }
            (".ktext" | ".kdata", _) => {
                return Err(
                    "exception handlers and the kernel's segments are not supported".to_owned()
                );
            }
            (".globl" | ".global", _) => {
                self.globals.extend(operands.iter().filter_map(|operand| match operand {
                    Operand::Value(Expression { label: Some(label), .. }) => {
                        Some((label.clone(), statement.unit))
                    }
                    _ => None,
                }))
            }
            (
                ".extern" | ".comm" | ".lcomm",
                [Operand::Value(Expression { label: Some(label), .. }), ..],
            ) => {
                if operands.len() > 1 && !self.labels.contains_key(label) {
                    self.align(4);
                    let address = DATA_BASE + self.next as u32;
                    self.labels.insert(label.clone(), BTreeMap::from([(statement.unit, address)]));
                    self.reserve(amount?)?;
                }
            }
            (".align", [_]) if !self.in_data => {}
            (".align", [_]) => match amount? {
                0 => self.packed = true,
                power @ 1..=16 => self.align(1 << power),
                _ => return Err(".align takes 0 to 16".to_owned()),
            },
            _ if !self.in_data && (name == ".space" || self.list.is_some()) => {
                return Err(format!("{name} is in the text segment: put .data before it"));
            }
            (".space", [_]) => drop(self.reserve(amount?)?),
            _ if self.list.is_some() => {
                let mut rest = operands;
                while let [value, after @ ..] = rest {
                    let (count, after) = match after {
                        [Operand::Repeat, count, after @ ..] => {
                            (number(count).ok_or("a count follows the colon")?, after)
                        }
                        _ => (1, after),
                    };
                    self.datum(name, value, count, statement)?;
                    rest = after;
                }
            }
            _ => return Err(format!("{name} is not a directive, or has the wrong operands")),
        }
        Ok(())
    }

    fn datum(
        &mut self,
        list: &str,
        value: &Operand,
        count: usize,
        statement: &'a Statement,
    ) -> Result<(), String> {
        let real = match value {
            Operand::Real(real) => Some(*real),
            Operand::Value(Expression { label: None, number }) => Some(*number as f64),
            _ => None,
        };
        let bytes = match (list, value, real) {
            (".ascii", Operand::Text(text), _) => text.to_vec(),
            (".asciiz" | ".asciz", Operand::Text(text), _) => [text, &[0][..]].concat(),
            (".float", _, Some(real)) => (real as f32).to_le_bytes().into(),
            (".double", _, Some(real)) => real.to_le_bytes().into(),
            (".byte", Operand::Value(value), Some(_)) => vec![value.number as u8],
            (".half", Operand::Value(value), Some(_)) => (value.number as u16).to_le_bytes().into(),
            (".word", Operand::Value(value), _) => (value.number as u32).to_le_bytes().into(),
            _ => return Err(format!("{list} cannot hold such a value")),
        };
        if !self.packed && !list.starts_with(".asci") {
            self.align(bytes.len());
        }
        let start = self.reserve(bytes.len().saturating_mul(count))?;
        for offset in (start..self.next).step_by(bytes.len().max(1)) {
            self.data[offset..][..bytes.len()].copy_from_slice(&bytes);
            if let Operand::Value(value @ Expression { label: Some(_), .. }) = value {
                self.relocations.push((offset, value.clone(), statement));
            }
        }
        Ok(())
    }

    fn align(&mut self, bytes: usize) {
        self.next = self.next.next_multiple_of(bytes);
        for name in self.waiting.drain(..) {
            let address = self
                .labels
                .get_mut(&name)
                .zip(self.unit)
                .and_then(|(files, unit)| files.get_mut(&unit));
            address.into_iter().for_each(|address| *address = DATA_BASE + self.next as u32);
        }
    }

    /// Returns the offset of the first byte.
    fn reserve(&mut self, bytes: usize) -> Result<usize, String> {
        self.waiting.clear();
        // Data that is laid over earlier data counts again, which bounds the work.
        self.reserved = self.reserved.saturating_add(bytes);
        if self.reserved > DATA_BYTES || self.next + bytes > DATA_BYTES {
            return Err("the data exceeds 4 MB".to_owned());
        }
        self.next += bytes;
        self.data.resize(self.data.len().max(self.next), 0);
        Ok(self.next - bytes)
    }
}

fn is_register(token: &Token) -> bool {
    matches!(token, Token::Word(word) if word.starts_with('$'))
}

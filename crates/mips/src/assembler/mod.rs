//! A two-pass assembler for whatever spim or MARS accepts.

mod float;
mod layout;
mod mnemonics;
mod operand;
mod preprocessor;
mod token;

use self::layout::Layout;
use self::mnemonics::Resolved;
use self::operand::{Expression, Operand};
use self::preprocessor::{Preprocessor, Statement};
use crate::editions;
use crate::instruction::{Instruction, Opcode};
use crate::program::{DATA_BASE, Place, Program, index_of};
use crate::source::Source;

const ERRORS_SHOWN: usize = 10;
const UNSUPPORTED: [&str; 7] = ["mfc0", "mtc0", "eret", "rfe", "cfc1", "ctc1", "cache"];

/// Assembles the files of one program. Where it calls a `check_move` or `flip_pieces` that it
/// does not define, it gets ours. The error has a line for each fault, which names its place.
pub fn assemble(files: &[Source]) -> Result<Program, String> {
    let sources = [files, &[Source::new("our moves.s", editions::MOVES)]].concat();
    let ours = files.len();
    let mut preprocessor = Preprocessor::new(&sources);
    let includes: Vec<&str> = files.iter().flat_map(Source::includes).collect();
    let is_included = |file: &usize| includes.iter().any(|name| files[*file].answers_to(name));
    let units: Vec<usize> = (0..ours).filter(|file| !is_included(file)).collect();
    // Files that include each other in a circle leave none at the top.
    let first = (units.is_empty() && ours > 0).then_some(0);
    units.into_iter().chain(first).for_each(|unit| preprocessor.add_unit(unit));
    let mut errors = std::mem::take(&mut preprocessor.errors);
    let own_statements = preprocessor.statements.len();
    preprocessor.forget_definitions();
    preprocessor.add_unit(ours);

    // A program that runs past its last instruction must not run on into ours.
    let (students, supplied) = preprocessor.statements.split_at(own_statements);
    let place = students.last().or(supplied.first()).map(|last| last.place).unwrap_or_default();
    let end = Statement { place, unit: ours, name: "nop".into(), operands: Some(Vec::new()) };
    let (mut layout, mut own) = (Layout::new(), 0);
    for statement in students.iter().chain([&end]).chain(supplied) {
        if std::ptr::eq(statement, &end) {
            own = layout.instructions.len();
        }
        errors.extend(layout.add(statement).err().map(|cause| (statement.place, cause)));
    }

    let mut text = Vec::new();
    for statement in &layout.instructions {
        match encode(statement, &layout, ours) {
            Ok(instruction) => text.push(instruction),
            Err(cause) => errors.push((statement.place, cause)),
        }
    }
    let mut data = std::mem::take(&mut layout.data);
    for (offset, expression, statement) in &layout.relocations {
        match value(expression, statement, &layout, ours) {
            Ok(word) => data[*offset..][..4].copy_from_slice(&word.to_le_bytes()),
            Err(cause) => errors.push((statement.place, cause)),
        }
    }
    if !errors.is_empty() {
        return Err(describe(errors, &sources));
    }
    text[own] = Instruction::new(Opcode::End);

    let labels = layout.labels.iter().filter_map(|(name, files)| {
        let (_, &address) =
            files.iter().find(|&(&file, &address)| file != ours && address < DATA_BASE)?;
        Some((name.to_string(), index_of(address)))
    });
    let our = |name: &str| layout.resolve(&name.into(), ours, ours).map_or(own, index_of);
    let (labels, ours) = (labels.collect(), ["check_move", "flip_pieces"].map(our));
    let places = layout.instructions.iter().map(|statement| statement.place).collect();
    Ok(Program { sources, text, places, data, labels, own, ours })
}

fn describe(mut errors: Vec<(Place, String)>, sources: &[Source]) -> String {
    errors.sort();
    errors.dedup_by_key(|(place, _)| (place.file, place.line));
    let line = |(place, cause): &(Place, String)| {
        format!("{}: {cause}: {}", place.describe(sources), place.code(sources))
    };
    let more =
        (errors.len() > ERRORS_SHOWN).then(|| format!("and {} more", errors.len() - ERRORS_SHOWN));
    errors.iter().take(ERRORS_SHOWN).map(line).chain(more).collect::<Vec<_>>().join("\n")
}

fn value(
    expression: &Expression,
    statement: &Statement,
    layout: &Layout,
    ours: usize,
) -> Result<u32, String> {
    let address = expression.label.as_ref().map_or(Ok(0), |name| {
        layout.resolve(name, statement.unit, ours).ok_or_else(|| match name.starts_with('$') {
            true => format!("there is no register {name}"),
            false => format!("the label {name} is used, but never defined"),
        })
    })?;
    Ok(address.wrapping_add(expression.number as u32))
}

fn encode(statement: &Statement, layout: &Layout, ours: usize) -> Result<Instruction, String> {
    let mnemonic = statement.name.to_ascii_lowercase();
    let encode = |operands: &[Resolved]| {
        mnemonics::encode(&mnemonic, operands).or_else(|| float::encode(&mnemonic, operands))
    };
    let resolve = |operand: &Operand| {
        Ok(match operand {
            Operand::Register(number) => Resolved::Register(*number),
            Operand::FloatRegister(number) => Resolved::FloatRegister(*number),
            Operand::Value(sum) if sum.label.is_some() => {
                Resolved::Label(value(sum, statement, layout, ours)?)
            }
            Operand::Value(sum) => Resolved::Number(sum.number as u32),
            Operand::Memory(offset, base) => {
                Resolved::Memory(value(offset, statement, layout, ours)?, *base)
            }
            Operand::Real(real) => Resolved::Real(*real),
            Operand::Text(_) | Operand::Repeat => {
                return Err("an instruction cannot take that operand".to_owned());
            }
        })
    };
    let operands = operand::parse(statement.operands.as_deref().unwrap_or_default());
    let operands =
        operands.and_then(|operands| operands.iter().map(resolve).collect::<Result<Vec<_>, _>>());
    // An unknown mnemonic is the likelier cause of odd operands, so it is reported first.
    match encode(operands.as_deref().unwrap_or_default()) {
        Some(instruction) => operands.and(instruction),
        None if UNSUPPORTED.contains(&mnemonic.as_str()) => {
            Err("the control registers and exception handlers are not supported".to_owned())
        }
        None => {
            Err(format!("there is no instruction or macro {} with such operands", statement.name))
        }
    }
}

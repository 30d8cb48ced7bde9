//! The checker's findings, in words and drawings.

use super::dialogue::{self, Assignment, Difference};
use super::routines;
use crate::assembler::assemble;
use crate::source::Source;
use crate::spim::Launcher;

#[derive(Default)]
pub struct Verdict {
    /// A few words for each fault.
    pub faults: Vec<String>,
    pub report: String,
    /// The name and text of a program for each fault, which repeats the failing call.
    pub reproducers: Vec<(String, String)>,
}

/// The error says why the program cannot be checked at all.
pub fn on_routines(sources: &[Source], spim: Option<&dyn Launcher>) -> Result<Verdict, String> {
    let reports = match spim {
        Some(launcher) => routines::check_in_spim(sources, launcher)?,
        None => routines::check(&assemble(sources)?.into())?,
    };
    let (mut verdict, mut text) = (Verdict::default(), String::new());
    for report in &reports {
        if !report.is_defined {
            let name = report.routine.name();
            verdict.faults.push(format!("{name}: missing"));
            text += &format!("\n\n{name}: missing\n  There is no label {name}.");
        }
        for fault in &report.faults {
            verdict.faults.push(fault.title());
            verdict.reproducers.push((fault.file_name(), fault.reproducer()));
            text += &format!(
                "\n\n{}\n  {}\n{}",
                fault.title(),
                fault.sentence(),
                side_by_side(&fault.boards(), fault.case.size)
            );
            text.extend(
                fault.dump.iter().flat_map(|dump| dump.lines()).map(|line| format!("\n  {line}")),
            );
        }
    }
    let calls: usize = reports.iter().map(|report| report.calls).sum();
    verdict.report = match verdict.faults.len() {
        0 => format!("check_move and flip_pieces pass all {calls} calls, from 4x4 to 20x20."),
        1 => format!("1 fault.{text}"),
        count => format!("{count} faults.{text}"),
    };
    Ok(verdict)
}

/// Rows and columns are numbered as the routines number them, by their last digit.
fn side_by_side(boards: &[(&str, Vec<u8>)], size: usize) -> String {
    let symbol = |&byte: &u8| match byte {
        0 => '.',
        b'*' | b'+' => char::from(byte),
        _ => '?',
    };
    let digits: String = ('0'..='9').cycle().take(size).collect();
    let line = |cell: &dyn Fn(&str, &[u8]) -> String| {
        let cells = boards
            .iter()
            .map(|(title, board)| format!("  {:<1$}", cell(title, board), size.max(8) + 4));
        cells.collect::<String>().trim_end().to_owned()
    };
    let mut lines =
        vec![line(&|title, _| format!("   {title}")), line(&|_, _| format!("   {digits}"))];
    for row in 0..size {
        lines.push(line(&|_, board| {
            format!(
                "{row:>2} {}",
                board[row * size..][..size].iter().map(symbol).collect::<String>()
            )
        }));
    }
    lines.join("\n")
}

/// The error says why the program cannot be run at all.
pub fn on_dialogue(
    sources: &[Source],
    assignment: Assignment,
    spim: Option<&dyn Launcher>,
) -> Result<Verdict, String> {
    let Some(Difference { script, line, before, expected, actual, trouble }) =
        dialogue::compare(sources, assignment, spim)?
    else {
        return Ok(Verdict {
            report: "the dialogue is the same as ours in every game.".to_owned(),
            ..Verdict::default()
        });
    };
    let summary = format!("the dialogue differs at line {line} of {}", script.purpose);
    let mut report = format!("{summary}.\n");
    for line in before {
        report += &format!("  both      {line:?}\n");
    }
    report += &format!("  expected  {expected:?}\n  actual    {actual:?}\n");
    if let Some(trouble) = &trouble {
        report += &format!("  note      {}\n", trouble);
    }
    report += &format!("The lines typed: {}", script.input.lines().collect::<Vec<_>>().join(","));
    let fault = trouble.map_or(summary.clone(), |trouble| format!("{summary}: {trouble}"));
    Ok(Verdict { faults: vec![fault], report, reproducers: Vec::new() })
}

//! The checker's findings, in words and drawings.

use outflank_arena::mips::Routine;
use outflank_mips::dialogue::Difference;
use outflank_mips::fault::Fault;
use outflank_mips::routines;

use crate::console;

pub struct Verdict {
    /// A few words for each fault.
    pub faults: Vec<String>,
    pub report: String,
}

pub fn on_routines(report: &routines::Report) -> Verdict {
    let title = |fault: &Fault| format!("{}: {}", fault.case.routine.name(), fault.cause.name());
    let mut text = match report.faults.len() {
        0 => format!(
            "check_move and flip_pieces pass all {} calls, from 4x4 to 20x20.",
            report.calls
        ),
        1 => "1 fault.".to_owned(),
        count => format!("{count} faults."),
    };
    for fault in &report.faults {
        let case = &fault.case;
        let player = if case.routine == Routine::CheckMove {
            format!(", '{}'", char::from(case.player))
        } else {
            String::new()
        };
        let call = format!(
            "{}(board, {}, {}, {}{player})",
            case.routine.name(),
            case.size,
            case.row,
            case.col
        );
        text += &format!("\n\n{}\n  {call}: {}.\n", title(fault), console::plain(&fault.detail));
        let mut boards = vec![("given", case.given())];
        boards.extend(
            fault
                .board
                .iter()
                .flat_map(|actual| [("expected", case.expected()), ("actual", actual.clone())]),
        );
        text += &side_by_side(&boards, case.size);
    }
    Verdict { faults: report.faults.iter().map(title).collect(), report: text }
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

pub fn on_dialogue(difference: &Difference) -> Verdict {
    let Difference { script, line, before, expected, actual, trouble } = difference;
    let summary = format!("the dialogue differs at line {line} of {}", script.purpose);
    let mut report = format!("{summary}.\n");
    for line in before {
        report += &format!("  both      {line:?}\n");
    }
    report += &format!("  expected  {expected:?}\n  actual    {actual:?}\n");
    if let Some(trouble) = trouble {
        report += &format!("  note      {}\n", console::plain(trouble));
    }
    report += &format!("The lines typed: {}", script.input.lines().collect::<Vec<_>>().join(","));
    Verdict {
        faults: vec![
            trouble.as_ref().map_or(summary.clone(), |trouble| format!("{summary}: {trouble}")),
        ],
        report,
    }
}

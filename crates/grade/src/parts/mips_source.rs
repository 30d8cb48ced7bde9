//! What the briefs require of the text of a MIPS program.

use outflank_mips::{Program, Source, split_comment};

use super::files::file_name;
use crate::evidence::{Evidence, Example, Verdict};

/// The share of instructions with a comment that counts as every line, and as well commented.
const EVERY_LINE: f64 = 0.95;
const WELL_COMMENTED: f64 = 0.1;
const FEWEST_SUBROUTINES: usize = 3;

pub fn count_subroutines(program: &Program, evidence: &mut Evidence) {
    let names = program.subroutines();
    let detail = format!("it calls {} subroutines of its own", names.len());
    evidence.settle(
        "subroutines",
        match names.len() >= FEWEST_SUBROUTINES {
            true => Verdict::new(1.0, detail),
            false => Verdict::faulty(
                names.len() as f64 / FEWEST_SUBROUTINES as f64,
                "has fewer than three subroutines",
                Example::new(detail),
            ),
        },
    );
}

/// A line is commented if a comment ends it, or stands alone on the line above.
pub fn examine_comments(sources: &[Source], program: Option<&Program>, evidence: &mut Evidence) {
    let has_words = |comment: Option<&str>| {
        comment.is_some_and(|comment| comment.contains(char::is_alphanumeric))
    };
    let (mut instructions, mut bare, mut routines, mut with_block) = (0, Vec::new(), 0, 0);
    let entries: Vec<(&Source, usize)> = program
        .iter()
        .flat_map(|program| {
            program
                .subroutines()
                .into_iter()
                .chain(["main"])
                .filter_map(|name| program.line_of(name))
        })
        .collect();
    for source in sources {
        // Whether the line above, and any line since the last instruction, is a comment alone.
        let (mut above, mut in_gap) = (false, false);
        for (number, line) in (1..).zip(source.text.lines()) {
            let (code, comment) = split_comment(line);
            let statement = code.rsplit(':').next().unwrap_or_default().trim();
            let is_instruction = statement.starts_with(char::is_alphabetic)
                && !code.contains('"')
                && !statement.contains('=');
            if is_instruction {
                instructions += 1;
                bare.extend(
                    (!above && !has_words(comment))
                        .then(|| format!("{}, line {number}", file_name(source))),
                );
                if entries.iter().any(|(file, line)| file.name == source.name && *line == number) {
                    (routines, with_block) = (routines + 1, with_block + usize::from(in_gap));
                }
            }
            above = !is_instruction && has_words(comment);
            in_gap = !is_instruction && (in_gap || above);
        }
    }
    let share = 1.0 - bare.len() as f64 / f64::from(instructions.max(1));
    let detail = format!(
        "{} of its {instructions} instructions have a comment",
        instructions as usize - bare.len()
    );
    let too_few =
        |share, detail: &str| Verdict::faulty(share, "has too few comments", Example::new(detail));
    evidence.settle(
        "comments",
        if share >= WELL_COMMENTED {
            Verdict::new(1.0, &detail)
        } else {
            too_few(share / WELL_COMMENTED, &detail)
        },
    );

    // The brief leaves the size of a region to the student, so half the routines will do.
    let has_blocks = 2 * with_block >= routines;
    let blocks = if has_blocks { 0.25 } else { 0.0 };
    evidence.settle(
        "line_comments",
        match bare.first().filter(|_| share < EVERY_LINE) {
            Some(first) => too_few(
                0.75 * share + blocks,
                &format!("{detail}; the first without is at {first}"),
            ),
            None if has_blocks => Verdict::new(1.0, detail),
            None => Verdict::faulty(
                0.75,
                "lacks comment blocks",
                Example::new(format!(
                    "only {with_block} of its {routines} routines begin with a comment block"
                )),
            ),
        },
    );
}

//! A program, or two routines, in MIPS assembly.

use std::sync::Arc;

use outflank_mips::call::Cause;
use outflank_mips::check::Fault;
use outflank_mips::check::routines::{self, Report};
use outflank_mips::{Program, Source, assemble, split_comment};

use super::files::{file_name, is_assembly, likeliest_first};
use super::mips_source::{count_subroutines, examine_comments};
use super::task::{Examined, Task};
use crate::evidence::{Evidence, Example, Picture, Verdict};
use crate::play::simulated::Simulator;
use crate::rubric::Assignment;

const ROUTINES: [&str; 2] = ["check_move", "flip_pieces"];
/// A routine with any wrong result earns at most this, however rare the case.
const MOST_WHEN_WRONG: f64 = 0.8;

fn has_label(file: &Source, label: &str) -> bool {
    file.text.lines().any(|line| {
        split_comment(line).0.split_once(':').is_some_and(|(name, _)| name.trim() == label)
    })
}

fn with_includes<'a>(mut chosen: Vec<&'a Source>, files: &'a [Source]) -> Vec<Source> {
    let mut sources: Vec<Source> = Vec::new();
    while !chosen.is_empty() {
        let file = chosen.remove(0);
        if sources.iter().all(|known| known.name != file.name) {
            chosen.extend(
                file.includes()
                    .filter_map(|name| files.iter().find(|other| other.answers_to(name))),
            );
            sources.push(file.clone());
        }
    }
    sources
}

/// The ways to make one program of a submission's files, the likeliest first. Each starts with its
/// main file, and has only the other files that it needs, unless it does not assemble so.
pub fn programs(files: &[Source], assignment: Assignment) -> Vec<Vec<Source>> {
    let assembly: Vec<&Source> = files.iter().filter(|file| is_assembly(file)).collect();
    let is_included = |file: &Source| {
        assembly.iter().flat_map(|other| other.includes()).any(|name| file.answers_to(name))
    };
    let mut mains: Vec<&Source> = assembly.clone();
    let mut narrow = |is_likely: &dyn Fn(&Source) -> bool| {
        if mains.iter().any(|file| is_likely(file)) {
            mains.retain(|file| is_likely(file));
        }
    };
    let is_stub = |file: &Source| file_name(file).to_lowercase().contains("stub");
    narrow(&|file| !is_stub(file));
    if assignment == Assignment::Moves {
        narrow(&|file| ROUTINES.iter().any(|name| has_label(file, name)));
    } else {
        narrow(&|file| !is_included(file));
        narrow(&|file| has_label(file, "main"));
        likeliest_first(&mut mains, assignment);
    }

    let program = |main| {
        let mut chosen: Vec<&Source> = vec![main];
        for name in ROUTINES
            .iter()
            .filter(|name| assignment != Assignment::Wythoff && !has_label(main, name))
        {
            chosen.extend(
                assembly.iter().find(|file| {
                    has_label(file, name) && !is_stub(file) && !has_label(file, "main")
                }),
            );
        }
        let (least, all) =
            (with_includes(chosen, files), with_includes([&[main], &assembly[..]].concat(), files));
        if least.len() < all.len() && assemble(&least).is_err() && assemble(&all).is_ok() {
            all
        } else {
            least
        }
    };
    mains.into_iter().take(3).map(program).collect()
}

/// None if the submission has no assembly.
pub fn examine(task: &Task) -> Option<Examined> {
    let mut candidates = Vec::new();
    for sources in programs(task.files, task.assignment) {
        let program = assemble(&sources).map(Arc::new);
        // The brief has the teacher's routines take the place of the stubs that it hands out.
        let reports = program
            .as_ref()
            .ok()
            .filter(|_| task.assignment != Assignment::Wythoff)
            .map(routines::check);
        let has_stubs = task.assignment == Assignment::Othello
            && matches!(&reports, Some(Ok(reports)) if reports[0].score < 0.5 && reports[1].score < 0.1);
        let reports = reports.map(Arc::new);
        candidates.extend(
            [false]
                .into_iter()
                .chain(has_stubs.then_some(true))
                .map(|replaces| (sources.clone(), program.clone(), reports.clone(), replaces)),
        );
    }
    task.best_of(candidates.into_iter().map(|(sources, program, reports, replaces_stubs)| {
        let mut evidence = Evidence::default();
        match program {
            Err(log) => {
                let example = Example {
                    log: log.clone(),
                    ..Example::new(format!(
                        "it does not assemble: {}",
                        log.lines().next().unwrap_or_default()
                    ))
                };
                let is_ours = log.contains("not supported");
                evidence.obstruct(if is_ours {
                    Verdict::doubtful(example)
                } else {
                    Verdict::faulty(0.0, "does not assemble", example)
                });
                examine_comments(&sources, None, &mut evidence);
            }
            Ok(mut program) => {
                examine_comments(&sources, Some(&program), &mut evidence);
                count_subroutines(&program, &mut evidence);
                match (task.assignment, reports.as_deref()) {
                    (Assignment::Moves, Some(Ok(reports))) => mark_routines(reports, &mut evidence),
                    (Assignment::Moves, Some(Err(cause))) => evidence.obstruct(Verdict::faulty(
                        0.0,
                        "lacks both routines",
                        Example::new(cause),
                    )),
                    (_, reports) => {
                        evidence.settle(
                            "own_routines",
                            own_routines(reports.and_then(|reports| reports.as_ref().ok())),
                        );
                        if replaces_stubs {
                            Arc::make_mut(&mut program).replace_stubs();
                        }
                        play(task, program, &sources[0].text, &mut evidence);
                    }
                }
            }
        }
        Examined {
            evidence,
            used: sources.into_iter().map(|file| file.name).collect(),
            standing: None,
        }
    }))
}

fn play(task: &Task, program: Arc<Program>, source: &str, evidence: &mut Evidence) {
    let simulator = Simulator::new(program);
    task.play(&simulator, source, true, evidence);
    let breaches = simulator.breaches.into_inner();
    let examples = breaches
        .into_iter()
        .map(|(cause, detail)| Example { fault: cause.name().to_owned(), ..Example::new(detail) })
        .collect();
    // A program that never got going has not shown that it keeps the convention.
    let verdict = halved_for_each(examples, "every call keeps the convention");
    if verdict.share < 1.0 || !evidence.is_obstructed() {
        evidence.settle("convention", verdict);
    }
}

fn example(fault: &Fault) -> Example {
    let played = fault.case.row * fault.case.size + fault.case.col;
    Example {
        fault: fault.title(),
        detail: fault.sentence(),
        pictures: fault
            .boards()
            .iter()
            .map(|(title, board)| Picture::new(title, board, Some(played)))
            .collect(),
        log: fault.dump.clone().unwrap_or_default(),
        reproducer: Some((fault.file_name(), fault.reproducer())),
    }
}

/// Half the points go for the first kind of fault, and the rest for a second.
fn halved_for_each(examples: Vec<Example>, praise: &str) -> Verdict {
    let mut kinds: Vec<&str> =
        examples.iter().filter_map(|example| example.fault.rsplit(": ").next()).collect();
    kinds.sort_unstable();
    kinds.dedup();
    Verdict::with_examples((1.0 - 0.5 * kinds.len() as f64).max(0.0), praise, examples)
}

fn mark_routines(reports: &[Report; 2], evidence: &mut Evidence) {
    let is_about_memory = |cause| matches!(cause, Cause::ChangedBoard | Cause::WritesOutside);
    for report in reports {
        let name = report.routine.name();
        let examples: Vec<Example> = report
            .faults
            .iter()
            .filter(|fault| !is_about_memory(fault.cause) && !fault.cause.breaks_convention())
            .map(example)
            .collect();
        evidence.settle(
            name,
            match (report.is_defined, report.score < 1.0) {
                (false, _) => Verdict::faulty(
                    0.0,
                    &format!("{name}: missing"),
                    Example::new(format!("there is no label {name}")),
                ),
                (true, true) => Verdict::with_examples(
                    report.score * MOST_WHEN_WRONG,
                    "it does not always return: see the convention",
                    examples,
                ),
                (true, false) => Verdict::new(1.0, format!("right in all {} calls", report.calls)),
            },
        );
    }
    let faults = |is_wanted: &dyn Fn(Cause) -> bool| {
        reports
            .iter()
            .flat_map(|report| &report.faults)
            .filter(|fault| is_wanted(fault.cause))
            .map(example)
            .collect()
    };
    let verdicts = [
        ("memory", halved_for_each(faults(&is_about_memory), "it writes only where it may")),
        (
            "convention",
            halved_for_each(faults(&Cause::breaks_convention), "every call keeps the convention"),
        ),
    ];
    // A routine that does nothing breaks no rule, but has earned nothing either.
    let does_something = reports.iter().any(|report| report.score > 0.02);
    for (criterion, verdict) in verdicts {
        evidence.settle(
            criterion,
            match (does_something, verdict.examples.is_empty()) {
                (true, _) => verdict,
                (false, true) => {
                    Verdict::new(0.0, "neither routine works well enough to earn this")
                }
                (false, false) => Verdict { share: 0.0, ..verdict },
            },
        );
    }
}

fn own_routines(reports: Option<&[Report; 2]>) -> Verdict {
    let Some(reports) = reports.filter(|reports| reports.iter().any(|report| report.score >= 0.1))
    else {
        return Verdict::new(0.0, "not attempted");
    };
    let examples: Vec<Example> =
        reports.iter().flat_map(|report| &report.faults).map(example).collect();
    let share = (reports[0].score + reports[1].score) / 2.0
        * if examples.is_empty() { 1.0 } else { MOST_WHEN_WRONG };
    Verdict::with_examples(
        share,
        if share < 1.0 { "one of the two is missing" } else { "both pass every call" },
        examples,
    )
}

//! A whole program against the dialogue of `outflank classic`.

use std::sync::Arc;

use outflank_board::{Color, Game, Move, Position, Size};
use outflank_wythoff::{Generator, Heap, Rules};

use crate::assembler::assemble;
use crate::editions;
use crate::machine::{Dialect, Machine, Stop};
use crate::program::Program;
use crate::source::Source;
use crate::spim::{Assembly, Job, Launcher};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Assignment {
    Othello,
    Wythoff,
}

/// What to type, and what that is for.
pub struct Script {
    pub purpose: String,
    pub input: String,
}

/// The first line in which a program departs from ours.
pub struct Difference {
    pub script: Script,
    pub line: usize,
    /// The lines just before it, on which both agree.
    pub before: Vec<String>,
    pub expected: String,
    pub actual: String,
    /// What stopped it, if it did not end by itself.
    pub trouble: Option<String>,
}

const CONTEXT_LINES: usize = 3;
const BANNER_LINES: usize = 5;
/// Our own game on 12x12 takes a few million.
const GAME_INSTRUCTIONS: u64 = 200_000_000;
const GAME_OUTPUT_BYTES: usize = 4 << 20;
const UNENDING: &str = "it did not end, and was stopped";

/// Valid input first, so that the first difference is the most basic one.
pub fn scripts(assignment: Assignment) -> Vec<Script> {
    let script = |purpose: &str, input| Script { purpose: purpose.to_owned(), input };
    match assignment {
        Assignment::Othello => vec![
            script("a whole game on 4x4", othello_game(4, 1, "", "")),
            script("a whole game on 8x8", othello_game(8, 7, "", "")),
            script("a whole game on 12x12", othello_game(12, 5, "", "")),
            script(
                "wrong sizes, and squares off the board",
                othello_game(6, 3, "2\n7\n22\n", "A\nU\nG\nA\n"),
            ),
            script(
                "answers that are no number or letter",
                othello_game(4, 2, "\n4x\n", "AA\nB\n1\n\n"),
            ),
        ],
        Assignment::Wythoff => vec![
            script("a whole game", wythoff_game([564, 3_516_854], "", "")),
            script("the largest seeds", wythoff_game([Generator::MAX_SEED; 2], "", "")),
            script("invalid heaps and counts", wythoff_game([7, 11], "d\n\n", "0\n51\n7x\n")),
        ],
    }
}

fn othello_game(side: usize, stride: usize, before_size: &str, before_move: &str) -> String {
    let start = Position::start(Size::new(side).unwrap_or(Size::STANDARD)).with_turn(Color::White);
    let (mut game, mut input) = (Game::new(start), format!("{before_size}{side}\n"));
    loop {
        let mut moves = game.position().legal_moves();
        let square = moves.nth(game.moves().len() * stride % moves.len().max(1));
        if game.play(square.map_or(Move::Pass, Move::Place)).is_err() {
            return input;
        }
        if let Some([row, column]) =
            square.map(|at| [at.row(), at.column()].map(|index| char::from(b'A' + index as u8)))
        {
            input += &format!("{before_move}{row}\n{column}\n");
        }
    }
}

fn wythoff_game([first, second]: [u32; 2], before_heap: &str, before_count: &str) -> String {
    let (mut generator, mut input) =
        (Generator::new(first, second), format!("{first}\n{second}\n"));
    let (mut heaps, rules) = (generator.heaps(), Rules::Halving);
    while let Some(heap) = Heap::ALL.into_iter().rfind(|&heap| heaps.limit(rules, heap) > 0) {
        let take = heaps.limit(rules, heap);
        input += &format!("{before_heap}{}\n{before_count}{take}\n", heap.letter());
        heaps = heaps.play(rules, outflank_wythoff::Move { heap, take }).unwrap_or(heaps);
        heaps = generator
            .choose(rules, heaps)
            .and_then(|reply| heaps.play(rules, reply))
            .unwrap_or(heaps);
    }
    input
}

/// What a program printed, and what stopped it if it did not end by itself.
type Run = (String, Option<String>);
/// Runs a program on some input.
type Runner<'a> = Box<dyn Fn(&str) -> Result<Run, String> + 'a>;

fn simulate(program: &Arc<Program>, input: &str) -> Run {
    let (mut machine, mut output) =
        (Machine::new(Arc::clone(program), Dialect::Either, 1), Vec::new());
    machine.type_in(input.as_bytes());
    machine.close_input();
    let trouble = loop {
        let stop = machine.run(GAME_INSTRUCTIONS - machine.executed());
        output.extend(machine.take_output());
        match stop {
            Stop::Output if output.len() < GAME_OUTPUT_BYTES => {}
            Stop::Exited(_) | Stop::Returned | Stop::RanOff => break None,
            Stop::Exception(exception) => break Some(exception.to_string()),
            _ => break Some(UNENDING.to_owned()),
        }
    };
    (
        String::from_utf8_lossy(&output).into_owned(),
        trouble.map(|cause| format!("{cause} ({})", machine.place())),
    )
}

fn run_in_spim(assembly: &Assembly, input: &str, launcher: &dyn Launcher) -> Result<Run, String> {
    let output = launcher.run(&Job::whole_program(assembly), input)?;
    let complaint = assembly.explain(&output.stderr);
    if output.stderr.contains("(parser)") {
        complaint.clone()?;
    }
    // spim prints five lines of its own first.
    let own = output.stdout.split_once("\nLoaded: ").and_then(|(_, rest)| rest.split_once('\n'));
    let trouble = complaint.err().or(output.stopped.map(|_| UNENDING.to_owned()));
    Ok((own.map_or(&output.stdout[..], |(_, rest)| rest).to_owned(), trouble))
}

/// Blanks at the end of a line do not count. Nor do lines between Wythoff's welcome and its
/// request for seeds, where the brief has the version and the author.
fn first_difference(
    script: Script,
    assignment: Assignment,
    ours: &str,
    (theirs, trouble): Run,
) -> Option<Difference> {
    let [expected, mut actual] =
        [ours, &theirs].map(|text| text.lines().map(str::trim_end).collect::<Vec<_>>());
    let mut banner = 0;
    if assignment == Assignment::Wythoff && actual.first() == expected.first() {
        banner = actual[1..]
            .iter()
            .take(BANNER_LINES)
            .take_while(|line| !line.starts_with("Enter"))
            .count();
        actual.drain(1..=banner);
    }
    let same = expected.iter().zip(&actual).take_while(|(ours, theirs)| ours == theirs).count();
    if expected == actual && trouble.is_none() {
        return None;
    }
    let before = expected[same.saturating_sub(CONTEXT_LINES)..same]
        .iter()
        .map(|&line| line.to_owned())
        .collect();
    let [expected, actual] =
        [expected, actual].map(|lines| lines.get(same).unwrap_or(&"").chars().take(300).collect());
    Some(Difference { script, line: same + 1 + banner, before, expected, actual, trouble })
}

/// None if every script gives our dialogue. The error says why the program cannot be run at all.
pub fn compare(
    sources: &[Source],
    assignment: Assignment,
    spim: Option<&dyn Launcher>,
) -> Result<Option<Difference>, String> {
    let ours =
        if assignment == Assignment::Othello { editions::OTHELLO } else { editions::WYTHOFF };
    let ours = Arc::new(assemble(&[Source::new("", ours)])?);
    let run: Runner = match spim {
        Some(launcher) => {
            let assembly = Assembly::new(sources).with_our_routines();
            assembly.check_dialect()?;
            if !assembly.defines("main") {
                return Err("there is no label main".to_owned());
            }
            Box::new(move |input| run_in_spim(&assembly, input, launcher))
        }
        None => {
            let program = Arc::new(assemble(sources)?);
            Box::new(move |input| Ok(simulate(&program, input)))
        }
    };
    for script in scripts(assignment) {
        let (expected, actual) = (simulate(&ours, &script.input).0, run(&script.input)?);
        if let Some(difference) = first_difference(script, assignment, &expected, actual) {
            return Ok(Some(difference));
        }
    }
    Ok(None)
}

//! A whole program against the dialogue of `outflank classic`.

use std::fs;
use std::path::PathBuf;

use outflank_arena::Setup;
use outflank_arena::mips::{Assembly, prepare};
use outflank_arena::supervisor::{Child, Program};
use outflank_board::{Color, Game, Move, Position, Size};
use outflank_wythoff::{Generator, Heap, Rules};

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
    /// What spim or the supervisor had to say, if anything.
    pub trouble: Option<String>,
}

const CONTEXT_LINES: usize = 3;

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

fn output_of(
    program: &Program,
    input: &str,
    setup: &Setup,
) -> Result<(String, Option<String>), String> {
    let mut child = Child::start(program, setup).map_err(|forfeit| forfeit.reason)?;
    child.expect_within(setup.timeout, Default::default(), "for the game");
    let (output, trouble) = child.converse(input);
    let trouble = trouble.map(|_| "it did not end, and was stopped".to_owned());
    Ok((String::from_utf8_lossy(&output).into_owned(), trouble))
}

/// None if every script gives our bytes. The error says why the program cannot be run at all.
pub fn compare(
    assembly: &Assembly,
    assignment: Assignment,
    setup: &Setup,
) -> Result<Option<Difference>, String> {
    assembly.check_dialect()?;
    if !assembly.defines("main") {
        return Err("there is no label main".to_owned());
    }
    let (assembly, game) = match assignment {
        Assignment::Othello => (assembly.clone().with_our_routines(), "othello"),
        Assignment::Wythoff => (assembly.clone(), "wythoff"),
    };
    let build = prepare(&assembly.text(), false, setup)?;
    let words = vec![setup.supervisor.clone().into(), "classic".into(), game.into()];
    let ours = Program { words, folder: PathBuf::from("."), max_processes: 1 };
    let (log, mut logged) = (build.folder.path().join("messages"), setup.clone());
    logged.log = Some(log.clone());

    for script in scripts(assignment) {
        let (expected, _) = output_of(&ours, &script.input, setup)?;
        let (actual, stopped) = output_of(&build.program, &script.input, &logged)?;
        let complaint =
            assembly.explain(&String::from_utf8_lossy(&fs::read(&log).unwrap_or_default())).err();
        let after_banner =
            actual.split_once("\nLoaded: ").and_then(|(_, rest)| rest.split_once('\n'));
        let actual = after_banner.map_or(actual.as_str(), |(_, rest)| rest);
        let trouble = complaint.or(stopped);
        if actual != expected || trouble.is_some() {
            let [expected, actual] =
                [&expected, actual].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
            let same =
                expected.iter().zip(&actual).take_while(|(ours, theirs)| ours == theirs).count();
            let before = expected[same.saturating_sub(CONTEXT_LINES)..same]
                .iter()
                .map(|&line| line.to_owned())
                .collect();
            let [expected, actual] = [expected, actual]
                .map(|lines| lines.get(same).unwrap_or(&"").chars().take(300).collect());
            return Ok(Some(Difference {
                script,
                line: same + 1,
                before,
                expected,
                actual,
                trouble,
            }));
        }
    }
    Ok(None)
}

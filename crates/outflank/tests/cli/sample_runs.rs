//! Writes `docs/sample-runs.md` from what the three editions really print.

use crate::editions::Editions;
use crate::{path, read};

const PAGE: &str = "../../docs/sample-runs.md";
const PROMPT_ENDS: [&str; 9] = [
    "20]: ",
    "row: ",
    "column: ",
    "Number 1: ",
    "Number 2: ",
    "both: ",
    "heap a? ",
    "heap b? ",
    "heap c? ",
];

/// The output with each answer after its prompt, as a terminal would show it.
fn echoed(output: &str, answers: &[&str]) -> String {
    let (mut text, mut answers) = (String::new(), answers.iter());
    for symbol in output.chars() {
        text.push(symbol);
        if PROMPT_ENDS.iter().any(|end| text.ends_with(end)) {
            text += &answers.next().map_or_else(String::new, |answer| format!("{answer}\n"));
        }
    }
    text.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[test]
fn the_page_of_sample_runs_is_current() {
    let Some(editions) = Editions::build() else { return };
    let [othello, wythoff] = ["othello", "wythoff"]
        .map(|game| read(&format!("tests/data/{game}.in")).trim().replace('\n', ","));
    let runs: [(&str, &str, &[&str], &str); 5] = [
        (
            "Othello: the assignment's run\n\nWrong sizes, a taken square, squares off the board and a move that flips nothing are all asked for again.\n`*` has to pass twice, and the game ends with a square that neither side can play.",
            "othello",
            &[],
            &othello,
        ),
        (
            "Othello: answers that are not answers\n\nAn empty line, trailing rubbish and a number too large for a word are each one invalid answer. Both letters are read before\neither is judged. Case and spaces do not matter. The end of input stops the game with status 1.",
            "othello",
            &[],
            ",4x,4294967300, 4,AA,C,1,2, a,c",
        ),
        (
            "Othello: the computer players\n\nEach prints what a person would have typed, and takes the first of equally good squares.",
            "othello",
            &["--black", "minimax", "--white", "greedy"],
            "4",
        ),
        (
            "Wythoff: the assignment's run\n\nThe generator gives the assignment's heaps and replies, and a last marble may be taken.",
            "wythoff",
            &[],
            &wythoff,
        ),
        (
            "Wythoff: every refusal\n\nSeeds out of range, an unknown heap, no marbles, more than half, and drawing from an empty heap, alone or with the other.",
            "wythoff",
            &[],
            "0,2147483648,564,3516854,d,c,0,10,9,a,14,c,4,a,3,c,1,a,c,B,2,1",
        ),
    ];
    let mut page = String::from(
        "# Sample runs\n\nThe Rust, C and MIPS editions all print these, and a test holds this page to them. What was typed is shown after its prompt.\n\
         `OUTFLANK_REWRITE=1 cargo test sample_runs` writes the page again.\n",
    );
    for (purpose, game, options, typed) in runs {
        let answers: Vec<&str> = typed.split(',').collect();
        let output = editions.agreed(game, options, answers.join("\n").as_bytes());
        let command = [&["outflank classic", game], options].concat().join(" ");
        page += &format!(
            "\n## {purpose}\n\n```console\n$ {command}\n{}```\n",
            echoed(&output, &answers)
        );
    }
    if std::env::var_os("OUTFLANK_REWRITE").is_some() {
        std::fs::write(path(PAGE), &page).unwrap();
    }
    assert_eq!(read(PAGE), page);
}

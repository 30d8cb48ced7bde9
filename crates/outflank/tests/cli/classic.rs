//! `outflank classic othello`.

use crate::{output, read, run};

const CLASSIC: [&str; 2] = ["classic", "othello"];
const SIZE_PROMPT: &str = "Enter board size [4,6,8,...,20]: ";

fn between(black: &str, white: &str, seed: u32, input: &str) -> String {
    let seats = ["--black", black, "--white", white, "--seed", &seed.to_string()];
    output(&[&CLASSIC[..], &seats].concat(), input)
}

#[test]
fn the_sample_run() {
    assert_eq!(output(&CLASSIC, read("tests/data/othello.in")), read("tests/data/othello.out"));
}

#[test]
fn spaces_returns_case_and_a_missing_last_line_feed_are_ignored() {
    let typed = read("tests/data/othello.in").to_lowercase().replace('\n', "  \r\n ");
    assert_eq!(output(&CLASSIC, typed.trim_end()), read("tests/data/othello.out"));
}

#[test]
fn anything_else_is_one_invalid_answer() {
    let long =
        [format!("4{}x", " ".repeat(100_000)), "4".repeat(256), format!("{}4", "0".repeat(255))];
    let short =
        ["", "4x", "+4", "-4", "4 4", "\t4", "4.0", "4294967300", "18446744073709551620", "４"];
    for answer in short.into_iter().chain(long.iter().map(String::as_str)) {
        let run = run(&CLASSIC, format!("{answer}\n"));
        assert_eq!((run.status, run.out), (Some(1), SIZE_PROMPT.repeat(2)), "{answer}");
    }
}

#[test]
fn row_and_column_are_both_read_before_either_is_judged() {
    let run = run(&CLASSIC, b"4\nAA\nC\n\xff\nC\nA\n\n");
    assert_eq!(run.status, Some(1));
    let asked = "+ enter your row: + enter your column: ".repeat(3);
    assert!(run.out.ends_with(&format!("D  X  \n{asked}+ enter your row: ")), "{}", run.out);
}

#[test]
fn a_computer_prints_what_a_person_would_have_typed() {
    for (size, seed) in [4, 6, 8, 20].into_iter().zip(0..) {
        let game = between("minimax", "random", seed, &format!("{size}\n"));
        let (mut typed, mut dialogue) = (format!("{size}\n"), String::new());
        for line in game.split_inclusive('\n') {
            let cut = if line.contains(" enter your ") { line.len() - 2 } else { line.len() };
            dialogue.push_str(&line[..cut]);
            typed.push_str(&line[cut..]);
        }
        assert_eq!(output(&CLASSIC, typed), dialogue);
    }
}

#[test]
fn a_full_board_is_printed_once_and_a_blocked_one_twice() {
    let mut endings = std::collections::BTreeSet::new();
    for seed in 0..60 {
        let game = between("random", "random", seed, "4\n");
        let (_, tail) = game.rsplit_once("column: ").unwrap();
        let lines: Vec<&str> = tail.lines().skip(1).collect();
        let count = |symbol| lines[1..5].concat().matches(symbol).count();
        let (black, white) = (count('*'), count('+'));
        let boards = if black + white == 16 { 1 } else { 2 };
        let verdict = ["+ Wins!", "Draw!", "* Wins!"][(black.cmp(&white) as i32 + 1) as usize];
        assert_eq!(
            lines[5 * boards..],
            [&format!("* has: {black}"), &format!("+ has: {white}"), verdict]
        );
        endings.extend([verdict, ["full", "blocked"][boards - 1]]);
    }
    assert_eq!(endings.len(), 5, "{endings:?}");
}

//! Help, completions and the man page.

use crate::output;

const COMMANDS: &[&str] = &[
    "play",
    "analyze",
    "solve",
    "book show",
    "book grow",
    "book convert",
    "book openings",
    "library import",
    "library search",
    "library export",
    "library remove",
    "explore",
    "dossier",
    "puzzles",
    "weaknesses",
    "dataset",
    "diagram",
    "convert",
    "review",
    "serve",
    "match",
    "tournament",
    "merge",
    "check",
    "gtp",
    "nboard",
    "classic othello",
    "classic wythoff",
    "wythoff solve",
    "grade",
    "mips run",
    "mips check",
    "train",
    "perft",
    "bench",
    "completions",
    "man",
];

#[test]
fn every_command_has_examples_and_a_section_of_the_man_page() {
    let page = output(&["man"], "");
    assert!(page.contains(".TH outflank 1"));
    for command in COMMANDS {
        let words: Vec<&str> = command.split(' ').chain(["--help"]).collect();
        assert!(output(&words, "").contains("\nExamples:\n"), "{command}");
        assert!(
            page.contains(&format!(".SH \"OUTFLANK {}\"", command.to_uppercase())),
            "{command}"
        );
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(output(&["completions", shell], "").contains("threads"), "{shell}");
    }
}

//! Bad input gives one line and status 1; bad usage gives status 2.

use crate::{objects, run};

#[track_caller]
fn assert_refused(arguments: &[&str], message: &str) {
    let run = run(arguments, "");
    assert_eq!(
        (run.status, run.out.as_str(), run.err.lines().count()),
        (Some(1), "", 1),
        "{}",
        run.err
    );
    assert!(run.err.contains(message), "{}", run.err);
}

#[test]
fn a_wrong_size() {
    for size in ["7", "2", "22", "0", "-4", "eight", "99999999999999999999"] {
        for command in [&["play"][..], &["perft", "--depth", "1"], &["solve", "f5"]] {
            let message = format!("--size: \"{size}\" is not a board size");
            assert_refused(&[command, &["--size", size]].concat(), &message);
        }
    }
    let mismatch = ["perft", "--depth", "1", "--size", "6", "--position", "-----OX--XO----- X"];
    assert_refused(&mismatch, "--size is 6x6, but --position is 4x4");
}

#[test]
fn a_malformed_position() {
    for (position, cause) in [
        ("-----OX--XO---- X", "the position has 15 squares"),
        ("-----OX--X?----- X", "character 11 is '?'"),
        ("-----OX--XO-----", "the side to move is missing"),
        ("-----OX--XO----- Z", "the side to move is \"Z\""),
    ] {
        assert_refused(&["solve", position], &format!("argument: {cause}"));
        assert_refused(
            &["perft", "--depth", "1", "--position", position],
            &format!("--position: {cause}"),
        );
    }
}

#[test]
fn an_illegal_move_in_a_transcript() {
    assert_refused(&["solve", "f5d6a1"], "argument: move 3: a1 flips no disc for Black");
    assert_refused(&["solve", "f5", "--size", "4"], "move 1: f5 is off the 4x4 board");
    assert_refused(&["solve", "d3c3b3d2e1d6d7e3f4a1"], "move 10: the game is already over");
}

#[test]
fn a_missing_empty_or_binary_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        path.to_str().unwrap().to_owned()
    };
    assert_refused(&["solve", "missing.obf"], "missing.obf: no such file");
    assert_refused(&["solve", "red\x1b[31m\n.obf"], "red\\u{1b}[31m\\n.obf: no such file");
    assert_refused(&["solve", &file("empty.obf", b"")], "empty.obf: empty");
    assert_refused(&["solve", "-"], "standard input: empty");
    assert_refused(&["solve", &file("a.png", b"\x89PNG\r\n\x1a\n\0\0")], "a.png: binary data");
    assert_refused(&["solve", folder.path().to_str().unwrap()], folder.path().to_str().unwrap());
}

#[test]
fn a_bad_line_spares_the_others() {
    let run = run(&["solve", "-", "--json", "--size", "4"], "b1\nb1b1\na2\n");
    assert_eq!((run.status, objects(&run.out).len()), (Some(1), 2));
    assert_eq!(run.err, "outflank: standard input: game 2, line 2: move 2: b1 is already taken\n");
}

#[test]
fn bad_usage() {
    for arguments in [
        &["solve"][..],
        &["solve", "--jsno"],
        &["solve", "f5", "--threads", "0"],
        &["solve", "f5", "--hash", "0"],
        &["perft"],
        &["book", "grow", "mine.book", "--deepen", "nan"],
        &["play", "--white", "nobody"],
        &["dance"],
    ] {
        assert_eq!(run(arguments, "").status, Some(2), "{arguments:?}");
    }
}

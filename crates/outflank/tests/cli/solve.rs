//! `outflank solve`.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::{BINARY, objects, output, run};

const SMALL: &str = "----XXX--XX--OX- O";

fn solved(arguments: &[&str]) -> Value {
    objects(&output(&[&["solve", "--json"], arguments].concat(), "")).remove(0)
}

#[test]
fn a_position_that_begins_with_hyphens_is_an_argument() {
    let position = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
    let result = objects(&output(&["solve", position, "--all", "--json"], "")).remove(0);
    assert_eq!((&result["move"], &result["score"]), (&json!("g7"), &json!(32)));
    assert_eq!(result["moves"]["b2"], 28);
    assert!(result["nodes"].as_u64().unwrap() > 0 && result["seconds"].is_f64());
    assert_eq!(output(&["perft", "--position", SMALL, "--depth", "1"], ""), "3\n");
}

#[test]
fn a_transcript_is_played_on_the_given_size() {
    let result = solved(&["--size", "4", "b1"]);
    assert_eq!((&result["position"], &result["score"]), (&json!("-X---XX--XO----- O"), &json!(10)));
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let result = solved(&["d3c3b3d2e1d6d7e3f4", "--all"]);
    assert_eq!((&result["move"], &result["score"]), (&Value::Null, &json!(-64)));
    assert_eq!((&result["line"], &result["moves"]), (&json!([]), &json!({})));
}

#[test]
fn a_stuck_side_passes() {
    let result = solved(&["OX-------------- X", "--all"]);
    assert_eq!((&result["move"], &result["moves"]), (&json!("pass"), &json!({ "pass": -16 })));
    assert_eq!(result["line"], json!(["pass", "c1"]));
}

#[test]
fn the_table_shows_the_line_and_every_move() {
    let text = output(&["solve", SMALL, "--all"], "");
    let rows: Vec<&str> = text.lines().map(str::trim).collect();
    assert_eq!(
        rows[1].split_whitespace().take(5).collect::<Vec<_>>(),
        ["1", "9", "White", "+8", "d4"]
    );
    assert!(rows[2].starts_with("line: d4 "));
    assert_eq!(rows[3], "moves: d4 +8, b1 -4, d2 -16");
}

#[test]
fn scores_in_a_file_count_only_when_checked() {
    let file = format!("{SMALL}; D4:+8; B1:-4;\n{SMALL}; D4:+6;\n{SMALL}; D4:+8; B1:-2;\n");
    assert!(objects(&output(&["solve", "-", "--json"], &file)).iter().all(|o| o["score"] == 8));
    let checked = run(&["solve", "-", "--check", "--all"], &file);
    assert_eq!(checked.status, Some(1));
    assert_eq!(
        checked.err,
        "outflank: standard input: line 2: the score is +8, not +6\n\
         outflank: standard input: line 3: b1 scores -4, not -2\n"
    );
}

/// Starts `solve -` and waits for a first answer, by which time it is listening for Ctrl-C.
fn started() -> (Child, impl BufRead) {
    let mut command = Command::new(BINARY);
    command.args(["solve", "-", "--json", "--all"]);
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{SMALL}").unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    out.read_line(&mut String::new()).unwrap();
    (child, out)
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (child, out) = started();
    drop(out);
    writeln!(child.stdin.as_ref().unwrap(), "{SMALL}").unwrap();
    let end = child.wait_with_output().unwrap();
    assert_eq!((end.status.code(), end.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_reports_bounds_or_leaves_at_once() {
    use rustix::process::{Pid, Signal, kill_process};

    let (mut idle, _out) = started();
    let _input = idle.stdin.take();
    kill_process(Pid::from_child(&idle), Signal::INT).unwrap();
    assert_eq!(idle.wait().unwrap().code(), Some(130));

    let (mut busy, mut out) = started();
    let ticks = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", busy.id())).unwrap();
        stat.split(' ').nth(13).unwrap().parse::<u32>().unwrap()
    };
    let idle_ticks = ticks();
    writeln!(busy.stdin.as_ref().unwrap(), "f5d6").unwrap();
    // Only the search can use a fifth of a second more of processor time.
    while ticks() < idle_ticks + 20 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&busy), Signal::INT).unwrap();
    let mut rest = String::new();
    out.read_to_string(&mut rest).unwrap();
    assert_eq!(busy.wait().unwrap().code(), Some(130));
    let result = objects(&rest).remove(0);
    assert_eq!((&result["exact"], &result["score"]), (&json!(false), &Value::Null));
    assert!(result["lower"].as_i64().unwrap() < result["upper"].as_i64().unwrap());
    assert_eq!(result["unfinished"].as_object().unwrap().len(), 5);
}

#[test]
fn wld_gives_the_outcome_and_checks_only_that() {
    let (position, finished) = ("----XXX--XX--OX- O", "XXXXXXXXOOOOOOOO X");
    let input = format!("{position}\n{finished}\n");
    let found = objects(&output(&["solve", "-", "--wld", "--all", "--json"], input));
    assert_eq!((&found[0]["outcome"], &found[0]["move"]), (&json!("win"), &json!("d4")));
    assert_eq!(found[0]["moves"], json!({ "d4": "win", "b1": "loss", "d2": "loss" }));
    assert_eq!((&found[1]["outcome"], &found[1]["move"]), (&json!("draw"), &json!(null)));
    assert!(output(&["solve", position, "--wld"], "").contains(" win  d4 "));
    let check =
        |claim| run(&["solve", "-", "--wld", "--check"], format!("{position}; {claim};")).status;
    assert_eq!((check("D4:+8"), check("D4:-8")), (Some(0), Some(1)));
}

//! A bot that misbehaves loses its game, and harms nothing else.
#![cfg(target_os = "linux")]

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::scratch::{Scratch, eventually, faulty, tool};
use crate::seats::passes_in_finished;

/// The first of two games, both of which the bot must lose by `end`, leaving nothing behind.
#[track_caller]
fn forfeit(fault: &str, options: &str, end: &str, reason: &str) -> Value {
    let scratch = Scratch::new();
    let report = scratch.output(&format!(
        "match \"{}\" greedy --games 2 --opening-moves 0 {options} --out out",
        faulty(fault)
    ));
    assert!(report.contains("Forfeits by bot: 2.") && !report.contains('\x1b'), "{report}");
    let games = scratch.games("out");
    for (game, (side, sign)) in games.iter().zip([("black", -1), ("white", 1)]) {
        assert_eq!((&game["end"], &game["forfeit"]["side"]), (&json!(end), &json!(side)), "{game}");
        assert_eq!(game["score"], sign * game["size"].as_i64().unwrap().pow(2));
        assert!(game["forfeit"]["reason"].as_str().unwrap().contains(reason), "{game}");
    }
    assert_eq!(scratch.survivors(), 0);
    assert!(scratch.read("out/logs/1-bot.log").len() < 2 << 20);
    games[0]["forfeit"].clone()
}

#[test]
fn a_bad_answer_is_recorded_with_the_position_and_the_legal_moves() {
    let Some(_) = tool("python3") else { return };
    let record = forfeit("a1", "", "illegal", "a1 flips no disc");
    assert_eq!(
        (&record["reply"], &record["legal"]),
        (&json!("a1"), &json!(["d3", "c4", "f5", "e6"]))
    );
    assert_eq!(record["position"], format!("{0}OX------XO{0} X", "-".repeat(27)));

    let record = forfeit("only-8x8", "--size 10", "illegal", "");
    assert_eq!(
        (record["position"].as_str().unwrap().len(), record["reply"].as_str().unwrap().len()),
        (102, 2)
    );

    forfeit("garbage", "", "illegal", "must start with = or ?");
    forfeit("pass", "", "illegal", "it passed, but has a move");
    forfeit("resign", "", "resign", "resigned");
}

#[test]
fn an_exit_is_a_crash_and_silence_a_timeout() {
    let Some(_) = tool("python3") else { return };
    forfeit(
        "exit",
        "--timeout 500",
        "crash",
        "status 1; its last line on stderr was \"out of ideas\"",
    );
    forfeit(
        "silent",
        "--timeout 2",
        "timeout",
        "no answer in the 2 s allowed for a move with no clock",
    );
    assert_eq!(forfeit("half", "--move-time 2", "timeout", "half a line")["reply"], "= d");
    forfeit("slow-start", "--startup-time 2", "timeout", "allowed to start");
}

#[test]
fn floods_forks_and_hoards_are_stopped() {
    let Some(_) = tool("python3") else { return };
    forfeit("flood", "", "illegal", "flooded");
    forfeit("endless-line", "", "illegal", "flooded");
    forfeit("flood-stderr", "", "crash", "to stderr");
    forfeit("fork", "", "crash", "forked");
    forfeit("memory", "--memory 150", "crash", "memory limit of 150 MB");
}

#[test]
fn a_c_function_that_forks_loses_however_fast_it_answers() {
    let (Some(_), scratch) = (tool("cc"), Scratch::new()) else { return };
    scratch.write("bot.c", r#"
        #include <unistd.h>
        #include "outflank.h"
        int choose_move(char *board, int size, char player) {
            static int forked;
            if (!forked++ && !fork()) { sleep(600); _exit(0); }
            for (int at = 0;; at++) if (check_move(board, size, at / size, at % size, player)) return at;
        }"#);
    assert_eq!(scratch.json("match c:bot.c random --games 2 --out out")["forfeits"], json!([2, 0]));
}

#[test]
fn starting_up_is_off_the_clock() {
    let (Some(_), scratch) = (tool("python3"), Scratch::new()) else { return };
    scratch.output(&format!(
        "match \"{}\" greedy --games 2 --move-time 2 --out out",
        faulty("slow-start")
    ));
    passes_in_finished(&scratch.games("out"));
}

#[test]
fn no_process_outlives_a_match_a_ctrl_c_or_a_kill() {
    let Some(_) = tool("python3") else { return };
    for signal in [None, Some(Signal::INT), Some(Signal::KILL)] {
        let scratch = Scratch::new();
        scratch.write(
            "wrapper.sh",
            format!("{}\necho done\n", faulty("stubborn").replace("bot=gtp:", "")),
        );
        let games = if signal.is_some() { 1_000_000 } else { 2 };
        let mut host = scratch
            .spawn(&format!("match 'gtp:sh wrapper.sh' greedy --games {games} --jobs 2 --out out"));
        eventually(|| scratch.read("out/games.jsonl").lines().count() >= 2);
        if let Some(signal) = signal {
            kill_process(Pid::from_child(&host), signal).unwrap();
        }
        let status = host.wait().unwrap().code();
        if signal == Some(Signal::KILL) {
            eventually(|| scratch.survivors() == 0);
        } else {
            assert_eq!(
                (status, scratch.survivors()),
                (Some(if signal.is_some() { 130 } else { 0 }), 0)
            );
            // Games that were cut off are not scored.
            passes_in_finished(&scratch.games("out"));
        }
    }
}

#[test]
fn a_killed_host_leaves_no_temporary_files() {
    let (Some(_), scratch) = (tool("cc"), Scratch::new()) else { return };
    scratch.write("bot.c", crate::read("../../examples/corners.c"));
    let temporary = tempfile::TempDir::new().unwrap();
    let litter = || temporary.path().read_dir().unwrap().count();
    let mut host = std::process::Command::new(crate::BINARY);
    host.args("match c:bot.c greedy --games 1000000 --out out".split(' '));
    let mut host = host.env("TMPDIR", temporary.path()).current_dir(&scratch.0).spawn().unwrap();
    eventually(|| !scratch.read("out/games.jsonl").is_empty());
    let while_running = litter();
    host.kill().and_then(|()| host.wait()).unwrap();
    assert_eq!(while_running, 1);
    eventually(|| litter() == 0);
}
